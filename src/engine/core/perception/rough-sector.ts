// The test of `sector.ts` for four circles at once, in 32 bits. Where rounding might have changed its answer,
// the exact test decides.
import { bodies } from '../body';
import { Reserved } from '../layout';
import { add, lefts, sumOf } from '../vectors';
import { world } from '../world';
import { View, place, reaches } from './sector';

/** As a share of the numbers that go into a test, this is well above the sum of its roundings. */
const ERROR_BOUND: f32 = 1.0 / 262144;
/** Between these, squares neither overflow nor vanish. */
const LEAST: f64 = 1e-12;
const MOST: f64 = 1e12;

const exact = changetype<View>(memory.data(<i32>offsetof<View>()));

/** Every test of a circle that is too large is in doubt. */
// @inline
export function roughRadius(radius: f64): f32 {
  return radius < MOST ? <f32>radius : NaN;
}

/** Gives the `doubtful` lanes their exact bits. The four slots lie at the address `slots`. */
export function settleDoubts(view: View, slots: usize, skin: f64, lanes: i32, doubtful: i32): i32 {
  let settled = lanes & ~doubtful;
  place(view, exact);
  for (let rest = doubtful; rest !== 0; rest &= rest - 1)
    if (reaches(exact, load<i32>(slots + <usize>ctz(rest) * 4), skin)) settled |= rest & -rest;
  return settled;
}

/** A `View` that has been placed, with the error of a test in place of its slot. */
@unmanaged
export class RoughSector {
  error: f32;
  radius: f32;
  cosHalf: f32;
  sinHalf: f32;
  aheadX: f32;
  aheadY: f32;
  apexX: f32;
  apexY: f32;

  /** As `place` does. */
  @inline set(view: View): void {
    const body = bodies.at(<i32>view.slot + Reserved.bodies);
    const apex = add(body.position, body.turned(view.apex));
    const scale = sumOf(add(f64x2.abs(apex), world.periods)) + view.radius;
    const error = scale > LEAST && scale < MOST ? ERROR_BOUND * scale : Infinity;
    v128.store(changetype<usize>(this), narrowed(f64x2(error, view.radius), view.half));
    v128.store(changetype<usize>(this), narrowed(body.turned(view.ahead), apex), offsetof<RoughSector>('aheadX'));
  }

  /** How far outside the points lie. Inside, it is negative, and no deeper than they are. */
  @inline distances(xs: v128, ys: v128, wraps: bool): v128 {
    let dx = f32x4.sub(xs, v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('apexX')));
    let dy = f32x4.sub(ys, v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('apexY')));
    if (wraps) dx = shortWays(dx, world.periodX);
    if (wraps) dy = shortWays(dy, world.periodY);
    const aheadX = v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('aheadX'));
    const aheadY = v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('aheadY'));
    const ahead = dot(dx, aheadX, dy, aheadY);
    const aside = f32x4.abs(cross(dy, aheadX, dx, aheadY));
    const cosHalf = v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('cosHalf'));
    const sinHalf = v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('sinHalf'));
    const beyondEdge = cross(aside, cosHalf, ahead, sinHalf);
    const alongEdge = dot(ahead, cosHalf, aside, sinHalf);
    const zero = f32x4.splat(0);
    const radius = v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('radius'));
    const isWithin = f32x4.le(beyondEdge, zero);
    // Within the angle it measures from the apex, and outside from the nearest point of the edge.
    const along = f32x4.sub(alongEdge, v128.andnot(f32x4.pmin(f32x4.pmax(alongEdge, zero), radius), isWithin));
    const length = f32x4.sqrt(dot(along, along, beyondEdge, beyondEdge));
    return f32x4.pmax(f32x4.sub(length, v128.and(radius, isWithin)), beyondEdge);
  }

  /** A bit for each gap to a circle of these radii that is so narrow or so shallow that rounding may matter. */
  @inline doubts(gaps: v128, radii: v128): i32 {
    const errors = f32x4.add(
      v128.load32_splat(changetype<usize>(this), offsetof<RoughSector>('error')),
      f32x4.mul(radii, f32x4.splat(ERROR_BOUND)),
    );
    return i32x4.bitmask(f32x4.gt(f32x4.abs(gaps), errors)) ^ 0b1111;
  }
}

// @inline
function narrowed(front: v128, back: v128): v128 {
  return lefts(f32x4.demote_f64x2_zero(front), f32x4.demote_f64x2_zero(back));
}

// @inline
function dot(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.mul(c, d));
}

// @inline
function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.sub(f32x4.mul(a, b), f32x4.mul(c, d));
}

// @inline
function shortWays(delta: v128, period: f64): v128 {
  const periods = f32x4.splat(<f32>period);
  return f32x4.sub(delta, f32x4.mul(periods, f32x4.nearest(f32x4.div(delta, periods))));
}
