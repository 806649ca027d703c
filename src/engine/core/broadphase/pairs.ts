// Keeps a contact for every two shapes whose fat boxes overlap. Only a shape that leaves its box looks for new ones.
import { Body, bodies } from '../body';
import { Contact, Status, contactAt, contacts, linkContact, relinkContacts } from '../contacts/contact';
import { assess, responseOf } from '../contacts/filter';
import { BATCH, CACHED_CONTACTS, fetchShapes } from '../contacts/prefetch';
import { Flag, Option, ShapeKind } from '../layout';
import { List, NONE, copyRecord, overflow, persistent, scratch } from '../pool';
import { Box, Shape, shapes } from '../shape';
import { isTorus, world } from '../world';
import { areBoxesReviewed, fatten, isBaggy, sweep, swept } from './boxes';
import { Find, file, finds, search, unfile } from './grid';

/** Planes have no bounds, so they are in no grid. */
export const planes = persistent(new List<i32>());

/** There may be this many contacts, and a few more for each shape. */
const MOST_CONTACTS = 1_000_000;
const MORE_PER_SHAPE = 8;

/** The finds of a large shape are many, and are left in the grid's order. */
const MOST_SORTED = 64;

const held = scratch<Find>();

/** A plane that moves is near everything. */
// @inline
function isNearPlane(plane: Body, box: Box): bool {
  if (plane.is(Flag.kinematic)) return true;
  const x = plane.sin > 0 ? box.maxX : box.minX;
  const y = plane.cos > 0 ? box.minY : box.maxY;
  return (y - plane.y) * plane.cos - (x - plane.x) * plane.sin <= 0;
}

/** The higher rank is A, whose faces are preferred as the reference. */
function rankOf(shape: Shape): i32 {
  if (!shape.isConvex) return 4;
  return shape.isDisc ? 0 : bodies.at(shape.body).is(Flag.fixed) ? 2 : 1;
}

function addContact(shapeA: i32, shapeB: i32, imageX: i32, imageY: i32, part: i32): void {
  if (contacts.length > MOST_CONTACTS + MORE_PER_SHAPE * shapes.length) overflow();
  const contact = changetype<Contact>(contacts.addZeros());
  const first = shapes.at(shapeA);
  contact.a = first.body;
  contact.b = shapes.at(shapeB).body;
  contact.shapeA = shapeA;
  contact.shapeB = shapeB;
  contact.imageX = <i16>imageX;
  contact.imageY = <i16>imageY;
  contact.part = part;
  contact.manifold.gap = contact.lastImpactTime = -Infinity;
  contact.impactTime = Infinity;
  const hasParts = contact.bodyA.shapeCount + contact.bodyB.shapeCount > 2 || first.kind === ShapeKind.curve;
  if (hasParts || isTorus()) contact.status |= Status.compound;
  if (first.isDisc) contact.status |= Status.discs;
  assess(contact);
  linkContact(contacts.length - 1);
}

/** `other` is shifted by the image. */
function addPair(own: i32, other: i32, imageX: i32, imageY: i32): void {
  const lead = rankOf(shapes.at(own)) - rankOf(shapes.at(other));
  const isFirst = lead > 0 || (lead === 0 && shapes.at(own).body < shapes.at(other).body);
  const first = shapes.at(isFirst ? own : other);
  const second = shapes.at(isFirst ? other : own);
  if (first.body === second.body || !second.isConvex || responseOf(first.body, second.body) === 0) return;
  for (let part = 0; part < (first.kind === ShapeKind.curve ? second.vertexCount : 1); part++) {
    if (isFirst) addContact(own, other, imageX, imageY, part);
    else addContact(other, own, -imageX, -imageY, part);
  }
}

/** Stamps the shapes that `own` has a contact with. */
function stampPartners(own: i32, stamp: i32): void {
  const body = shapes.at(own).body;
  for (let index = bodies.at(body).firstContact; index !== NONE; index = contactAt(index).next(body)) {
    const contact = contactAt(index);
    if (contact.shapeA === own) shapes.at(contact.shapeB).stamp = stamp;
    else if (contact.shapeB === own) shapes.at(contact.shapeA).stamp = stamp;
  }
}

/** On a torus two shapes may meet by several images. */
function hasImage(own: i32, find: Find): bool {
  const body = shapes.at(own).body;
  for (let index = bodies.at(body).firstContact; index !== NONE; index = contactAt(index).next(body)) {
    const contact = contactAt(index);
    const sign = contact.shapeA === own && contact.shapeB === find.shape ? 1 : -1;
    if (sign < 0 && (contact.shapeB !== own || contact.shapeA !== find.shape)) continue;
    if (sign * contact.imageX === find.imageX && sign * contact.imageY === find.imageY) return true;
  }
  return false;
}

/** Keeps the finds that have no contact with `own` yet, by ascending body, so that their order is not the grid's. */
function keepNewFinds(own: i32, stamp: i32): void {
  let kept = 0;
  for (let index = 0; index < finds.length; index++) {
    copyRecord(changetype<usize>(held), changetype<usize>(finds.at(index)), offsetof<Find>());
    const other = shapes.at(held.shape);
    if (held.shape === own || (other.stamp === stamp && (!isTorus() || hasImage(own, held)))) continue;
    let place = kept++;
    for (; place > 0 && kept < MOST_SORTED && finds.at(place - 1).shape > held.shape; place--)
      finds.copyItem(place, place - 1);
    copyRecord(changetype<usize>(finds.at(place)), changetype<usize>(held), offsetof<Find>());
  }
  finds.length = kept;
}

// @inline
function isNearAnyPlane(shape: Shape): bool {
  let isNear = 0;
  for (let index = 0; index < planes.length; index++)
    isNear |= i32(isNearPlane(bodies.at(shapes.at(planes.get(index)).body), shape));
  return isNear !== 0;
}

function pairWithPlanes(own: i32, stamp: i32): void {
  for (let index = 0; index < planes.length; index++) {
    const plane = shapes.at(planes.get(index));
    if (plane.stamp !== stamp && isNearPlane(bodies.at(plane.body), shapes.at(own)))
      addPair(planes.get(index), own, 0, 0);
  }
}

function findPairs(own: i32): void {
  const shape = shapes.at(own);
  if (shape.isFiled) search(shape);
  else finds.length = 0;
  const hasPlanes = isNearAnyPlane(shape);
  // A shape finds itself. With nothing else, its contacts can stay out of the cache.
  if (finds.length <= 1 && !hasPlanes) return;
  const stamp = world.nextStamp();
  stampPartners(own, stamp);
  if (hasPlanes) pairWithPlanes(own, stamp);
  keepNewFinds(own, stamp);
  for (let index = 0; index < finds.length; index++)
    addPair(own, finds.at(index).shape, finds.at(index).imageX, finds.at(index).imageY);
}

function findPairsOfPlane(own: i32): void {
  const plane = bodies.at(shapes.at(own).body);
  const stamp = world.nextStamp();
  stampPartners(own, stamp);
  for (let index = 0; index < shapes.length; index++) {
    const shape = shapes.at(index);
    if (shape.isFiled && shape.stamp !== stamp && isNearPlane(plane, shape)) addPair(own, index, 0, 0);
  }
}

function renewBox(index: i32, body: Body): void {
  unfile(index);
  fatten(shapes.at(index), body);
  if (body.is(Flag.solid) && world.has(Option.collide | Option.detect)) file(index);
  findPairs(index);
}

/** Makes sure that the body's boxes hold the next `span` of its path, and adds the contacts that this brings. */
export function refit(body: Body, span: f64): void {
  for (let index = body.firstShape; index < body.firstShape + body.shapeCount; index++) {
    const shape = shapes.at(index);
    if (shape.kind === ShapeKind.plane) continue;
    sweep(shape, body, span, shape.isDisc);
    if (!shape.contains(swept) || (areBoxesReviewed() && isBaggy(shape, body))) renewBox(index, body);
  }
}

/** Looks for contacts of a body whose settings have changed, or of a plane that has been moved. */
export function renewPairs(body: Body): void {
  for (let index = body.firstShape; index < body.firstShape + body.shapeCount; index++) {
    if (shapes.at(index).kind === ShapeKind.plane) findPairsOfPlane(index);
    else {
      sweep(shapes.at(index), body, 0, shapes.at(index).isDisc);
      renewBox(index, body);
    }
  }
}

function isCurrent(contact: Contact): bool {
  const first = shapes.at(contact.shapeA);
  const second = shapes.at(contact.shapeB);
  if (first.kind === ShapeKind.plane) return isNearPlane(bodies.at(first.body), second);
  return first.overlaps(second, <f64>contact.imageX * world.periodX, <f64>contact.imageY * world.periodY);
}

/** Drops the dead contacts and, if `thoroughly`, those whose boxes have parted. The rest keep their order. */
export function pruneContacts(thoroughly: bool): void {
  let kept = 0;
  for (let index = 0; index < contacts.length; index++) {
    if (index % BATCH === 0 && contacts.length > CACHED_CONTACTS) fetchShapes(index);
    const contact = contactAt(index);
    if (!contact.isDead && (!thoroughly || isCurrent(contact))) contacts.copyItem(kept++, index);
  }
  if (kept === contacts.length) return;
  contacts.length = kept;
  relinkContacts();
}
