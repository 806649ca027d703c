// A calm crowd is searched once in many steps, with a skin around each body. In between, each agent tests only what that
// search found, until something has moved too far.
import { Body, bodies } from '../body';
import { Reserved } from '../layout';
import { storeLanes } from '../packing';
import { HEADER, Pool, setUp } from '../pool';
import { lefts, rights } from '../vectors';
import { greater, isTorus, shortWay, world } from '../world';
import { RoughSector, roughRadius, settleDoubts } from './rough-sector';
import { sighted, sightedEnds, views } from './sector';

/** Where a body was at the search. */
@unmanaged
class Mark {
  x: f64;
  y: f64;
  angle: f64;
}

@unmanaged
class Circle {
  x: f32;
  y: f32;
  radius: f32;
  unused: f32;

  @inline set(body: Body): void {
    v128.store(changetype<usize>(this), f32x4.demote_f64x2_zero(body.position));
    this.radius = roughRadius(body.reach);
  }

  /** So that it reaches no sector. */
  @inline empty(): void {
    this.x = this.y = 0;
    this.radius = -Infinity;
  }
}

/**
 * Four slots of one agent's list. With lists cut up so, one loop goes through them all, and has no branch at the end of
 * each that could be mispredicted. Every list has a block, and the last is filled up with an empty circle.
 */
@unmanaged
class Block {
  first: i32;
  second: i32;
  third: i32;
  fourth: i32;
  row: i32;

  @inline get slots(): v128 {
    return v128.load(changetype<usize>(this));
  }
}

/** The host keeps these two from step to step. The marks are by slot. */
export const marks = new Pool<Mark>();
export const blocks = new Pool<Block>();
const circles = changetype<Pool<Circle>>(memory.data(HEADER));
setUp(circles, offsetof<Circle>());

/** So many views are placed at a time, which then stay in the nearest cache. */
const BATCH = 64;
const sectors = memory.data(BATCH * <i32>offsetof<RoughSector>());

function markBodies(): void {
  marks.resize(bodies.length - Reserved.bodies);
  for (let slot = 0; slot < marks.length; slot++) {
    const body = bodies.at(slot + Reserved.bodies);
    marks.at(slot).x = body.x;
    marks.at(slot).y = body.y;
    marks.at(slot).angle = body.angle;
  }
}

/** Makes the marks, and the blocks from what a search has just found. */
export function makeVerletLists(): void {
  markBodies();
  const nowhere = i32x4.splat(marks.length);
  blocks.length = 0;
  sighted.reserve(4);
  for (let row = 0, next = 0; row < views.length; next = sightedEnds.get(row++)) {
    const end = sightedEnds.get(row);
    do {
      const block = blocks.addUnset();
      const isListed = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - next));
      v128.store(
        changetype<usize>(block),
        v128.bitselect(v128.load(sighted.base + <usize>next * 4), nowhere, isListed),
      );
      block.row = row;
      next += 4;
    } while (next < end);
  }
}

/** How far any disc may have come toward any view since the marks. No point of a view is more than `lever` from its body. */
export function measureDrift(lever: f64): f64 {
  let squaredShift: f64 = 0;
  let widestTurn: f64 = 0;
  circles.resize(marks.length + 1);
  for (let slot = 0; slot < marks.length; slot++) {
    const body = bodies.at(slot + Reserved.bodies);
    const mark = marks.at(slot);
    const dx = shortWay(body.x - mark.x, world.periodX);
    const dy = shortWay(body.y - mark.y, world.periodY);
    squaredShift = greater(dx * dx + dy * dy, squaredShift);
    widestTurn = greater(abs(body.angle - mark.angle), widestTurn);
    circles.at(slot).set(body);
  }
  circles.at(marks.length).empty();
  return 2 * sqrt(squaredShift) + widestTurn * lever;
}

// @inline
function sectorOf(row: i32): RoughSector {
  return changetype<RoughSector>(sectors + <usize>(row & (BATCH - 1)) * offsetof<RoughSector>());
}

// @inline
function circleAt(slot: i32): v128 {
  return v128.load(changetype<usize>(circles.at(slot)));
}

/** A bit for each slot of the block whose circle reaches the sector. */
// @inline
function test(block: Block, wraps: bool): i32 {
  const first = circleAt(block.first);
  const second = circleAt(block.second);
  const third = circleAt(block.third);
  const fourth = circleAt(block.fourth);
  const front = f32x4.shuffle(first, second, 0, 4, 1, 5);
  const back = f32x4.shuffle(third, fourth, 0, 4, 1, 5);
  const radii = lefts(f32x4.shuffle(first, second, 2, 6, 3, 7), f32x4.shuffle(third, fourth, 2, 6, 3, 7));
  const sector = sectorOf(block.row);
  const gaps = f32x4.sub(sector.distances(lefts(front, back), rights(front, back), wraps), radii);
  const doubtful = sector.doubts(gaps, radii);
  return doubtful === 0 ? i32x4.bitmask(gaps) : settle(block, i32x4.bitmask(gaps), doubtful);
}

function settle(block: Block, lanes: i32, doubtful: i32): i32 {
  const listed = i32x4.bitmask(i32x4.ne(block.slots, i32x4.splat(marks.length)));
  return settleDoubts(views.at(block.row), changetype<usize>(block), 0, lanes & listed, doubtful & listed);
}

/** From the block at the address `from` on, those of the rows before `endRow`. Returns the address of the next. */
// @inline
function siftBlocks(from: usize, endRow: i32, wraps: bool): usize {
  const ends = sightedEnds.base;
  const list = sighted.base;
  let to = sighted.end;
  let at = from;
  for (const end = blocks.end; at < end; at += offsetof<Block>()) {
    const block = changetype<Block>(at);
    const row = block.row;
    if (row >= endRow) break;
    to = storeLanes(to, block.slots, test(block, wraps));
    store<i32>(ends + <usize>row * 4, <i32>((to - list) >> 2));
  }
  sighted.length = <i32>((to - list) >> 2);
  return at;
}

function siftOnPlane(from: usize, endRow: i32): usize {
  return siftBlocks(from, endRow, false);
}

function siftOnTorus(from: usize, endRow: i32): usize {
  return siftBlocks(from, endRow, true);
}

/** After `measureDrift`. Sets `sighted` to those of the lists that are in view now. */
export function siftVerletLists(): void {
  sighted.length = 0;
  sighted.reserve(4 * blocks.length);
  sightedEnds.resize(views.length);
  for (let first = 0, at = blocks.base; first < views.length; first += BATCH) {
    const end = min(first + BATCH, views.length);
    for (let row = first; row < end; row++) sectorOf(row).set(views.at(row));
    at = isTorus() ? siftOnTorus(at, end) : siftOnPlane(at, end);
  }
}
