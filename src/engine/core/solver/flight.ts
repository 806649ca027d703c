// The path of a body that nothing holds.
import { Body, accelerateFreely, advance, applyKick, bodies, capSpeed, turnPose } from '../body';
import { Flag, Option } from '../layout';
import { addEvent } from '../queue';
import { greater, isTorus, lesser, world } from '../world';

/** So that its fat box stays small, a path ends after this many times the body's reach, or this share of a step. */
const LONGEST_PATH: f64 = 32;
const SHORTEST_SHARE: f64 = 1.0 / 16;
/** On a torus it also ends after half a lap, but not before this share of a step. */
const SHORTEST_LAP: f64 = 1.0 / 4096;

/**
 * The Euler method adds the acceleration and then the velocity. Its positions lie on the parabola of a body that is half
 * a step faster, so the body takes that path, on which it also bounces without gaining or losing height. The kick keeps
 * the method's own velocity, to give its very bits if nothing happens.
 */
function shiftForEuler(body: Body): void {
  const half = 0.5 * world.duration;
  body.kickX = body.vx + body.ax * world.duration;
  body.kickY = body.vy + body.ay * world.duration;
  body.kickSpin = body.spin + body.spinRate * world.duration;
  body.vx += body.ax * half;
  body.vy += body.ay * half;
  body.spin += body.spinRate * half;
  body.flags |= Flag.shifted | Flag.intact;
}

function endEulerStep(body: Body): void {
  if (body.is(Flag.intact)) {
    body.vx = body.kickX;
    body.vy = body.kickY;
    body.spin = body.kickSpin;
    body.x += body.vx * world.duration;
    body.y += body.vy * world.duration;
    turnPose(body, body.spin * world.duration, body);
    body.time = world.duration;
  } else {
    advance(body, world.duration);
    const half = body.is(Flag.shifted) ? 0.5 * world.duration : 0;
    body.vx -= body.ax * half;
    body.vy -= body.ay * half;
    body.spin -= body.spinRate * half;
  }
  body.kickX = body.kickY = body.kickSpin = 0;
}

function horizonOf(body: Body, span: f64, travel: f64): f64 {
  if (!body.is(Flag.solid) || !world.has(Option.collide)) return span;
  const near = greater((span * LONGEST_PATH * body.reach) / travel, SHORTEST_SHARE * world.duration);
  if (!isTorus()) return near;
  const halfLap = (0.5 * span * lesser(world.periodX, world.periodY)) / travel;
  return lesser(near, greater(halfLap, SHORTEST_LAP * world.duration));
}

// @inline
export function beginFlight(index: i32): void {
  const body = bodies.at(index);
  const span = body.loadEnd - world.now;
  body.reactionX = body.reactionY = body.reactionSpin = 0;
  body.until = body.loadEnd;
  accelerateFreely(body, span);
  if (world.isUnplanned && world.has(Option.euler)) shiftForEuler(body);
  const travel = (abs(body.vx) + abs(body.vy) + 0.5 * (abs(body.ax) + abs(body.ay)) * span) * span;
  if (travel <= body.reach) return;
  const until = world.now + horizonOf(body, span, travel);
  if (until >= body.until) return;
  body.until = until;
  addEvent(until, ~index);
}

/** Brings a body that is in no small island to the present instant, at which its load ends. */
// @inline
export function endLoad(body: Body): void {
  if (world.has(Option.euler) && !body.is(Flag.bulk)) endEulerStep(body);
  else {
    advance(body, world.now);
    applyKick(body);
  }
  if (body.is(Flag.capped)) capSpeed(body);
}
