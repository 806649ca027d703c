// `integrator="euler"`: forces are taken once, at the start of each substep, and the step is never divided.
import { Field } from '../engine/core/layout.ts';
import { offsetOf } from '../engine/rigid-body.ts';
import { Integrator } from './integrator.ts';
import { Trial } from './trials.ts';

export class EulerIntegrator extends Integrator {
  protected beginStep(): void {
    const { host, stiffness, connections } = this;
    const { substeps } = host.spaceModel;
    const { dampingShares } = this.forces.springs;
    stiffness.demandStability(connections.springs, host);
    // A damper that would throw a body back is weakened to one that stops it.
    for (let index = 0; index < connections.springs.length; index++)
      dampingShares[index] = Math.min(1, substeps / (stiffness.decays[index] * host.clock.dt));
    if (this.world.ownSprings !== null) this.world.ownSprings.dampingShares = dampingShares;
  }

  protected driveSubstep(duration: number): void {
    const { forces, world } = this;
    const { bodies: records, bodyFlags } = world.core;
    forces.clearChoice();
    for (let unit = 0; unit < this.units.count; unit++) this.choose(unit, bodyFlags);
    // With none chosen, their tensions stay 0.
    if (world.ownSprings !== null) forces.springIndices.length = 0;
    for (let i = 0; i < forces.slots.length; i++) forces.trials.place(forces.slots.items[i], 0, 0, records);
    forces.show(0);
    forces.add(0, duration);
    for (let i = 0; i < forces.movable.length; i++) this.load(forces.movable.items[i], duration, world.core.bodies);
    world.dampedSprings.forEach((spring, index) => (spring.carried += forces.springs.tensions[4 * index] * duration));
    world.runUntil(duration);
  }

  private load(slot: number, duration: number, records: Float64Array): void {
    const { numbers } = this.forces.trials;
    const trial = slot * Trial.size;
    const at = offsetOf(slot);
    records[at + Field.loadX] += numbers[trial + Trial.stagesX];
    records[at + Field.loadY] += numbers[trial + Trial.stagesY];
    records[at + Field.loadSpin] += numbers[trial + Trial.stagesSpin];
    const drag = this.forces.drags.of(slot);
    if (drag.isEmpty) return;
    drag.vx = records[at + Field.vx];
    drag.vy = records[at + Field.vy];
    drag.otherX = records[at + Field.loadX] + records[at + Field.reactionX];
    drag.otherY = records[at + Field.loadY] + records[at + Field.reactionY];
    drag.solvePlainly(duration);
    records[at + Field.loadX] = (drag.vx - records[at + Field.vx]) / duration - records[at + Field.reactionX];
    records[at + Field.loadY] = (drag.vy - records[at + Field.vy]) / duration - records[at + Field.reactionY];
  }
}
