// What a joint asks of its two bodies where they are: the error and the Jacobian of each of its rows.
import { Pose } from '../body';
import { JointKind } from '../layout';
import { scratch } from '../pool';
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

export const endA = scratch<End>();
export const endB = scratch<End>();
// From anchor A to anchor B, and the turn of A against B.
let apartX: f64 = 0;
let apartY: f64 = 0;
let angle: f64 = 0;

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
  } else if (!joint.isPivot) {
    endA.aimAt(apartX, apartY);
    endB.pullX = -endA.pullX;
    endB.pullY = -endA.pullY;
    endB.span = 0;
  }
}

function aimAtWheel(end: End, pose: Pose, x: f64, y: f64): void {
  end.aimAt(shortWay(x - pose.x - end.armX, world.periodX), shortWay(y - pose.y - end.armY, world.periodY));
}

/** Whether the row may only push, and so allows any error above 0. */
export function isOneSided(joint: Joint, part: i32): bool {
  return joint.isPivot ? part >= JointRow.lowerStop : joint.kind !== JointKind.rod;
}

/** What the row holds at 0 or above, `time` into the step. A motor holds no position. */
export function errorOf(joint: Joint, part: i32, time: f64): f64 {
  if (!joint.isPivot) return joint.length + joint.lengthRate * time - endA.span - endB.span;
  if (part <= JointRow.second) return part === JointRow.first ? apartX : apartY;
  if (part === JointRow.motor) return 0;
  return part === JointRow.lowerStop ? angle - joint.minAngle : joint.maxAngle - angle;
}

/** What an error of the row is large or small against. */
export function scaleOf(joint: Joint, part: i32): f64 {
  if (!joint.isPivot) return greater(joint.length, endA.span + endB.span);
  if (part > JointRow.second) return 1;
  const ofA = joint.bodyA.isMovable ? greater(joint.bodyA.reach, joint.bodyA.size) : 0;
  return greater(ofA, joint.bodyB.isMovable ? greater(joint.bodyB.reach, joint.bodyB.size) : 0);
}

/** The speed at which the row keeps its error as it is. */
export function steadySpeedOf(joint: Joint, part: i32): f64 {
  if (!joint.isPivot) return -joint.lengthRate;
  return part === JointRow.motor ? joint.motorSpeed : 0;
}

/** The impulse of a rod, a rope or a pulley is its tension. */
export function setJacobian(joint: Joint, part: i32, row: Row): void {
  if (!joint.isPivot) row.setJacobian(endA.pullX, endA.pullY, endA.lever, endB.pullX, endB.pullY, endB.lever);
  else if (part === JointRow.first) row.setAlong(1, 0, endA.armX, endA.armY, endB.armX, endB.armY);
  else if (part === JointRow.second) row.setAlong(0, 1, endA.armX, endA.armY, endB.armX, endB.armY);
  else if (part === JointRow.upperStop) row.setJacobian(0, 0, -1, 0, 0, 1);
  else row.setJacobian(0, 0, 1, 0, 0, -1);
}

/** The force on its anchors, from what its first two rows carry. */
export function pullOf(joint: Joint, first: f64, second: f64): f64 {
  return joint.isPivot ? hypot(first, second) : first;
}
