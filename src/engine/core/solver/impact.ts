// What happens at the instant when two shapes meet. The contacts that close at that instant bounce together, with
// joints and loaded contacts as rigid supports. Those that this makes close meet next, at the same instant, so a blow
// travels through touching bodies from pair to pair and keeps its energy.
import { Pose, bodies, poseAt } from '../body';
import { halt, noteBorderHit, speedInto } from '../borders';
import { restitutionNow } from '../contacts/bounce';
import { Contact, Status, contactAt, newManifold } from '../contacts/contact';
import { isElastic, isLoose, partingSpeed, stillSpeed, weightOf } from '../contacts/law';
import { collide, forgetForces, renewManifold } from '../contacts/manifold';
import { isClosing, scheduleImpact } from '../contacts/time-of-impact';
import { noteTouch } from '../contacts/touches';
import { joints } from '../joints/joint';
import { Flag, JointFlag, Reserved } from '../layout';
import { List, NONE, scratch } from '../pool';
import { HOLD, SKIN } from '../tolerances';
import { clamp, world } from '../world';
import { addContactRowsForInstant, addFriction, addNormalRow, breakAway } from './contact-rows';
import { addMember, clearIsland, isMember, links, markPending, memberAt, members } from './island';
import { endTick, reportImpulses, takeVelocities } from './island-step';
import { addJointRowsForInstant, breakWeakest } from './joint-rows';
import { Row, RowKind, addVelocity, clearVelocities, rows } from './rows';
import { beginRows, solveSoundly } from './soundness';

/** At most so many contacts bounce together, and only those that are due within this share of a step. */
const MOST_STRIKES = 32;
const SIMULTANEOUS: f64 = 1e-3;
/** A search that has ended without a meeting goes on this share of a step later. */
const PAUSE: f64 = 1e-7;
/** Bodies that press on each other with less than this share of their weight merely lean, as in Newton's cradle. */
const LEANING: f64 = 0.1;
/** An impact that would gain more than this share of energy is one of wedged bodies, which do not bounce. */
const GAIN_TO_CUT: f64 = 0.5;
/** From this effort in a step on, a body is `busy`. */
const BUSY_EFFORT = 3;

const strikes = new List<i32>();
const probe = newManifold();
const spareA = scratch<Pose>();
const spareB = scratch<Pose>();

/** Whether the shapes touch now, and close faster than `speed`. It moves no body. */
function isStrike(contact: Contact, speed: f64): bool {
  const a = poseAt(contact.bodyA, world.now, spareA);
  const b = poseAt(contact.bodyB, world.now, spareB);
  collide(contact, a, b, world.now, SKIN * contact.size, probe);
  return isClosing(contact, probe, a, b, SKIN * contact.size, speed);
}

/** Brings the body to the present instant, with its island if that can be solved again. */
function enlist(index: i32): void {
  const body = bodies.at(index);
  if (body.is(Flag.held) && !isLoose(body) && !isMember(body)) endTick(index);
  else addMember(index);
}

function addStrike(index: i32): void {
  contactAt(index).impactTime = Infinity;
  strikes.push(index);
  enlist(contactAt(index).a);
  enlist(contactAt(index).b);
}

function gatherStrikes(first: i32): void {
  const soon = world.now + SIMULTANEOUS * world.duration;
  clearIsland();
  strikes.length = 0;
  addStrike(first);
  for (let next = 0; next < members.length; next++) {
    const body = members.get(next);
    for (let link = bodies.at(body).firstContact; link !== NONE; link = contactAt(link).next(body)) {
      const contact = contactAt(link);
      if (strikes.length === MOST_STRIKES) return;
      if (contact.impactTime <= soon && contact.is(Status.solid) && isStrike(contact, stillSpeed(contact)))
        addStrike(link);
    }
  }
}

/** A pair that does not bounce rests from now on. */
function beginRest(contact: Contact): void {
  if (isLoose(contact.bodyA) || isLoose(contact.bodyB)) {
    if (!contact.is(Status.resting)) contact.status |= Status.deferred;
    return;
  }
  contact.status |= Status.resting;
  contact.bodyA.flags |= Flag.linked;
  contact.bodyB.flags |= Flag.linked;
}

function addStrikeRows(index: i32): void {
  const contact = contactAt(index);
  renewManifold(contact, HOLD * contact.size);
  const restitution = restitutionNow(contact);
  const firstNormal = rows.length;
  for (let part = 0; part < contact.manifold.count; part++) {
    const point = contact.manifold.point(part);
    const speed = partingSpeed(contact, point, contact.bodyA, contact.bodyB);
    if (point.gap > SKIN * contact.size || (restitution > 0 && speed >= 0)) continue;
    addNormalRow(index, part, 0).target = speed < 0 ? -restitution * speed : 0;
  }
  addFriction(index, firstNormal, 0, 0);
  if (restitution === 0) beginRest(contact);
}

/** A contact that is none forgets its forces, so that it can be struck next. */
function isSupport(link: i32): bool {
  for (let index = 0; index < strikes.length; index++) if (strikes.get(index) === link) return false;
  const contact = contactAt(link);
  const force = contact.manifold.point(0).force + contact.manifold.point(1).force;
  const carried = force * (contact.bodyA.invMass + contact.bodyB.invMass);
  if (contact.restitution === 0 || carried > LEANING * weightOf(contact)) return true;
  forgetForces(contact);
  return false;
}

/** By how much the row is faster than it would be at rest, on a belt or a motor. */
function excessSpeed(row: Row): f64 {
  return row.speed - (row.kind === RowKind.normal ? 0 : row.target);
}

/** Restitution with friction can gain energy where a body is struck off centre. The impulses are then cut to gain none. */
function forbidGain(): void {
  let linear: f64 = 0;
  let quadratic: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind === RowKind.normal && contactAt(row.source).restitution > 1) return;
    linear += row.impulse * row.before;
    quadratic += 0.5 * row.impulse * (excessSpeed(row) - row.before);
  }
  if (linear + quadratic <= 1e-9 * quadratic) return;
  const share = clamp(-linear / quadratic, 0, 1);
  for (let index = 0; index < rows.length; index++) rows.at(index).setImpulse(share * rows.at(index).impulse);
}

function solveImpact(): void {
  clearVelocities();
  for (let index = 0; index < members.length; index++)
    addVelocity(memberAt(index), memberAt(index).vx, memberAt(index).vy, memberAt(index).spin);
  beginRows(0);
  for (let index = 0; index < links.length; index++) {
    const link = links.get(index);
    if (link < 0 && !joints.at(~link).is(JointFlag.broken)) addJointRowsForInstant(~link, 0);
    else if (link >= 0 && isSupport(link)) addContactRowsForInstant(link, 0);
  }
  for (let index = 0; index < strikes.length; index++) addStrikeRows(strikes.get(index));
  for (let index = 0; index < rows.length; index++) rows.at(index).before = excessSpeed(rows.at(index));
  do solveSoundly(GAIN_TO_CUT, null);
  while (breakAway() || breakWeakest(0));
  if (rows.length > 1) forbidGain();
  reportImpulses();
  takeVelocities(0);
}

/** Islands that an impact joins share their effort, so that all their members agree on whether they are loose. */
function addEffort(): void {
  let effort = 0;
  for (let index = 0; index < members.length; index++)
    if (!isLoose(memberAt(index))) effort = max(effort, memberAt(index).effort);
  for (let index = 0; index < members.length; index++)
    if (!isLoose(memberAt(index))) memberAt(index).effort = effort + links.length + 1;
}

function noteStrikeOfBorder(index: i32): void {
  let impulse: f64 = 0;
  for (let next = 0; next < rows.length; next++)
    if (rows.at(next).kind === RowKind.normal && rows.at(next).source === index) impulse += rows.at(next).impulse;
  const contact = contactAt(index);
  if (impulse > 0) noteBorderHit(contact, contact.manifold.deepest, impulse);
}

function strike(index: i32): void {
  gatherStrikes(index);
  solveImpact();
  for (let next = 0; next < strikes.length; next++)
    if (contactAt(strikes.get(next)).a < Reserved.bodies) noteStrikeOfBorder(strikes.get(next));
  addEffort();
  for (let next = 0; next < members.length; next++) {
    memberAt(next).flags = (memberAt(next).flags | Flag.struck) & ~Flag.intact;
    if (!memberAt(next).is(Flag.held)) memberAt(next).since = world.now;
    if (memberAt(next).effort >= BUSY_EFFORT && !isElastic(contactAt(index))) memberAt(next).flags |= Flag.busy;
    markPending(members.get(next));
  }
}

function stopAtBorder(contact: Contact): void {
  const index = contact.b;
  clearIsland();
  if (bodies.at(index).is(Flag.held)) endTick(index);
  else addMember(index);
  const body = contact.bodyB;
  const speed = speedInto(contact.bodyA, body);
  // `probe` holds the meeting that has just been found.
  if (speed > 0 && body.isMovable) noteBorderHit(contact, probe.deepest, speed / body.invMass);
  halt(body);
  markPending(index);
}

/** Records a pair that only reports, if its shapes overlap now. */
export function report(contact: Contact, tolerance: f64): bool {
  const a = poseAt(contact.bodyA, world.now, spareA);
  collide(contact, a, poseAt(contact.bodyB, world.now, spareB), world.now, tolerance, probe);
  for (let part = 0; part < probe.count; part++) {
    if (probe.point(part).gap <= tolerance) noteTouch(contact, probe.point(part), a, 0);
  }
  return contact.is(Status.touching);
}

/** At the contact's time of impact. */
export function meet(index: i32): void {
  const contact = contactAt(index);
  contact.impactTime = Infinity;
  const hasMet = contact.is(Status.reported) ? report(contact, SKIN * contact.size) : isStrike(contact, 0);
  if (!hasMet) scheduleImpact(index, world.now + PAUSE * world.duration);
  else if (contact.is(Status.halting)) stopAtBorder(contact);
  else if (contact.is(Status.solid)) strike(index);
}
