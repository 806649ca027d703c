// The pairs of a crowd that are near each other, each listed once, by a cell list.
import { List, Pool, overflow, scratch } from '../pool';
import { Box } from '../shape';
import { mul, sub, sumOf } from '../vectors';
import { greater } from '../world';
import { checkMemberLayout, members } from './members';

@unmanaged
export class Pair {
  /** From `a` to `b`, which are indices of members. */
  dx: f64;
  dy: f64;
  a: i32;
  b: i32;

  @inline get offset(): v128 {
    return v128.load(changetype<usize>(this));
  }
}

/** A member, at its place in the order of the cells. */
@unmanaged
class Entry {
  x: f64;
  y: f64;
  member: i32;
  cell: i32;

  @inline get position(): v128 {
    return v128.load(changetype<usize>(this));
  }
}

/** The cells of a row lie together in memory, so narrow ones cost nothing, and fit the reach better. */
const COLUMNS_IN_REACH = 4;

export const neighbours = new Pool<Pair>();
const entries = new Pool<Entry>();
const cellStarts = new List<i32>();
/** By member. */
const cells = new List<i32>();
/** What the cells cover. */
const area = scratch<Box>();
let columns = 1;
let rows = 1;
let squaredReach: f64 = 0;
let mostPairs = 0;
/** Whether the members are of more than one. */
let hasLayers = false;

function boundMembers(): void {
  area.empty();
  for (let index = 0; index < members.length; index++) area.include(members.at(index).x, members.at(index).y);
}

/** A crowd that is spread thin gets larger cells, so that their number follows its size. */
function findCells(reach: f64): void {
  const count = <f64>members.length;
  const width = area.maxX > area.minX ? area.maxX - area.minX : reach;
  const height = area.maxY > area.minY ? area.maxY - area.minY : reach;
  const side = greater(reach, greater(sqrt((width * height) / count / 2), greater(width, height) / count / 2));
  columns = max(1, <i32>((COLUMNS_IN_REACH * width) / side));
  rows = max(1, <i32>(height / side));
  const across = columns / width;
  const up = rows / height;
  cells.resize(members.length);
  for (let index = 0; index < members.length; index++) {
    const row = min(rows - 1, <i32>((members.at(index).y - area.minY) * up));
    cells.set(index, row * columns + min(columns - 1, <i32>((members.at(index).x - area.minX) * across)));
  }
}

/** A counting sort, so within a cell they keep their order. */
function sortByCell(): void {
  cellStarts.reset(columns * rows + 1, 0);
  for (let index = 0; index < members.length; index++)
    cellStarts.set(cells.get(index), cellStarts.get(cells.get(index)) + 1);
  for (let cell = 0, total = 0; cell < cellStarts.length; cell++) cellStarts.set(cell, (total += cellStarts.get(cell)));
  entries.resize(members.length);
  hasLayers = false;
  for (let index = members.length - 1; index >= 0; index--) {
    const cell = cells.get(index);
    const entry = entries.at(cellStarts.get(cell) - 1);
    cellStarts.set(cell, cellStarts.get(cell) - 1);
    v128.store(changetype<usize>(entry), members.at(index).position);
    if (members.at(index).layer !== members.at(0).layer) hasLayers = true;
    entry.member = index;
    entry.cell = cell;
  }
}

/** The entries from `from` up to `to` are shifted. A branch would be a toss-up, so each pair is written and then counted. */
// @inline
function scan(own: Entry, shift: v128, from: i32, to: i32): void {
  if (neighbours.length + to - from > mostPairs) overflow();
  neighbours.reserve(to - from);
  const position = sub(own.position, shift);
  const member = own.member;
  const limit = squaredReach;
  const first = neighbours.base;
  let count = neighbours.length;
  for (
    let at = changetype<usize>(entries.at(from)), end = changetype<usize>(entries.at(to));
    at < end;
    at += offsetof<Entry>()
  ) {
    const pair = changetype<Pair>(first + <usize>count * offsetof<Pair>());
    const offset = sub(changetype<Entry>(at).position, position);
    const squared = sumOf(mul(offset, offset));
    v128.store(changetype<usize>(pair), offset);
    pair.a = member;
    pair.b = changetype<Entry>(at).member;
    count += i32(squared < limit) & i32(squared > 0);
  }
  neighbours.length = count;
}

function scanRow(own: Entry, shiftX: f64, shiftY: f64, row: i32, from: i32, to: i32): void {
  const first = row * columns;
  scan(own, f64x2(shiftX, shiftY), cellStarts.get(first + max(0, from)), cellStarts.get(first + min(columns, to)));
}

/** To the right in its own row, and to both sides in the next. */
// @inline
function lookOnFrom(index: i32, row: i32, periodX: f64, periodY: f64): void {
  const own = entries.at(index);
  const wraps = periodX > 0;
  const from = own.cell - row * columns - COLUMNS_IN_REACH;
  const to = from + 2 * COLUMNS_IN_REACH + 1;
  scan(own, f64x2.splat(0), index + 1, cellStarts.get(row * columns + min(columns, to)));
  if (wraps && to > columns) scanRow(own, periodX, 0, row, 0, to - columns);
  if (row + 1 === rows && !wraps) return;
  const next = row + 1 < rows ? row + 1 : 0;
  const shiftY = next === 0 ? periodY : 0;
  scanRow(own, 0, shiftY, next, from, to);
  if (wraps && to > columns) scanRow(own, periodX, shiftY, next, 0, to - columns);
  if (wraps && from < 0) scanRow(own, -periodX, shiftY, next, from + columns, columns);
}

function dropPairsAcrossLayers(): void {
  let kept = 0;
  for (let index = 0; index < neighbours.length; index++) {
    const pair = neighbours.at(index);
    if (members.at(pair.a).layer === members.at(pair.b).layer) neighbours.copyItem(kept++, index);
  }
  neighbours.length = kept;
}

/**
 * Those of one layer whose centres are within `reach`, and do not coincide. The periods are 0 unless it is a torus,
 * which starts at (left, bottom). More than `limit` are an overflow.
 */
export function findNeighbours(reach: f64, left: f64, bottom: f64, periodX: f64, periodY: f64, limit: i32): void {
  checkMemberLayout();
  squaredReach = reach * reach;
  mostPairs = limit;
  neighbours.length = 0;
  if (periodX > 0) area.set(left, bottom, left + periodX, bottom + periodY);
  else boundMembers();
  findCells(reach);
  sortByCell();
  for (let row = 0, index = 0; row < rows; row++)
    for (const end = cellStarts.get((row + 1) * columns); index < end; index++)
      lookOnFrom(index, row, periodX, periodY);
  if (hasLayers) dropPairsAcrossLayers();
}
