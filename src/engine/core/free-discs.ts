// The first paths of discs that nothing holds. Most of those stay in their fat boxes, and need no more than this loop,
// which has no call and no branch that is a toss-up.
import { Body, activeBodies, bodies } from './body';
import { areBoxesReviewed, isBaggy, sweep, swept } from './broadphase/boxes';
import { travels } from './contacts/openings';
import { Flag, Option } from './layout';
import { HEADER, List, setUp } from './pool';
import { Shape, shapes } from './shape';
import { lengthOf, sumOf } from './vectors';
import { isTorus, world } from './world';

/** The bodies that `launchDiscs` has left to the planner, rising. */
export const leftOver = changetype<List<i32>>(memory.data(HEADER));
setUp(leftOver, sizeof<i32>());

/** As `beginFlight` does, which may do so again. Returns 1 if the path is too long to be taken in one piece. */
// @inline
function setPath(index: i32, body: Body): i32 {
  const span = body.loadEnd;
  const load = body.load;
  const velocity = body.velocity;
  const gain = 0.5 * sumOf(f64x2.abs(load)) * span;
  body.reactionX = body.reactionY = body.reactionSpin = 0;
  body.until = span;
  body.acceleration = load;
  body.spinRate = body.loadSpin;
  travels.set(index, (lengthOf(velocity) + gain) * span);
  return i32((sumOf(f64x2.abs(velocity)) + gain) * span > body.reach);
}

// @inline
function isBeyondSeams(body: Body): i32 {
  const isInside = v128.and(f64x2.ge(body.position, f64x2.splat(0)), f64x2.lt(body.position, world.periods));
  return i32(i64x2.bitmask(isInside) !== 3);
}

/** Returns 1 if the disc needs more than this. */
// @inline
function launch(index: i32, body: Body, shape: Shape, wraps: bool, isReview: bool): i32 {
  let needsMore = setPath(index, body);
  sweep(shape, body, body.until, true);
  needsMore |= i32(!shape.contains(swept));
  if (wraps) needsMore |= isBeyondSeams(body);
  if (isReview) needsMore |= i32(isBaggy(shape, body));
  return needsMore;
}

/** At the start of a step, for `activeBodies` from `first` up to `end`. The bulk is neither launched nor left over. */
export function launchDiscs(first: i32, end: i32): void {
  // The Euler method shifts every velocity, and that can be done only once.
  const isEuler = i32(world.has(Option.euler));
  const wraps = isTorus();
  const isReview = areBoxesReviewed();
  leftOver.resize(end - first);
  let to = leftOver.base;
  for (let next = first; next < end; next++) {
    const index = activeBodies.get(next);
    const body = bodies.at(index);
    const flags = body.flags;
    if (flags & Flag.bulk) continue;
    const shape = shapes.at(body.firstShape);
    store<i32>(to, index);
    if (
      (flags & (Flag.immovable | Flag.linked | Flag.capped)) |
      isEuler |
      (body.shapeCount - 1) |
      (shape.vertexCount - 1)
    )
      to += 4;
    else to += 4 * launch(index, body, shape, wraps, isReview);
  }
  leftOver.length = <i32>((to - leftOver.base) >> 2);
}
