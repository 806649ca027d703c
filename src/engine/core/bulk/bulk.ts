// Moves all large islands together: a few substeps, each with one soft and one rigid sweep over every constraint.
// Their bodies then follow straight paths to where that has brought them.
import { Body, accelerateFreely, bodies } from '../body';
import { Status, contactAt } from '../contacts/contact';
import { updateDiscs, updateOutlines } from '../contacts/manifold';
import { spareSearch } from '../contacts/openings';
import { BULK_SLACK } from '../contacts/resting';
import { pullOf } from '../joints/geometry';
import { Joint, joints } from '../joints/joint';
import { Flag, JointFlag } from '../layout';
import { List, persistent } from '../pool';
import { endLoad } from '../solver/flight';
import { UNEVEN, bulkBodies } from '../solver/groups';
import { velocities } from '../solver/rows';
import { FARTHEST } from '../tolerances';
import { add, mul, sub } from '../vectors';
import { clamp, greater, hypot, lesser, world } from '../world';
import {
  addCentralLane,
  addContactLane,
  clearContactLanes,
  closeContactLanes,
  keepContactForces,
} from './contact-lanes';
import { beginContacts, pushContacts, relaxContacts, setPace } from './contact-sweep';
import { Pass, clearColours, enlistKinematic, numberBodies, shifts, starts } from './lanes';
import { addPinLane, beginPins, clearPinLanes, closePinLanes, keepPinForces, pushPins, relaxPins } from './pin-lanes';
import { addSoftRows, clearSoftRows, sweepSoftRows } from './soft-rows';

/** The contacts that rested as the step began, in small islands too. */
export const restingContacts = persistent(new List<i32>());

/**
 * A soft contact sinks in by its load times the square of the substep. So a step has this many substeps for each
 * radian that a pendulum as long as the bodies' size would swing by in it, within these bounds.
 */
const SUBSTEPS_PER_RADIAN: f64 = 38;
const FEWEST_SUBSTEPS: f64 = 4;
const MOST_SUBSTEPS: f64 = 48;
/** Overlap is undone by at most this share of the bodies' size in a step. */
const GREATEST_PUSH: f64 = 0.15;
/** A body that moves by more than this share of its size in a step is still `busy`. */
const CALM: f64 = 0.003;

/** Means over the bulk. That of the sizes is harmonic, since it is the small bodies that sink. */
let typicalSize: f64 = 0;
let typicalLoad: f64 = 0;

/** Spreads the kick over what is left of the load. */
// @inline
function smoothLoad(body: Body): void {
  const share = 1 / (body.loadEnd - world.now);
  body.loadX += body.kickX * share;
  body.loadY += body.kickY * share;
  body.loadSpin += body.kickSpin * share;
}

/** Numbers the bodies, and sets the means and when the first load ends. */
function survey(): void {
  let inverseSizes: f64 = 0;
  let loads: f64 = 0;
  let kept = 0;
  world.bulkUntil = world.duration;
  for (let next = 0; next < bulkBodies.length; next++) {
    const body = bodies.at(bulkBodies.get(next));
    if (!body.is(Flag.bulk)) continue;
    bulkBodies.set(kept++, bulkBodies.get(next));
    body.solverIndex = kept;
    smoothLoad(body);
    inverseSizes += 1 / body.size;
    loads += hypot(body.loadX, body.loadY);
    world.bulkUntil = lesser(world.bulkUntil, body.loadEnd);
  }
  bulkBodies.length = kept;
  typicalSize = kept / inverseSizes;
  typicalLoad = loads / kept;
}

function countSubsteps(span: f64): i32 {
  const load = typicalLoad * greater(1, world.bulkMassRatio / UNEVEN);
  const perStep = clamp(
    SUBSTEPS_PER_RADIAN * world.duration * sqrt(load / typicalSize),
    FEWEST_SUBSTEPS,
    MOST_SUBSTEPS,
  );
  return <i32>greater(1, ceil(perStep * (span / world.duration)));
}

// @inline
function isInBulk(a: Body, b: Body): bool {
  return ((a.flags | b.flags) & Flag.bulk) !== 0;
}

// @inline
function isJointInBulk(joint: Joint): bool {
  return isInBulk(joint.bodyA, joint.bodyB) && !joint.is(JointFlag.broken);
}

function listContacts(): void {
  clearColours(bodies.length);
  for (let next = 0; next < restingContacts.length; next++) {
    const index = restingContacts.get(next);
    const contact = contactAt(index);
    const a = contact.bodyA;
    const b = contact.bodyB;
    if (!isInBulk(a, b) || !contact.is(Status.resting)) continue;
    if (world.isUnplanned) spareSearch(index);
    if ((a.flags | b.flags) & Flag.kinematic) enlistKinematic(a.is(Flag.kinematic) ? a : b);
    if (contact.is(Status.discs)) {
      updateDiscs(contact, a, b);
      addCentralLane(index, contact, a, b);
    } else {
      updateOutlines(contact, a, b, FARTHEST * contact.size, BULK_SLACK * contact.size);
      if (contact.manifold.count > 0) addContactLane(index, contact, a, b);
    }
  }
  closeContactLanes();
}

/** Rows refer to the velocities, so they come when the kinematic bodies have added theirs. */
function listJoints(): void {
  let hasSoftRows = false;
  clearColours(joints.length > 0 ? bodies.length : 0);
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    if (!isJointInBulk(joint)) continue;
    const a = joint.bodyA;
    const b = joint.bodyB;
    if ((a.flags | b.flags) & Flag.kinematic) enlistKinematic(a.is(Flag.kinematic) ? a : b);
    if (joint.hasPin) addPinLane(index, joint, a, b);
    hasSoftRows = hasSoftRows || !joint.isPlainPin;
  }
  closePinLanes();
  for (let index = 0; index < joints.length && hasSoftRows; index++)
    if (isJointInBulk(joints.at(index))) addSoftRows(index);
}

function listConstraints(substep: f64): void {
  numberBodies(bulkBodies.length);
  clearContactLanes(substep);
  clearPinLanes(substep);
  clearSoftRows(substep);
  listContacts();
  listJoints();
}

/** Keeps the velocities as the starts of the first substep, and adds its loads. */
function applyLoads(span: f64, substep: f64): void {
  shifts.reset(velocities.length, 0);
  starts.resize(velocities.length);
  memory.copy(starts.base, velocities.base, velocities.end - velocities.base);
  for (let next = 0; next < bulkBodies.length; next++) {
    const body = bodies.at(bulkBodies.get(next));
    accelerateFreely(body, span);
    const velocity = velocities.at(body.solverIndex);
    velocity.set(body.vx + body.ax * substep, body.vy + body.ay * substep, body.spin + body.spinRate * substep);
    starts.at(body.solverIndex).set(body.vx, body.vy, body.spin);
  }
}

/** The loads and the warm start of a later substep are the last one's change of velocity: a pass over bodies, not rows. */
function repeatImpulses(): void {
  for (let at = velocities.base, start = starts.base, end = velocities.end; at < end; at += 32, start += 32) {
    const linear = v128.load(at);
    const angular = v128.load(at, 16);
    v128.store(at, add(linear, sub(linear, v128.load(start))));
    v128.store(at, add(angular, sub(angular, v128.load(start, 16))), 16);
    v128.store(start, linear);
    v128.store(start, angular, 16);
  }
}

function move(substep: f64): void {
  const time = f64x2.splat(substep);
  for (let at = velocities.base, shift = shifts.base, end = velocities.end; at < end; at += 32, shift += 32) {
    v128.store(shift, add(v128.load(shift), mul(v128.load(at), time)));
    v128.store(shift, add(v128.load(shift, 16), mul(v128.load(at, 16), time)), 16);
  }
}

function warmStart(): void {
  sweepSoftRows(Pass.begin, 0);
  beginPins();
  beginContacts();
}

/** The bodies have moved for `done` substeps. */
function takeSubstep(done: i32, substep: f64): void {
  sweepSoftRows(Pass.push, done * substep);
  pushPins();
  pushContacts();
  move(substep);
  sweepSoftRows(Pass.relax, (done + 1) * substep);
  relaxPins();
  relaxContacts();
}

/** Substeps add the velocity after the acceleration, so an island that falls freely would get too far by a known amount. */
// @inline
function setPath(body: Body, perSpan: f64, substep: f64): void {
  const velocity = velocities.at(body.solverIndex);
  const shift = shifts.at(body.solverIndex);
  const excess = body.is(Flag.floating) ? 0.5 * substep : 0;
  body.reactionX = (velocity.x - body.vx) * perSpan - body.ax;
  body.reactionY = (velocity.y - body.vy) * perSpan - body.ay;
  body.reactionSpin = (velocity.spin - body.spin) * perSpan - body.spinRate;
  body.vx = shift.x * perSpan - excess * world.gravityX;
  body.vy = shift.y * perSpan - excess * world.gravityY;
  body.spin = shift.spin * perSpan;
  body.ax = body.ay = body.spinRate = 0;
  body.kickX = velocity.x - body.vx;
  body.kickY = velocity.y - body.vy;
  body.kickSpin = velocity.spin - body.spin;
  body.until = world.bulkUntil;
  if ((abs(body.vx) + abs(body.vy)) * world.duration > CALM * body.size) body.flags |= Flag.busy;
}

function breakOverloadedJoints(): void {
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    if (joint.breakForce === Infinity || !isJointInBulk(joint)) continue;
    if (abs(pullOf(joint, joint.firstForce, joint.secondForce)) > joint.breakForce) joint.flags |= JointFlag.broken;
  }
}

/** Gives the bulk its paths, up to the first end of a load. */
export function moveBulk(): void {
  world.isBulkPending = false;
  survey();
  if (bulkBodies.length === 0) return;
  const span = world.bulkUntil - world.now;
  const substeps = countSubsteps(span);
  const substep = span / substeps;
  listConstraints(substep);
  applyLoads(span, substep);
  setPace(substep, (GREATEST_PUSH * typicalSize) / world.duration);
  for (let done = 0; done < substeps; done++) {
    if (done === 0) warmStart();
    else repeatImpulses();
    takeSubstep(done, substep);
  }
  keepContactForces();
  keepPinForces();
  breakOverloadedJoints();
  for (let next = 0; next < bulkBodies.length; next++) setPath(bodies.at(bulkBodies.get(next)), 1 / span, substep);
}

/** At `world.bulkUntil`, if that is before the end of the step. */
export function pauseBulk(): void {
  for (let next = 0; next < bulkBodies.length; next++) {
    const body = bodies.at(bulkBodies.get(next));
    if (body.is(Flag.bulk)) endLoad(body);
  }
  world.isBulkPending = true;
}
