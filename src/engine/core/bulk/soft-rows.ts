// The rows of the bulk's joints, but for their pins, one at a time, as soft constraints.
import { Body, Pose, poseAt, turnPose } from '../body';
import { addToSums, errorOf, isOneSided, locate, setJacobian, steadySpeedOf } from '../joints/geometry';
import { JointRow, joints } from '../joints/joint';
import { scratch } from '../pool';
import { Row, RowKind, Velocity, addRow, rows, velocities } from '../solver/rows';
import { clamp, world } from '../world';
import { Pass, Softness, shifts, starts } from './lanes';
import { JOINT_DAMPING_RATIO, JOINT_TURN } from './pin-lanes';

const softness = scratch<Softness>();
const spareA = scratch<Pose>();
const spareB = scratch<Pose>();
let substep: f64 = 0;

export function clearSoftRows(length: f64): void {
  substep = length;
  softness.set(JOINT_TURN, JOINT_DAMPING_RATIO, length);
  rows.length = 0;
}

/** All the rows of the joint but those of a pin. */
export function addSoftRows(index: i32): void {
  const joint = joints.at(index);
  for (let part: i32 = joint.hasPin ? JointRow.motor : JointRow.first; part < JointRow.count; part++) {
    if (!joint.has(part)) continue;
    const row = addRow(RowKind.joint, index, part, joint.bodyA, joint.bodyB);
    row.most = joint.isMotor(part) ? joint.limitOf(part) * substep : Infinity;
    row.least = isOneSided(joint, part) ? 0 : -row.most;
    row.target = steadySpeedOf(joint, part);
  }
}

function poseOf(body: Body, elapsed: f64, spare: Pose): Pose {
  if (!body.isMovable) return poseAt(body, world.now + elapsed, spare);
  const shift = shifts.at(body.solverIndex);
  spare.x = body.x + shift.x;
  spare.y = body.y + shift.y;
  turnPose(body, shift.spin, spare);
  return spare;
}

function measure(row: Row, elapsed: f64): void {
  const joint = joints.at(row.source);
  locate(joint, poseOf(joint.bodyA, elapsed, spareA), poseOf(joint.bodyB, elapsed, spareB));
  setJacobian(joint, row.part, row);
  row.weigh(joint.bodyA, joint.bodyB, elapsed);
  row.error = errorOf(joint, row.part, world.now + elapsed);
}

function startOf(velocity: Velocity): Velocity {
  return changetype<Velocity>(changetype<usize>(velocity) - velocities.base + starts.base);
}

/** The next substep starts by repeating this one's change of velocity, so it is told that the row has turned. */
// @inline
function measureAgain(row: Row, elapsed: f64): void {
  row.push(startOf(row.a), startOf(row.b), row.impulse);
  measure(row, elapsed);
  row.push(startOf(row.a), startOf(row.b), -row.impulse);
}

function solve(row: Row, isSoft: bool): void {
  const isSlack = row.least === 0 && row.error > 0;
  const bias = isSlack ? row.error / substep : isSoft ? softness.rate * row.error : 0;
  const rigid = row.impulse + (row.shortfall - bias) / row.mobility;
  const scale = isSoft && !isSlack && !joints.at(row.source).isMotor(row.part) ? softness.scale : 1;
  if (row.mobility > 0) row.setImpulse(clamp(scale * rigid, row.least, row.most));
}

/** The bodies have moved for `elapsed`. */
export function sweepSoftRows(pass: i32, elapsed: f64): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    const joint = joints.at(row.source);
    if (pass === Pass.begin) {
      measure(row, 0);
      row.setImpulse(clamp(joint.force(row.part) * substep, row.least, row.most));
    } else if (pass === Pass.push) solve(row, true);
    else {
      measureAgain(row, elapsed);
      solve(row, false);
      joint.setForce(row.part, row.impulse / substep);
      addToSums(joint, row.part, row.impulse);
    }
  }
}
