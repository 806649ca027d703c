// A step of the core. The host begins it, runs it up to each instant at which it changes loads, and ends it.
import { Body, activeBodies, advance, bodies } from './body';
import { borderHits, halt, isStranded } from './borders';
import { pruneContacts, refit, renewPairs } from './broadphase/pairs';
import { wrap } from './broadphase/wrapping';
import { pauseBulk, restingContacts } from './bulk/bulk';
import { BATCH, CACHED_CONTACTS, fetchContacts } from './contacts/prefetch';
import { Contact, Status, contactAt, contacts } from './contacts/contact';
import { assess } from './contacts/filter';
import { noteOpening, openings } from './contacts/openings';
import { rescue } from './contacts/rescue';
import { classify, leastGap } from './contacts/resting';
import { beginTouches } from './contacts/touches';
import { joints } from './joints/joint';
import { Flag, JointFlag, Option, Reserved, ShapeKind } from './layout';
import { clearEvents, firstEvent, hasEvents, removeFirstEvent } from './queue';
import { shapes } from './shape';
import { endLoad } from './solver/flight';
import { CONTACT_COST, JOINT_COST, addLink, bulkBodies, clearGroups, findBulk } from './solver/groups';
import { meet, report } from './solver/impact';
import { clearIsland, markPending, pending } from './solver/island';
import { endTick } from './solver/island-step';
import { plan } from './solver/planning';
import { ROUNDING } from './tolerances';
import { add, scaled } from './vectors';
import { isTorus, world } from './world';

/** Contacts whose boxes have parted are dropped once in this many steps. */
const PRUNING_INTERVAL = 8;
/** A step has at most this many impacts, and so many more for each body. The rest wait for the next one. */
const MOST_IMPACTS: f64 = 2e6;
const MORE_PER_BODY: f64 = 1000;

/** What lasts for one step. */
const PASSING = Flag.linked | Flag.held | Flag.bulk | Flag.floating | Flag.pending | Flag.struck | Flag.tidied;
/** What the next step remembers, or has remembered. */
const RECENT = Flag.wasBulk | Flag.busy | Flag.wasBusy;
const WRITTEN = Flag.moved | Flag.placed | Flag.changed;
/** What the end of a step clears. */
const ENDING = Flag.changed | Flag.shifted | Flag.intact;

// @inline
function setLoad(body: Body): void {
  body.load = add(body.lasting, body.isMovable ? world.gravity : scaled(world.gravity, 0));
  body.loadSpin = body.lastingSpin;
  body.loadEnd = world.duration;
  if (!body.is(Flag.forced)) return;
  body.loadX += body.forceX * body.invMass;
  body.loadY += body.forceY * body.invMass;
  body.loadSpin += body.torque * body.invInertia;
}

/** Catches up with what the host has written. */
function review(index: i32): void {
  const body = bodies.at(index);
  if (body.is(Flag.placed) && body.isMovable && world.has(Option.haltingBorders) && isStranded(body)) halt(body);
  if (body.isStill) body.ax = body.ay = body.spinRate = body.loadX = body.loadY = body.loadSpin = 0;
  if (!body.isMovable) body.reactionX = body.reactionY = body.reactionSpin = 0;
  if (isTorus()) wrap(index);
  if (body.is(Flag.changed) || shapes.at(body.firstShape).kind === ShapeKind.plane) renewPairs(body);
  else refit(body, 0);
  body.flags &= ~(Flag.moved | Flag.placed);
}

// @inline
function beginBody(index: i32, body: Body, flags: i32): void {
  const remembered = select(Flag.wasBulk, 0, flags & Flag.bulk) | select(Flag.wasBusy, 0, flags & Flag.busy);
  body.flags = (flags & ~(PASSING | RECENT)) | remembered;
  body.time = 0;
  body.effort = 0;
  if (flags & WRITTEN) review(index);
  if (!body.isStill) setLoad(body);
}

function beginBodies(): void {
  let count = 0;
  activeBodies.resize(bodies.length);
  for (let index: i32 = Reserved.bodies, end = bodies.length; index < end; index++) {
    const body = bodies.at(index);
    const flags = body.flags;
    // Scenery is only read, which spares the cache its other lines.
    if ((flags & (Flag.fixed | Flag.kinematic | PASSING | RECENT | WRITTEN | ENDING)) === Flag.fixed) continue;
    beginBody(index, body, flags);
    if ((flags & (Flag.fixed | Flag.kinematic | ENDING)) !== Flag.fixed) activeBodies.set(count++, index);
  }
  activeBodies.length = count;
}

/** Returns whether it rests. */
// @inline
function beginContact(index: i32, contact: Contact, a: Body, b: Body, isFirstSubstep: bool): bool {
  const wasResting = contact.is(Status.resting | Status.deferred);
  if (((a.flags | b.flags) & Flag.changed) | (contact.status & Status.selective)) assess(contact);
  const before = contact.status;
  const isPressed = (~before & (Status.pressed | Status.solid)) === 0 && (a.isMovable || b.isMovable);
  let status = before & ~(Status.resting | Status.deferred | Status.jammed | Status.pressed);
  if (isFirstSubstep)
    status = (status & ~(Status.touching | Status.wasTouching)) | (before & Status.touching ? Status.wasTouching : 0);
  contact.status = isPressed ? status | Status.resting : status;
  contact.lastImpactTime = -Infinity;
  contact.impactTime = Infinity;
  if (isPressed || !contact.is(Status.solid)) {
    noteOpening(index, contact, -Infinity);
    return isPressed;
  }
  const gap = leastGap(contact, a, b);
  noteOpening(index, contact, gap);
  return classify(contact, a, b, gap, wasResting);
}

function linkContacts(isFirstSubstep: bool): void {
  openings.resize(contacts.length);
  for (let index = 0; index < contacts.length; index++) {
    const contact = contactAt(index);
    // In a heap the contacts share their bodies, which are then at hand.
    if (index % BATCH === 0 && contacts.length > CACHED_CONTACTS && !contact.is(Status.resting)) fetchContacts(index);
    const a = contact.bodyA;
    const b = contact.bodyB;
    if (!beginContact(index, contact, a, b, isFirstSubstep)) continue;
    restingContacts.push(index);
    addLink(contact.a, contact.b, a, b, CONTACT_COST);
  }
}

function findIslands(isFirstSubstep: bool): void {
  clearGroups();
  linkContacts(isFirstSubstep);
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    const hasMovableEnd = joint.bodyA.isMovable || joint.bodyB.isMovable;
    if (hasMovableEnd && !joint.is(JointFlag.broken)) addLink(joint.a, joint.b, joint.bodyA, joint.bodyB, JOINT_COST);
  }
  findBulk();
}

/** Finds the pairs, the resting contacts and the islands, and gives each body the load that needs no host. */
export function beginStep(duration: f64, gravityX: f64, gravityY: f64, isFirstSubstep: bool): void {
  world.duration = world.bulkUntil = duration;
  world.gravityX = gravityX;
  world.gravityY = gravityY;
  world.now = 0;
  world.impacts = 0;
  world.isUnplanned = true;
  if (isFirstSubstep) beginTouches();
  if (isFirstSubstep) borderHits.length = 0;
  if (isFirstSubstep && ++world.steps % PRUNING_INTERVAL === 0) pruneContacts(true);
  beginBodies();
  findIslands(isFirstSubstep);
}

function endPath(index: i32): void {
  const body = bodies.at(index);
  if (body.until !== world.now || body.is(Flag.pending) || body.isStill) return;
  if (body.is(Flag.held)) {
    clearIsland();
    endTick(index);
  } else {
    advance(body, world.now);
    markPending(index);
  }
}

/** Paths that end at `time` are ended, and impacts at that instant wait. */
export function runUntil(time: f64): void {
  plan();
  while (hasEvents()) {
    const due = firstEvent().time;
    const subject = <i32>firstEvent().subject;
    if (due > time || (due === time && subject >= 0)) break;
    removeFirstEvent();
    world.now = due;
    if (subject < 0) endPath(~subject);
    else if (contactAt(subject).impactTime === due && ++world.impacts < MOST_IMPACTS + MORE_PER_BODY * bodies.length)
      meet(subject);
    if (due < time && pending.length > 0) plan();
  }
  world.now = time;
  if (world.bulkUntil <= time && time < world.duration) pauseBulk();
}

/** Brings a body whose load ends now to this instant. The host then gives it the next load, unless the step is over. */
export function finishLoad(index: i32): void {
  const body = bodies.at(index);
  if (body.isStill) return;
  endLoad(body);
  markPending(index);
}

/** Where bodies do not collide, a pair touches exactly if it overlaps after the move. */
function reportOverlaps(): void {
  for (let index = 0; index < contacts.length; index++) {
    const contact = contactAt(index);
    if (contact.is(Status.reported) && !(contact.bodyA.isStill && contact.bodyB.isStill))
      report(contact, ROUNDING * contact.size);
  }
}

function endJoints(): void {
  for (let index = 0; index < joints.length; index++) {
    const joint = joints.at(index);
    const isHauled = joint.lengthRate < 0 && joint.firstForce > 0;
    joint.flags = (joint.flags & ~JointFlag.hauled) | (isHauled ? JointFlag.hauled : 0);
    joint.length += joint.lengthRate * world.duration;
  }
}

/** With `moves`, after running to the end of the step. Without, the bodies stay where they are. */
export function endStep(moves: bool): void {
  for (let next = 0; next < activeBodies.length; next++) {
    const body = bodies.at(activeBodies.get(next));
    if (moves && !body.isStill) endLoad(body);
    body.flags &= ~ENDING;
  }
  for (let index = 0; index < Reserved.bodies; index++) bodies.at(index).flags &= ~Flag.changed;
  if (!world.has(Option.collide)) reportOverlaps();
  for (let index: i32 = Reserved.bodies; index < bodies.length && (isTorus() || world.hasBuried); index++) {
    if (bodies.at(index).is(Flag.buried)) rescue(index);
    bodies.at(index).flags &= ~Flag.buried;
    if (isTorus()) wrap(index);
  }
  endJoints();
  clearEvents();
  world.hasBuried = false;
  activeBodies.length = pending.length = restingContacts.length = bulkBodies.length = openings.length = 0;
}
