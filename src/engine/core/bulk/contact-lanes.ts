// The contacts of the bulk, two at a time: how they get into their lanes, and their forces out again.
import { Body } from '../body';
import { Contact, Point, Status, contactAt } from '../contacts/contact';
import { frictionNow, isElastic } from '../contacts/law';
import { gapNow, swingOfA } from '../contacts/manifold';
import { SPECULATION } from '../contacts/resting';
import { noteTouchAt } from '../contacts/touches';
import { Buffer, Pool, scratch } from '../pool';
import { HOLD, ROUNDING } from '../tolerances';
import { greater, lesser, world } from '../world';
import { Colouring, Lane, Softness, Wide, chooseColour } from './lanes';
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
/** The contacts with one point, and with two. */
export const singles = new Colouring(HEAD + POINT);
export const doubles = new Colouring(HEAD + 2 * POINT);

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

/** Where a contact's lane is. Seats are in the order of the contacts, in which their records are quickest to go through. */
@unmanaged
class Seat {
  contact: i32;
  list: Buffer;
  offset: usize;
  isAtWall: i32;
}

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
  singles.clear();
  doubles.clear();
}

export function closeContactLanes(): void {
  singles.close();
  doubles.close();
}

// @inline
function fillPoint(lane: Lane, contact: Contact, point: Point, normal: Point): void {
  const normalA = point.armX * normal.normalY - point.armY * normal.normalX;
  const tangentA = point.armX * normal.normalX + point.armY * normal.normalY;
  const normalB = normalA - (contact.offsetX * normal.normalY - contact.offsetY * normal.normalX);
  const tangentB = tangentA - (contact.offsetX * normal.normalX + contact.offsetY * normal.normalY);
  const gap = contact.is(Status.discs) ? point.gap : gapNow(contact, point, contact.bodyA, contact.bodyB);
  lane.set(offsetof<WidePoint>('normalA'), normalA);
  lane.set(offsetof<WidePoint>('normalB'), normalB);
  lane.set(offsetof<WidePoint>('tangentA'), tangentA);
  lane.set(offsetof<WidePoint>('tangentB'), tangentB);
  lane.set(offsetof<WidePoint>('firstGap'), gap);
  lane.set(offsetof<WidePoint>('normalImpulse'), point.force * substep);
  lane.set(offsetof<WidePoint>('tangentImpulse'), point.friction * substep);
}

// @inline
function hasTwoPoints(contact: Contact): bool {
  if (contact.manifold.count < 2) return false;
  const first = contact.manifold.point(0);
  const second = contact.manifold.point(1);
  const isAligned = first.normalX * second.normalX + first.normalY * second.normalY > ALIGNED;
  const turning = abs(contact.bodyA.spin) * swingOfA(contact) + abs(contact.bodyB.spin) * contact.bodyB.swing;
  return (
    isAligned && greater(first.gap, second.gap) < FAR_POINT * SPECULATION * contact.size + turning * world.duration
  );
}

// @inline
export function addContactLane(index: i32, a: Body, b: Body, indexA: i32, indexB: i32): void {
  const contact = contactAt(index);
  const isDouble = hasTwoPoints(contact);
  const deepest = contact.manifold.deepest;
  const colour = chooseColour(a, b, indexA, indexB);
  const colouring = isDouble ? doubles : singles;
  const lane = colouring.take(colour, index, a, b, indexA, indexB);
  const seat = seats.addUnset();
  seat.contact = index;
  seat.isAtWall = i32(!(a.isMovable && b.isMovable));
  seat.list = colouring.list(colour);
  seat.offset = changetype<usize>(lane) - seat.list.base;
  const softness = a.isMovable && b.isMovable ? betweenBodies : againstWalls;
  lane.set(offsetof<WideContact>('normalX'), deepest.normalX);
  lane.set(offsetof<WideContact>('normalY'), deepest.normalY);
  lane.set(offsetof<WideContact>('friction'), frictionNow(contact, deepest, STEPS_TO_STICK));
  lane.set(offsetof<WideContact>('belt'), a.belt + b.belt);
  lane.set(offsetof<WideContact>('rate'), softness.rate);
  // A thin body under a heavy load must not be pressed through a wall.
  const isRigid = softness === againstWalls && deepest.gap < -DEEPEST_IN_WALL * contact.size;
  lane.set(offsetof<WideContact>('scale'), isRigid ? 1 : softness.scale);
  fillPoint(lane.after(HEAD), contact, isDouble ? contact.manifold.point(0) : deepest, deepest);
  if (isDouble) fillPoint(lane.after(HEAD + POINT), contact, contact.manifold.point(1), deepest);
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
  const contact = contactAt(seat.contact);
  const manifold = contact.manifold;
  const lane = changetype<Lane>(seat.list.base + seat.offset).after(HEAD);
  const isDouble = seat.list.stride === <i32>(HEAD + 2 * POINT);
  const point = isDouble ? manifold.point(0) : manifold.deepest;
  if (!isDouble && manifold.count === 2) manifold.point(0).force = manifold.point(1).force = 0;
  let impulse = keepPoint(lane, point);
  let gap = lane.get(offsetof<WidePoint>('gap'));
  let armX = point.armX;
  let armY = point.armY;
  if (isDouble) {
    const second = keepPoint(lane.after(POINT), manifold.point(1));
    impulse += second;
    gap = lesser(gap, lane.after(POINT).get(offsetof<WidePoint>('gap')));
    const share = impulse > 0 ? second / impulse : 0.5;
    armX += share * (manifold.point(1).armX - armX);
    armY += share * (manifold.point(1).armY - armY);
  }
  const nearness = (contact.is(Status.wasTouching) ? HOLD : ROUNDING) * contact.size;
  if (impulse > 0 || gap <= nearness)
    noteTouchAt(contact, point, contact.bodyA.x + armX, contact.bodyA.y + armY, impulse);
  // Bodies that lose any energy at all come to rest in a heap.
  const isCalmed = !isElastic(contact) || (contact.restitution < 1 && impulse > 0);
  if (abs(gap) <= SPECULATION * contact.size && isCalmed) contact.status |= Status.pressed;
  if (seat.isAtWall) holdOutOfWall(contact);
}

/** Gives the contacts their forces, and records the touches. */
export function keepContactForces(): void {
  for (let index = 0; index < seats.length; index++) keepSeat(seats.at(index));
}
