// A rod, a rope, a pulley or a pivot between two bodies. Without a second body it ends on the ground, which is body 0.
import { Body, bodies } from '../body';
import { Flag, JointField, JointFlag, JointKind } from '../layout';
import { NONE, Pool, persistent } from '../pool';

/** The rows that a joint can have. A pivot has all; the others only the first, which holds their length. */
export const enum JointRow {
  first,
  second,
  motor,
  lowerStop,
  upperStop,
  count,
}

/** `JointField` describes what the host reads and writes. */
@unmanaged
export class Joint {
  anchorAX: f64;
  anchorAY: f64;
  anchorBX: f64;
  anchorBY: f64;
  wheelAX: f64;
  wheelAY: f64;
  wheelBX: f64;
  wheelBY: f64;
  length: f64;
  lengthRate: f64;
  minAngle: f64;
  maxAngle: f64;
  motorSpeed: f64;
  maxMotorTorque: f64;
  breakForce: f64;
  carried: f64;
  driven: f64;
  flags: i32;
  kind: i32;
  a: i32;
  b: i32;
  nextOfA: i32;
  nextOfB: i32;
  /** What each of its rows has last carried, in the order of `JointRow`. */
  firstForce: f64;
  secondForce: f64;
  motorForce: f64;
  lowerStopForce: f64;
  upperStopForce: f64;

  @inline force(row: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * row, offsetof<Joint>('firstForce'));
  }

  @inline setForce(row: i32, force: f64): void {
    store<f64>(changetype<usize>(this) + 8 * row, force, offsetof<Joint>('firstForce'));
  }

  @inline is(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  @inline get isPivot(): bool {
    return this.kind === JointKind.pivot;
  }

  /** A pivot with no motor and no stop. */
  @inline get isPlainPin(): bool {
    return this.isPivot && this.maxMotorTorque === 0 && this.minAngle === -Infinity && this.maxAngle === Infinity;
  }

  @inline get bodyA(): Body {
    return bodies.at(this.a);
  }

  @inline get bodyB(): Body {
    return bodies.at(this.b);
  }

  @inline next(body: i32): i32 {
    return this.a === body ? this.nextOfA : this.nextOfB;
  }

  @inline other(body: i32): i32 {
    return this.a === body ? this.b : this.a;
  }

  has(row: i32): bool {
    if (row === JointRow.first) return true;
    if (!this.isPivot) return false;
    if (row === JointRow.motor) return this.maxMotorTorque > 0;
    if (row === JointRow.lowerStop) return this.minAngle > -Infinity;
    return row === JointRow.second || this.maxAngle < Infinity;
  }
}

/** In the order of creation. */
export const joints = persistent(new Pool<Joint>());

export function checkJointLayout(): void {
  if (offsetof<Joint>('flags') !== 8 * JointField.flags) ERROR('The fields before JointField.flags are misplaced');
  if (offsetof<Joint>() !== 8 * JointField.count) ERROR('JointField.count is wrong');
}

function link(index: i32): void {
  const joint = joints.at(index);
  joint.nextOfA = joint.bodyA.firstJoint;
  joint.nextOfB = joint.bodyB.firstJoint;
  joint.bodyA.firstJoint = joint.bodyB.firstJoint = index;
}

/** The two bodies of a pivot do not collide, so one that comes or goes changes their contacts. */
function noteChange(joint: Joint): void {
  if (joint.isPivot && joint.a !== NONE && joint.b > 0) joint.bodyA.flags |= Flag.changed;
}

/** The host fills in the rest. */
export function addJoint(kind: i32, a: i32, b: i32): void {
  const joint = joints.add();
  joint.kind = kind;
  joint.a = a;
  joint.b = b;
  link(joints.length - 1);
  noteChange(joint);
}

/** Drops the joints that the host has marked as removed. */
export function removeJoints(): void {
  let kept = 0;
  for (let index = 0; index < joints.length; index++) {
    if (joints.at(index).is(JointFlag.removed)) noteChange(joints.at(index));
    else joints.copyItem(kept++, index);
  }
  joints.length = kept;
  for (let index = 0; index < bodies.length; index++) bodies.at(index).firstJoint = NONE;
  for (let index = 0; index < kept; index++) link(index);
}

/** Walks both bodies' lists in turn, so that a hub with many joints costs no more than its partner. */
export function areHinged(a: i32, b: i32): bool {
  let ofA = bodies.at(a).firstJoint;
  let ofB = bodies.at(b).firstJoint;
  while (ofA !== NONE && ofB !== NONE) {
    if (joints.at(ofA).isPivot && joints.at(ofA).other(a) === b) return true;
    if (joints.at(ofB).isPivot && joints.at(ofB).other(b) === a) return true;
    ofA = joints.at(ofA).next(a);
    ofB = joints.at(ofB).next(b);
  }
  return false;
}
