// What two neighbours do to each other in the speed model: they repel, step aside, and stand in each other's way.
import { Sight } from '../layout';
import { add, cross, dot, lefts, lengthOf, rights, scaled, sub, xOf, yOf } from '../vectors';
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

/** Without a branch, which could not be foreseen. */
// @inline
function aboveZero(value: f64): f64 {
  return (value + abs(value)) * 0.5;
}

/** Near e to the -x, as (1 - x/64) to the 64th. */
// @inline
function fading(x: f64): f64 {
  let power = aboveZero(1 - x * (1.0 / 64));
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  return power * power;
}

/** For one that stands or comes toward it, at an offset in diameters. */
function stepAside(self: Member, dx: f64, dy: f64, gap: f64): void {
  const aside = self.wishX * dy - self.wishY * dx;
  if (self.wishX * dx + self.wishY * dy > 0 && abs(aside) < SIDESTEP_WIDTH)
    self.leftward += (aside > -SIDESTEP_BIAS ? -SIDESTEP_STRENGTH : SIDESTEP_STRENGTH) * (1 - gap / SIGHT);
}

// @inline
function repel(pair: Pair, a: Member, b: Member, metresPerUnit: f64, mostFromBehind: f64): void {
  const offset = pair.offset;
  const distance = lengthOf(offset);
  const touching = a.radius + b.radius;
  const gap = aboveZero(distance - touching) * metresPerUnit;
  // Of two with equal ways, the older goes first.
  const leadsA = i32(a.rest < b.rest) | (i32(a.rest === b.rest) & i32(pair.a < pair.b));
  const push = fading(gap * (1 / RANGE));
  const excess = aboveZero(push - mostFromBehind);
  const perLength = 1 / distance;
  const onA = (push - <f64>leadsA * excess) * perLength;
  const onB = (push - <f64>(1 - leadsA) * excess) * perLength;
  a.heading = sub(a.heading, scaled(offset, onA));
  b.heading = add(b.heading, scaled(offset, onB));
  select<Member>(b, a, leadsA).closeAhead += <f64>i32(gap < LEADER_GAP);
  if (a.wishX * b.wishX + a.wishY * b.wishY > 0 || gap >= SIGHT) return;
  stepAside(a, pair.dx / touching, pair.dy / touching, gap);
  stepAside(b, -pair.dx / touching, -pair.dy / touching, gap);
}

/** Sums up each member's heading, `leftward` and `closeAhead`. */
export function addRepulsions(metresPerUnit: f64): void {
  const mostFromBehind = fading(LEAST_GAP_BEHIND / RANGE);
  for (let at = neighbours.base, end = neighbours.end; at < end; at += offsetof<Pair>()) {
    const pair = changetype<Pair>(at);
    repel(pair, members.at(pair.a), members.at(pair.b), metresPerUnit, mostFromBehind);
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
  const gap = aboveZero(lengthOf(pair.offset) - touching);
  const rooms = f64x2(a.room, b.room);
  const excess = f64x2.pmax(sub(rooms, f64x2.splat(gap)), f64x2.splat(0));
  const left = sub(rooms, v128.and(excess, areHindered(pair, a, b, touching)));
  a.room = xOf(left);
  b.room = yOf(left);
}

/** Cuts the room of each member whose heading has just been set. The others have a room of 0, which stays. */
export function measureRooms(): void {
  for (let at = neighbours.base, end = neighbours.end; at < end; at += offsetof<Pair>()) {
    const pair = changetype<Pair>(at);
    const a = members.at(pair.a);
    const b = members.at(pair.b);
    if (a.room + b.room !== 0) cutRooms(pair, a, b);
  }
}
