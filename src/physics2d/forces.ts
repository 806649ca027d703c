// The forces of a scenario's `Forces`, put on the world's bodies before each substep.
import { Fault } from '../aor/fault.ts';
import type { PhysicalObject } from '../aor/physical-object.ts';
import { massOf, type PhysicalState } from '../aor/physical-state.ts';
import { Field, Flag } from '../engine/body-table.ts';
import { Reactions } from '../engine/reactions.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
import { Box } from '../math/box.ts';
import { bounded } from '../math/int-list.ts';
import { Mass, MassTree } from '../math/mass-tree.ts';
import { pow } from '../math/portable.ts';
import { DragSum } from './drag.ts';

type OfBody = (body: PhysicalObject) => number;

interface Law {
  readonly place: number;
  readonly objectType: string | null;
  readonly region?: () => readonly number[];
}

interface Force extends Law {
  readonly kind: 'Force';
  readonly fx: OfBody;
  readonly fy: OfBody;
  readonly readsVelocity: boolean;
}

interface Drag extends Law {
  readonly kind: 'Drag';
  readonly coefficient: OfBody;
  readonly exponent: OfBody;
}

interface Attraction extends Law, Readonly<Record<'G' | 'minDistance' | 'maxDistance' | 'theta', () => number>> {
  readonly kind: 'Attraction';
}

/** As generated code gives it: in SI, with lengths in space units. */
export type ForceLaw = Force | Drag | Attraction;

/** The bodies that a law reaches, with its region as it stands now. */
class Reach {
  private readonly objectType: string | null;
  private readonly region: Box | null = null;

  constructor({ objectType, region }: Law) {
    this.objectType = objectType;
    if (region === undefined) return;
    const [x0, y0, x1, y1] = region();
    this.region = new Box().set(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
  }

  /** The body's record is at `at` in `numbers`. */
  includes({ type }: PhysicalState, numbers: Float64Array, at: number): boolean {
    const { objectType, region } = this;
    if (objectType !== null && !type.lineage.includes(objectType)) return false;
    return region === null || region.holds(numbers[at + Field.x], numbers[at + Field.y]);
  }
}

export class Forces {
  private readonly world: TunedWorld;
  private readonly metresPerUnit: number;
  private readonly forces: readonly Force[];
  private readonly drags: readonly Drag[];
  private readonly attractions: readonly Attraction[];
  private readonly reactions = new Reactions();
  private readonly tree: MassTree;
  private readonly drag = new DragSum();

  constructor(world: TunedWorld, laws: readonly ForceLaw[], metresPerUnit: number) {
    this.world = world;
    this.metresPerUnit = metresPerUnit;
    this.forces = laws.filter((law) => law.kind === 'Force');
    this.drags = laws.filter((law) => law.kind === 'Drag');
    this.attractions = laws.filter((law) => law.kind === 'Attraction');
    this.tree = new MassTree(world.topology);
    if (this.drags.length > 0 || this.forces.some((force) => force.readsVelocity)) world.reactions = this.reactions;
  }

  /** After all other loads, since what depends on the velocity must foresee it. `states` are by slot. */
  load(states: readonly PhysicalState[], dt: number): void {
    const steering = this.forces.filter((force) => force.readsVelocity);
    for (const attraction of this.attractions) this.attract(attraction, states);
    for (const force of this.forces) if (!force.readsVelocity) this.push(force, states);
    if (steering.length > 0) this.steer(steering, states, dt);
    if (this.drags.length > 0) this.resist(states, dt);
  }

  private push(force: Force, states: readonly PhysicalState[]): void {
    const { metresPerUnit } = this;
    const { loads, table } = this.world;
    const { numbers, offsets } = table;
    const reach = new Reach(force);
    for (let slot = 0; slot < states.length; slot++) {
      const at = bounded(offsets[slot]);
      if (numbers[at + Field.flags] & Flag.immovable || !reach.includes(states[slot], numbers, at)) continue;
      const { owner, traits } = states[slot];
      const mass = massOf(traits);
      loads.accelerate(at, force.fx(owner) / metresPerUnit / mass, force.fy(owner) / metresPerUnit / mass);
    }
  }

  private steer(forces: readonly Force[], states: readonly PhysicalState[], dt: number): void {
    const { numbers, offsets } = this.world.table;
    const reaches = forces.map((force) => new Reach(force));
    for (let slot = 0; slot < states.length; slot++) {
      const at = offsets[slot];
      if (numbers[at + Field.flags] & Flag.immovable) continue;
      const acting = forces.filter((_, i) => reaches[i].includes(states[slot], numbers, at));
      if (acting.length > 0) this.steerBody(acting, states[slot], at, dt);
    }
  }

  /**
   * A body's velocity is that of half a step ago. These forces are shown the present one, foreseen by a first guess;
   * otherwise a charge in a magnetic field would spiral outward.
   */
  private steerBody(forces: readonly Force[], state: PhysicalState, at: number, dt: number): void {
    const { metresPerUnit } = this;
    const { owner, vx, vy } = state;
    const mass = massOf(state.traits);
    const guessX = totalOf(forces, 'fx', owner) / mass;
    const guessY = totalOf(forces, 'fy', owner) / mass;
    state.vx += ((guessX + this.accelerationOf(at, 0) * metresPerUnit) * dt) / 2;
    state.vy += ((guessY + this.accelerationOf(at, 1) * metresPerUnit) * dt) / 2;
    const x = totalOf(forces, 'fx', owner) / metresPerUnit / mass;
    this.world.loads.accelerate(at, x, totalOf(forces, 'fy', owner) / metresPerUnit / mass);
    state.vx = vx;
    state.vy = vy;
  }

  private resist(states: readonly PhysicalState[], dt: number): void {
    const { metresPerUnit, drags, drag } = this;
    const { numbers, offsets } = this.world.table;
    const reaches = drags.map((law) => new Reach(law));
    for (let slot = 0; slot < states.length; slot++) {
      const at = bounded(offsets[slot]);
      if (numbers[at + Field.flags] & Flag.immovable) continue;
      const state = states[slot];
      drag.clear();
      for (let i = 0; i < drags.length; i++) {
        if (!reaches[i].includes(state, numbers, at)) continue;
        const strength = drags[i].coefficient(state.owner) / massOf(state.traits);
        const exponent = drags[i].exponent(state.owner);
        drag.add(metresPerUnit === 1 ? strength : strength * pow(metresPerUnit, exponent - 1), exponent);
      }
      if (!drag.isEmpty) this.applyDrag(at, dt);
    }
  }

  private applyDrag(at: number, dt: number): void {
    const { drag, world } = this;
    const { numbers } = world.table;
    drag.vx = numbers[at + Field.velocityX];
    drag.vy = numbers[at + Field.velocityY];
    drag.otherX = this.accelerationOf(at, 0);
    drag.otherY = this.accelerationOf(at, 1);
    drag.solve(dt);
    world.loads.accelerate(at, drag.x, drag.y);
  }

  /** From gravity, the loads so far, and whatever has been holding the body whose record is at `at`. */
  private accelerationOf(at: number, axis: 0 | 1): number {
    const { table, gravity } = this.world;
    return table.numbers[at + Field.accelerationX + axis] + gravity[axis] + this.reactions.of(at, axis);
  }

  private attract(law: Attraction, states: readonly PhysicalState[]): void {
    const { metresPerUnit, world, tree } = this;
    const reach = new Reach(law);
    const takesPart = ({ isBorder, isMovable, slot, offset }: RigidBody): boolean =>
      !isBorder &&
      reach.includes(states[slot], world.table.numbers, offset) &&
      (isMovable || states[slot].traits.m > 0);
    const bodies = world.bodies.filter(takesPart);
    const [constant, theta] = [law.G() / (metresPerUnit * metresPerUnit * metresPerUnit), law.theta()];
    tree.count = 0;
    tree.minDistance = law.minDistance();
    tree.maxDistance = law.maxDistance();
    if (tree.minDistance > tree.maxDistance || tree.maxDistance === 0)
      throw new Fault('wrong-value', 'maxDistance must be above 0, and at least minDistance', { place: law.place });
    for (const { position, mass } of bodies) tree.add(position[0], position[1], mass);
    if (theta > 0) tree.sumGroups(theta);
    else tree.sumPairs();
    bodies.forEach((body, i) => {
      const [x, y] = [tree.masses[i * Mass.size + Mass.fieldX], tree.masses[i * Mass.size + Mass.fieldY]];
      if (body.isMovable) world.loads.accelerate(body.offset, constant * x, constant * y);
    });
  }
}

function totalOf(forces: readonly Force[], axis: 'fx' | 'fy', body: PhysicalObject): number {
  let total = 0;
  for (const force of forces) total += axis === 'fx' ? force.fx(body) : force.fy(body);
  return total;
}
