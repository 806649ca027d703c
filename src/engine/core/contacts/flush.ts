// Makes tiles, segments and the pieces of a polygon act as one surface, by dropping the points of a manifold that lie
// on a face or a corner which a neighbouring piece covers. A border gives way in the same manner to a floor that lies on it.
import { Pose, bodies, poseAt } from '../body';
import { Flag, ShapeKind } from '../layout';
import { List, NONE, copyRecord, scratch } from '../pool';
import { shapes } from '../shape';
import { GRAZE, SKIN } from '../tolerances';
import { lesser } from '../world';
import { Contact, Manifold, Point, Status, contactAt } from './contact';
import { distanceTo } from './distance';

/** Shares of the size: how far along a face its cover is probed, and how far out from a corner. */
const ALONG: f64 = 0.05;
const OUTWARD: f64 = 0.25;
/** A neighbour sticks out if it is nearer to the probe by this share than the corner is. */
const STICKING_OUT: f64 = 1e-7;

/** The visitor's other contacts with pieces of the same surface. */
const neighbours = new List<i32>();
const spare = scratch<Pose>();
// The body that meets the surface, its pose, and the instant.
let visitor = 0;
let visitorPose = spare;
let instant: f64 = 0;

/** All fixed bodies together are one surface. */
function findNeighbours(contact: Contact, owner: i32): void {
  const isFixed = bodies.at(owner).is(Flag.fixed);
  const ownShape = owner === contact.a ? contact.shapeA : contact.shapeB;
  const visitingShape = owner === contact.a ? contact.shapeB : contact.shapeA;
  neighbours.length = 0;
  for (let index = bodies.at(visitor).firstContact; index !== NONE; index = contactAt(index).next(visitor)) {
    const other = contactAt(index);
    const isVisitorB = other.b === visitor;
    if (!other.is(Status.solid) || other.part > 0 || (isVisitorB ? other.shapeB : other.shapeA) !== visitingShape)
      continue;
    if ((isVisitorB ? other.shapeA : other.shapeB) === ownShape && isSameImage(other, contact)) continue;
    const partner = other.other(visitor);
    if (partner === owner || (isFixed && bodies.at(partner).is(Flag.fixed))) neighbours.push(index);
  }
}

function isSameImage(one: Contact, other: Contact): bool {
  return one.imageX === other.imageX && one.imageY === other.imageY;
}

/** (x, y) is taken from the visitor's centre. */
function distanceToNeighbour(index: i32, x: f64, y: f64, reach: f64): f64 {
  const contact = contactAt(neighbours.get(index));
  const pose = poseAt(bodies.at(contact.other(visitor)), instant, spare);
  if (contact.b === visitor) {
    const fromX = x + contact.apartX(pose, visitorPose);
    return distanceTo(shapes.at(contact.shapeA), pose, fromX, y + contact.apartY(pose, visitorPose), reach);
  }
  const fromX = x - contact.apartX(visitorPose, pose);
  return distanceTo(shapes.at(contact.shapeB), pose, fromX, y - contact.apartY(visitorPose, pose), reach);
}

function isCovered(x: f64, y: f64, tolerance: f64): bool {
  for (let index = 0; index < neighbours.length; index++)
    if (distanceToNeighbour(index, x, y, tolerance) <= tolerance) return true;
  return false;
}

/** A face is hidden at a point if the room just before it is taken, on both sides of that point. */
function isFaceHidden(point: Point, x: f64, y: f64, normalX: f64, normalY: f64, size: f64): bool {
  const tolerance = GRAZE * size;
  const outX = x + 2 * tolerance * normalX;
  const outY = y + 2 * tolerance * normalY;
  const ahead = lesser(point.roomAhead, ALONG * size);
  const behind = lesser(point.roomBehind, ALONG * size);
  return (
    isCovered(outX - ahead * normalY, outY + ahead * normalX, tolerance) &&
    isCovered(outX + behind * normalY, outY - behind * normalX, tolerance)
  );
}

/** A corner is hidden along a normal if a neighbour that touches it sticks out farther that way. */
function isCornerHidden(x: f64, y: f64, normalX: f64, normalY: f64, size: f64): bool {
  const out = OUTWARD * size;
  for (let index = 0; index < neighbours.length; index++) {
    if (distanceToNeighbour(index, x, y, GRAZE * size) > GRAZE * size) continue;
    if (distanceToNeighbour(index, x + out * normalX, y + out * normalY, out) < out * (1 - STICKING_OUT)) return true;
  }
  return false;
}

/** A border is lined at a point if fixed bodies reach up to it, on both sides of that point. */
function isLined(x: f64, y: f64, normalX: f64, normalY: f64, size: f64): bool {
  const alongX = -ALONG * size * normalY;
  const alongY = ALONG * size * normalX;
  return isCovered(x + alongX, y + alongY, SKIN * size) && isCovered(x - alongX, y - alongY, SKIN * size);
}

/** `sign` is 1 if the surface is A's, and (fromX, fromY) is where A's centre lies from the visitor's. */
function isHidden(contact: Contact, point: Point, sign: f64, fromX: f64, fromY: f64): bool {
  const normalX = sign * point.normalX;
  const normalY = sign * point.normalY;
  const x = fromX + point.armX - 0.5 * point.gap * normalX;
  const y = fromY + point.armY - 0.5 * point.gap * normalY;
  if (sign > 0 && contact.bodyA.is(Flag.border)) return isLined(x, y, normalX, normalY, contact.size);
  const isCurve = shapes.at(contact.shapeA).kind === ShapeKind.curve;
  const isOnFace = point.side === sign && (isCurve ? point.roomAhead * point.roomBehind > 0 : point.curvature === 0);
  if (isOnFace) return isFaceHidden(point, x, y, normalX, normalY, contact.size);
  return isCornerHidden(x, y, normalX, normalY, contact.size);
}

function dropHiddenOn(contact: Contact, manifold: Manifold, owner: i32, a: Pose, b: Pose): void {
  const isA = owner === contact.a;
  visitor = contact.other(owner);
  visitorPose = isA ? b : a;
  findNeighbours(contact, owner);
  if (neighbours.length === 0) return;
  const fromX = isA ? -contact.apartX(a, b) : 0;
  const fromY = isA ? -contact.apartY(a, b) : 0;
  for (let index = manifold.count - 1; index >= 0; index--) {
    if (!isHidden(contact, manifold.point(index), isA ? 1 : -1, fromX, fromY)) continue;
    if (index < --manifold.count)
      copyRecord(changetype<usize>(manifold.point(0)), changetype<usize>(manifold.point(1)), offsetof<Point>());
  }
}

/** Two poses are those of the contact's bodies at `time`. An object's plane and a disc hide no part of themselves. */
export function dropHiddenPoints(contact: Contact, manifold: Manifold, a: Pose, b: Pose, time: f64): void {
  instant = time;
  const isPieced = contact.bodyA.is(Flag.fixed) || contact.bodyA.shapeCount > 1;
  const canBeHidden = contact.bodyA.is(Flag.border) || shapes.at(contact.shapeA).kind !== ShapeKind.plane;
  if (isPieced && canBeHidden) dropHiddenOn(contact, manifold, contact.a, a, b);
  if (contact.bodyB.shapeCount > 1) dropHiddenOn(contact, manifold, contact.b, a, b);
}
