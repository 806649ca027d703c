// The bodies that agents may see, as circles sorted by cell. Bodies of each class of size have a grid of their own.
import { bodies } from '../body';
import { Reserved, Role } from '../layout';
import { List, Pool } from '../pool';
import { Box, shapes } from '../shape';
import { clamp, greater, isTorus, lesser, world } from '../world';
import { roughRadius } from './rough-sector';

const FARTHEST_CELL: f64 = 5e8;

/** One axis of a grid. Where there are more cells than `count`, as on a torus, they are taken modulo that. */
@unmanaged
export class Axis {
  origin: f64;
  cellsPerUnit: f64;
  /** The cells that can hold bodies, before the modulo. */
  lowest: f64;
  highest: f64;
  count: i32;
  unused: i32;

  /** Bodies lie from `low` to `high`. */
  lay(low: f64, high: f64, period: f64, cell: f64, most: f64): void {
    const needed = period > 0 ? floor(period / cell) : lesser(floor((high - low) / cell) + 1, FARTHEST_CELL);
    this.count = <i32>clamp(needed, 1, most);
    this.origin = period > 0 ? 0 : low;
    this.cellsPerUnit = period > 0 ? this.count / period : 1 / cell;
    this.lowest = period > 0 ? -FARTHEST_CELL : 0;
    this.highest = period > 0 ? FARTHEST_CELL : needed - 1;
  }

  @inline cellAt(coordinate: f64): i32 {
    const cell = f64x2.floor(f64x2.splat((coordinate - this.origin) * this.cellsPerUnit));
    const bounded = f64x2.pmin(f64x2.pmax(cell, f64x2.splat(this.lowest)), f64x2.splat(this.highest));
    return i32x4.extract_lane(i32x4.trunc_sat_f64x2_s_zero(bounded), 0);
  }

  @inline wrap(cell: i32): i32 {
    return <u32>cell < <u32>this.count ? cell : ((cell % this.count) + this.count) % this.count;
  }
}

/** Its box holds the centres of its bodies. */
@unmanaged
export class TargetGrid extends Box {
  greatestRadius: f64;
  count: i32;
  /** Where its cells start among `cellStarts`. */
  firstCell: i32;
}

/** The first class holds bodies up to this share of the range of sight, and each next one those this many times larger. */
const SMALL: f64 = 0.25;
const CLASS_RATIO: f64 = 4;
/** The last class holds the bodies that every agent must test. */
const CLASSES = 12;
export const EVERYWHERE = CLASSES - 1;
/** A cell is a range high, and this many times as high as wide, so that a cone takes few and tight runs of cells. */
const ASPECT: f64 = 4;
const CELLS_PER_BODY: f64 = 4;

/** By class. */
export const grids = new Pool<TargetGrid>();
export const columns = new Pool<Axis>();
export const lines = new Pool<Axis>();
/** The bodies of a cell lie from its start to that of the next. */
export const cellStarts = new List<i32>();
export const xs = new List<f32>();
export const ys = new List<f32>();
export const radii = new List<f32>();
export const slots = new List<i32>();
/** By slot, a `Role`. The host fills it in. */
export const roles = new List<u8>();
/** By slot: first the class, and then the cell; -1 for a body that is no target. */
const places = new List<i32>();

/** On a torus the search tests the nearest image alone, which will always do only for a disc that hides nothing. */
// @inline
function classOf(slot: i32, range: f64, greatestRange: f64, hasOcclusion: bool): i32 {
  const body = bodies.at(slot + Reserved.bodies);
  const isDisc = roles.get(slot) === Role.disc;
  if (!isDisc && !shapes.at(body.firstShape).isConvex) return EVERYWHERE;
  const hasFarImages = isTorus() && 2 * (greatestRange + body.reach) >= lesser(world.periodX, world.periodY);
  if (hasFarImages && (hasOcclusion || !isDisc)) return EVERYWHERE;
  let sizeClass = 0;
  for (let limit = SMALL * range; body.reach > limit && sizeClass < EVERYWHERE - 1; limit *= CLASS_RATIO) sizeClass++;
  return sizeClass;
}

function sortIntoClasses(range: f64, greatestRange: f64, hasOcclusion: bool, skin: f64): void {
  grids.reset(CLASSES, 0);
  for (let index = 0; index < CLASSES; index++) grids.at(index).empty();
  places.resize(roles.length);
  for (let slot = 0; slot < roles.length; slot++) {
    places.set(slot, roles.get(slot) === Role.none ? -1 : classOf(slot, range, greatestRange, hasOcclusion));
    if (places.get(slot) < 0) continue;
    const body = bodies.at(slot + Reserved.bodies);
    const grid = grids.at(places.get(slot));
    grid.count++;
    grid.include(body.x, body.y);
    grid.greatestRadius = greater(grid.greatestRadius, body.reach + skin);
  }
}

function layGrid(index: i32, height: f64): void {
  const grid = grids.at(index);
  const most = index === EVERYWHERE ? 1 : CELLS_PER_BODY * grid.count + 16;
  const widthInCells = (ASPECT * (isTorus() ? world.periodX : grid.maxX - grid.minX)) / height + 1;
  const mostLines = ceil(greater(sqrt(most / ASPECT), most / widthInCells));
  lines.at(index).lay(grid.minY, grid.maxY, world.periodY, height, mostLines);
  columns.at(index).lay(grid.minX, grid.maxX, world.periodX, height / ASPECT, ceil(most / lines.at(index).count));
}

/** Returns the number of all cells. */
function layGrids(range: f64): i32 {
  columns.resize(CLASSES);
  lines.resize(CLASSES);
  let cells = 0;
  for (let index = 0; index < CLASSES; index++) {
    if (grids.at(index).count === 0) continue;
    layGrid(index, index === EVERYWHERE ? range : range + grids.at(index).greatestRadius);
    grids.at(index).firstCell = cells;
    cells += lines.at(index).count * columns.at(index).count;
  }
  return cells;
}

/** Sets each cell's start to its end, and returns the number of targets. */
function countByCell(): i32 {
  for (let slot = 0; slot < roles.length; slot++) {
    const sizeClass = places.get(slot);
    if (sizeClass < 0) continue;
    const body = bodies.at(slot + Reserved.bodies);
    const column = columns.at(sizeClass).wrap(columns.at(sizeClass).cellAt(body.x));
    const line = lines.at(sizeClass).wrap(lines.at(sizeClass).cellAt(body.y));
    const cell = grids.at(sizeClass).firstCell + line * columns.at(sizeClass).count + column;
    places.set(slot, cell);
    cellStarts.set(cell, cellStarts.get(cell) + 1);
  }
  let total = 0;
  for (let cell = 0; cell < cellStarts.length; cell++) cellStarts.set(cell, (total += cellStarts.get(cell)));
  return total;
}

/** A counting sort of the bodies whose role is not `none`. `range` is the typical range of sight. */
export function sortTargets(range: f64, greatestRange: f64, hasOcclusion: bool, skin: f64): void {
  sortIntoClasses(range, greatestRange, hasOcclusion, skin);
  cellStarts.reset(layGrids(range) + 1, 0);
  // The search reads four bodies at a time, and so three past the last.
  const room = countByCell() + 3;
  xs.resize(room);
  ys.resize(room);
  radii.resize(room);
  slots.resize(room);
  for (let slot = roles.length - 1; slot >= 0; slot--) {
    if (places.get(slot) < 0) continue;
    const body = bodies.at(slot + Reserved.bodies);
    const index = cellStarts.get(places.get(slot)) - 1;
    cellStarts.set(places.get(slot), index);
    xs.set(index, <f32>body.x);
    ys.set(index, <f32>body.y);
    radii.set(index, roughRadius(body.reach + skin));
    slots.set(index, slot);
  }
}
