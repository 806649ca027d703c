// Finds, for each agent, the bodies whose bounding circles reach into its sector. For a disc that is exact.
import { ViewField } from '../layout';
import { storeLanes } from '../packing';
import { List, overflow, scratch } from '../pool';
import { Box } from '../shape';
import { greater, isTorus } from '../world';
import { PADDING, appendInOrder, prepareOrdering } from './ordering';
import { RoughSector, settleDoubts } from './rough-sector';
import { View, place, sighted, sightedEnds, views } from './sector';
import { EVERYWHERE, cellStarts, columns, grids, lines, radii, roles, slots, sortTargets, xs, ys } from './targets';

/** Of the view in hand: how it lies in the world, its bounds, and what it has found so far. */
const sector = changetype<View>(memory.data(<i32>offsetof<View>()));
const rough = changetype<RoughSector>(memory.data(<i32>offsetof<RoughSector>()));
const bounds = scratch<Box>();
const found = new List<i32>();
/** The classes of size that have targets. */
const occupied = new List<i32>();
let targetSkin: f64 = 0;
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
function boundSector(): void {
  const apex = f64x2(sector.apexX, sector.apexY);
  const ahead = f64x2(sector.aheadX, sector.aheadY);
  const aside = f64x2.abs(f64x2(sector.aheadY, sector.aheadX));
  v128.store(changetype<usize>(bounds), f64x2.sub(apex, extentsAlong(f64x2.neg(ahead), aside)), offsetof<Box>('minX'));
  v128.store(changetype<usize>(bounds), f64x2.add(apex, extentsAlong(ahead, aside)), offsetof<Box>('maxX'));
}

/** Tests the targets from `from` up to `to`. In a crowd a branch would be a toss-up, so each is stored and then counted. */
// @inline
function sift(from: i32, to: i32, view: View, own: i32): void {
  const wraps = isTorus();
  let end = found.base + <usize>found.length * 4;
  for (let index = from; index < to; index += 4) {
    const at = <usize>index * 4;
    const sizes = v128.load(radii.base + at);
    const gaps = f32x4.sub(rough.distances(v128.load(xs.base + at), v128.load(ys.base + at), wraps), sizes);
    const others = i32x4.bitmask(i32x4.ne(v128.load(slots.base + at), i32x4.splat(own)));
    const listed = others & ((1 << min(4, to - index)) - 1);
    const doubtful = rough.doubts(gaps, sizes) & listed;
    let lanes = i32x4.bitmask(gaps) & listed;
    if (doubtful !== 0) lanes = settleDoubts(view, slots.base + at, targetSkin, lanes, doubtful);
    end = storeLanes(end, v128.load(slots.base + at), lanes);
  }
  found.length = <i32>((end - found.base) >> 2);
}

// @inline
function searchGrid(sizeClass: i32, view: View, own: i32): void {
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
    sift(cellStarts.get(cell + first), cellStarts.get(cell + min(first + width, across.count)), view, own);
    if (wrapped > 0) sift(cellStarts.get(cell), cellStarts.get(cell + wrapped), view, own);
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
  place(view, sector);
  rough.set(view);
  boundSector();
  found.length = 0;
  for (let next = 0; next < occupied.length; next++) searchGrid(occupied.get(next), view, own);
  if (grids.at(EVERYWHERE).count > 0) takeEverywhere(own);
}

/** `range` is the typical radius of the views, and each body counts as `skin` larger. More than `limit` finds are an overflow. */
export function searchViews(range: f64, hasOcclusion: bool, skin: f64, limit: i32): void {
  if (offsetof<View>() !== 8 * ViewField.count) ERROR('ViewField.count is wrong');
  let greatestRange: f64 = 0;
  for (let index = 0; index < views.length; index++) greatestRange = greater(greatestRange, views.at(index).radius);
  sortTargets(range, greatestRange, hasOcclusion, skin);
  targetSkin = skin;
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
