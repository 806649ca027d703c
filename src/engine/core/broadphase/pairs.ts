// Keeps a contact for every two shapes whose fat boxes overlap. Only a shape that leaves its box looks for new ones.
import { Body, bodies } from '../body';
import { Contact, Status, contactAt, contacts, linkContact, relinkContacts } from '../contacts/contact';
import { assess, responseOf } from '../contacts/filter';
import { boundCurve } from '../contacts/profile';
import { Flag, Option, Reserved, ShapeKind } from '../layout';
import { List, NONE, copyRecord, overflow, persistent, scratch } from '../pool';
import { Box, Shape, shapes, vertices } from '../shape';
import { add, dot, mul, sub } from '../vectors';
import { clamp, greater, isTorus, lesser, world } from '../world';
import { Find, file, finds, search, unfile } from './grid';

/** Planes have no bounds, so they are in no grid. */
export const planes = persistent(new List<i32>());

/** Shares of a body's size: how near others must be known, and the room that a new fat box has beyond that. */
const NEARNESS: f64 = 0.05;
const ROOM: f64 = 0.08;
/** A new fat box holds this many more steps of the present motion, up to so many times the body's reach. */
const STEPS_AHEAD: f64 = 12;
const MOST_LEAD: f64 = 1.4;
/** Once in so many steps, a box is made smaller if it can be. */
const REVIEW_INTERVAL = 16;
/** There may be this many contacts, and a few more for each shape. */
const MOST_CONTACTS = 1_000_000;
const MORE_PER_SHAPE = 8;

/** The finds of a large shape are many, and are left in the grid's order. */
const MOST_SORTED = 64;

const swept = scratch<Box>();
const held = scratch<Find>();

/** Sets `swept` around the shape, from the body's centre, as it lies now. */
// @inline
function boundShape(shape: Shape, body: Body): void {
  if (shape.kind === ShapeKind.curve) return boundCurve(shape, swept);
  const alongX = f64x2(body.cos, body.sin);
  const alongY = f64x2(-body.sin, body.cos);
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let index = 0; index < shape.vertexCount; index++) {
    const vertex = vertices.at(shape.firstVertex + index);
    const corner = dot(alongX, f64x2.splat(vertex.x), alongY, f64x2.splat(vertex.y));
    low = f64x2.pmin(low, corner);
    high = f64x2.pmax(high, corner);
  }
  swept.setCorners(low, high);
}

/** Sets `swept` around the shape on the next `span` of its path. A parabola lies within its three Bézier points. */
// @inline
function sweep(shape: Shape, body: Body, span: f64): void {
  const zero = f64x2.splat(0);
  const middle = mul(body.velocity, f64x2.splat(0.5 * span));
  const end = add(add(middle, middle), mul(body.acceleration, f64x2.splat(0.5 * span * span)));
  let low = add(body.position, f64x2.pmin(zero, f64x2.pmin(middle, end)));
  let high = add(body.position, f64x2.pmax(zero, f64x2.pmax(middle, end)));
  let pad = shape.radius + (body.size < Infinity ? NEARNESS * body.size : 0);
  if (!shape.isDisc) {
    boundShape(shape, body);
    low = add(low, swept.low);
    high = add(high, swept.high);
    pad += body.swing * lesser(2, (abs(body.spin) + 0.5 * abs(body.spinRate) * span) * span);
  }
  swept.setCorners(sub(low, f64x2.splat(pad)), add(high, f64x2.splat(pad)));
}

function fatten(shape: Shape, body: Body): void {
  const room = body.size < Infinity ? ROOM * body.size : 0;
  const most = MOST_LEAD * body.reach;
  const leadX = clamp(STEPS_AHEAD * body.vx * world.duration, -most, most);
  const leadY = clamp(STEPS_AHEAD * body.vy * world.duration, -most, most);
  shape.minX = swept.minX - room + lesser(0, leadX);
  shape.minY = swept.minY - room + lesser(0, leadY);
  shape.maxX = swept.maxX + room + greater(0, leadX);
  shape.maxY = swept.maxY + room + greater(0, leadY);
}

/** A plane that moves is near everything. */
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

function findPairs(own: i32): void {
  const shape = shapes.at(own);
  const stamp = world.nextStamp();
  stampPartners(own, stamp);
  for (let index = 0; index < planes.length; index++) {
    const plane = shapes.at(planes.get(index));
    if (plane.stamp !== stamp && isNearPlane(bodies.at(plane.body), shape)) addPair(planes.get(index), own, 0, 0);
  }
  if (!shape.isFiled) return;
  search(shape);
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

/** Whether its box is from a time when the body was faster, and so holds pairs that will never meet. */
function isBaggy(shape: Shape, body: Body): bool {
  const spare = sub(sub(shape.high, shape.low), sub(swept.high, swept.low));
  const lead = STEPS_AHEAD * (abs(body.vx) + abs(body.vy)) * world.duration;
  return f64x2.extract_lane(spare, 0) + f64x2.extract_lane(spare, 1) > 6 * ROOM * body.size + 2 * lead;
}

/** Makes sure that the body's boxes hold the next `span` of its path, and adds the contacts that this brings. */
export function refit(body: Body, span: f64): void {
  for (let index = body.firstShape; index < body.firstShape + body.shapeCount; index++) {
    const shape = shapes.at(index);
    if (shape.kind === ShapeKind.plane) continue;
    sweep(shape, body, span);
    if (!shape.contains(swept) || (world.steps % REVIEW_INTERVAL === 0 && isBaggy(shape, body))) renewBox(index, body);
  }
}

/** Looks for contacts of a body whose settings have changed, or of a plane that has been moved. */
export function renewPairs(body: Body): void {
  for (let index = body.firstShape; index < body.firstShape + body.shapeCount; index++) {
    if (shapes.at(index).kind === ShapeKind.plane) findPairsOfPlane(index);
    else {
      sweep(shapes.at(index), body, 0);
      renewBox(index, body);
    }
  }
}

function isCurrent(contact: Contact): bool {
  const first = shapes.at(contact.shapeA);
  const second = shapes.at(contact.shapeB);
  if (first.body === NONE || second.body === NONE) return false;
  if (first.kind === ShapeKind.plane) return isNearPlane(bodies.at(first.body), second);
  return first.overlaps(second, <f64>contact.imageX * world.periodX, <f64>contact.imageY * world.periodY);
}

/** Drops the contacts of dead shapes and, if `thoroughly`, those whose boxes have parted. The rest keep their order. */
export function pruneContacts(thoroughly: bool): void {
  let kept = 0;
  for (let index = 0; index < contacts.length; index++) {
    const contact = contactAt(index);
    const isAlive = shapes.at(contact.shapeA).body !== NONE && shapes.at(contact.shapeB).body !== NONE;
    if (thoroughly ? isCurrent(contact) : isAlive) contacts.copyItem(kept++, index);
  }
  world.needsPruning = false;
  if (kept === contacts.length) return;
  contacts.length = kept;
  relinkContacts();
}

/** On a torus, brings the body back between the seams. Its contacts keep the images that they meet. */
export function wrap(index: i32): void {
  const body = bodies.at(index);
  if (body.x >= 0 && body.x < world.periodX && body.y >= 0 && body.y < world.periodY) return;
  if (index < Reserved.bodies || !shapes.at(body.firstShape).isConvex) return;
  const x = wrapped(body.x, world.periodX);
  const y = wrapped(body.y, world.periodY);
  const lapsX = <i16>nearest((body.x - x) / world.periodX);
  const lapsY = <i16>nearest((body.y - y) / world.periodY);
  body.x = x;
  body.y = y;
  body.flags |= Flag.moved;
  for (let link = body.firstContact; link !== NONE; link = contactAt(link).next(index)) {
    const contact = contactAt(link);
    if (shapes.at(contact.shapeA).kind === ShapeKind.plane) continue;
    contact.imageX += contact.b === index ? lapsX : -lapsX;
    contact.imageY += contact.b === index ? lapsY : -lapsY;
  }
}

/** A tiny negative value would round up to the period itself. */
function wrapped(value: f64, period: f64): f64 {
  const rest = value % period;
  if (rest >= 0) return rest + 0;
  return rest + period < period ? rest + period : 0;
}
