// Solves the free rows exactly, by an LDL factorisation that stores each line of the matrix from its first entry on.
// Rows come in breadth-first order, so for a chain or a tower the work grows only with the length.
import { HEADER, List, Pool, setUp } from '../pool';
import { Row, Velocity, rows, velocities } from './rows';

/** A row whose pivot is below this share of its mobility repeats others, and keeps the impulse that it has. */
const REDUNDANT: f64 = 1e-9;
/** A matrix that takes more products than this for each row is not factored. */
const MOST_WORK_PER_ROW: i64 = 20_000;

/** The rows at one body all act on each other. With more than these, the body is a hub. */
const HUB_ROWS = 48;

/** A shorter dot product reads its numbers one by one: they have just been written so, and a vector would have to wait. */
const LONG_LINE = 4;

/** One line of the matrix. */
@unmanaged
class Line {
  row: Row;
  firstColumn: i32;
  /** Where column 0 would lie among `entries`. */
  origin: i32;
  padding: i32;
  inversePivot: f64;
}

const lines = changetype<Pool<Line>>(memory.data(HEADER));
setUp(lines, offsetof<Line>());
const entries = changetype<List<f64>>(memory.data(HEADER));
setUp(entries, sizeof<f64>());
const steps = changetype<List<f64>>(memory.data(HEADER));
setUp(steps, sizeof<f64>());

// @inline
function firstRowAt(velocity: Velocity, line: i32): i32 {
  if (velocity === velocities.at(0)) return line;
  if (velocity.firstRow > line) velocity.firstRow = line;
  return <i32>velocity.firstRow;
}

/** The speed of `row` that a unit impulse of `other` gives. */
// @inline
function response(row: Row, other: Row): f64 {
  let sum: f64 = 0;
  if (row.a === other.a)
    sum += row.invMassA * (row.aX * other.aX + row.aY * other.aY) + row.invInertiaA * row.aSpin * other.aSpin;
  if (row.a === other.b)
    sum += row.invMassA * (row.aX * other.bX + row.aY * other.bY) + row.invInertiaA * row.aSpin * other.bSpin;
  if (row.b === other.a)
    sum += row.invMassB * (row.bX * other.aX + row.bY * other.aY) + row.invInertiaB * row.bSpin * other.aSpin;
  if (row.b === other.b)
    sum += row.invMassB * (row.bX * other.bX + row.bY * other.bY) + row.invInertiaB * row.bSpin * other.bSpin;
  return sum;
}

/** Until the matrix is laid out, `firstRow` counts the body's rows. */
function countRowAt(velocity: Velocity): i64 {
  return velocity === velocities.at(0) ? 0 : ++velocity.firstRow;
}

export function hasHub(): bool {
  if (rows.length <= HUB_ROWS) return false;
  for (let index = 1; index < velocities.length; index++) velocities.at(index).firstRow = 0;
  for (let index = 0; index < rows.length; index++)
    if (max(countRowAt(rows.at(index).a), countRowAt(rows.at(index).b)) > HUB_ROWS) return true;
  return false;
}

/** False if the matrix is too wide. */
function layOut(): bool {
  const rowCount = rows.length;
  for (let index = 1; index < velocities.length; index++) velocities.at(index).firstRow = rowCount;
  lines.resize(rowCount);
  let count = 0;
  let size = 0;
  let work: i64 = 0;
  for (let index = 0; index < rowCount; index++) {
    const row = rows.at(index);
    if (!row.isFree) continue;
    const first = min(firstRowAt(row.a, count), firstRowAt(row.b, count));
    const width = count - first;
    const line = lines.at(count++);
    line.row = row;
    line.firstColumn = first;
    line.origin = size - first;
    size += width;
    work += <i64>width * width;
  }
  lines.length = count;
  if (work > MOST_WORK_PER_ROW * count) return false;
  entries.resize(size);
  steps.resize(count);
  return true;
}

// @inline
function productAt(left: usize, right: usize, at: usize): f64 {
  return load<f64>(left + at) * load<f64>(right + at);
}

/** Of `count` numbers from each address. */
// @inline
function dot(left: usize, right: usize, count: i32): f64 {
  const end = <usize>(count & ~1) * 8;
  let sum: f64 = 0;
  if (count >= LONG_LINE) sum = dotOfPairs(left, right, end);
  else if (count >= 2) sum += productAt(left, right, 0) + productAt(left, right, 8);
  return count & 1 ? sum + productAt(left, right, end) : sum;
}

// @inline
function dotOfPairs(left: usize, right: usize, bytes: usize): f64 {
  let pairs = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16)
    pairs = f64x2.add(pairs, f64x2.mul(v128.load(left + at), v128.load(right + at)));
  return f64x2.extract_lane(pairs, 0) + f64x2.extract_lane(pairs, 1);
}

/** Where the line's column 0 would lie in memory. */
// @inline
function addressOf(line: Line): usize {
  return entries.base + <usize>line.origin * 8;
}

// @inline
function factorLine(index: i32): void {
  const line = lines.at(index);
  const row = line.row;
  const first = line.firstColumn;
  const own = addressOf(line);
  for (let column = first; column < index; column++) {
    const other = lines.at(column);
    const from = max(first, other.firstColumn);
    const earlier = dot(own + <usize>from * 8, addressOf(other) + <usize>from * 8, column - from);
    store<f64>(own + <usize>column * 8, response(row, other.row) - earlier);
  }
  let pivot = row.mobility;
  for (let column = first; column < index; column++) {
    const entry = load<f64>(own + <usize>column * 8);
    const inversePivot = lines.at(column).inversePivot;
    pivot -= entry * entry * inversePivot;
    store<f64>(own + <usize>column * 8, entry * inversePivot);
  }
  line.inversePivot = pivot > REDUNDANT * row.mobility ? 1 / pivot : 0;
}

/** False if that would take too long. */
export function factorFreeRows(): bool {
  if (!layOut()) return false;
  for (let index = 0, count = lines.length; index < count; index++) factorLine(index);
  return true;
}

/**
 * Gives the rows that were factored the impulses that meet their targets, whatever their bounds. With `areMeasured`,
 * each `oldShortfall` still holds.
 */
export function solveFreeRows(areMeasured: bool): void {
  const count = lines.length;
  const base = steps.base;
  for (let index = 0; index < count; index++) {
    const line = lines.at(index);
    const first = line.firstColumn;
    const earlier = dot(addressOf(line) + <usize>first * 8, base + <usize>first * 8, index - first);
    store<f64>(base + <usize>index * 8, (areMeasured ? line.row.oldShortfall : line.row.shortfall) - earlier);
  }
  for (let index = 0; index < count; index++) steps.set(index, steps.get(index) * lines.at(index).inversePivot);
  for (let index = count - 1; index >= 0; index--) {
    const line = lines.at(index);
    const own = addressOf(line);
    const step = steps.get(index);
    for (let at = <usize>line.firstColumn * 8; at < <usize>index * 8; at += 8)
      store<f64>(base + at, load<f64>(base + at) - step * load<f64>(own + at));
    line.row.setImpulse(line.row.impulse + step);
  }
}
