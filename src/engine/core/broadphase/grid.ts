// Finds shapes by their fat boxes: a hashed grid for each power of two of size. A shape is filed by its lower left
// corner, in the finest grid whose cells are about as large as its box.
import { List, NONE, Pool, persistent } from '../pool';
import { Box, Shape, shapes } from '../shape';
import { add, scaled, sub } from '../vectors';
import { clamp, greater, isTorus, world } from '../world';

/** One grid. Its box holds all that has been filed in it. */
@unmanaged
class Level extends Box {
  cellsPerUnit: f64;
  /** No box in it is wider or higher than this. */
  extent: f64;
  exponent: i32;
  count: i32;
}

/** A shape that a search has found, and by how many periods of a torus it must be shifted to lie there. */
@unmanaged
export class Find {
  shape: i32;
  imageX: i16;
  imageY: i16;
}

/** A shape that a search has yet to look at. In a list, the processor waits for many of them at once. */
@unmanaged
class Visit {
  shape: i32;
  cellX: i32;
  cellY: i32;
  unused: i32;
}

const visits = new Pool<Visit>();
const levels = persistent(new Pool<Level>());
const buckets = persistent(new List<i32>());
export const finds = new Pool<Find>();

/** Each grid costs every search some time, so one that is in use also takes boxes this many times as large as its cells. */
const OVERSIZE: f64 = 1.25;
const FARTHEST_CELL: f64 = 5e8;
/** Images of a torus are searched this many periods to either side. */
const FARTHEST_IMAGE: f64 = 16;

/** The column and the row of a point, in the first two lanes. */
// @inline
function cellOf(point: v128, level: Level): v128 {
  const cell = f64x2.floor(scaled(point, level.cellsPerUnit));
  const bounded = f64x2.pmin(f64x2.splat(FARTHEST_CELL), f64x2.pmax(f64x2.splat(-FARTHEST_CELL), cell));
  // Adding this leaves a whole number in the lower half of its bits, and is quicker than a conversion.
  const bits = add(bounded, f64x2.splat(6755399441055744));
  return i32x4.shuffle(bits, bits, 0, 2, 0, 2);
}

// @inline
function columnOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 0);
}

// @inline
function rowOf(cell: v128): i32 {
  return i32x4.extract_lane(cell, 1);
}

/** The cells of a row lie side by side. */
// @inline
function bucketOf(level: i32, cellX: i32, cellY: i32): i32 {
  return (cellX + (((cellY + level * 7919) * 0x9e3779b1) >>> 8)) & (buckets.length - 1);
}

// @inline
function bucketOfShape(shape: Shape): i32 {
  const cell = cellOf(shape.low, levels.at(shape.level));
  return bucketOf(shape.level, columnOf(cell), rowOf(cell));
}

function levelFor(extent: f64): i32 {
  const exponent = <i32>clamp(<f64>(reinterpret<u64>(extent) >>> 52) - 1022, -1000, 1000);
  let own = NONE;
  for (let index = 0; index < levels.length; index++) {
    const level = levels.at(index);
    if (level.exponent === exponent) own = index;
    else if (level.exponent === exponent - 1 && level.count > 0 && extent * level.cellsPerUnit <= OVERSIZE)
      return index;
  }
  if (own !== NONE) return own;
  const level = levels.add();
  level.empty();
  level.exponent = exponent;
  level.cellsPerUnit = reinterpret<f64>((<u64>(1023 - exponent)) << 52);
  return levels.length - 1;
}

export function file(index: i32): void {
  const shape = shapes.at(index);
  const extent = greater(shape.maxX - shape.minX, shape.maxY - shape.minY);
  shape.level = <u16>levelFor(extent);
  const level = levels.at(shape.level);
  level.count++;
  level.extent = greater(level.extent, extent);
  level.include(shape.minX, shape.minY);
  level.include(shape.maxX, shape.maxY);
  const bucket = bucketOfShape(shape);
  shape.nextInBucket = buckets.get(bucket);
  shape.isFiled = true;
  buckets.set(bucket, index);
}

export function unfile(index: i32): void {
  const shape = shapes.at(index);
  if (!shape.isFiled) return;
  shape.isFiled = false;
  const level = levels.at(shape.level);
  if (--level.count === 0) level.empty();
  const bucket = bucketOfShape(shape);
  let before = buckets.get(bucket);
  if (before === index) return buckets.set(bucket, shape.nextInBucket);
  while (shapes.at(before).nextInBucket !== index) before = shapes.at(before).nextInBucket;
  shapes.at(before).nextInBucket = shape.nextInBucket;
}

/** Files all filed shapes again: their indices have changed, or their number has outgrown the buckets. */
export function rebuildGrid(): void {
  levels.length = 0;
  buckets.reset(4 << (32 - clz(shapes.length)), 0xff);
  for (let index = 0; index < shapes.length; index++) if (shapes.at(index).isFiled) file(index);
}

export function makeRoomInGrid(): void {
  if (buckets.length < 2 * shapes.length || buckets.length === 0) rebuildGrid();
}

// @inline
function addFind(shape: i32, imageX: i32, imageY: i32): void {
  const find = finds.addUnset();
  find.shape = shape;
  find.imageX = <i16>imageX;
  find.imageY = <i16>imageY;
}

/** For a box that covers more cells than there are shapes. */
function scanLevel(levelIndex: i32, box: Box, imageX: i32, imageY: i32): void {
  for (let index = 0; index < shapes.length; index++) {
    const shape = shapes.at(index);
    if (!shape.isFiled || <i32>shape.level !== levelIndex) continue;
    if (box.overlaps(shape, imageX * world.periodX, imageY * world.periodY)) addFind(index, imageX, imageY);
  }
}

/** Whether there is a shape would be a toss-up for a branch, so the entry is written and then counted. */
// @inline
function addVisit(shape: i32, cellX: i32, cellY: i32): void {
  const entry = visits.at(visits.length);
  entry.shape = shape;
  entry.cellX = cellX;
  entry.cellY = cellY;
  visits.length += i32(shape !== NONE);
}

/** Lists the first shape of each cell's bucket. A visit then adds the next. */
// @inline
function listVisits(level: i32, left: i32, bottom: i32, right: i32, top: i32): void {
  visits.length = 0;
  visits.reserve(max(0, right - left + 1) * max(0, top - bottom + 1) + 1);
  for (let cellY = bottom; cellY <= top; cellY++)
    for (let cellX = left; cellX <= right; cellX++) addVisit(buckets.get(bucketOf(level, cellX, cellY)), cellX, cellY);
}

// @inline
function visit(entry: Visit, level: i32, box: Box, imageX: i32, imageY: i32): void {
  const index = entry.shape;
  const cellX = entry.cellX;
  const cellY = entry.cellY;
  const shape = shapes.at(index);
  const overlaps = box.overlaps(shape, imageX * world.periodX, imageY * world.periodY);
  addFind(index, imageX, imageY);
  finds.length -= 1 - (i32(isInCell(shape, level, cellX, cellY)) & i32(overlaps));
  visits.reserve(1);
  addVisit(shape.nextInBucket, cellX, cellY);
}

function searchLevel(levelIndex: i32, box: Box, imageX: i32, imageY: i32): void {
  const level = levels.at(levelIndex);
  const shiftX = imageX * world.periodX;
  const shiftY = imageY * world.periodY;
  if (!box.overlaps(level, shiftX, shiftY)) return;
  const shift = f64x2(shiftX, shiftY);
  const low = cellOf(f64x2.pmax(level.low, sub(sub(box.low, shift), f64x2.splat(level.extent))), level);
  const high = cellOf(f64x2.pmin(level.high, sub(box.high, shift)), level);
  const left = columnOf(low);
  const bottom = rowOf(low);
  const right = columnOf(high);
  const top = rowOf(high);
  if (<f64>(right - left + 1) * <f64>(top - bottom + 1) > <f64>shapes.length)
    return scanLevel(levelIndex, box, imageX, imageY);
  listVisits(levelIndex, left, bottom, right, top);
  for (let next = 0; next < visits.length; next++) visit(visits.at(next), levelIndex, box, imageX, imageY);
}

/** Other cells may share the bucket. */
// @inline
function isInCell(shape: Shape, level: i32, cellX: i32, cellY: i32): bool {
  const cell = cellOf(shape.low, levels.at(level));
  return (((<i32>shape.level) ^ level) | (columnOf(cell) ^ cellX) | (rowOf(cell) ^ cellY)) === 0;
}

function imageAt(distance: f64, period: f64): f64 {
  return clamp(distance / period, -FARTHEST_IMAGE, FARTHEST_IMAGE);
}

function searchImages(levelIndex: i32, box: Box): void {
  const level = levels.at(levelIndex);
  const lastX = <i32>floor(imageAt(box.maxX - level.minX, world.periodX));
  const lastY = <i32>floor(imageAt(box.maxY - level.minY, world.periodY));
  for (let imageX = <i32>ceil(imageAt(box.minX - level.maxX, world.periodX)); imageX <= lastX; imageX++) {
    for (let imageY = <i32>ceil(imageAt(box.minY - level.maxY, world.periodY)); imageY <= lastY; imageY++)
      searchLevel(levelIndex, box, imageX, imageY);
  }
}

/** Sets `finds` to the filed shapes whose boxes overlap `box`, in an order that depends on the grid. */
export function search(box: Box): void {
  finds.length = 0;
  for (let index = 0; index < levels.length; index++) {
    if (levels.at(index).count === 0) continue;
    if (isTorus()) searchImages(index, box);
    else searchLevel(index, box, 0, 0);
  }
}
