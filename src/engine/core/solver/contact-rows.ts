// The rows of a contact in a small island, for each kind of solution.
import { Body, Pose } from '../body';
import { Contact, Point, contactAt } from '../contacts/contact';
import { frictionNow, isClosed, measureSlide, slide, stillSpeed } from '../contacts/law';
import { isStriking } from '../contacts/resting';
import { NONE, scratch } from '../pool';
import { SLOP } from '../tolerances';
import { clamp, greater, lesser } from '../world';
import { Row, RowKind, addRow, hasRowsOf, boundFriction, rows, velocityOf } from './rows';

/** The most that one contact pushes bodies apart in a step, as a share of the size. */
const GREATEST_PUSH: f64 = 0.4;

/** A contact that might stop within a tick tries static friction first, and `breakAway` takes that back if it does not. */
const STEPS_TO_STICK: f64 = 4;

const meanA = scratch<Pose>();
const meanB = scratch<Pose>();

function addRowAlong(kind: i32, index: i32, part: i32, x: f64, y: f64, ahead: f64): Row {
  const contact = contactAt(index);
  const point = contact.manifold.point(part);
  const row = addRow(kind, index, part, contact.bodyA, contact.bodyB);
  row.setAlong(x, y, point.armX, point.armY, point.armX - contact.offsetX, point.armY - contact.offsetY);
  row.weigh(contact.bodyA, contact.bodyB, ahead);
  return row;
}

/** A kinematic body counts with the velocity that it has `ahead`. */
export function addNormalRow(index: i32, part: i32, ahead: f64): Row {
  const point = contactAt(index).manifold.point(part);
  const row = addRowAlong(RowKind.normal, index, part, point.normalX, point.normalY, ahead);
  row.least = 0;
  row.error = point.gap;
  return row;
}

/** It starts with what the points have carried, over `span`. */
function addFrictionRow(index: i32, firstNormal: i32, lastNormal: i32, ahead: f64, span: f64): void {
  const contact = contactAt(index);
  const first = contact.manifold.point(rows.at(firstNormal).part);
  const last = contact.manifold.point(rows.at(lastNormal).part);
  const part = rows.at(last.gap < first.gap ? lastNormal : firstNormal).part;
  const row = addRowAlong(RowKind.friction, index, part, -first.normalY, first.normalX, ahead);
  row.firstNormal = firstNormal;
  row.lastNormal = lastNormal;
  row.coefficient = frictionNow(contact, contact.manifold.point(part), STEPS_TO_STICK);
  row.target = -(contact.bodyA.belt + contact.bodyB.belt);
  boundFriction(row);
  row.setImpulse(clamp((first.friction + (last === first ? 0 : last.friction)) * span, row.least, row.most));
}

/** After a solution: contacts that static friction could not hold slide with the kinetic one. False if there are none. */
export function breakAway(): bool {
  if (!hasRowsOf(RowKind.friction)) return false;
  let hasSlipped = false;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind !== RowKind.friction || row.coefficient === contactAt(row.source).friction) continue;
    if (abs(row.impulse) < row.most || abs(row.shortfall) <= stillSpeed(contactAt(row.source))) continue;
    row.coefficient = contactAt(row.source).friction;
    hasSlipped = true;
  }
  return hasSlipped;
}

function haveOneNormal(first: Point, second: Point): bool {
  return first.normalX === second.normalX && first.normalY === second.normalY;
}

/** For the contact's normal rows, which are those from `firstNormal` on. Two points on one face share one row. */
export function addFriction(index: i32, firstNormal: i32, ahead: f64, span: f64): void {
  const contact = contactAt(index);
  const lastNormal = rows.length - 1;
  if (contact.staticFriction === 0 || lastNormal < firstNormal) return;
  if (firstNormal === lastNormal || haveOneNormal(contact.manifold.point(0), contact.manifold.point(1)))
    return addFrictionRow(index, firstNormal, lastNormal, ahead, span);
  addFrictionRow(index, firstNormal, firstNormal, ahead, span);
  addFrictionRow(index, lastNormal, lastNormal, ahead, span);
}

/**
 * For the mean velocities of a tick. The forces act for `span`, and `aimContacts` sets the targets. With
 * `awaitsStrikes`, a point that is about to strike is left out, since the tick ends when it does.
 */
export function addContactRowsForTick(index: i32, tick: f64, span: f64, awaitsStrikes: bool): void {
  const contact = contactAt(index);
  const firstNormal = rows.length;
  for (let part = 0; part < contact.manifold.count; part++) {
    const point = contact.manifold.point(part);
    if (awaitsStrikes && isStriking(contact, point)) continue;
    addNormalRow(index, part, 0.5 * tick).setImpulse(point.force * span);
  }
  addFriction(index, firstNormal, 0.5 * tick, span);
}

/** For the velocities of the present instant, at the end of a tick or, with a tick of 0, in an impact. */
export function addContactRowsForInstant(index: i32, tick: f64): void {
  const contact = contactAt(index);
  const firstNormal = rows.length;
  for (let part = 0; part < contact.manifold.count; part++) {
    const point = contact.manifold.point(part);
    if (isClosed(contact, point) && !isStriking(contact, point))
      addNormalRow(index, part, 0).setImpulse(0.5 * point.force * tick);
  }
  addFriction(index, firstNormal, 0, 0.5 * tick);
}

export function hasOverlap(contact: Contact): bool {
  for (let part = 0; part < contact.manifold.count; part++)
    if (contact.manifold.point(part).gap < -SLOP * contact.size) return true;
  return false;
}

/** For the shifts that undo its overlap. Half of what is allowed is left, so that the two stay in contact. */
export function addContactRowsForMending(index: i32): void {
  const contact = contactAt(index);
  for (let part = 0; part < contact.manifold.count; part++) {
    const row = addNormalRow(index, part, 0);
    const excess = -row.error - 0.5 * SLOP * contact.size;
    row.target = excess > 0 ? lesser(excess, GREATEST_PUSH * contact.size) : lesser(0, -row.error);
  }
}

function setMeanMotion(body: Body, tick: f64, mean: Pose): void {
  const velocity = velocityOf(body);
  mean.vx = body.isMovable ? velocity.x : body.vx + 0.5 * body.ax * tick;
  mean.vy = body.isMovable ? velocity.y : body.vy + 0.5 * body.ay * tick;
  mean.spin = body.isMovable ? velocity.spin : body.spin + 0.5 * body.spinRate * tick;
}

/** Sets the targets of the normal rows, so that no gap is closed by more than it has when the tick ends. */
export function aimContacts(tick: f64): void {
  if (!hasRowsOf(RowKind.normal)) return;
  let measured = NONE;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind !== RowKind.normal) continue;
    const contact = contactAt(row.source);
    if (row.source !== measured) {
      setMeanMotion(contact.bodyA, tick, meanA);
      setMeanMotion(contact.bodyB, tick, meanB);
      measured = row.source;
    }
    measureSlide(contact.manifold.point(row.part), meanA, meanB, contact.offsetX, contact.offsetY);
    // A parabola describes the gap only while the surfaces turn by little.
    const most = (GREATEST_PUSH * contact.size) / tick;
    row.target = -greater(row.error, 0) / tick - clamp(0.5 * slide.bend * tick, -most, most);
  }
}
