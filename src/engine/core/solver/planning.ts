// Gives new paths to the bodies that wait for one, and finds the next impacts on them.
import { Body, activeBodies, bodies } from '../body';
import { refit } from '../broadphase/pairs';
import { wrap } from '../broadphase/wrapping';
import { moveBulk } from '../bulk/bulk';
import { contactAt, contacts } from '../contacts/contact';
import { clearTravels, mayMeet, travelOf, travels } from '../contacts/openings';
import { scheduleImpact } from '../contacts/time-of-impact';
import { launchDiscs, leftOver } from '../free-discs';
import { joints } from '../joints/joint';
import { Flag, Option } from '../layout';
import { List, NONE } from '../pool';
import { isTorus, world } from '../world';
import { beginFlight } from './flight';
import { bulkBodies } from './groups';
import { Links, findIsland, links, markPending, memberAt, members, pending } from './island';
import { beginTick, settle } from './island-step';
import { isUndisturbed } from './joint-rows';
import { mend } from './mending';

/** The records of so many bodies stay in the cache from one loop to the next. */
const BATCH = 256;

const linkedBodies = new List<i32>();

// @inline
function fitBoxes(index: i32): void {
  const body = bodies.at(index);
  if (isTorus()) wrap(index);
  refit(body, body.isStill ? 0 : body.until - world.now);
}

function hasJoints(): bool {
  for (let index = 0; index < links.length; index++) if (links.get(index) < 0) return true;
  return false;
}

/** Whether the island in hand has only joints, and is as the last step has left it. */
function needsNoTidying(): bool {
  for (let index = 0; index < members.length; index++) if (memberAt(index).is(Flag.capped)) return false;
  for (let index = 0; index < links.length; index++)
    if (links.get(index) >= 0 || !isUndisturbed(joints.at(~links.get(index)))) return false;
  return true;
}

/** Rules may have left an island with overlaps, misfits, and velocities that its joints do not allow. */
function tidyIsland(seed: i32): void {
  findIsland(seed, Links.stillRestingOrOverlapping);
  for (let index = 0; index < members.length; index++) memberAt(index).flags |= Flag.tidied;
  if (needsNoTidying()) return;
  const isMended = mend();
  const isSettled = hasJoints() && !world.has(Option.euler);
  if (isSettled) settle(0, 0, 0);
  if (isMended || isSettled) findIsland(seed, Links.stillResting);
}

function planLinkedBody(index: i32): void {
  const body = bodies.at(index);
  if (world.isUnplanned && !body.is(Flag.tidied)) tidyIsland(index);
  else findIsland(index, Links.stillResting);
  while (links.length > 0 && !beginTick()) findIsland(index, Links.stillResting);
  if (links.length > 0) return;
  body.flags &= ~Flag.linked;
  beginFlight(index);
}

// @inline
function needsPath(body: Body): bool {
  return !body.isStill && !body.is(Flag.held | Flag.bulk);
}

// @inline
function isLinked(body: Body): bool {
  return body.isMovable && body.is(Flag.linked);
}

function planLeftOver(): void {
  for (let next = 0; next < leftOver.length; next++) {
    const index = leftOver.get(next);
    const body = bodies.at(index);
    if (!needsPath(body)) continue;
    if (isLinked(body)) linkedBodies.push(index);
    else {
      beginFlight(index);
      fitBoxes(index);
      travels.set(index, travelOf(body));
    }
  }
}

/** Free and kinematic bodies come first, since islands may lean on the latter. */
function planFreeBodies(): void {
  linkedBodies.length = 0;
  for (let first = 0; first < activeBodies.length; first += BATCH) {
    launchDiscs(first, min(first + BATCH, activeBodies.length));
    planLeftOver();
  }
}

function planAll(): void {
  clearTravels();
  planFreeBodies();
  for (let next = 0; next < linkedBodies.length; next++)
    if (needsPath(bodies.at(linkedBodies.get(next)))) planLinkedBody(linkedBodies.get(next));
  for (let next = 0; next < linkedBodies.length; next++) {
    fitBoxes(linkedBodies.get(next));
    // Mending may have moved it.
    travels.set(linkedBodies.get(next), Infinity);
  }
  if (world.isBulkPending) moveBulk();
  for (let next = 0; next < bulkBodies.length; next++) {
    fitBoxes(bulkBodies.get(next));
    travels.set(bulkBodies.get(next), travelOf(bodies.at(bulkBodies.get(next))));
  }
  world.isUnplanned = false;
  for (let index = 0; index < contacts.length; index++) if (mayMeet(index)) scheduleImpact(index, 0);
}

function scheduleImpactsOf(index: i32, stamp: i32): void {
  for (let link = bodies.at(index).firstContact; link !== NONE; link = contactAt(link).next(index)) {
    if (contactAt(link).stamp === stamp) continue;
    contactAt(link).stamp = stamp;
    scheduleImpact(link, world.now);
  }
}

function planPending(): void {
  for (let next = 0; next < pending.length; next++) {
    const body = bodies.at(pending.get(next));
    if (needsPath(body) && !isLinked(body)) beginFlight(pending.get(next));
  }
  for (let next = 0; next < pending.length; next++) {
    const body = bodies.at(pending.get(next));
    if (needsPath(body) && isLinked(body)) planLinkedBody(pending.get(next));
  }
  if (world.isBulkPending) {
    moveBulk();
    for (let next = 0; next < bulkBodies.length; next++) markPending(bulkBodies.get(next));
  }
  for (let next = 0; next < pending.length; next++) fitBoxes(pending.get(next));
  const stamp = world.nextStamp();
  for (let next = 0; next < pending.length; next++) {
    bodies.at(pending.get(next)).flags &= ~Flag.pending;
    scheduleImpactsOf(pending.get(next), stamp);
  }
  pending.length = 0;
}

export function plan(): void {
  if (world.isUnplanned) planAll();
  else planPending();
}
