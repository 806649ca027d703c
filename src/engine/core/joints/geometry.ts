// What a joint asks of its two bodies where they are: the error and the Jacobian of each of its rows.
import { Pose } from '../body';
import { JointField, JointKind } from '../layout';
import { Row } from '../solver/rows';
import { greater, hypot, shortWay, world } from '../world';
import { Joint, JointRow } from './joint';

/** One end of a joint. */
@unmanaged
export class End {
  /** From the centre of mass to the anchor. */
  armX: f64;
  armY: f64;
  /** The unit vector along which a rod, a rope or a pulley pulls it, and the length of that straight stretch. */
  pullX: f64;
  pullY: f64;
  span: f64;

  @inline get lever(): f64 {
    return this.armX * this.pullY - this.armY * this.pullX;
  }

  /** Ends that coincide part along x. */
  aimAt(dx: f64, dy: f64): void {
    this.span = hypot(dx, dy);
    this.pullX = this.span > 0 ? dx / this.span : 1;
    this.pullY = this.span > 0 ? dy / this.span : 0;
  }
}

export const endA = changetype<End>(memory.data(<i32>offsetof<End>()));
export const endB = changetype<End>(memory.data(<i32>offsetof<End>()));
// From anchor A to anchor B, and the turn of A against B.
let apartX: f64 = 0;
let apartY: f64 = 0;
let angle: f64 = 0;
// Along the axes of the world: a slider's line, or the heading of a drive.
let axisX: f64 = 0;
let axisY: f64 = 0;

/** Sets the two ends. The functions below describe the joint as it was last located. */
export function locate(joint: Joint, a: Pose, b: Pose): void {
  endA.armX = a.turnedX(joint.anchorAX, joint.anchorAY);
  endA.armY = a.turnedY(joint.anchorAX, joint.anchorAY);
  endB.armX = b.turnedX(joint.anchorBX, joint.anchorBY);
  endB.armY = b.turnedY(joint.anchorBX, joint.anchorBY);
  apartX = shortWay(b.x - a.x + (endB.armX - endA.armX), world.periodX);
  apartY = shortWay(b.y - a.y + (endB.armY - endA.armY), world.periodY);
  angle = a.angle - b.angle;
  if (joint.kind === JointKind.pulley) {
    aimAtWheel(endA, a, joint.wheelAX, joint.wheelAY);
    aimAtWheel(endB, b, joint.wheelBX, joint.wheelBY);
  } else if (joint.kind > JointKind.weld) locateMachine(joint, a, b);
  else if (joint.holdsLength) {
    endA.aimAt(apartX, apartY);
    endB.pullX = -endA.pullX;
    endB.pullY = -endA.pullY;
    endB.span = 0;
  }
}

function locateMachine(joint: Joint, a: Pose, b: Pose): void {
  if (joint.kind === JointKind.gear) angle = joint.get(JointField.ratio) * a.angle - b.angle;
  else if (joint.kind === JointKind.drive) {
    axisX = a.cos;
    axisY = a.sin;
  } else {
    axisX = b.turnedX(joint.get(JointField.axisX), joint.get(JointField.axisY));
    axisY = b.turnedY(joint.get(JointField.axisX), joint.get(JointField.axisY));
    // A slider pushes B where A now is.
    endB.armX -= apartX;
    endB.armY -= apartY;
  }
}

function aimAtWheel(end: End, pose: Pose, x: f64, y: f64): void {
  end.aimAt(shortWay(x - pose.x - end.armX, world.periodX), shortWay(y - pose.y - end.armY, world.periodY));
}

/** Whether the row may only push, and so allows any error above 0. */
// @inline
export function isOneSided(joint: Joint, part: i32): bool {
  if (joint.holdsLength) return joint.kind !== JointKind.rod;
  return part === JointRow.lowerStop || part === JointRow.upperStop;
}

// @inline
function isAngular(joint: Joint, part: i32): bool {
  if (part === JointRow.lock) return true;
  if (part <= JointRow.second) return joint.kind === JointKind.gear;
  return joint.isPivot || (part === JointRow.motor && joint.kind === JointKind.sprungWheel);
}

/** What the row holds at 0 or above, `time` into the step. A motor holds no position. */
// @inline
export function errorOf(joint: Joint, part: i32, time: f64): f64 {
  if (joint.holdsLength) return joint.length + joint.lengthRate * time - endA.span - endB.span;
  if (joint.isMotor(part)) return 0;
  if (part === JointRow.lock || joint.kind === JointKind.gear) return angle - joint.get(JointField.restAngle);
  if (part === JointRow.first) return joint.slides ? apartY * axisX - apartX * axisY : apartX;
  if (part === JointRow.second) return apartY;
  const travel = joint.slides ? -(apartX * axisX + apartY * axisY) : angle;
  return part === JointRow.lowerStop ? travel - joint.lowerStop : joint.upperStop - travel;
}

/** What an error of the row is large or small against. */
export function scaleOf(joint: Joint, part: i32): f64 {
  if (joint.holdsLength) return greater(joint.length, endA.span + endB.span);
  if (isAngular(joint, part)) return 1;
  const ofA = joint.bodyA.isMovable ? greater(joint.bodyA.reach, joint.bodyA.size) : 0;
  return greater(ofA, joint.bodyB.isMovable ? greater(joint.bodyB.reach, joint.bodyB.size) : 0);
}

/** The speed at which the row keeps its error as it is. */
// @inline
export function steadySpeedOf(joint: Joint, part: i32): f64 {
  if (joint.holdsLength) return -joint.lengthRate;
  if (part === JointRow.motor) return joint.motorSpeed;
  return joint.kind === JointKind.drive && part === JointRow.second ? joint.get(JointField.rightSpeed) : 0;
}

/** The speed of anchor B against anchor A in this direction. */
// @inline
function setAlong(row: Row, x: f64, y: f64): void {
  row.setAlong(x, y, endA.armX, endA.armY, endB.armX, endB.armY);
}

/** The impulse of a rod, a rope or a pulley is its tension. */
// @inline
export function setJacobian(joint: Joint, part: i32, row: Row): void {
  const sign: f64 = part === JointRow.upperStop ? -1 : 1;
  if (joint.holdsLength) row.setJacobian(endA.pullX, endA.pullY, endA.lever, endB.pullX, endB.pullY, endB.lever);
  else if (joint.kind === JointKind.gear) row.setJacobian(0, 0, joint.get(JointField.ratio), 0, 0, -1);
  else if (isAngular(joint, part)) row.setJacobian(0, 0, sign, 0, 0, -sign);
  else if (joint.hasPin) setAlong(row, f64(part === JointRow.first), f64(part === JointRow.second));
  else if (part === JointRow.first) setAlong(row, -axisY, axisX);
  else setAlong(row, -sign * axisX, -sign * axisY);
  if (joint.kind === JointKind.drive && part !== JointRow.first)
    row.aSpin += (part === JointRow.second ? 1 : -1) * joint.get(JointField.halfTrack);
}

/** The force on its anchors, from what its first two rows carry. */
export function pullOf(joint: Joint, first: f64, second: f64): f64 {
  return joint.hasPin ? hypot(first, second) : joint.holdsLength ? first : abs(first);
}

/** What a row adds to the force of a slider along its line, for each unit of its own. */
export function shareAlongLine(joint: Joint, part: i32): f64 {
  if (!joint.slides || part === JointRow.first || isAngular(joint, part)) return 0;
  return part === JointRow.upperStop ? -1 : 1;
}

/** Adds to the sums that the host reads. The two rows of a pin count together, and not here. */
export function addToSums(joint: Joint, part: i32, impulse: f64): void {
  if (part === JointRow.first) joint.carried += impulse;
  else if (part === JointRow.motor) joint.driven += impulse;
  else joint.stopped += shareAlongLine(joint, part) * impulse;
}
