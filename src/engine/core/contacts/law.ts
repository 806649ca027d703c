// How the two sides of a contact move at a point, and whether that is an impact or rest.
import { Body, Pose } from '../body';
import { Flag } from '../layout';
import { scratch } from '../pool';
import { FARTHEST, HOLD, SKIN } from '../tolerances';
import { greater, lesser, world } from '../world';
import { Contact, Point } from './contact';

/** A bounce that would rise by less than this share of the size, or last less than this share of a step, is none. */
const LEAST_BOUNCE: f64 = 0.002;
const SHORTEST_FLIGHT: f64 = 1.0 / 8;
const LEAST_LOSS: f64 = 1e-3;
/** Speeds below this many sizes a step are rounding. */
const STILL: f64 = 1e-7;
/** Where nothing presses a pair together, the weight of its bodies counts this much, times their loss in an impact. */
const SIDEWAYS_WEIGHT: f64 = 0.01;
/** A large island takes up a speed of this many sizes a step by itself, unless it is as elastic as this. */
const ABSORBED: f64 = 0.25;
const ELASTIC: f64 = 0.9;
/** It swallows a bounce that would rise by this share of the size, times the loss, or go that share of it in a step. */
const SWALLOWED: f64 = 0.2;
const SWALLOWED_PER_STEP: f64 = 0.25;
/** An island that impacts have had solved with this many rows in a step is not solved again before its tick ends. */
const MOST_EFFORT = 600;

/** The speed at which the surfaces part. */
// @inline
export function partingSpeed(contact: Contact, point: Point, a: Pose, b: Pose): f64 {
  const leverA = point.armX * point.normalY - point.armY * point.normalX;
  const leverB = leverA - (contact.apartX(a, b) * point.normalY - contact.apartY(a, b) * point.normalX);
  return (b.vx - a.vx) * point.normalX + (b.vy - a.vy) * point.normalY + b.spin * leverB - a.spin * leverA;
}

/** What the shapes of two surfaces do to their gap as they move. */
@unmanaged
export class Slide {
  /** Of the centre of the incident rounding, along the tangent of the reference surface. */
  speed: f64;
  /** The second derivative of the gap while both bodies coast. */
  bend: f64;
  /** How fast the normal turns. */
  turnRate: f64;
}

export const slide = scratch<Slide>();

/** Sets `slide`. Only the velocities of the two poses count; B's centre lies (apartX, apartY) from A's. */
export function measureSlide(point: Point, a: Pose, b: Pose, apartX: f64, apartY: f64): void {
  const isFlipped = point.side < 0;
  const reference = isFlipped ? b : a;
  const incident = isFlipped ? a : b;
  const normalX = point.side * point.normalX;
  const normalY = point.side * point.normalY;
  // The heights of the centre of the incident rounding over the two centres of mass.
  const overA = point.armX * normalX + point.armY * normalY + point.radius + 0.5 * point.gap;
  const overB = overA - apartX * normalX - apartY * normalY;
  const overReference = isFlipped ? overB : overA;
  const overIncident = isFlipped ? overA : overB;
  const drift = (incident.vy - reference.vy) * normalX - (incident.vx - reference.vx) * normalY;
  const speed = drift + incident.spin * overIncident - reference.spin * overReference;
  const centripetal = reference.spin * reference.spin * overReference - incident.spin * incident.spin * overIncident;
  slide.speed = speed;
  slide.bend = centripetal + (2 * reference.spin + point.curvature * speed) * speed;
  slide.turnRate = reference.spin + point.curvature * speed;
}

export function stillSpeed(contact: Contact): f64 {
  return (STILL * contact.size) / world.duration;
}

function speedOfLeastBounce(contact: Contact, acceleration: f64): f64 {
  const byHeight = sqrt(2 * acceleration * LEAST_BOUNCE * contact.size);
  return greater(greater(byHeight, 0.5 * SHORTEST_FLIGHT * acceleration * world.duration), stillSpeed(contact));
}

/** The greater of the accelerations that forces give the two bodies. */
export function weightOf(contact: Contact): f64 {
  const a = contact.bodyA;
  const b = contact.bodyB;
  return sqrt(greater(a.loadX * a.loadX + a.loadY * a.loadY, b.loadX * b.loadX + b.loadY * b.loadY));
}

/** The coefficient of friction: the static one, unless they slip by more than their weight gives them in so many `steps`. */
// @inline
export function frictionNow(contact: Contact, point: Point, steps: f64): f64 {
  return contact.staticFriction === contact.friction || isSlipping(contact, point, steps)
    ? contact.friction
    : contact.staticFriction;
}

function isSlipping(contact: Contact, point: Point, steps: f64): bool {
  const a = contact.bodyA;
  const b = contact.bodyB;
  const overA = point.armX * point.normalX + point.armY * point.normalY;
  const overB = overA - contact.offsetX * point.normalX - contact.offsetY * point.normalY;
  const drift = (b.vy - a.vy) * point.normalX - (b.vx - a.vx) * point.normalY;
  const slip = drift + b.spin * overB - a.spin * overA + a.belt + b.belt;
  return abs(slip) > greater(stillSpeed(contact), steps * weightOf(contact) * world.duration);
}

/** Slower than this, the two rest on each other. Both bodies are at the instant of the point. */
export function restingSpeed(contact: Contact, point: Point): f64 {
  const a = contact.bodyA;
  const b = contact.bodyB;
  measureSlide(point, a, b, contact.offsetX, contact.offsetY);
  const closingX = a.loadX + a.reactionX - b.loadX - b.reactionX;
  const closingY = a.loadY + a.reactionY - b.loadY - b.reactionY;
  const pressing = closingX * point.normalX + closingY * point.normalY;
  const weight = weightOf(contact);
  const carried = lesser(point.force * (a.invMass + b.invMass), weight);
  const sideways = SIDEWAYS_WEIGHT * (1 - contact.restitution) * weight;
  const byLoad = speedOfLeastBounce(
    contact,
    greater(pressing + carried - greater(slide.bend, 0), greater(sideways, 0)),
  );
  // Spin or a hollow presses them together too, however brief the step. Elastic bodies would lose energy by that.
  const loss = greater(1 - contact.restitution, LEAST_LOSS);
  return greater(byLoad, sqrt(2 * greater(-slide.bend, 0) * loss * LEAST_BOUNCE * contact.size));
}

/** The same beside a large island, whose bodies tremble. A heap that loses energy also swallows small bounces. */
export function restingSpeedInBulk(contact: Contact): f64 {
  const weight = weightOf(contact);
  const least = speedOfLeastBounce(contact, weight);
  if (isElastic(contact)) return least;
  const rise = SWALLOWED * (1 - contact.restitution) * contact.size;
  const rebound = greater(sqrt(2 * weight * rise), (SWALLOWED_PER_STEP * rise) / world.duration);
  return greater(least, lesser(rebound / contact.restitution, (FARTHEST * contact.size) / world.duration));
}

/** Slower than this, a pair that already touches is left to the next solution of its island. */
export function absorbedSpeed(contact: Contact): f64 {
  const resting = restingSpeedInBulk(contact);
  return isElastic(contact) ? resting : greater(resting, (ABSORBED * contact.size) / world.duration);
}

// @inline
export function isElastic(contact: Contact): bool {
  return contact.restitution >= ELASTIC;
}

/** Whether its island keeps to its plan when it is struck. It then takes the impact alone, and passes it on. */
export function isLoose(body: Body): bool {
  return body.is(Flag.bulk) || (body.is(Flag.held) && body.effort > MOST_EFFORT);
}

export function isClosed(contact: Contact, point: Point): bool {
  return point.gap <= (point.force > 0 ? HOLD : SKIN) * contact.size;
}
