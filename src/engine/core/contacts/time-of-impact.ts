// Continuous collision: when two shapes on their paths first meet. The method is conservative advancement, with a
// bound of second order, so that it closes in on the instant as fast as Newton's method would.
import { Body, Pose, poseAt } from '../body';
import { Flag, Option } from '../layout';
import { scratch } from '../pool';
import { addEvent } from '../queue';
import { shapes } from '../shape';
import { FARTHEST, GRAZE, ROUNDING, SKIN } from '../tolerances';
import { greater, hypot, lesser, world } from '../world';
import { Contact, Manifold, Status, contactAt, newManifold } from './contact';
import { absorbedSpeed, isLoose, measureSlide, partingSpeed, slide, stillSpeed } from './law';
import { clearance, collide, hasCurve, swingOfA } from './manifold';
import { mayReach } from './profile';
import { outlineA, outlineB, separate, separation } from './separation';

/** After this many advances the search is queued to go on later. */
const MOST_ADVANCES = 48;
/** Shares of the size. Shapes that touch already meet again once they have sunk in by this much more. */
const SINKING: f64 = 1e-5;
const SINKING_LOOSELY: f64 = 0.25;
/** A curve may bend toward the path, so its tangent is trusted only for this share of the size. */
const TRUSTED_STRETCH: f64 = 0.25;
/** As a share of what a large island absorbs. */
const ABSORBED_BY_WALL: f64 = 0.05;

const spareA = scratch<Pose>();
const spareB = scratch<Pose>();
const probe = newManifold();

/** When a height that changes with a constant acceleration first reaches 0. */
function timeToFall(height: f64, rate: f64, acceleration: f64): f64 {
  const discriminant = rate * rate - 2 * acceleration * height;
  if (discriminant < 0) return Infinity;
  const speed = sqrt(discriminant) - rate;
  return speed > 0 ? (2 * height) / speed : Infinity;
}

/** No spin on the next `span` of the path is faster. That of a disc moves nothing. */
function greatestSpin(body: Body, pose: Pose, span: f64): f64 {
  return body.swing > 0 ? abs(pose.spin) + abs(body.spinRate) * span : 0;
}

/** For two discs that have the same acceleration, as in a gas or in free fall. */
// @inline
function timeToMeetDiscs(contact: Contact, a: Pose, b: Pose): f64 {
  const dx = contact.apartX(a, b);
  const dy = contact.apartY(a, b);
  const vx = b.vx - a.vx;
  const vy = b.vy - a.vy;
  const radii = contact.bodyA.reach + contact.bodyB.reach;
  const closing = -(dx * vx + dy * vy);
  const excess = dx * dx + dy * dy - radii * radii;
  if (excess <= 0 && contact.is(Status.reported)) return 0;
  if (closing <= radii * leastClosingSpeed(contact, excess <= 2 * SKIN * radii * contact.size)) return Infinity;
  if (excess <= 0) return 0;
  const discriminant = closing * closing - (vx * vx + vy * vy) * excess;
  return discriminant < 0 ? Infinity : excess / (closing + sqrt(discriminant));
}

function hasLooseBody(contact: Contact): bool {
  return isLoose(contact.bodyA) || isLoose(contact.bodyB);
}

/** A slower approach is no impact. */
// @inline
function leastClosingSpeed(contact: Contact, isTouching: bool): f64 {
  if (!contact.is(Status.solid) || !isTouching) return 0;
  if (contact.is(Status.jammed)) return Infinity;
  if (!contact.is(Status.resting | Status.deferred) || !hasLooseBody(contact)) return stillSpeed(contact);
  // What a wall absorbed step after step would add up, and take the body through it.
  const isAtWall = !(contact.bodyA.isMovable && contact.bodyB.isMovable);
  return (isAtWall ? ABSORBED_BY_WALL : 1) * absorbedSpeed(contact);
}

/** How long the incident shape surely stays more than `floor` before the line of `separation`. */
function safeTimeOfConvex(contact: Contact, a: Pose, b: Pose, floor: f64, span: f64): f64 {
  const isFlipped = separation.isFlipped;
  const referenceBody = isFlipped ? contact.bodyB : contact.bodyA;
  const incidentBody = isFlipped ? contact.bodyA : contact.bodyB;
  const reference = isFlipped ? b : a;
  const incident = isFlipped ? a : b;
  const outline = isFlipped ? outlineA : outlineB;
  const normalX = separation.normalX;
  const normalY = separation.normalY;
  const apartX = contact.apartX(a, b);
  const apartY = contact.apartY(a, b);
  const vx = incident.vx - reference.vx;
  const vy = incident.vy - reference.vy;
  const ax = incidentBody.ax - referenceBody.ax;
  const ay = incidentBody.ay - referenceBody.ay;

  // The least that the height of any vertex can accelerate by, as seen from the turning reference.
  const ownSpin = greatestSpin(incidentBody, incident, span);
  const frameSpin = greatestSpin(referenceBody, reference, span);
  let least = ax * normalX + ay * normalY - (ownSpin * ownSpin + abs(incidentBody.spinRate)) * incidentBody.swing;
  if (frameSpin > 0) {
    const speed = hypot(vx, vy) + hypot(ax, ay) * span + ownSpin * incidentBody.swing;
    const distance = hypot(apartX, apartY) + incidentBody.swing + speed * span;
    least -= (frameSpin * frameSpin + abs(referenceBody.spinRate)) * distance + 2 * frameSpin * speed;
    least -= hypot(ax, ay) * lesser(2, frameSpin * span);
  }

  const lowest = outline.lowest(normalX, normalY);
  const apartLever = apartX * normalY - apartY * normalX;
  const referenceSpin = frameSpin > 0 ? reference.spin : 0;
  let time: f64 = Infinity;
  for (let index = 0; index < outline.count; index++) {
    const corner = outline.at(index);
    const height = separation.gap - floor + (corner.x * normalX + corner.y * normalY - lowest);
    const leverA = corner.x * normalY - corner.y * normalX;
    const turning = isFlipped
      ? incident.spin * leverA - referenceSpin * (leverA - apartLever)
      : incident.spin * (leverA - apartLever) - referenceSpin * leverA;
    time = lesser(time, timeToFall(height, vx * normalX + vy * normalY + turning, least));
  }
  return time;
}

/** The same for the points of `probe`, against a curve. */
function safeTimeOfCurve(contact: Contact, a: Pose, b: Pose, floor: f64, span: f64): f64 {
  const body = contact.bodyB;
  const speed = hypot(b.vx, b.vy) + hypot(body.ax, body.ay) * span + greatestSpin(body, b, span) * body.swing;
  const x = contact.apartX(a, b);
  const y = contact.apartY(a, b);
  let clear = speed * span;
  while (clear > FARTHEST * contact.size && mayReach(shapes.at(contact.shapeA), x, y, body.reach + clear)) clear /= 2;
  let time = greater(clear > FARTHEST * contact.size ? clear : probe.gap, TRUSTED_STRETCH * contact.size) / speed;
  for (let index = 0; index < probe.count; index++) {
    const point = probe.point(index);
    measureSlide(point, a, b, x, y);
    const acceleration = body.ax * point.normalX + body.ay * point.normalY + slide.bend;
    time = lesser(time, timeToFall(point.gap - floor, partingSpeed(contact, point, a, b), acceleration));
  }
  return time;
}

/** Whether a point that is no more than `gap` apart closes faster than `speed`. */
export function isClosing(contact: Contact, manifold: Manifold, a: Pose, b: Pose, gap: f64, speed: f64): bool {
  for (let index = 0; index < manifold.count; index++) {
    const point = manifold.point(index);
    if (point.gap <= gap && partingSpeed(contact, point, a, b) < -speed) return true;
  }
  return false;
}

/** For shapes that touch already: how much deeper they may sink before that is an event. Negative if it is one now. */
function allowedSinking(contact: Contact, a: Pose, b: Pose): f64 {
  if (contact.is(Status.reported)) return -1;
  if (!hasCurve(contact)) collide(contact, a, b, world.now, SKIN * contact.size, probe);
  const isDeferred = contact.is(Status.resting | Status.deferred | Status.jammed);
  const closedGap = (isDeferred ? SKIN : 2 * ROUNDING) * contact.size;
  if (isClosing(contact, probe, a, b, closedGap, leastClosingSpeed(contact, true))) return -1;
  if (contact.is(Status.halting)) return 4 * ROUNDING;
  if (isDeferred) return SINKING_LOOSELY;
  // Without a closed point the two only graze, or meet at a hidden corner.
  return isClosing(contact, probe, a, b, SKIN * contact.size, -Infinity) ? SINKING : 0.5 * GRAZE;
}

function search(contact: Contact, end: f64): f64 {
  const isCurve = hasCurve(contact);
  const arrival = ROUNDING * contact.size;
  let floor: f64 = 0;
  let time = world.now;
  for (let advances = 0; advances < MOST_ADVANCES; advances++) {
    const a = poseAt(contact.bodyA, time, spareA);
    const b = poseAt(contact.bodyB, time, spareB);
    if (isCurve) collide(contact, a, b, time, 0, probe);
    else separate(contact, a, b);
    const gap = isCurve ? probe.gap : separation.gap;
    if (advances === 0 && gap <= 2 * arrival) {
      const sinking = allowedSinking(contact, a, b);
      if (sinking < 0) return time;
      floor = gap - sinking * contact.size;
    }
    if (gap - floor <= arrival) return time;
    const span = end - time;
    const safe = isCurve ? safeTimeOfCurve(contact, a, b, floor, span) : safeTimeOfConvex(contact, a, b, floor, span);
    if (!(safe <= span)) return Infinity;
    time += safe;
  }
  return time;
}

/** Whether the last manifold shows that the shapes cannot close their gap within `span`. */
function staysClear(contact: Contact, a: Pose, b: Pose, span: f64): bool {
  const first = contact.bodyA;
  const second = contact.bodyB;
  const manifold = contact.manifold;
  const vx = b.vx - a.vx;
  const vy = b.vy - a.vy;
  const ax = second.ax - first.ax;
  const ay = second.ay - first.ay;
  const hasAxis = manifold.axisX !== 0 || manifold.axisY !== 0;
  const closing = hasAxis ? greater(0, -vx * manifold.axisX - vy * manifold.axisY) : abs(vx) + abs(vy);
  const pressing = hasAxis ? greater(0, -ax * manifold.axisX - ay * manifold.axisY) : abs(ax) + abs(ay);
  const turning =
    greatestSpin(first, a, span) * swingOfA(contact, first, second) + greatestSpin(second, b, span) * second.swing;
  return clearance(contact, a, b) > (closing + turning + 0.5 * pressing * span) * span;
}

// @inline
function endOfPath(body: Body): f64 {
  return body.isStill ? world.duration : body.until;
}

function timeOfImpact(contact: Contact): f64 {
  const first = contact.bodyA;
  const second = contact.bodyB;
  const end = lesser(endOfPath(first), endOfPath(second));
  if (end <= world.now || (first.isStill && second.isStill)) return Infinity;
  if (contact.is(Status.solid) && !first.isMovable && !second.isMovable) return Infinity;
  const a = poseAt(first, world.now, spareA);
  const b = poseAt(second, world.now, spareB);
  if (contact.is(Status.discs) && first.ax === second.ax && first.ay === second.ay) {
    const time = world.now + timeToMeetDiscs(contact, a, b);
    return time <= end ? time : Infinity;
  }
  return staysClear(contact, a, b, end - world.now) ? Infinity : search(contact, end);
}

/** A resting contact is its island's business, until one of its bodies is struck off the island's plan. */
// @inline
function needsSearch(contact: Contact): bool {
  if (contact.is(Status.reported)) return world.has(Option.collide) && !contact.is(Status.touching);
  if (!contact.is(Status.resting)) return contact.is(Status.solid | Status.halting);
  return hasLooseBody(contact) && (contact.bodyA.is(Flag.struck) || contact.bodyB.is(Flag.struck));
}

/** Queues the next meeting of the contact's shapes on their present paths, no sooner than `earliest`. */
export function scheduleImpact(index: i32, earliest: f64): void {
  const contact = contactAt(index);
  contact.impactTime = needsSearch(contact) ? greater(timeOfImpact(contact), earliest) : Infinity;
  if (contact.impactTime < world.duration) addEvent(contact.impactTime, index);
}
