// Finds shapes by their fat boxes: a hashed grid for each power of two of size. A shape is filed by its lower left
// corner, in the finest grid whose cells are about as large as its box.
import { storeLanes } from '../packing';
import { HEADER, List, NONE, Pool, persistent, setUp } from '../pool';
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

/** The shapes that a search has yet to look at, and the row that each was met in. The processor waits for many at once. */
const visits = changetype<List<i32>>(memory.data(HEADER));
setUp(visits, sizeof<i32>());
const visitedRows = changetype<List<i32>>(memory.data(HEADER));
setUp(visitedRows, sizeof<i32>());
const levels = changetype<Pool<Level>>(memory.data(HEADER));
persistent(setUp(levels, offsetof<Level>()));
export const finds = changetype<Pool<Find>>(memory.data(HEADER));
setUp(finds, offsetof<Find>());

/**
 * A bucket holds its first shape plus 1 and, below that, a bit for each tag of a row that it has had a shape of since it
 * was last empty. Without the tag of the row that is searched, its shapes are of other cells, and stay out of the cache.
 */
const buckets = changetype<List<u32>>(memory.data(HEADER));
persistent(setUp(buckets, sizeof<u32>()));
/** No memory has room for more shapes than the other bits can count. */
const TAGS: u32 = 6;
const ALL_TAGS: u32 = (1 << TAGS) - 1;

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

// @inline
function hashOfRow(level: i32, cellY: i32): u32 {
  return <u32>(cellY + level * 7919) * 0x9e3779b1;
}

/** The cells of a row lie side by side. */
// @inline
function bucketOf(rowHash: u32, cellX: i32): i32 {
  return (cellX + (rowHash >> 8)) & (buckets.length - 1);
}

// @inline
function tagOf(rowHash: u32): u32 {
  return 1 << (((rowHash & 0xff) * TAGS) >> 8);
}

// @inline
function firstShapeOf(entry: u32): i32 {
  return <i32>(entry >> TAGS) - 1;
}

// @inline
function setBucket(bucket: i32, firstShape: i32, tags: u32): void {
  buckets.set(bucket, firstShape === NONE ? 0 : ((<u32>firstShape + 1) << TAGS) | (tags & ALL_TAGS));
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
  level.setCorners(f64x2.pmin(level.low, shape.low), f64x2.pmax(level.high, shape.high));
  const cell = cellOf(shape.low, level);
  const rowHash = hashOfRow(shape.level, rowOf(cell));
  const bucket = bucketOf(rowHash, columnOf(cell));
  shape.nextInBucket = firstShapeOf(buckets.get(bucket));
  shape.isFiled = true;
  setBucket(bucket, index, buckets.get(bucket) | tagOf(rowHash));
}

export function unfile(index: i32): void {
  const shape = shapes.at(index);
  if (!shape.isFiled) return;
  shape.isFiled = false;
  const level = levels.at(shape.level);
  if (--level.count === 0) level.empty();
  const cell = cellOf(shape.low, level);
  const bucket = bucketOf(hashOfRow(shape.level, rowOf(cell)), columnOf(cell));
  let before = firstShapeOf(buckets.get(bucket));
  if (before === index) return setBucket(bucket, shape.nextInBucket, buckets.get(bucket));
  while (shapes.at(before).nextInBucket !== index) before = shapes.at(before).nextInBucket;
  shapes.at(before).nextInBucket = shape.nextInBucket;
}

/** Files all filed shapes again: their indices have changed, or their number has outgrown the buckets. */
export function rebuildGrid(): void {
  levels.length = 0;
  buckets.reset(4 << (32 - clz(shapes.length)), 0);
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

// @inline
function makeRoomForVisits(count: i32): void {
  if (count <= visits.capacity) return;
  visits.grow(count);
  visitedRows.grow(count);
}

/** Adds the first shapes of the row's buckets, four at a time, to `count` visits. Returns the new count. */
// @inline
function listRow(level: i32, cellY: i32, left: i32, right: i32, count: i32): i32 {
  const rowHash = hashOfRow(level, cellY);
  const tags = i32x4.splat(tagOf(rowHash));
  let end = <usize>count * 4;
  for (let cellX = left; cellX <= right;) {
    const bucket = bucketOf(rowHash, cellX);
    const width = min(4, min(right - cellX + 1, buckets.length - bucket));
    const entries = v128.load(buckets.base + <usize>bucket * 4);
    const lanes = i32x4.bitmask(i32x4.eq(v128.and(entries, tags), tags)) & ((1 << width) - 1);
    v128.store(visitedRows.base + end, i32x4.splat(cellY));
    end = storeLanes(visits.base + end, i32x4.sub(i32x4.shr_u(entries, TAGS), i32x4.splat(1)), lanes) - visits.base;
    cellX += width;
  }
  return <i32>(end >> 2);
}

/** Other rows may share the bucket. The other cells of this row that do are too far off to overlap. */
// @inline
function isInRow(shape: Shape, levelIndex: i32, level: Level, cellY: i32): bool {
  return (((<i32>shape.level) ^ levelIndex) | (rowOf(cellOf(shape.low, level)) ^ cellY)) === 0;
}

/** Each visit adds the next shape of its bucket. A branch would be a toss-up, so entries are written and then counted. */
// @inline
function visitAll(listed: i32, levelIndex: i32, box: Box, imageX: i32, imageY: i32): void {
  const level = levels.at(levelIndex);
  const shiftX = imageX * world.periodX;
  const shiftY = imageY * world.periodY;
  for (let next = 0, count = listed; next < count; next++) {
    makeRoomForVisits(count + 1);
    const index = visits.get(next);
    const cellY = visitedRows.get(next);
    const shape = shapes.at(index);
    addFind(index, imageX, imageY);
    finds.length -= 1 - (i32(isInRow(shape, levelIndex, level, cellY)) & i32(box.overlaps(shape, shiftX, shiftY)));
    visits.set(count, shape.nextInBucket);
    visitedRows.set(count, cellY);
    count += i32(shape.nextInBucket !== NONE);
  }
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
  makeRoomForVisits(max(0, right - left + 1) * max(0, top - bottom + 1) + 4);
  let count = 0;
  for (let cellY = bottom; cellY <= top; cellY++) count = listRow(levelIndex, cellY, left, right, count);
  visitAll(count, levelIndex, box, imageX, imageY);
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
