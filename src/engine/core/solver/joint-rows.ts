// The rows of a joint in a small island, for each kind of solution.
import { Body, Pose, poseAt, turnPose } from '../body';
import {
  errorOf,
  isOneSided,
  locate,
  pullOf,
  scaleOf,
  setJacobian,
  shareAlongLine,
  steadySpeedOf,
} from '../joints/geometry';
import { Joint, JointRow, joints } from '../joints/joint';
import { describeSway, isFarFromVibrating, speedOfSway, swayCount, swungInertia } from '../joints/sway';
import { JointFlag, JointKind, Option } from '../layout';
import { NONE, scratch } from '../pool';
import { clamp, hypot, lesser, world } from '../world';
import { Row, RowKind, addRow, rows, velocityOf } from './rows';

/** Shares of a row's scale: an error that is left alone, and the most that one step mends or one tick corrects. */
const MISFIT: f64 = 1e-7;
const GREATEST_MENDING: f64 = 0.2;
const GREATEST_CORRECTION: f64 = 0.25;
/** The share that wrong speeds would add to the error in a step, up to which they count as rounding. */
const SLIP: f64 = 1e-13;

/** A stop that is farther off than this share is seldom reached in a tick. */
const FAR: f64 = 0.25;
const STOPS = (1 << JointRow.lowerStop) | (1 << JointRow.upperStop);

const spareA = scratch<Pose>();
const spareB = scratch<Pose>();
const sway = scratch<Row>();

function addJointRow(index: i32, part: i32, ahead: f64): Row {
  const joint = joints.at(index);
  const row = addRow(RowKind.joint, index, part, joint.bodyA, joint.bodyB);
  setJacobian(joint, part, row);
  row.weigh(joint.bodyA, joint.bodyB, ahead);
  row.error = errorOf(joint, part, world.now);
  row.target = steadySpeedOf(joint, part);
  if (isOneSided(joint, part)) row.least = 0;
  return row;
}

/** `span` is the time for which its forces act. A motor of unbounded torque also holds in an impact. */
function boundMotor(joint: Joint, row: Row, span: f64): void {
  row.most = joint.motorLimit === Infinity ? Infinity : joint.limitOf(row.part) * span;
  row.least = -row.most;
}

/** Adds a damper to each sway that vibrates by more than a radian in a tick, just strong enough to keep it stable. */
function addBraces(index: i32, tick: f64): void {
  const joint = joints.at(index);
  if (swayCount(joint) === 0 || isFarFromVibrating(joint, tick)) return;
  const tension = pullOf(joint, joint.firstForce, joint.secondForce);
  for (let which = 0; which < swayCount(joint) && tension > 0; which++) {
    const stiffness = tension * describeSway(joint, which, sway);
    if (stiffness === 0) continue;
    sway.weigh(joint.bodyA, joint.bodyB, 0);
    const excess = stiffness * tick * tick - 1 / sway.mobility - swungInertia(joint, which);
    if (!(excess > 0)) continue;
    const row = addRow(RowKind.brace, index, which, joint.bodyA, joint.bodyB);
    describeSway(joint, which, row);
    row.softness = (world.has(Option.euler) ? 1 : 2) / excess;
    row.weigh(joint.bodyA, joint.bodyB, 0);
  }
}

/** The mean velocity on an arc has the heading of its middle. */
function turnedHalfway(body: Body, tick: f64): Pose {
  spareA.x = body.x;
  spareA.y = body.y;
  turnPose(body, 0.5 * body.spin * tick, spareA);
  return spareA;
}

/** The error that a tick aims at. A misfit is kept as it is, so that it never turns into speed. */
// @inline
function goalOf(row: Row): f64 {
  return row.least === 0 ? lesser(row.error, 0) : row.error;
}

// @inline
function leewayOf(joint: Joint, part: i32, tick: f64): f64 {
  return (GREATEST_CORRECTION * scaleOf(joint, part)) / tick;
}

/** Of a located joint that has a stop: how far the nearer one is. */
function roomToStops(joint: Joint): f64 {
  return lesser(errorOf(joint, JointRow.lowerStop, 0), errorOf(joint, JointRow.upperStop, 0));
}

/** For the mean velocities of a tick. The forces act for `span`, and `aimJoints` sets the targets. */
export function addJointRowsForTick(index: i32, tick: f64, span: f64, mayOmitStops: bool): void {
  const joint = joints.at(index);
  locate(joint, joint.kind === JointKind.drive ? turnedHalfway(joint.bodyA, tick) : joint.bodyA, joint.bodyB);
  const isFar =
    mayOmitStops && (joint.rows & STOPS) !== 0 && roomToStops(joint) > FAR * scaleOf(joint, JointRow.lowerStop);
  joint.flags = (joint.flags & ~JointFlag.farFromStops) | (isFar ? JointFlag.farFromStops : 0);
  if (isFar) joint.lowerStopForce = joint.upperStopForce = 0;
  for (let parts = joint.rows & ~(isFar ? STOPS : 0); parts !== 0; parts &= parts - 1) {
    const part = ctz(parts);
    const row = addJointRow(index, part, 0.5 * tick);
    if (joint.isMotor(part)) boundMotor(joint, row, span);
    if (joint.is(JointFlag.hauled) && world.has(Option.euler)) row.least = -Infinity;
    row.straight = row.target + (goalOf(row) - row.error) / tick;
    row.leeway = leewayOf(joint, part, tick);
    row.setImpulse(clamp(joint.force(part) * span, row.least, row.most));
  }
  addBraces(index, tick);
}

/** For the velocities of the present instant, at the end of a tick or, with a tick of 0, in an impact. */
export function addJointRowsForInstant(index: i32, tick: f64): void {
  const joint = joints.at(index);
  locate(joint, joint.bodyA, joint.bodyB);
  for (let parts = joint.rows; parts !== 0; parts &= parts - 1) {
    const part = ctz(parts);
    if (isOneSided(joint, part) && isSlack(joint, part)) continue;
    const row = addJointRow(index, part, 0);
    if (joint.isMotor(part)) boundMotor(joint, row, 0.5 * tick);
    if (joint.is(JointFlag.hauled) && world.isUnplanned) row.least = -Infinity;
    row.setImpulse(clamp(0.5 * joint.force(part) * tick, row.least, row.most));
  }
  if (tick > 0) addBraces(index, tick);
}

/** A rule may have moved a body since the row last carried a force. */
function isSlack(joint: Joint, part: i32): bool {
  const tolerance = joint.force(part) > 0 && !world.isUnplanned ? GREATEST_MENDING : MISFIT;
  return errorOf(joint, part, world.now) > tolerance * scaleOf(joint, part);
}

function misfitOf(joint: Joint, part: i32): f64 {
  const error = errorOf(joint, part, world.now);
  return isOneSided(joint, part) ? lesser(error, 0) : error;
}

export function hasMisfit(joint: Joint): bool {
  locate(joint, joint.bodyA, joint.bodyB);
  for (let parts = joint.rows; parts !== 0; parts &= parts - 1) {
    const part = ctz(parts);
    if (abs(misfitOf(joint, part)) > MISFIT * scaleOf(joint, part)) return true;
  }
  return false;
}

/** Whether its bodies fit it in place and in speed, and it has no motor at work and no stop or rope that could be. */
export function isUndisturbed(joint: Joint): bool {
  const a = joint.bodyA;
  const b = joint.bodyB;
  locate(joint, a, b);
  for (let parts = joint.rows; parts !== 0; parts &= parts - 1) {
    const part = ctz(parts);
    if (isOneSided(joint, part) && isSlack(joint, part)) continue;
    if (isOneSided(joint, part) || joint.isMotor(part)) return false;
    const scale = scaleOf(joint, part);
    setJacobian(joint, part, sway);
    const slip = (speedOfSway(sway, joint) - steadySpeedOf(joint, part)) * world.duration;
    if (abs(errorOf(joint, part, world.now)) > MISFIT * scale || abs(slip) > SLIP * scale) return false;
  }
  return true;
}

/** For the shifts that mend its misfit. */
export function addJointRowsForMending(index: i32): void {
  const joint = joints.at(index);
  locate(joint, joint.bodyA, joint.bodyB);
  for (let parts = joint.rows; parts !== 0; parts &= parts - 1) {
    const part = ctz(parts);
    if (joint.isMotor(part)) continue;
    const row = addJointRow(index, part, 0);
    const most = GREATEST_MENDING * scaleOf(joint, part);
    row.target = isOneSided(joint, part) ? lesser(-row.error, most) : clamp(-row.error, -most, most);
  }
}

/** Where the body ends a tick, at the solver's present velocity. */
// @inline
function predict(body: Body, tick: f64, spare: Pose): Pose {
  if (!body.isMovable) return poseAt(body, world.now + tick, spare);
  const velocity = velocityOf(body);
  spare.x = body.x + velocity.x * tick;
  spare.y = body.y + velocity.y * tick;
  turnPose(body, velocity.spin * tick, spare);
  return spare;
}

/** Where the bodies of the joint that was last located ahead will be. */
let aheadA = spareA;
let aheadB = spareB;

/** Neighbours in a chain share a body, which is predicted once. */
// @inline
function locateAhead(joint: Joint, last: Joint | null, tick: f64): void {
  const knownA = predictedIn(last, joint.a);
  const knownB = predictedIn(last, joint.b);
  aheadA = knownA !== null ? knownA : predict(joint.bodyA, tick, knownB === spareA ? spareB : spareA);
  aheadB = knownB !== null ? knownB : predict(joint.bodyB, tick, aheadA === spareA ? spareB : spareA);
  locate(joint, aheadA, aheadB);
}

// @inline
function predictedIn(last: Joint | null, body: i32): Pose | null {
  if (last === null) return null;
  return last.a === body ? aheadA : last.b === body ? aheadB : null;
}

/**
 * Corrects the targets of the joints' rows, so that the tick ends on each constraint although the impulses act along
 * the directions of its start. That keeps energy and angular momentum (the RATTLE method). False if
 * the tick would end beyond a stop that has no row.
 */
export function aimJoints(tick: f64): bool {
  let isWithinStops = true;
  const perTick = 1 / tick;
  let located = NONE;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind !== RowKind.joint) continue;
    const joint = joints.at(row.source);
    if (joint.isMotor(row.part)) continue;
    if (row.source !== located) {
      locateAhead(joint, located === NONE ? null : joints.at(located), tick);
      if (joint.is(JointFlag.farFromStops) && roomToStops(joint) < 0) isWithinStops = false;
      located = row.source;
    }
    // Only a length has a scale that changes with the poses.
    const leeway = joint.holdsLength ? leewayOf(joint, row.part, tick) : row.leeway;
    const aimed = row.speed + (goalOf(row) - errorOf(joint, row.part, world.now + tick)) * perTick;
    row.target = clamp(aimed, row.straight - leeway, row.straight + leeway);
  }
  return isWithinStops;
}

/** The tension times the time of the joint whose first row has this index. */
export function pullAt(index: i32): f64 {
  const joint = joints.at(rows.at(index).source);
  if (!joint.slides) return pullOf(joint, rows.at(index).impulse, joint.hasPin ? rows.at(index + 1).impulse : 0);
  let along: f64 = 0;
  for (let next = index + 1; next < rows.length; next++) {
    const row = rows.at(next);
    if (row.kind !== RowKind.joint || row.source !== rows.at(index).source) break;
    along += shareAlongLine(joint, row.part) * row.impulse;
  }
  return hypot(rows.at(index).impulse, along);
}

export function isFirstOfJoint(row: Row): bool {
  return row.kind === RowKind.joint && row.part === JointRow.first;
}

/** The impulses have acted for `span`, but a jerk counts as spread over the step. */
function overloadAt(index: i32, span: f64): f64 {
  const joint = joints.at(rows.at(index).source);
  const goesTaut = isOneSided(joint, JointRow.first) && rows.at(index).error > MISFIT * joint.length;
  return abs(pullAt(index)) / (joint.breakForce * (span === 0 || goesTaut ? world.duration : span));
}

/** Breaks the joint that is most overloaded, if any is, and takes back its impulses. */
export function breakWeakest(span: f64): bool {
  let weakest = NONE;
  let worst: f64 = 1;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (!isFirstOfJoint(row) || joints.at(row.source).breakForce === Infinity) continue;
    if (!(overloadAt(index, span) > worst)) continue;
    weakest = row.source;
    worst = overloadAt(index, span);
  }
  if (weakest === NONE) return false;
  joints.at(weakest).flags |= JointFlag.broken;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind < RowKind.joint || row.source !== weakest) continue;
    row.least = row.most = 0;
    row.setImpulse(0);
  }
  return true;
}
