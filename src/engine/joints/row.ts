// A row of a joint: it holds one quantity of two bodies' motion to a target.
import { Motion } from '../motions.ts';
import type { Anchor } from './anchor.ts';

/** One body's part in a row: the row's speed is the sum, over both ends, of these times the body's motion. */
class RowEnd {
  readonly anchor: Anchor;
  x = 0;
  y = 0;
  spin = 0;

  constructor(anchor: Anchor) {
    this.anchor = anchor;
  }

  /** The speed of the anchor along a unit direction. */
  setAlong(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.spin = this.anchor.armX * y - this.anchor.armY * x;
  }

  speed(motions: Float64Array): number {
    const at = this.anchor.motion;
    return this.x * motions[at + Motion.x] + this.y * motions[at + Motion.y] + this.spin * motions[at + Motion.spin];
  }

  apply(motions: Float64Array, impulse: number): void {
    const at = this.anchor.motion;
    motions[at + Motion.x] += impulse * this.x * motions[at + Motion.invMass];
    motions[at + Motion.y] += impulse * this.y * motions[at + Motion.invMass];
    motions[at + Motion.spin] += impulse * this.spin * motions[at + Motion.invInertia];
  }

  /** The speed here that a unit impulse at `other` gives. */
  response(motions: Float64Array, other: RowEnd): number {
    const at = this.anchor.motion;
    if (at !== other.anchor.motion) return 0;
    const moving = (this.x * other.x + this.y * other.y) * motions[at + Motion.invMass];
    return moving + this.spin * other.spin * motions[at + Motion.invInertia];
  }
}

export class JointRow {
  readonly a: RowEnd;
  readonly b: RowEnd;
  /** The speed that it asks for, less `softness` times its impulse. */
  target = 0;
  softness = 0;
  /** The bounds of the impulse. With both at 0 the row is off. */
  least = 0;
  most = 0;
  impulse = 0;
  /** The impulse of the last step, from which the next starts. */
  steadyImpulse = 0;
  /** By how much the quantity is too large now. This is mended by moving bodies, so it never turns into speed. */
  error = 0;
  /** What `error` is large or small against; 0 for a row that holds a speed and no position. */
  scale = 0;

  constructor(anchorA: Anchor, anchorB: Anchor) {
    this.a = new RowEnd(anchorA);
    this.b = new RowEnd(anchorB);
  }

  bound(least: number, most: number): void {
    this.least = least;
    this.most = most;
  }

  speed(motions: Float64Array): number {
    return this.a.speed(motions) + this.b.speed(motions);
  }

  shortfall(motions: Float64Array): number {
    return this.target - this.softness * this.impulse - this.speed(motions);
  }

  /** Changes the impulse to `wanted`, or to the nearer bound, and returns by how much. */
  setImpulse(motions: Float64Array, wanted: number): number {
    const impulse = Math.min(Math.max(wanted, this.least), this.most);
    const change = impulse - this.impulse;
    this.impulse = impulse;
    this.a.apply(motions, change);
    this.b.apply(motions, change);
    return Math.abs(change);
  }

  response(motions: Float64Array, { a, b }: JointRow): number {
    const atA = this.a.response(motions, a) + this.a.response(motions, b);
    return atA + this.b.response(motions, a) + this.b.response(motions, b);
  }
}

/** The square of the radians that a loaded joint may vibrate by in a step before it is braced. */
const UNBRACED = 0.25;
/** A brace is set anew when it needs to be this many times as strong. */
const OUTGROWN = 1.5;

/**
 * Tension makes a joint vibrate sideways as a string does, and a light link under a heavy load would do so faster than
 * the step can follow. A brace adds just enough inertia to that motion, and is off otherwise.
 * Inertia that it gains starts at rest, so it never adds energy.
 */
export class Brace extends JointRow {
  earlierSpeed = 0;
  /** What it keeps of the step before. */
  private speedKept = 0;
  private inertiaKept = 0;

  /** At the start of a step, when the quantity that it braces changes at `speed`. */
  release(speed: number): void {
    // Only a speed that changes much from step to step is damped, so a slow swing loses next to nothing.
    const unsteadiness = Math.abs(speed - this.earlierSpeed) / (Math.abs(speed) + Math.abs(this.earlierSpeed)) || 0;
    this.speedKept = speed * (1 - unsteadiness);
    this.inertiaKept = this.softness > 0 ? 1 / this.softness : 0;
    this.earlierSpeed = speed;
    this.softness = Infinity;
    this.bound(0, 0);
  }

  /**
   * `inertia` is the sideways stiffness times the square of the step, and `carried` is what the joint adds to the
   * bodies' own inertia. True if the row has changed.
   */
  adapt(motions: Float64Array, inertia: number, carried = 0): boolean {
    if (inertia === 0) return false;
    const excess = inertia - UNBRACED * (carried + 1 / this.response(motions, this));
    if (!(excess > OUTGROWN / this.softness)) return false;
    this.softness = 1 / excess;
    this.target = this.speedKept * Math.min(1, this.inertiaKept / excess);
    this.bound(-Infinity, Infinity);
    return true;
  }
}
