// The fat box of a shape: it holds the shape along its body's path, and for some steps to come.
import { Body } from '../body';
import { boundCurve } from '../contacts/profile';
import { ShapeKind } from '../layout';
import { Box, Shape, vertices } from '../shape';
import { add, dot, mul, sub } from '../vectors';
import { clamp, greater, lesser, world } from '../world';

/** Shares of a body's size: how near others must be known, and the room that a new fat box has beyond that. */
const NEARNESS: f64 = 0.05;
const ROOM: f64 = 0.08;
/** A new fat box holds this many more steps of the present motion, up to so many times the body's reach. */
const STEPS_AHEAD: f64 = 12;
const MOST_LEAD: f64 = 1.4;

/** Once in so many steps, a box is made smaller if it can be. */
const REVIEW_INTERVAL = 16;

export const swept = changetype<Box>(memory.data(<i32>offsetof<Box>()));

// @inline
export function areBoxesReviewed(): bool {
  return world.steps % REVIEW_INTERVAL === 0;
}

/** Sets `swept` around the shape, from the body's centre, as it lies now. */
// @inline
function boundShape(shape: Shape, body: Body): void {
  if (shape.kind === ShapeKind.curve) return boundCurve(shape, swept);
  const alongX = f64x2(body.cos, body.sin);
  const alongY = f64x2(-body.sin, body.cos);
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let index = 0; index < shape.vertexCount; index++) {
    const vertex = vertices.at(shape.firstVertex + index);
    const corner = dot(alongX, f64x2.splat(vertex.x), alongY, f64x2.splat(vertex.y));
    low = f64x2.pmin(low, corner);
    high = f64x2.pmax(high, corner);
  }
  swept.setCorners(low, high);
}

/**
 * Sets `swept` around the shape on the next `span` of its path. A parabola lies within its three Bézier points.
 * A constant `isDisc` leaves the code for other shapes out.
 */
// @inline
export function sweep(shape: Shape, body: Body, span: f64, isDisc: bool): void {
  const zero = f64x2.splat(0);
  const middle = mul(body.velocity, f64x2.splat(0.5 * span));
  const end = add(add(middle, middle), mul(body.acceleration, f64x2.splat(0.5 * span * span)));
  let low = add(body.position, f64x2.pmin(zero, f64x2.pmin(middle, end)));
  let high = add(body.position, f64x2.pmax(zero, f64x2.pmax(middle, end)));
  let pad = shape.radius + (body.size < Infinity ? NEARNESS * body.size : 0);
  if (!isDisc) {
    boundShape(shape, body);
    low = add(low, swept.low);
    high = add(high, swept.high);
    pad += body.swing * lesser(2, (abs(body.spin) + 0.5 * abs(body.spinRate) * span) * span);
  }
  swept.setCorners(sub(low, f64x2.splat(pad)), add(high, f64x2.splat(pad)));
}

export function fatten(shape: Shape, body: Body): void {
  const room = body.size < Infinity ? ROOM * body.size : 0;
  const most = MOST_LEAD * body.reach;
  const leadX = clamp(STEPS_AHEAD * body.vx * world.duration, -most, most);
  const leadY = clamp(STEPS_AHEAD * body.vy * world.duration, -most, most);
  shape.minX = swept.minX - room + lesser(0, leadX);
  shape.minY = swept.minY - room + lesser(0, leadY);
  shape.maxX = swept.maxX + room + greater(0, leadX);
  shape.maxY = swept.maxY + room + greater(0, leadY);
}

/** Whether its box is from a time when the body was faster, and so holds pairs that will never meet. */
// @inline
export function isBaggy(shape: Shape, body: Body): bool {
  const spare = sub(sub(shape.high, shape.low), sub(swept.high, swept.low));
  const lead = STEPS_AHEAD * (abs(body.vx) + abs(body.vy)) * world.duration;
  return f64x2.extract_lane(spare, 0) + f64x2.extract_lane(spare, 1) > 6 * ROOM * body.size + 2 * lead;
}
