// An agent's field of view, placed in the world, and the test of two circles against it.
import { bodies } from '../body';
import { Reserved } from '../layout';
import { List, Pool } from '../pool';

/** `ViewField` describes it. */
@unmanaged
export class View {
  slot: f64;
  radius: f64;
  cosHalf: f64;
  sinHalf: f64;
  aheadX: f64;
  aheadY: f64;
  apexX: f64;
  apexY: f64;
}

/** The host fills in the views. The slots that each finds lie in `sighted`, up to its entry in `sightedEnds`. */
export const views = new Pool<View>();
export const sighted = new List<i32>();
export const sightedEnds = new List<i32>();

/** The view in hand, placed in the world. */
export const sector = changetype<View>(memory.data(<i32>offsetof<View>()));

// @inline
export function place(view: View): void {
  const body = bodies.at(<i32>view.slot + Reserved.bodies);
  sector.radius = view.radius;
  sector.cosHalf = view.cosHalf;
  sector.sinHalf = view.sinHalf;
  sector.aheadX = body.turnedX(view.aheadX, view.aheadY);
  sector.aheadY = body.turnedY(view.aheadX, view.aheadY);
  sector.apexX = body.x + body.turnedX(view.apexX, view.apexY);
  sector.apexY = body.y + body.turnedY(view.apexX, view.apexY);
}

// @inline
export function shortWays(delta: v128, period: f64): v128 {
  const periods = f64x2.splat(period);
  return f64x2.sub(delta, f64x2.mul(periods, f64x2.nearest(f64x2.div(delta, periods))));
}

/** A bit for each of two circles that has its centre within the angle and reaches the rim, or touches the nearer edge. */
// @inline
export function reachesCircles(dx: v128, dy: v128, sizes: v128): i32 {
  const zero = f64x2.splat(0);
  const radius = f64x2.splat(sector.radius);
  const aheadX = f64x2.splat(sector.aheadX);
  const aheadY = f64x2.splat(sector.aheadY);
  const cosHalf = f64x2.splat(sector.cosHalf);
  const sinHalf = f64x2.splat(sector.sinHalf);
  const ahead = f64x2.add(f64x2.mul(dx, aheadX), f64x2.mul(dy, aheadY));
  const aside = f64x2.abs(f64x2.sub(f64x2.mul(dy, aheadX), f64x2.mul(dx, aheadY)));
  const beyondEdge = f64x2.sub(f64x2.mul(aside, cosHalf), f64x2.mul(ahead, sinHalf));
  const alongEdge = f64x2.add(f64x2.mul(ahead, cosHalf), f64x2.mul(aside, sinHalf));
  const offEnds = f64x2.sub(alongEdge, f64x2.pmin(f64x2.pmax(alongEdge, zero), radius));
  const toEdge = f64x2.add(f64x2.mul(offEnds, offEnds), f64x2.mul(beyondEdge, beyondEdge));
  const reach = f64x2.add(radius, sizes);
  const isNear = f64x2.le(f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy)), f64x2.mul(reach, reach));
  const isWithin = v128.and(f64x2.le(beyondEdge, zero), isNear);
  return i64x2.bitmask(v128.or(isWithin, f64x2.le(toEdge, f64x2.mul(sizes, sizes))));
}
