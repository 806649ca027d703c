// What two neighbours do to each other in the speed model: they repel, step aside, and stand in each other's way.
import { Sight } from '../layout';
import { List, scratch } from '../pool';
import { add, cross, dot, lefts, lengthOf, mul, rights, scaled, sub, xOf, yOf } from '../vectors';
import { Member, members } from './members';
import { Pair, neighbours } from './neighbours';

// Lengths here are in metres, from outline to outline.
const SIGHT = <f64>Sight.metres;
/** The length in which the repulsion fades. */
const RANGE: f64 = 0.1;
/** One with a longer way repels no more than it would from this far. */
const LEAST_GAP_BEHIND: f64 = 0.19;
/** One with a shorter way counts as close ahead within this. */
const LEADER_GAP: f64 = 0.4;
/** Its strength; in diameters, how far aside the other still counts, and how far to the right it is passed on the right. */
const SIDESTEP_STRENGTH: f64 = 2;
const SIDESTEP_WIDTH: f64 = 1.5;
const SIDESTEP_BIAS: f64 = 0.5;

/** The pairs whose pushes are worked out ahead. Their members stay in the processor's first cache until those are added. */
const BATCH = 128;

/** By pair of a batch. */
const gaps = scratch<usize>(8 * BATCH);
/** The same, per length of the offset: the push on the one that follows, and on the one that leads. */
const fullPushes = scratch<usize>(8 * BATCH);
const limitedPushes = scratch<usize>(8 * BATCH);
/** By member: 1 if it has room to cut. Unlike the records, these all fit in the cache. */
const hasRoom = new List<u8>();

// @inline
function aboveZero(value: v128): v128 {
  return f64x2.pmax(value, f64x2.splat(0));
}

/** Near e to the -x, as (1 - x/64) to the 64th. */
// @inline
function fading(x: v128): v128 {
  let power = aboveZero(sub(f64x2.splat(1), scaled(x, 1.0 / 64)));
  power = mul(power, power);
  power = mul(power, power);
  power = mul(power, power);
  power = mul(power, power);
  power = mul(power, power);
  return mul(power, power);
}

/** The distance of the centres at which the two touch. */
// @inline
function touchingOf(pair: Pair): f64 {
  return members.at(pair.a).radius + members.at(pair.b).radius;
}

/** For one that stands or comes toward it, at an offset in diameters. */
function stepAside(self: Member, dx: f64, dy: f64, gap: f64): void {
  const aside = self.wishX * dy - self.wishY * dx;
  if (self.wishX * dx + self.wishY * dy > 0 && abs(aside) < SIDESTEP_WIDTH)
    self.leftward += (aside > -SIDESTEP_BIAS ? -SIDESTEP_STRENGTH : SIDESTEP_STRENGTH) * (1 - gap / SIGHT);
}

/** Two pairs at a time. An odd one at the end takes both lanes. */
function findPushes(first: i32, count: i32, metresPerUnit: f64): void {
  const mostFromBehind = fading(f64x2.splat(LEAST_GAP_BEHIND / RANGE));
  for (let index = 0; index < count; index += 2) {
    const one = neighbours.at(first + index);
    const other = neighbours.at(first + min(index + 1, count - 1));
    const dx = lefts(one.offset, other.offset);
    const dy = rights(one.offset, other.offset);
    const distance = f64x2.sqrt(dot(dx, dx, dy, dy));
    const gap = scaled(aboveZero(sub(distance, f64x2(touchingOf(one), touchingOf(other)))), metresPerUnit);
    const push = fading(scaled(gap, 1 / RANGE));
    const perLength = f64x2.div(f64x2.splat(1), distance);
    v128.store(gaps + 8 * index, gap);
    v128.store(fullPushes + 8 * index, mul(push, perLength));
    v128.store(limitedPushes + 8 * index, mul(sub(push, aboveZero(sub(push, mostFromBehind))), perLength));
  }
}

// @inline
function repel(pair: Pair, index: i32): void {
  const a = members.at(pair.a);
  const b = members.at(pair.b);
  const gap = load<f64>(gaps + 8 * index);
  // Of two with equal ways, the older goes first.
  const leadsA = i32(a.rest < b.rest) | (i32(a.rest === b.rest) & i32(pair.a < pair.b));
  // Who leads chooses what is read, never where it is written: later loads would have to wait for that address.
  const onA = load<f64>(select<usize>(limitedPushes, fullPushes, leadsA) + 8 * index);
  const onB = load<f64>(select<usize>(fullPushes, limitedPushes, leadsA) + 8 * index);
  a.heading = sub(a.heading, scaled(pair.offset, onA));
  b.heading = add(b.heading, scaled(pair.offset, onB));
  const isClose = i32(gap < LEADER_GAP);
  a.closeAhead += <f64>(isClose & (1 - leadsA));
  b.closeAhead += <f64>(isClose & leadsA);
  if (a.wishX * b.wishX + a.wishY * b.wishY > 0 || gap >= SIGHT) return;
  const touching = a.radius + b.radius;
  stepAside(a, pair.dx / touching, pair.dy / touching, gap);
  stepAside(b, -pair.dx / touching, -pair.dy / touching, gap);
}

/** Sums up each member's heading, `leftward` and `closeAhead`. */
export function addRepulsions(metresPerUnit: f64): void {
  for (let first = 0; first < neighbours.length; first += BATCH) {
    const count = min(BATCH, neighbours.length - first);
    findPushes(first, count, metresPerUnit);
    for (let index = 0; index < count; index++) repel(neighbours.at(first + index), index);
  }
}

/** A lane for `a` and one for `b`: all ones if on its heading it would touch the other. */
// @inline
function areHindered(pair: Pair, a: Member, b: Member, touching: f64): v128 {
  const headingX = lefts(a.heading, b.heading);
  const headingY = rights(a.heading, b.heading);
  const dx = lefts(pair.offset, f64x2.neg(pair.offset));
  const dy = rights(pair.offset, f64x2.neg(pair.offset));
  const isInLine = f64x2.lt(f64x2.abs(cross(headingX, dy, headingY, dx)), f64x2.splat(touching));
  return v128.and(isInLine, f64x2.gt(dot(headingX, dx, headingY, dy), f64x2.splat(0)));
}

/** Without a branch: whether one is in the way of the other is a toss-up. */
// @inline
function cutRooms(pair: Pair, a: Member, b: Member): void {
  const touching = a.radius + b.radius;
  const gap = aboveZero(f64x2.splat(lengthOf(pair.offset) - touching));
  const limits = v128.bitselect(gap, f64x2.splat(Infinity), areHindered(pair, a, b, touching));
  const left = f64x2.pmin(f64x2(a.room, b.room), limits);
  a.room = xOf(left);
  b.room = yOf(left);
}

/** Cuts the room of each member whose heading has just been set. The others have a room of 0, which stays. */
export function measureRooms(): void {
  hasRoom.resize(members.length);
  for (let index = 0; index < members.length; index++) hasRoom.set(index, u8(members.at(index).room !== 0));
  for (let at = neighbours.base, end = neighbours.end; at < end; at += offsetof<Pair>()) {
    const pair = changetype<Pair>(at);
    if ((hasRoom.get(pair.a) | hasRoom.get(pair.b)) !== 0) cutRooms(pair, members.at(pair.a), members.at(pair.b));
  }
}
