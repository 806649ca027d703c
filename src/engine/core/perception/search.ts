// Finds, for each agent, the bodies whose bounding circles reach into its sector. For a disc that is exact.
import { bodies } from '../body';
import { Reserved, ViewField } from '../layout';
import { List, Pool, overflow, scratch } from '../pool';
import { Box } from '../shape';
import { greater, isTorus, world } from '../world';
import { PADDING, appendInOrder, prepareOrdering } from './ordering';
import { EVERYWHERE, cellStarts, columns, grids, lines, radii, roles, slots, sortTargets, xs, ys } from './targets';

/** `ViewField` describes it. */
@unmanaged
class View {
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

/** The view in hand, placed in the world, with its bounds and what it has found so far. */
const sector = scratch<View>();
const bounds = scratch<Box>();
const found = new List<i32>();
/** The classes of size that have targets. */
const occupied = new List<i32>();
/** As a share of the radius. It keeps rounding from cutting the bounds short. */
const SLACK: f64 = 1e-9;

/** How far the sector reaches along x and y: to the rim if its angle holds that axis, else to a corner or the apex. */
// @inline
function extentsAlong(ahead: v128, aside: v128): v128 {
  const cosHalf = f64x2.splat(sector.cosHalf);
  const corner = f64x2.add(f64x2.mul(aside, f64x2.splat(sector.sinHalf)), f64x2.mul(ahead, cosHalf));
  const share = v128.bitselect(f64x2.splat(1), f64x2.pmax(corner, f64x2.splat(0)), f64x2.ge(ahead, cosHalf));
  return f64x2.mul(f64x2.add(share, f64x2.splat(SLACK)), f64x2.splat(sector.radius));
}

// @inline
function place(view: View): void {
  const body = bodies.at(<i32>view.slot + Reserved.bodies);
  sector.radius = view.radius;
  sector.cosHalf = view.cosHalf;
  sector.sinHalf = view.sinHalf;
  sector.aheadX = body.turnedX(view.aheadX, view.aheadY);
  sector.aheadY = body.turnedY(view.aheadX, view.aheadY);
  sector.apexX = body.x + body.turnedX(view.apexX, view.apexY);
  sector.apexY = body.y + body.turnedY(view.apexX, view.apexY);
  const apex = f64x2(sector.apexX, sector.apexY);
  const ahead = f64x2(sector.aheadX, sector.aheadY);
  const aside = f64x2.abs(f64x2(sector.aheadY, sector.aheadX));
  v128.store(changetype<usize>(bounds), f64x2.sub(apex, extentsAlong(f64x2.neg(ahead), aside)), offsetof<Box>('minX'));
  v128.store(changetype<usize>(bounds), f64x2.add(apex, extentsAlong(ahead, aside)), offsetof<Box>('maxX'));
}

// @inline
function shortWays(delta: v128, period: f64): v128 {
  const periods = f64x2.splat(period);
  return f64x2.sub(delta, f64x2.mul(periods, f64x2.nearest(f64x2.div(delta, periods))));
}

/** A bit for each of two circles that has its centre within the angle and reaches the rim, or touches the nearer edge. */
// @inline
function reachesCircles(dx: v128, dy: v128, sizes: v128): i32 {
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

/** Tests the targets from `from` up to `to`. In a crowd a branch would be a toss-up, so each is stored and then counted. */
// @inline
function sift(from: i32, to: i32, own: i32): void {
  const x = f64x2.splat(sector.apexX);
  const y = f64x2.splat(sector.apexY);
  const wraps = isTorus();
  let count = found.length;
  for (let index = from; index < to; index += 2) {
    let dx = f64x2.sub(v128.load(xs.base + <usize>index * 8), x);
    let dy = f64x2.sub(v128.load(ys.base + <usize>index * 8), y);
    if (wraps) dx = shortWays(dx, world.periodX);
    if (wraps) dy = shortWays(dy, world.periodY);
    const bits = reachesCircles(dx, dy, v128.load(radii.base + <usize>index * 8));
    const first = slots.get(index);
    const second = slots.get(index + 1);
    found.set(count, first);
    count += bits & i32(first !== own);
    found.set(count, second);
    count += (bits >> 1) & i32(index + 1 < to) & i32(second !== own);
  }
  found.length = count;
}

// @inline
function searchGrid(sizeClass: i32, own: i32): void {
  const grid = grids.at(sizeClass);
  const across = columns.at(sizeClass);
  const up = lines.at(sizeClass);
  const left = across.cellAt(bounds.minX - grid.greatestRadius);
  const bottom = up.cellAt(bounds.minY - grid.greatestRadius);
  const width = min(across.cellAt(bounds.maxX + grid.greatestRadius) - left + 1, across.count);
  const height = min(up.cellAt(bounds.maxY + grid.greatestRadius) - bottom + 1, up.count);
  const first = across.wrap(left);
  const wrapped = first + width - across.count;
  for (let line = bottom; line < bottom + height; line++) {
    const cell = grid.firstCell + up.wrap(line) * across.count;
    sift(cellStarts.get(cell + first), cellStarts.get(cell + min(first + width, across.count)), own);
    if (wrapped > 0) sift(cellStarts.get(cell), cellStarts.get(cell + wrapped), own);
  }
}

function takeEverywhere(own: i32): void {
  const first = cellStarts.get(grids.at(EVERYWHERE).firstCell);
  for (let index = first; index < first + grids.at(EVERYWHERE).count; index++)
    if (slots.get(index) !== own) found.set(found.length++, slots.get(index));
}

// @inline
function searchView(view: View): void {
  const own = <i32>view.slot;
  place(view);
  found.length = 0;
  for (let next = 0; next < occupied.length; next++) searchGrid(occupied.get(next), own);
  if (grids.at(EVERYWHERE).count > 0) takeEverywhere(own);
}

/** `range` is the typical radius of the views. More than `limit` finds are an overflow. */
export function searchViews(range: f64, hasOcclusion: bool, limit: i32): void {
  if (offsetof<View>() !== 8 * ViewField.count) ERROR('ViewField.count is wrong');
  let greatestRange: f64 = 0;
  for (let index = 0; index < views.length; index++) greatestRange = greater(greatestRange, views.at(index).radius);
  sortTargets(range, greatestRange, hasOcclusion);
  prepareOrdering(roles.length);
  occupied.length = sighted.length = 0;
  for (let sizeClass = 0; sizeClass < EVERYWHERE; sizeClass++)
    if (grids.at(sizeClass).count > 0) occupied.push(sizeClass);
  found.resize(roles.length + PADDING + 1);
  sightedEnds.resize(views.length);
  for (let index = 0; index < views.length; index++) {
    searchView(views.at(index));
    if (sighted.length + found.length > limit) overflow();
    appendInOrder(found.base, found.length, sighted);
    sightedEnds.set(index, sighted.length);
  }
}
