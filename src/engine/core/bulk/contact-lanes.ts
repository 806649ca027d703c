// The contacts of the bulk, two at a time: how they get into their lanes, and their forces out again.
import { Body, areMovable } from '../body';
import { Contact, Point, Status, contactAt } from '../contacts/contact';
import { frictionNow, isElastic } from '../contacts/law';
import { swingOfA } from '../contacts/manifold';
import { SPECULATION } from '../contacts/resting';
import { noteTouchAt } from '../contacts/touches';
import { Pool, scratch } from '../pool';
import { HOLD, ROUNDING } from '../tolerances';
import { add, mul, sub, xOf, yOf } from '../vectors';
import { greater, lesser, world } from '../world';
import { Colouring, Lane, Seat, Softness, Wide } from './lanes';
import { holdOutOfWall } from './walls';

/** Its one or two points follow it in memory. */
@unmanaged
export class WideContact extends Wide {
  normalX: v128;
  normalY: v128;
  friction: v128;
  /** The sum of the speeds of the two surfaces. */
  belt: v128;
  rate: v128;
  scale: v128;
}

@unmanaged
export class WidePoint {
  /** The levers of the normal and of the tangent about each body's centre. */
  normalA: v128;
  normalB: v128;
  tangentA: v128;
  tangentB: v128;
  /** As the step began, and after the last move. */
  firstGap: v128;
  gap: v128;
  normalMass: v128;
  tangentMass: v128;
  /** Of one substep, and the sum over all. */
  normalImpulse: v128;
  tangentImpulse: v128;
  totalImpulse: v128;
}

export const HEAD: usize = offsetof<WideContact>();
export const POINT: usize = offsetof<WidePoint>();

/** How the two shapes of a lane touch. */
export const enum Touching {
  /** Two discs. Their normal runs through both centres, so it has no levers. */
  centrally,
  once,
  twice,
}

export const centrals = Colouring.of(HEAD + POINT);
export const singles = Colouring.of(HEAD + POINT);
export const doubles = Colouring.of(HEAD + 2 * POINT);

/** A contact is a spring that swings by this many radians a substep, twice as fast against a wall, and is overdamped. */
const TURN: f64 = NativeMath.PI / 4;
const DAMPING_RATIO: f64 = 10;
/** As a share of the size. */
const DEEPEST_IN_WALL: f64 = 0.05;
/** See `frictionNow`. The bodies of a heap tremble, and what they feel is not taken back. */
const STEPS_TO_STICK: f64 = 0.25;
/** A second point is left out if it is this many times farther off than a link may be. */
const FAR_POINT: f64 = 4;
/** Two points on a curve share a lane if the cosine between their normals is above this. */
const ALIGNED: f64 = 0.9;

const seats = new Pool<Seat>();
const betweenBodies = scratch<Softness>();
const againstWalls = scratch<Softness>();
let substep: f64 = 0;
let perSubstep: f64 = 0;

export function clearContactLanes(length: f64): void {
  substep = length;
  perSubstep = 1 / length;
  betweenBodies.set(TURN, DAMPING_RATIO, length);
  againstWalls.set(2 * TURN, DAMPING_RATIO, length);
  seats.length = 0;
  centrals.clear();
  singles.clear();
  doubles.clear();
}

export function closeContactLanes(): void {
  centrals.close();
  singles.close();
  doubles.close();
}

/** Takes a lane, and fills in all but its points. Returns the place of the first. */
// @inline
function takeLane(colouring: Colouring, index: i32, contact: Contact, deepest: Point, a: Body, b: Body): Lane {
  const lane = colouring.take(index, a, b, seats.addUnset());
  lane.set(offsetof<WideContact>('normalX'), deepest.normalX);
  lane.set(offsetof<WideContact>('normalY'), deepest.normalY);
  lane.set(offsetof<WideContact>('friction'), frictionNow(contact, deepest, STEPS_TO_STICK));
  lane.set(offsetof<WideContact>('belt'), a.belt + b.belt);
  if (areMovable(a, b)) {
    lane.set(offsetof<WideContact>('rate'), betweenBodies.rate);
    lane.set(offsetof<WideContact>('scale'), betweenBodies.scale);
  } else {
    lane.set(offsetof<WideContact>('rate'), againstWalls.rate);
    // A thin body under a heavy load must not be pressed through a wall.
    lane.set(offsetof<WideContact>('scale'), deepest.gap < -DEEPEST_IN_WALL * contact.size ? 1 : againstWalls.scale);
  }
  return lane.after(HEAD);
}

// @inline
function fillImpulses(lane: Lane, point: Point): void {
  lane.set(offsetof<WidePoint>('normalImpulse'), point.force * substep);
  lane.set(offsetof<WidePoint>('tangentImpulse'), point.friction * substep);
}

/** Its manifold is that of the present instant. */
// @inline
export function addCentralLane(index: i32, contact: Contact, a: Body, b: Body): void {
  const point = contact.manifold.point(0);
  const lane = takeLane(centrals, index, contact, point, a, b);
  const gap = point.gap;
  lane.set(offsetof<WidePoint>('tangentA'), a.reach + 0.5 * gap);
  lane.set(offsetof<WidePoint>('tangentB'), -0.5 * gap - b.reach);
  lane.set(offsetof<WidePoint>('firstGap'), gap);
  fillImpulses(lane, point);
}

/** Since the manifold was found, B has moved by `shift` along the normal, and the two have turned by `turnA` and `turnB`. */
// @inline
function fillPoint(
  lane: Lane,
  contact: Contact,
  point: Point,
  normal: Point,
  shift: f64,
  turnA: f64,
  turnB: f64,
): void {
  const normalA = point.armX * normal.normalY - point.armY * normal.normalX;
  const tangentA = point.armX * normal.normalX + point.armY * normal.normalY;
  const normalB = normalA - (contact.offsetX * normal.normalY - contact.offsetY * normal.normalX);
  const tangentB = tangentA - (contact.offsetX * normal.normalX + contact.offsetY * normal.normalY);
  lane.set(offsetof<WidePoint>('normalA'), normalA);
  lane.set(offsetof<WidePoint>('normalB'), normalB);
  lane.set(offsetof<WidePoint>('tangentA'), tangentA);
  lane.set(offsetof<WidePoint>('tangentB'), tangentB);
  lane.set(offsetof<WidePoint>('firstGap'), point.gap + shift + (turnB * normalB - turnA * normalA));
  fillImpulses(lane, point);
}

// @inline
function hasTwoPoints(contact: Contact, a: Body, b: Body): bool {
  if (contact.manifold.count < 2) return false;
  const first = contact.manifold.point(0);
  const second = contact.manifold.point(1);
  const isAligned = first.normalX * second.normalX + first.normalY * second.normalY > ALIGNED;
  const turning = abs(a.spin) * swingOfA(contact, a, b) + abs(b.spin) * b.swing;
  return (
    isAligned && greater(first.gap, second.gap) < FAR_POINT * SPECULATION * contact.size + turning * world.duration
  );
}

/** For any other shapes than two discs. Their manifold has points. */
// @inline
export function addContactLane(index: i32, contact: Contact, a: Body, b: Body): void {
  const isDouble = hasTwoPoints(contact, a, b);
  const deepest = contact.manifold.deepest;
  const lane = takeLane(isDouble ? doubles : singles, index, contact, deepest, a, b);
  const moved = sub(contact.apart(a, b), contact.offset);
  const shift = xOf(moved) * deepest.normalX + yOf(moved) * deepest.normalY;
  const turnA = a.angle - contact.angleA;
  const turnB = b.angle - contact.angleB;
  fillPoint(lane, contact, isDouble ? contact.manifold.point(0) : deepest, deepest, shift, turnA, turnB);
  if (isDouble) fillPoint(lane.after(POINT), contact, contact.manifold.point(1), deepest, shift, turnA, turnB);
}

/** Returns the point's impulse in the step. */
// @inline
function keepPoint(lane: Lane, point: Point): f64 {
  point.force = lane.get(offsetof<WidePoint>('normalImpulse')) * perSubstep;
  point.friction = lane.get(offsetof<WidePoint>('tangentImpulse')) * perSubstep;
  return lane.get(offsetof<WidePoint>('totalImpulse'));
}

// @inline
function keepSeat(seat: Seat): void {
  const contact = contactAt(seat.source);
  const manifold = contact.manifold;
  const a = contact.bodyA;
  const b = contact.bodyB;
  const lane = seat.lane.after(HEAD);
  const isDouble = seat.list.stride === <i32>(HEAD + 2 * POINT);
  let point = manifold.point(0);
  if (!isDouble && manifold.count === 2) {
    point = manifold.deepest;
    manifold.point(0).force = manifold.point(1).force = 0;
  }
  let impulse = keepPoint(lane, point);
  let gap = lane.get(offsetof<WidePoint>('gap'));
  let arm = point.arm;
  if (isDouble) {
    const second = keepPoint(lane.after(POINT), manifold.point(1));
    impulse += second;
    gap = lesser(gap, lane.after(POINT).get(offsetof<WidePoint>('gap')));
    arm = add(arm, mul(f64x2.splat(impulse > 0 ? second / impulse : 0.5), sub(manifold.point(1).arm, arm)));
  }
  const nearness = (contact.is(Status.wasTouching) ? HOLD : ROUNDING) * contact.size;
  if (impulse > 0 || gap <= nearness) noteTouchAt(contact, point, add(a.position, arm), impulse);
  // Bodies that lose any energy at all come to rest in a heap.
  const isCalmed = !isElastic(contact) || (contact.restitution < 1 && impulse > 0);
  if (abs(gap) <= SPECULATION * contact.size && isCalmed) contact.status |= Status.pressed;
  if (!areMovable(a, b)) holdOutOfWall(contact);
}

/** Gives the contacts their forces, and records the touches. */
export function keepContactForces(): void {
  for (let index = 0; index < seats.length; index++) keepSeat(seats.at(index));
}
