// A joint between two bodies. Without a second body it ends on the ground, which is body 0.
import { Body, bodies } from '../body';
import { Flag, JointField, JointFlag, JointKind } from '../layout';
import { HEADER, NONE, Pool, persistent, setUp } from '../pool';

/**
 * The rows that a joint can have. The `first` holds a length, a slider's line, a gear's ratio, or a drive's sideways speed;
 * with the `second` it holds a pin. A drive's `motor` is its left wheel, and its `second` the right.
 */
export const enum JointRow {
  first,
  second,
  motor,
  lowerStop,
  upperStop,
  /** Keeps the two from turning against each other. */
  lock,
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
  lowerStop: f64;
  upperStop: f64;
  motorSpeed: f64;
  motorLimit: f64;
  breakForce: f64;
  carried: f64;
  driven: f64;
  stopped: f64;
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
  lockForce: f64;

  @inline get(field: JointField): f64 {
    return load<f64>(changetype<usize>(this) + 8 * field);
  }

  @inline force(row: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * row, offsetof<Joint>('firstForce'));
  }

  @inline setForce(row: i32, force: f64): void {
    store<f64>(changetype<usize>(this) + 8 * row, force, offsetof<Joint>('firstForce'));
  }

  @inline is(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  /** `kinds` has a bit for each `JointKind`. */
  @inline isAnyOf(kinds: i32): bool {
    return ((1 << this.kind) & kinds) !== 0;
  }

  @inline get isPivot(): bool {
    return this.kind === JointKind.pivot;
  }

  /** A rod, a rope or a pulley. */
  @inline get holdsLength(): bool {
    return this.kind <= JointKind.pulley;
  }

  @inline get hasPin(): bool {
    return this.isAnyOf((1 << JointKind.pivot) | (1 << JointKind.weld));
  }

  @inline get slides(): bool {
    return this.isAnyOf((1 << JointKind.slider) | (1 << JointKind.sprungWheel));
  }

  /** Its two bodies do not turn against each other. */
  @inline get isLocked(): bool {
    return this.isAnyOf((1 << JointKind.weld) | (1 << JointKind.slider));
  }

  /** Its two bodies do not collide. */
  @inline get letsOverlap(): bool {
    return this.hasPin || this.slides;
  }

  /** Whether the row holds a speed and no position, with a bounded force. */
  @inline isMotor(row: i32): bool {
    return row === JointRow.motor || this.kind === JointKind.drive;
  }

  /** Of such a row. Both wheels of a drive resist a sideways push. */
  @inline limitOf(row: i32): f64 {
    return row === JointRow.first ? 2 * this.motorLimit : this.motorLimit;
  }

  /** A pivot with no motor and no stop. */
  @inline get isPlainPin(): bool {
    return this.isPivot && this.motorLimit === 0 && this.lowerStop === -Infinity && this.upperStop === Infinity;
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

  /** The rows that it has, as a bit for each `JointRow`. */
  @inline get rows(): i32 {
    const first = 1 << JointRow.first;
    if (this.holdsLength || this.kind === JointKind.gear) return first;
    if (this.kind === JointKind.drive) return first | (1 << JointRow.second) | (1 << JointRow.motor);
    const stops =
      (i32(this.lowerStop > -Infinity) << JointRow.lowerStop) | (i32(this.upperStop < Infinity) << JointRow.upperStop);
    const held = (i32(!this.slides) << JointRow.second) | (i32(this.isLocked) << JointRow.lock);
    return first | held | stops | (i32(this.motorLimit > 0) << JointRow.motor);
  }

  @inline has(row: i32): bool {
    return (this.rows & (1 << row)) !== 0;
  }
}

/** In the order of creation. */
export const joints = changetype<Pool<Joint>>(memory.data(HEADER));
persistent(setUp(joints, offsetof<Joint>()));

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

/** One that lets its bodies overlap changes their contacts when it comes or goes. */
function noteChange(joint: Joint): void {
  if (joint.letsOverlap && joint.a !== NONE && joint.b > 0) joint.bodyA.flags |= Flag.changed;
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
export function mayOverlap(a: i32, b: i32): bool {
  let ofA = bodies.at(a).firstJoint;
  let ofB = bodies.at(b).firstJoint;
  while (ofA !== NONE && ofB !== NONE) {
    if (joints.at(ofA).letsOverlap && joints.at(ofA).other(a) === b) return true;
    if (joints.at(ofB).letsOverlap && joints.at(ofB).other(b) === a) return true;
    ofA = joints.at(ofA).next(a);
    ofB = joints.at(ofB).next(b);
  }
  return false;
}
