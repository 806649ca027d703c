// The points at which bodies touch or nearly do, in a list whose entries are reused from step to step.
import { Field } from './body-table.ts';
import type { RigidBody } from './rigid-body.ts';

export class ContactPoint {
  /** `a` has the lower slot, so a border is always `b`. */
  a: RigidBody;
  b: RigidBody;
  /** From `a` to `b`. */
  normalX = 0;
  normalY = 0;
  /** From each body's centre of mass to the point. */
  armAX = 0;
  armAY = 0;
  armBX = 0;
  armBY = 0;
  /** Negative where they overlap. */
  gap = 0;
  /** How fast the speed along the normal grows by itself, where the bodies follow a curve. */
  gapAcceleration = 0;
  /** The length that tolerances are shares of. */
  grain = 0;
  /** The least speed along the normal that the solver must give. */
  partingSpeed = 0;
  isImpact = false;
  /** The impulses that the solver starts from, and carries into the next step. */
  steadyNormalImpulse = 0;
  steadyTangentImpulse = 0;
  /** The solver's answer along the normal. */
  impulse = 0;

  constructor(a: RigidBody, b: RigidBody) {
    this.a = a;
    this.b = b;
  }

  sharesBodiesWith(other: ContactPoint): boolean {
    return this.a === other.a && this.b === other.b;
  }

  /** How fast the gap grows. */
  normalSpeed(): number {
    const a = this.a.record;
    const b = this.b.record;
    const spinA = a[Field.angularVelocity];
    const spinB = b[Field.angularVelocity];
    const x = b[Field.velocityX] - spinB * this.armBY - a[Field.velocityX] + spinA * this.armAY;
    const y = b[Field.velocityY] + spinB * this.armBX - a[Field.velocityY] - spinA * this.armAX;
    return x * this.normalX + y * this.normalY;
  }

  /**
   * Given arms that end on each body's own surface, moves both ends to one point, so that friction keeps angular
   * momentum. Against an immovable body it is on the movable one, which then rolls on its true radius.
   */
  joinArms(): void {
    const { a, b, gap, normalX, normalY } = this;
    const fromA = a.isMovable === b.isMovable ? gap / 2 : a.isMovable ? 0 : gap;
    this.armAX += fromA * normalX;
    this.armAY += fromA * normalY;
    this.armBX += (fromA - gap) * normalX;
    this.armBY += (fromA - gap) * normalY;
  }
}

/** Entries from `count` on are spare. */
export interface PointList {
  readonly items: readonly ContactPoint[];
  readonly count: number;
}

export class ContactPoints implements PointList {
  /** The points of a pair follow each other. */
  readonly items: ContactPoint[] = [];
  count = 0;

  /** A point for the caller to give its normal, arms and gap. */
  add(a: RigidBody, b: RigidBody): ContactPoint {
    if (this.count === this.items.length) this.items.push(new ContactPoint(a, b));
    const point = this.items[this.count++];
    point.a = a;
    point.b = b;
    point.grain = Math.min(a.grain, b.grain);
    point.steadyNormalImpulse = point.steadyTangentImpulse = point.impulse = point.gapAcceleration = 0;
    return point;
  }

  /** A point at the same place, which carries no load. */
  addCopy(source: ContactPoint): ContactPoint {
    return Object.assign(this.add(source.a, source.b), source, { steadyNormalImpulse: 0, steadyTangentImpulse: 0 });
  }
}
