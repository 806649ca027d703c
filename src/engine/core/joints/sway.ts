// The ways in which a joint can sway: each body about its anchor, and each straight stretch sideways. A load makes them
// vibrate as a string does, which limits the length of a tick.
import { Body } from '../body';
import { JointKind } from '../layout';
import { NONE } from '../pool';
import { Row } from '../solver/rows';
import { hypot } from '../world';
import { End, endA, endB } from './geometry';
import { Joint, joints } from './joint';

export const enum Sway {
  turnOfA,
  turnOfB,
  stretchAtA,
  stretchAtB,
  count,
}

/** A joint can have only the first so many of the sways. */
// @inline
export function swayCount(joint: Joint): i32 {
  if (joint.kind >= JointKind.gear || (joint.b === 0 && joint.isLocked)) return 0;
  return joint.holdsLength ? Sway.count : Sway.stretchAtA;
}

/**
 * For a joint that has been located, and a sway below its `swayCount`. Gives the row the Jacobian of the sway, and returns its stiffness for a unit
 * tension; 0 if the joint has no such sway.
 */
export function describeSway(joint: Joint, sway: i32, row: Row): f64 {
  if (sway === Sway.turnOfA) {
    row.setJacobian(0, 0, 1, 0, 0, 0);
    return hypot(endA.armX, endA.armY);
  }
  if (sway === Sway.turnOfB) {
    row.setJacobian(0, 0, 0, 0, 0, 1);
    return joint.b === 0 ? 0 : hypot(endB.armX, endB.armY);
  }
  const end = sway === Sway.stretchAtA ? endA : endB;
  if (end.span === 0) return 0;
  row.setAlong(-end.pullY, end.pullX, endA.armX, endA.armY, endB.armX, endB.armY);
  if (joint.kind === JointKind.pulley && end === endA) row.bX = row.bY = row.bSpin = 0;
  if (joint.kind === JointKind.pulley && end === endB) row.aX = row.aY = row.aSpin = 0;
  return 1 / end.span;
}

/** Of any row of the joint that has its Jacobian, from the bodies' own velocities. */
export function speedOfSway(row: Row, joint: Joint): f64 {
  const a = joint.bodyA;
  const b = joint.bodyB;
  return row.aX * a.vx + row.aY * a.vy + row.aSpin * a.spin + row.bX * b.vx + row.bY * b.vy + row.bSpin * b.spin;
}

function hasOneJoint(body: Body, index: i32): bool {
  return joints.at(body.firstJoint).next(index) === NONE;
}

/** The inertia that turning about a pivot adds to a body's own, unless other joints let it turn about its centre. */
export function swungInertia(joint: Joint, sway: i32): f64 {
  if (!joint.hasPin || sway > Sway.turnOfB) return 0;
  const isA = sway === Sway.turnOfA;
  const end: End = isA ? endA : endB;
  if (!hasOneJoint(isA ? joint.bodyA : joint.bodyB, isA ? joint.a : joint.b)) return 0;
  return (end.armX * end.armX + end.armY * end.armY) / (joint.bodyA.invMass + joint.bodyB.invMass);
}

/** A quick test of a located joint. True only if no sway of it vibrates by as much as a radian in a tick. */
// @inline
export function isFarFromVibrating(joint: Joint, tick: f64): bool {
  if (joint.holdsLength) return false;
  const ofA = (abs(endA.armX) + abs(endA.armY)) * joint.bodyA.invInertia;
  const ofB = (abs(endB.armX) + abs(endB.armY)) * joint.bodyB.invInertia;
  return (abs(joint.firstForce) + abs(joint.secondForce)) * (ofA + ofB) * tick * tick < 0.9;
}
