// Decides which contacts rest, and so link bodies into islands. All others wait for their time of impact.
import { Body } from '../body';
import { Flag } from '../layout';
import { NONE } from '../pool';
import { FARTHEST, HOLD, ROUNDING, SKIN, SLOP } from '../tolerances';
import { lengthOf, sub, sumOf } from '../vectors';
import { clamp, greater, hypot, lesser, world } from '../world';
import { Contact, Point, Status } from './contact';
import { isClosed, isElastic, partingSpeed, restingSpeed, restingSpeedInBulk, weightOf } from './law';
import { clearance, forgetForces, gapNow, swingOfA, updateManifold } from './manifold';
import { noteTouch } from './touches';

/** Shares of the size. In a large island a pair this near is a link, and its manifold serves for this much motion. */
export const SPECULATION: f64 = 0.04;
export const BULK_SLACK: f64 = 0.02;
/** Sunk in by this much, a body may have its centre inside. */
const BURIED: f64 = 0.9;

/** Whether a point that carries nothing yet closes so fast that it must be an impact. */
export function isStriking(contact: Contact, point: Point): bool {
  if (point.force > 0) return false;
  const speed = partingSpeed(contact, point, contact.bodyA, contact.bodyB);
  return speed < 0 && speed < -restingSpeed(contact, point);
}

/** For a small island. Both bodies are at the present instant. */
export function refreshExactly(contact: Contact): void {
  updateManifold(contact, contact.bodyA, contact.bodyB, HOLD * contact.size, ROUNDING * contact.size);
}

/** Whether it has a closed point that stays so, and none that strikes. Its manifold is up to date. */
export function rests(contact: Contact): bool {
  let stays = false;
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    if (!isClosed(contact, point)) continue;
    const speed = partingSpeed(contact, point, contact.bodyA, contact.bodyB);
    const limit = abs(speed) * world.duration <= ROUNDING * contact.size ? Infinity : restingSpeed(contact, point);
    if (speed < -limit && point.force === 0) return false;
    stays = stays || speed <= limit;
  }
  return stays;
}

/** Bodies touch if they stay overlapped. Once they do, a resting pair holds on through a small gap. */
function noteLastingTouch(contact: Contact): void {
  const a = contact.bodyA;
  const b = contact.bodyB;
  const point = contact.manifold.deepest;
  const nextGap = point.gap + greater(0, partingSpeed(contact, point, a, b) * world.duration);
  if (nextGap > ROUNDING * contact.size) {
    if (!contact.is(Status.wasTouching)) return;
    const slow = greater(2 * weightOf(contact) * world.duration, (SKIN * contact.size) / world.duration);
    if (hypot(b.vx - a.vx, b.vy - a.vy) > slow) return;
  }
  noteTouch(contact, point, a, 0);
}

function isDriven(body: Body): bool {
  return body.loadX !== 0 || body.loadY !== 0 || (body.isMovable && body.firstJoint !== NONE);
}

/** A rule may have thrown a resting body at its support. */
function forgetForcesIfThrown(contact: Contact): void {
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    const speed = partingSpeed(contact, point, contact.bodyA, contact.bodyB);
    if (point.force > 0 && speed * world.duration < -SKIN * contact.size && speed < -restingSpeedInBulk(contact))
      point.force = point.friction = 0;
  }
}

// @inline
function noteBurial(contact: Contact): void {
  if (contact.manifold.gap > -BURIED * contact.size) return;
  world.hasBuried = true;
  if (contact.bodyA.is(Flag.fixed)) contact.bodyB.flags |= Flag.buried;
  else if (contact.bodyB.is(Flag.fixed)) contact.bodyA.flags |= Flag.buried;
}

/** The shapes are at least this far apart. */
// @inline
export function leastGap(contact: Contact, a: Body, b: Body): f64 {
  if (!contact.is(Status.discs)) return clearance(contact, a, b);
  return lengthOf(contact.apart(a, b)) - a.reach - b.reach;
}

/** Elastic bodies that merely touch are no island: a blow goes through them from pair to pair. */
function restsExactly(contact: Contact, a: Body, b: Body, wasResting: bool): bool {
  refreshExactly(contact);
  noteBurial(contact);
  if (contact.manifold.count === 0 || contact.manifold.gap > HOLD * contact.size) return false;
  noteLastingTouch(contact);
  forgetForcesIfThrown(contact);
  if (contact.manifold.gap < -SLOP * contact.size) return true;
  const carries = contact.manifold.point(0).force + contact.manifold.point(1).force > 0;
  const isPressed = carries || (wasResting && contact.restitution < 1) || isDriven(a) || isDriven(b);
  // A jam that rules drive into itself must become a large island, so what was a link stays one for now.
  return isPressed && (rests(contact) || (wasResting && !isElastic(contact)));
}

/** Beside a large island, a pair is a link if it may close within the step, unless it would bounce or is too fast. */
// @inline
function restsInBulk(contact: Contact, a: Body, b: Body, leastGap: f64, wasResting: bool): bool {
  const size = contact.size;
  const drift = sumOf(f64x2.abs(sub(b.velocity, a.velocity)));
  const speed = drift + abs(a.spin) * swingOfA(contact, a, b) + abs(b.spin) * b.swing;
  const margin = SPECULATION * size + lesser(speed * world.duration, FARTHEST * size);
  return leastGap <= margin && closesInBulk(contact, a, b, margin, wasResting);
}

function closesInBulk(contact: Contact, a: Body, b: Body, margin: f64, wasResting: bool): bool {
  const size = contact.size;
  updateManifold(contact, a, b, margin, BULK_SLACK * size);
  noteBurial(contact);
  let isNear = false;
  let closing: f64 = -Infinity;
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    const gap = contact.is(Status.discs) ? point.gap : gapNow(contact, point, a, b);
    if (wasResting && gap <= SPECULATION * size && !isElastic(contact)) return true;
    const approach = -partingSpeed(contact, point, a, b);
    if (gap > SPECULATION * size + clamp(approach * world.duration, 0, FARTHEST * size)) continue;
    isNear = true;
    closing = greater(closing, approach);
  }
  if (!isNear) return false;
  if (contact.restitution === 0) return closing * world.duration <= FARTHEST * size;
  return (isElastic(contact) ? abs(closing) : closing) <= restingSpeedInBulk(contact);
}

/** Drag is worked out before the contacts are solved, and must know that a body which was put on a floor will not fall. */
function guessReaction(point: Point, body: Body): void {
  if (body.reactionX !== 0 || body.reactionY !== 0) return;
  const pressing = greater(0, -body.loadX * point.normalX - body.loadY * point.normalY);
  body.reactionX = pressing * point.normalX;
  body.reactionY = pressing * point.normalY;
}

/** At the start of a step, for a solid contact with this `leastGap`. */
// @inline
export function classify(contact: Contact, a: Body, b: Body, gap: f64, wasResting: bool): bool {
  const isBesideBulk = ((a.flags | b.flags) & (Flag.wasBulk | Flag.wasBusy)) !== 0;
  const isResting =
    (a.isMovable || b.isMovable) &&
    (isBesideBulk
      ? restsInBulk(contact, a, b, gap, wasResting)
      : gap <= HOLD * contact.size && restsExactly(contact, a, b, wasResting));
  if (isResting) contact.status |= Status.resting;
  else if (wasResting) forgetForces(contact);
  if (isResting && !wasResting && !isBesideBulk && a.isStill) guessReaction(contact.manifold.deepest, b);
  return isResting;
}
