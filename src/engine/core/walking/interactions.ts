// What two neighbours do to each other in the speed model: they repel, step aside, and stand in each other's way.
import { Sight } from '../layout';
import { hypot } from '../world';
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
  const dx = pair.dx;
  const dy = pair.dy;
  const distance = hypot(dx, dy);
  const touching = a.radius + b.radius;
  const gap = aboveZero(distance - touching) * metresPerUnit;
  // Of two with equal ways, the older goes first.
  const leadsA = i32(a.rest < b.rest) | (i32(a.rest === b.rest) & i32(pair.a < pair.b));
  const push = fading(gap * (1 / RANGE));
  const excess = aboveZero(push - mostFromBehind);
  const perLength = 1 / distance;
  const onA = (push - <f64>leadsA * excess) * perLength;
  const onB = (push - <f64>(1 - leadsA) * excess) * perLength;
  a.headingX -= onA * dx;
  a.headingY -= onA * dy;
  b.headingX += onB * dx;
  b.headingY += onB * dy;
  select<Member>(b, a, leadsA).closeAhead += <f64>i32(gap < LEADER_GAP);
  if (a.wishX * b.wishX + a.wishY * b.wishY > 0 || gap >= SIGHT) return;
  stepAside(a, dx / touching, dy / touching, gap);
  stepAside(b, -dx / touching, -dy / touching, gap);
}

/** Sums up each member's heading, `leftward` and `closeAhead`. */
export function addRepulsions(metresPerUnit: f64): void {
  const mostFromBehind = fading(LEAST_GAP_BEHIND / RANGE);
  for (let at = neighbours.base, end = neighbours.end; at < end; at += offsetof<Pair>()) {
    const pair = changetype<Pair>(at);
    const a = members.at(pair.a);
    const b = members.at(pair.b);
    if (a.layer === b.layer) repel(pair, a, b, metresPerUnit, mostFromBehind);
  }
}

/** 1 if the walker on its heading would touch one at that offset, else 0. */
// @inline
function isInWay(self: Member, dx: f64, dy: f64, touching: f64): i32 {
  return (
    i32(abs(self.headingX * dy - self.headingY * dx) < touching) & i32(self.headingX * dx + self.headingY * dy > 0)
  );
}

/** Cuts the room of each member whose heading has just been set. The others have a room of 0, which stays. */
export function measureRooms(): void {
  for (let at = neighbours.base, end = neighbours.end; at < end; at += offsetof<Pair>()) {
    const pair = changetype<Pair>(at);
    const a = members.at(pair.a);
    const b = members.at(pair.b);
    const touching = a.radius + b.radius;
    const hindersA = isInWay(a, pair.dx, pair.dy, touching);
    const hindersB = isInWay(b, -pair.dx, -pair.dy, touching);
    if (((hindersA & i32(a.room !== 0)) | (hindersB & i32(b.room !== 0))) === 0 || a.layer !== b.layer) continue;
    const gap = aboveZero(hypot(pair.dx, pair.dy) - touching);
    a.room -= <f64>hindersA * aboveZero(a.room - gap);
    b.room -= <f64>hindersB * aboveZero(b.room - gap);
  }
}
