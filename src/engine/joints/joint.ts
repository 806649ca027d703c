// What all joints share: two anchors, and rows that each hold one quantity of their bodies' motion to a target.
import type { Topology } from '../../math/topology.ts';
import { Motion } from '../motions.ts';
import type { RigidBody } from '../rigid-body.ts';
import { Anchor } from './anchor.ts';

/** One body's part in a row: the row's speed is the sum, over both ends, of these times the body's motion. */
export class RowEnd {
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

export abstract class Joint {
  readonly anchorA: Anchor;
  readonly anchorB: Anchor;
  abstract readonly rows: readonly JointRow[];
  /** Whether it holds a position, and so passes on an impact. */
  readonly isRigid: boolean = true;
  /** Whether its two bodies still collide with each other. */
  readonly collideConnected: boolean = true;
  breakForce = Infinity;
  isBroken = false;
  /** The sum of its tension times the time, for whoever reads and clears it. */
  carried = 0;

  constructor(a: RigidBody, b: RigidBody | null) {
    this.anchorA = new Anchor(a);
    this.anchorB = new Anchor(b);
  }

  get bodies(): RigidBody[] {
    return [this.anchorA.body, this.anchorB.body].filter((body) => body !== null);
  }

  /** Its tension times the time, for the present impulses of its rows. */
  abstract get pull(): number;

  /** Sets the rows from where the bodies are now, for a step of `dt`. */
  abstract prepare(dt: number, topology: Topology): void;

  /**
   * Corrects the targets, so that the step ends on the constraint although the bodies move straight. Impulses along
   * the present directions that do so keep energy and angular momentum (the SHAKE method).
   */
  abstract aim(motions: Float64Array, dt: number): void;

  /** When the impulses of a step have been found. */
  finish(): void {
    this.carried += this.pull;
    for (const row of this.rows) row.steadyImpulse = row.impulse;
  }

  protected addRow(): JointRow {
    return new JointRow(this.anchorA, this.anchorB);
  }
}
