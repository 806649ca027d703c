// The forces of a scenario's `Forces`, put on the world's bodies before each substep.
import { Fault } from '../aor/fault.ts';
import type { PhysicalObject } from '../aor/physical-object.ts';
import type { PhysicalState } from '../aor/physical-state.ts';
import { Field } from '../engine/body-table.ts';
import { Reactions } from '../engine/reactions.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { TunedWorld } from '../engine/world.ts';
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

const stateOf = (body: RigidBody): PhysicalState => body.owner as PhysicalState;

/** Whether a law reaches a body, with the region as it stands now. */
function reachOf({ objectType, region }: Law): (body: RigidBody) => boolean {
  const [x0, y0, x1, y1] = region?.() ?? [-Infinity, -Infinity, Infinity, Infinity];
  const isBetween = (value: number, one: number, other: number): boolean =>
    value >= Math.min(one, other) && value <= Math.max(one, other);
  return (body) =>
    !body.isBorder &&
    (objectType === null || stateOf(body).type.lineage.includes(objectType)) &&
    (region === undefined || (isBetween(body.position[0], x0, x1) && isBetween(body.position[1], y0, y1)));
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

  /** After all other loads, since what depends on the velocity must foresee it. */
  load(dt: number): void {
    const steering = this.forces.filter((force) => force.readsVelocity);
    for (const attraction of this.attractions) this.attract(attraction);
    for (const force of this.forces) if (!force.readsVelocity) this.push(force);
    if (steering.length > 0) this.steer(steering, dt);
    if (this.drags.length > 0) this.resist(dt);
  }

  private push(force: Force): void {
    const { metresPerUnit, world } = this;
    const reaches = reachOf(force);
    for (const body of world.bodies) {
      if (!body.isMovable || !reaches(body)) continue;
      const { owner } = stateOf(body);
      world.loads.applyForce(body, force.fx(owner) / metresPerUnit, force.fy(owner) / metresPerUnit, 0);
    }
  }

  /**
   * A body's velocity is that of half a step ago. These forces are shown the present one, foreseen by a first guess;
   * otherwise a charge in a magnetic field would spiral outward.
   */
  private steer(forces: readonly Force[], dt: number): void {
    const { metresPerUnit, world } = this;
    const reaches = forces.map(reachOf);
    for (const body of world.bodies) {
      const acting = body.isMovable ? forces.filter((_, i) => reaches[i](body)) : [];
      if (acting.length === 0) continue;
      const state = stateOf(body);
      const { owner, vx, vy } = state;
      const total = (axis: 'fx' | 'fy'): number => acting.reduce((sum, force) => sum + force[axis](owner), 0);
      const [guessX, guessY] = [total('fx') / body.mass, total('fy') / body.mass];
      state.vx += ((guessX + this.accelerationOf(body, 0) * metresPerUnit) * dt) / 2;
      state.vy += ((guessY + this.accelerationOf(body, 1) * metresPerUnit) * dt) / 2;
      world.loads.applyForce(body, total('fx') / metresPerUnit, total('fy') / metresPerUnit, 0);
      state.vx = vx;
      state.vy = vy;
    }
  }

  private resist(dt: number): void {
    const { metresPerUnit, world, drags, drag } = this;
    const reaches = drags.map(reachOf);
    for (const body of world.bodies) {
      if (!body.isMovable) continue;
      drag.clear();
      for (let i = 0; i < drags.length; i++) {
        if (!reaches[i](body)) continue;
        const { owner } = stateOf(body);
        const coefficient = drags[i].coefficient(owner);
        const exponent = drags[i].exponent(owner);
        drag.add((coefficient / body.mass) * (metresPerUnit === 1 ? 1 : pow(metresPerUnit, exponent - 1)), exponent);
      }
      if (drag.isEmpty) continue;
      drag.solve(body.velocity[0], body.velocity[1], this.accelerationOf(body, 0), this.accelerationOf(body, 1), dt);
      world.loads.accelerate(body, drag.x, drag.y);
    }
  }

  /** From gravity, the loads so far, and whatever has been holding the body. */
  private accelerationOf(body: RigidBody, axis: 0 | 1): number {
    return body.record[Field.accelerationX + axis] + this.world.gravity[axis] + this.reactions.of(body)[axis];
  }

  private attract(law: Attraction): void {
    const { metresPerUnit, world, tree } = this;
    const reaches = reachOf(law);
    const bodies = world.bodies.filter((body) => reaches(body) && (body.isMovable || stateOf(body).traits.m > 0));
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
      if (body.isMovable) world.loads.accelerate(body, constant * x, constant * y);
    });
  }
}
