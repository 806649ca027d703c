// Finds the manifold of any two shapes, and keeps a contact's own up to date at little cost.
import { Body, Pose } from '../body';
import { ShapeKind } from '../layout';
import { copyRecord } from '../pool';
import { shapes } from '../shape';
import { lengthOf, sub, sumOf, xOf, yOf } from '../vectors';
import { world } from '../world';
import { Contact, MANIFOLD_BYTES, Manifold, Point, Status, newManifold } from './contact';
import { collideConvex, collideDiscs, placeDiscs } from './convex-manifold';
import { collideCurve } from './curve-manifold';
import { dropHiddenPoints } from './flush';

const fresh = newManifold();

export function hasCurve(contact: Contact): bool {
  return shapes.at(contact.shapeA).kind === ShapeKind.curve;
}

/** For the poses that the bodies have at `time`. There may be no points if the gap is above `margin`. */
export function collide(contact: Contact, a: Pose, b: Pose, time: f64, margin: f64, manifold: Manifold): void {
  if (contact.is(Status.discs)) return collideDiscs(contact, a, b, manifold);
  if (hasCurve(contact)) collideCurve(contact, a, b, manifold);
  else collideConvex(contact, a, b, margin, manifold);
  if (manifold.count > 0 && contact.is(Status.solid)) dropHiddenPoints(contact, manifold, a, b, time);
}

/** How far a turn of one radian of A moves its outline near B, at most. */
// @inline
export function swingOfA(contact: Contact, a: Body, b: Body): f64 {
  return a.swing < Infinity ? a.swing : lengthOf(contact.offset) + b.reach;
}

// @inline
function turnSince(contact: Contact, a: Pose, b: Pose): f64 {
  const swingA = swingOfA(contact, contact.bodyA, contact.bodyB);
  return abs(a.angle - contact.angleA) * swingA + abs(b.angle - contact.angleB) * contact.bodyB.swing;
}

/** How far the shapes may have moved against each other since the contact's manifold was found. */
// @inline
function shiftSince(contact: Contact, a: Pose, b: Pose): f64 {
  return sumOf(f64x2.abs(sub(contact.apart(a, b), contact.offset))) + turnSince(contact, a, b);
}

/** The shapes are at least this far apart, as the contact's manifold tells. */
// @inline
export function clearance(contact: Contact, a: Pose, b: Pose): f64 {
  const manifold = contact.manifold;
  if (manifold.axisX === 0 && manifold.axisY === 0) return manifold.gap - shiftSince(contact, a, b);
  const shift = sub(contact.apart(a, b), contact.offset);
  return manifold.gap + xOf(shift) * manifold.axisX + yOf(shift) * manifold.axisY - turnSince(contact, a, b);
}

/** The gap at a point of the contact's manifold, to first order in what the bodies have done since it was found. */
// @inline
export function gapNow(contact: Contact, point: Point, a: Body, b: Body): f64 {
  const shift = sub(contact.apart(a, b), contact.offset);
  const leverA = point.armX * point.normalY - point.armY * point.normalX;
  const leverB = leverA - (contact.offsetX * point.normalY - contact.offsetY * point.normalX);
  const turned = (b.angle - contact.angleB) * leverB - (a.angle - contact.angleA) * leverA;
  return point.gap + xOf(shift) * point.normalX + yOf(shift) * point.normalY + turned;
}

function squaredDistance(one: Point, other: Point): f64 {
  return (one.armX - other.armX) * (one.armX - other.armX) + (one.armY - other.armY) * (one.armY - other.armY);
}

function inherit(point: Point, old: Point): void {
  point.force = old.force;
  point.friction = old.friction;
}

/** Each old point leaves its forces to the new one that is nearest to it. */
function handOver(old: Manifold, manifold: Manifold): void {
  const first = manifold.point(0);
  const second = manifold.point(1);
  first.force = first.friction = second.force = second.friction = 0;
  if (old.count === 0 || manifold.count === 0) return;
  const straight = squaredDistance(first, old.point(0));
  if (old.count === 1) {
    inherit(manifold.count === 2 && squaredDistance(second, old.point(0)) < straight ? second : first, old.point(0));
    return;
  }
  const isCrossed = squaredDistance(first, old.point(1)) < straight;
  inherit(first, old.point(isCrossed ? 1 : 0));
  if (manifold.count === 2) inherit(second, old.point(isCrossed ? 0 : 1));
}

/** Finds the contact's manifold anew. Both bodies are at the present instant. */
export function renewManifold(contact: Contact, margin: f64): void {
  const a = contact.bodyA;
  const b = contact.bodyB;
  if (contact.is(Status.discs)) collideDiscs(contact, a, b, contact.manifold);
  else {
    collide(contact, a, b, world.now, margin, fresh);
    handOver(contact.manifold, fresh);
    copyRecord(changetype<usize>(contact.manifold), changetype<usize>(fresh), MANIFOLD_BYTES);
  }
  notePoses(contact, a, b, contact.apart(a, b));
}

// @inline
function notePoses(contact: Contact, a: Body, b: Body, apart: v128): void {
  contact.offset = apart;
  contact.angleA = a.angle;
  contact.angleB = b.angle;
}

/** As `renewManifold`, for two discs. */
// @inline
export function updateDiscs(contact: Contact, a: Body, b: Body): void {
  if (contact.manifold.count === 0) return renewManifold(contact, 0);
  const apart = contact.apart(a, b);
  placeDiscs(apart, a.reach, b.reach, contact.manifold);
  notePoses(contact, a, b, apart);
}

/** For other shapes. It keeps a manifold that has points while they have moved by no more than `slack`. */
// @inline
export function updateOutlines(contact: Contact, a: Body, b: Body, margin: f64, slack: f64): void {
  if (contact.manifold.count === 0 || shiftSince(contact, a, b) > slack) renewManifold(contact, margin);
}

// @inline
export function updateManifold(contact: Contact, a: Body, b: Body, margin: f64, slack: f64): void {
  if (contact.is(Status.discs)) updateDiscs(contact, a, b);
  else updateOutlines(contact, a, b, margin, slack);
}

export function forgetForces(contact: Contact): void {
  const first = contact.manifold.point(0);
  const second = contact.manifold.point(1);
  first.force = first.friction = second.force = second.friction = 0;
}
