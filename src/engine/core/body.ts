// A rigid body, and its path: from `time` to `until` it moves with constant acceleration.
import { Field, Flag, Option } from './layout';
import { HEADER, List, Pool, persistent, setUp } from './pool';
import { add, mul, perpendicular, scaled, sub } from './vectors';
import { hypot, world } from './world';

/** Where a body is at some instant, and how fast it moves. */
@unmanaged
export class Pose {
  cos: f64;
  sin: f64;
  angle: f64;
  spin: f64;
  vx: f64;
  vy: f64;
  x: f64;
  y: f64;

  @inline get position(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pose>('x'));
  }

  @inline set position(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Pose>('x'));
  }

  @inline get velocity(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pose>('vx'));
  }

  @inline set velocity(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Pose>('vx'));
  }

  /** The cosine and the sine. */
  @inline get heading(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pose>('cos'));
  }

  @inline set heading(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Pose>('cos'));
  }

  /** A vector of the body's frame, along the axes of the world. */
  @inline turned(vector: v128): v128 {
    return add(scaled(vector, this.cos), scaled(perpendicular(vector), this.sin));
  }

  @inline turnedX(x: f64, y: f64): f64 {
    return this.cos * x - this.sin * y;
  }

  @inline turnedY(x: f64, y: f64): f64 {
    return this.sin * x + this.cos * y;
  }
}

/** `Field` describes what the host reads and writes. */
@unmanaged
export class Body extends Pose {
  /** These two follow the position, since with it they are all that most pairs need. */
  reach: f64;
  flags: i32;
  firstContact: i32;
  time: f64;
  until: f64;
  /** The acceleration along its path. */
  ax: f64;
  ay: f64;
  spinRate: f64;
  size: f64;
  invMass: f64;
  invInertia: f64;
  belt: f64;
  /** How far a turn of one radian moves its outline at most: 0 for a disc. */
  swing: f64;
  /** Its index in the solver that is running. Up to here is what a loop over contacts reads. */
  solverIndex: i32;
  stamp: i32;
  firstShape: i32;
  shapeCount: i32;
  firstJoint: i32;
  /** The rows that its island has been solved with for impacts in this step. */
  effort: i32;
  lastingX: f64;
  lastingY: f64;
  lastingSpin: f64;
  loadX: f64;
  loadY: f64;
  loadSpin: f64;
  kickX: f64;
  kickY: f64;
  kickSpin: f64;
  loadEnd: f64;
  reactionX: f64;
  reactionY: f64;
  reactionSpin: f64;
  /** Up to here is what every step goes through. */
  maxSpeed: f64;
  forceX: f64;
  forceY: f64;
  torque: f64;
  friction: f64;
  restitution: f64;
  layer: f64;
  staticFriction: f64;
  /** When its island's tick began, or it was last struck. */
  since: f64;

  @inline get acceleration(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('ax'));
  }

  @inline set acceleration(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>('ax'));
  }

  @inline get lasting(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('lastingX'));
  }

  @inline get load(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('loadX'));
  }

  @inline set load(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Body>('loadX'));
  }

  @inline get kick(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('kickX'));
  }

  @inline is(flags: i32): bool {
    return (this.flags & flags) !== 0;
  }

  @inline get isMovable(): bool {
    return (this.flags & Flag.immovable) === 0;
  }

  /** Immovable, and not kinematic. The two bits of the former are the lowest, so one comparison tells. */
  @inline get isStill(): bool {
    return <u32>((this.flags & (Flag.immovable | Flag.kinematic)) - 1) < <u32>Flag.immovable;
  }
}

// @inline
export function areMovable(a: Body, b: Body): bool {
  return ((a.flags | b.flags) & Flag.immovable) === 0;
}

export const bodies = changetype<Pool<Body>>(memory.data(HEADER));
persistent(setUp(bodies, offsetof<Body>()));

/** During a step, the indices of all bodies but those that are fixed for good and have not changed. They rise. */
export const activeBodies = changetype<List<i32>>(memory.data(HEADER));
persistent(setUp(activeBodies, sizeof<i32>()));

export function checkBodyLayout(): void {
  if (offsetof<Body>('time') !== 8 * Field.time) ERROR('Field.time is misplaced');
  if (offsetof<Body>('size') !== 8 * Field.size) ERROR('Field.size is misplaced');
  if (offsetof<Body>('layer') !== 8 * Field.layer) ERROR('The fields before Field.layer are misplaced');
  if (offsetof<Body>('since') !== 8 * Field.since) ERROR('Field.since is misplaced');
  if (offsetof<Body>() !== 8 * Field.count) ERROR('Field.count is wrong');
}

/** Up to this many radians the series below are exact to rounding. */
const SMALL_TURN: f64 = 0.1;
/** Below this their first terms are. Rounding in an impact leaves smooth discs with such a spin. */
const TINY_TURN: f64 = 1e-9;

/** The heading of `from`, turned on by the angle that has this cosine and sine. */
// @inline
function rotated(from: Pose, cos: f64, sin: f64): v128 {
  const heading = from.heading;
  const turned = add(scaled(heading, cos), scaled(perpendicular(heading), sin));
  const squares = mul(turned, turned);
  // One step of Newton's method keeps rounding from changing the length.
  return mul(turned, sub(f64x2.splat(1.5), scaled(add(squares, f64x2.shuffle(squares, squares, 1, 0)), 0.5)));
}

/** For a turn below `TINY_TURN`. Among smooth discs it is a toss-up whether that is 0, so no branch asks. */
// @inline
function turnSlightly(from: Pose, turn: f64, result: Pose): void {
  result.angle = from.angle + turn;
  result.heading = v128.bitselect(from.heading, rotated(from, 1, turn), f64x2.eq(f64x2.splat(turn), f64x2.splat(0)));
}

/** Sets the orientation of `result` to that of `from`, turned on by `turn`. The two may be one. */
export function turnPose(from: Pose, turn: f64, result: Pose): void {
  if (abs(turn) < TINY_TURN) return turnSlightly(from, turn, result);
  result.angle = from.angle + turn;
  if (abs(turn) > SMALL_TURN) {
    NativeMath.sincos(result.angle);
    result.cos = NativeMath.sincos_cos;
    result.sin = NativeMath.sincos_sin;
  } else {
    const q = turn * turn;
    const cos = 1 - q * (0.5 - q * (1.0 / 24 - q * (1.0 / 720 - q * (1.0 / 40320))));
    const sin = turn * (1 - q * (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880)))));
    result.heading = rotated(from, cos, sin);
  }
}

// @inline
function follow(body: Body, elapsed: f64, result: Pose): void {
  const half = 0.5 * elapsed;
  const velocity = body.velocity;
  const acceleration = body.acceleration;
  const turn = (body.spin + body.spinRate * half) * elapsed;
  result.position = add(body.position, scaled(add(velocity, scaled(acceleration, half)), elapsed));
  result.velocity = add(velocity, scaled(acceleration, elapsed));
  result.spin = body.spin + body.spinRate * elapsed;
  if (abs(turn) < TINY_TURN) turnSlightly(body, turn, result);
  else turnPose(body, turn, result);
}

/** The body itself if it is at `time` already, and else `spare`, filled in. */
// @inline
export function poseAt(body: Body, time: f64, spare: Pose): Pose {
  if (body.time === time || body.isStill) return body;
  follow(body, time - body.time, spare);
  return spare;
}

/** Moves the body along its path. */
// @inline
export function advance(body: Body, time: f64): void {
  if (body.time === time || body.isStill) return;
  follow(body, time - body.time, body);
  body.time = time;
  body.flags &= ~Flag.intact;
}

/** The factor that brings a velocity within the body's `maxSpeed`. */
function capFactor(body: Body, vx: f64, vy: f64): f64 {
  if (!body.is(Flag.capped)) return 1;
  const speed = hypot(vx, vy);
  return speed > body.maxSpeed ? body.maxSpeed / speed : 1;
}

export function capSpeed(body: Body): void {
  const factor = capFactor(body, body.vx, body.vy);
  body.vx *= factor;
  body.vy *= factor;
}

// @inline
export function applyKick(body: Body): void {
  body.velocity = add(body.velocity, body.kick);
  body.spin += body.kickSpin;
  body.kickX = body.kickY = body.kickSpin = 0;
}

/** Sets the acceleration of the body's path to its load, as far as its `maxSpeed` allows that for `span`. */
// @inline
export function accelerateFreely(body: Body, span: f64): void {
  body.acceleration = body.load;
  body.spinRate = body.loadSpin;
  if (body.is(Flag.capped)) capAcceleration(body, span);
}

function capAcceleration(body: Body, span: f64): void {
  if (!world.has(Option.euler)) capSpeed(body);
  const endX = body.vx + body.ax * span;
  const endY = body.vy + body.ay * span;
  const factor = capFactor(body, endX, endY);
  if (factor === 1) return;
  body.ax = (factor * endX - body.vx) / span;
  body.ay = (factor * endY - body.vy) / span;
}
