// Gathers the bodies that joints and resting contacts link to one another. Nothing is passed on through a fixed body.
import { Body, advance, bodies } from '../body';
import { Status, contactAt } from '../contacts/contact';
import { forgetForces } from '../contacts/manifold';
import { refreshExactly, rests } from '../contacts/resting';
import { joints } from '../joints/joint';
import { Flag, JointFlag } from '../layout';
import { HEADER, List, NONE, persistent, setUp } from '../pool';
import { SLOP } from '../tolerances';
import { world } from '../world';

/** Which of the contacts that have been resting are links. */
export const enum Links {
  all,
  stillResting,
  stillRestingOrOverlapping,
}

/** The bodies in hand, and their links in breadth-first order: a contact's index, or the complement of a joint's. */
export const members = changetype<List<i32>>(memory.data(HEADER));
setUp(members, sizeof<i32>());
export const links = changetype<List<i32>>(memory.data(HEADER));
setUp(links, sizeof<i32>());
/** The bodies that wait for a new path. All are at the present instant. */
export const pending = persistent(new List<i32>());

/** Members carry the first until their links have been listed, and then the second. */
let foundStamp = 0;
let listedStamp = 0;

export function memberAt(index: i32): Body {
  return bodies.at(members.get(index));
}

export function clearIsland(): void {
  members.length = links.length = 0;
  foundStamp = world.nextStamp();
  listedStamp = world.nextStamp();
}

export function isMember(body: Body): bool {
  return body.stamp === foundStamp || body.stamp === listedStamp;
}

/** Brings the body to the present instant, and makes it a member unless it is immovable. */
export function addMember(index: i32): void {
  const body = bodies.at(index);
  advance(body, world.now);
  if (!body.isMovable || isMember(body)) return;
  body.stamp = foundStamp;
  members.push(index);
}

export function markPending(index: i32): void {
  if (bodies.at(index).is(Flag.pending)) return;
  bodies.at(index).flags |= Flag.pending;
  pending.push(index);
}

/** Ends the rest of a contact that is no link. */
function isLink(index: i32, which: Links): bool {
  if (which === Links.all) return true;
  const contact = contactAt(index);
  advance(contact.bodyA, world.now);
  advance(contact.bodyB, world.now);
  refreshExactly(contact);
  if (rests(contact)) return true;
  if (which === Links.stillRestingOrOverlapping && contact.manifold.gap < -SLOP * contact.size) return true;
  contact.status &= ~Status.resting;
  forgetForces(contact);
  return false;
}

function listLinks(index: i32, which: Links): void {
  const body = bodies.at(index);
  for (let link = body.firstJoint; link !== NONE; link = joints.at(link).next(index)) {
    const other = joints.at(link).other(index);
    if (joints.at(link).is(JointFlag.broken) || bodies.at(other).stamp === listedStamp) continue;
    links.push(~link);
    addMember(other);
  }
  for (let link = body.firstContact; link !== NONE; link = contactAt(link).next(index)) {
    const other = contactAt(link).other(index);
    if (!contactAt(link).is(Status.resting) || bodies.at(other).stamp === listedStamp || !isLink(link, which)) continue;
    links.push(link);
    addMember(other);
  }
  body.stamp = listedStamp;
}

/** Adds the body's island to the bodies in hand. */
export function addIsland(seed: i32, which: Links): void {
  let next = members.length;
  addMember(seed);
  for (; next < members.length; next++) listLinks(members.get(next), which);
}

export function findIsland(seed: i32, which: Links): void {
  clearIsland();
  addIsland(seed, which);
}
