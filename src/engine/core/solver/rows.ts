// The system that a solver works on: velocities, and rows that each hold one quantity of two bodies' motion.
import { Body } from '../body';
import { Flag } from '../layout';
import { HEADER, NONE, Pool, setUp } from '../pool';
import { add, scaled } from '../vectors';

@unmanaged
export class Velocity {
  x: f64;
  y: f64;
  spin: f64;
  /** While a matrix is laid out: the first of its rows that moves this body. The vector solver keeps it 0. */
  firstRow: i64;

  @inline set(x: f64, y: f64, spin: f64): void {
    v128.store(changetype<usize>(this), f64x2(x, y));
    this.spin = spin;
    this.firstRow = 0;
  }

  /** To x and y. */
  @inline addAlong(direction: v128, amount: f64): void {
    v128.store(changetype<usize>(this), add(v128.load(changetype<usize>(this)), scaled(direction, amount)));
  }
}

/** By `Body.solverIndex`. The first is 0, and stands for all that is immovable. All are added before any row. */
export const velocities = changetype<Pool<Velocity>>(memory.data(HEADER));
setUp(velocities, offsetof<Velocity>());

export function clearVelocities(): void {
  velocities.length = 0;
  velocities.addUnset().set(0, 0, 0);
}

// @inline
export function addVelocity(body: Body, x: f64, y: f64, spin: f64): void {
  body.solverIndex = velocities.length;
  velocities.addUnset().set(x, y, spin);
}

// @inline
export function velocityOf(body: Body): Velocity {
  return velocities.at(body.isMovable ? body.solverIndex : 0);
}

export const enum RowKind {
  normal,
  friction,
  joint,
  /** Damps a sideways vibration of a loaded joint that is too fast for the tick. */
  brace,
}

@unmanaged
export class Row {
  a: Velocity;
  b: Velocity;
  /** The Jacobian: the row's speed is the sum of these times the two velocities. */
  aX: f64;
  aY: f64;
  aSpin: f64;
  bX: f64;
  bY: f64;
  bSpin: f64;
  invMassA: f64;
  invInertiaA: f64;
  invMassB: f64;
  invInertiaB: f64;
  /** The speed that a unit impulse gives it, with `softness`. */
  mobility: f64;
  /** The part of its speed that comes from a kinematic body. */
  drift: f64;
  /** The speed that it asks for, less `softness` times its impulse. */
  target: f64;
  softness: f64;
  /** The bounds of the impulse. Those of friction follow from `coefficient` and its one or two normal rows. */
  least: f64;
  most: f64;
  impulse: f64;
  coefficient: f64;
  /** The quantity that it holds at 0, or above, as it is now. */
  error: f64;
  /** For aiming a joint's row: the target if paths were straight, and how far it may be corrected from that. */
  straight: f64;
  leeway: f64;
  /** By how much it was too fast before an impact. */
  before: f64;
  /** For the direct solver: where it started from. */
  oldImpulse: f64;
  oldShortfall: f64;
  firstNormal: i32;
  lastNormal: i32;
  kind: i32;
  /** Its contact and point, or its joint and `JointRow`. */
  source: i32;
  part: i32;
  /** For the direct solver: whether it is within its bounds, and whether it is about to be. */
  isFree: bool;
  isJoining: bool;
  unused: i16;

  @inline get speed(): f64 {
    const ofA = this.aX * this.a.x + this.aY * this.a.y + this.aSpin * this.a.spin;
    return ofA + (this.bX * this.b.x + this.bY * this.b.y + this.bSpin * this.b.spin) + this.drift;
  }

  @inline get shortfall(): f64 {
    return this.target - this.softness * this.impulse - this.speed;
  }

  /** Changes two velocities, which need not be its own, as this impulse would. */
  @inline push(a: Velocity, b: Velocity, impulse: f64): void {
    a.addAlong(v128.load(changetype<usize>(this), offsetof<Row>('aX')), impulse * this.invMassA);
    a.spin += impulse * this.invInertiaA * this.aSpin;
    b.addAlong(v128.load(changetype<usize>(this), offsetof<Row>('bX')), impulse * this.invMassB);
    b.spin += impulse * this.invInertiaB * this.bSpin;
  }

  @inline setImpulse(impulse: f64): void {
    this.push(this.a, this.b, impulse - this.impulse);
    this.impulse = impulse;
  }

  /** After the Jacobian has been set. A kinematic body counts with the velocity that it has `ahead` of its own time. */
  weigh(a: Body, b: Body, ahead: f64): void {
    this.invMassA = a.invMass;
    this.invInertiaA = a.invInertia;
    this.invMassB = b.invMass;
    this.invInertiaB = b.invInertia;
    const ofA = a.invMass * (this.aX * this.aX + this.aY * this.aY) + a.invInertia * this.aSpin * this.aSpin;
    const ofB = b.invMass * (this.bX * this.bX + this.bY * this.bY) + b.invInertia * this.bSpin * this.bSpin;
    this.mobility = ofA + ofB + this.softness;
    this.drift = 0;
    if (a.is(Flag.kinematic)) this.drift += driftOf(a, this.aX, this.aY, this.aSpin, ahead);
    if (b.is(Flag.kinematic)) this.drift += driftOf(b, this.bX, this.bY, this.bSpin, ahead);
  }

  /** The speed of a point of B against one of A along a direction, from their arms. */
  @inline setAlong(x: f64, y: f64, armAX: f64, armAY: f64, armBX: f64, armBY: f64): void {
    this.setJacobian(-x, -y, armAY * x - armAX * y, x, y, armBX * y - armBY * x);
  }

  @inline setJacobian(aX: f64, aY: f64, aSpin: f64, bX: f64, bY: f64, bSpin: f64): void {
    // `push` reads each pair as a vector, and would have to wait if it had been written in halves.
    v128.store(changetype<usize>(this), f64x2(aX, aY), offsetof<Row>('aX'));
    v128.store(changetype<usize>(this), f64x2(bX, bY), offsetof<Row>('bX'));
    this.aSpin = aSpin;
    this.bSpin = bSpin;
  }
}

function driftOf(body: Body, x: f64, y: f64, spin: f64, ahead: f64): f64 {
  return x * (body.vx + body.ax * ahead) + y * (body.vy + body.ay * ahead) + spin * (body.spin + body.spinRate * ahead);
}

export const rows = changetype<Pool<Row>>(memory.data(HEADER));
setUp(rows, offsetof<Row>());

/** A bit for each `RowKind` that may be among the rows. */
let kinds = 0;

// @inline
export function clearRows(): void {
  rows.length = kinds = 0;
}

// @inline
export function hasRowsOf(kind: i32): bool {
  return (kinds & (1 << kind)) !== 0;
}

/** Unbounded, with a target of 0. The caller sets the Jacobian, and calls `weigh`. */
// @inline
export function addRow(kind: i32, source: i32, part: i32, a: Body, b: Body): Row {
  const row = rows.addUnset();
  row.a = velocityOf(a);
  row.b = velocityOf(b);
  row.target = row.softness = row.impulse = row.error = 0;
  row.least = -Infinity;
  row.most = Infinity;
  row.firstNormal = NONE;
  row.kind = kind;
  row.isJoining = false;
  kinds |= 1 << kind;
  row.source = source;
  row.part = part;
  return row;
}

/** Brings the bounds of a friction row up to date with its normal impulses. */
export function boundFriction(row: Row): void {
  let load = rows.at(row.firstNormal).impulse;
  if (row.lastNormal !== row.firstNormal) load += rows.at(row.lastNormal).impulse;
  row.most = load > 0 ? row.coefficient * load : 0;
  row.least = -row.most;
}
