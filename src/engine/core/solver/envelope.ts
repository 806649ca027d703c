// Solves the free rows exactly, by an LDL factorisation that stores each line of the matrix from its first entry on.
// Rows come in breadth-first order, so for a chain or a tower the work grows only with the length.
import { HEADER, List, setUp } from '../pool';
import { Row, Velocity, rows, velocities } from './rows';

/** A row whose pivot is below this share of its mobility repeats others, and keeps the impulse that it has. */
const REDUNDANT: f64 = 1e-9;
/** A matrix that takes more products than this for each row is not factored. */
const MOST_WORK_PER_ROW: f64 = 20_000;

/** The rows at one body all act on each other. With more than these, the body is a hub. */
const HUB_ROWS = 48;

/** For each line of the matrix: its row, its first column, and where column 0 would lie among `entries`. */
const lineRows = changetype<List<i32>>(memory.data(HEADER));
setUp(lineRows, sizeof<i32>());
const firstColumns = changetype<List<i32>>(memory.data(HEADER));
setUp(firstColumns, sizeof<i32>());
const origins = changetype<List<i32>>(memory.data(HEADER));
setUp(origins, sizeof<i32>());
const entries = changetype<List<f64>>(memory.data(HEADER));
setUp(entries, sizeof<f64>());
const inversePivots = changetype<List<f64>>(memory.data(HEADER));
setUp(inversePivots, sizeof<f64>());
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
  lineRows.length = firstColumns.length = origins.length = 0;
  for (let index = 1; index < velocities.length; index++) velocities.at(index).firstRow = rows.length;
  let size = 0;
  let work: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    if (!rows.at(index).isFree) continue;
    const line = lineRows.length;
    const first = min(firstRowAt(rows.at(index).a, line), firstRowAt(rows.at(index).b, line));
    lineRows.push(index);
    firstColumns.push(first);
    origins.push(size - first);
    size += line - first;
    work += <f64>(line - first) * <f64>(line - first);
  }
  if (work > MOST_WORK_PER_ROW * lineRows.length) return false;
  entries.resize(size);
  inversePivots.resize(lineRows.length);
  steps.resize(lineRows.length);
  return true;
}

/** Of `count` numbers from each address. */
// @inline
function dot(left: usize, right: usize, count: i32): f64 {
  const end = <usize>(count & ~1) * 8;
  let pairs = f64x2.splat(0);
  for (let at: usize = 0; at < end; at += 16)
    pairs = f64x2.add(pairs, f64x2.mul(v128.load(left + at), v128.load(right + at)));
  const sum = f64x2.extract_lane(pairs, 0) + f64x2.extract_lane(pairs, 1);
  return count & 1 ? sum + load<f64>(left + end) * load<f64>(right + end) : sum;
}

function addressOf(line: i32, column: i32): usize {
  return entries.base + <usize>(origins.get(line) + column) * 8;
}

function factorLine(line: i32): void {
  const row = rows.at(lineRows.get(line));
  const first = firstColumns.get(line);
  for (let column = first; column < line; column++) {
    const from = max(first, firstColumns.get(column));
    const earlier = dot(addressOf(line, from), addressOf(column, from), column - from);
    store<f64>(addressOf(line, column), response(row, rows.at(lineRows.get(column))) - earlier);
  }
  let pivot = row.mobility;
  for (let column = first; column < line; column++) {
    const entry = load<f64>(addressOf(line, column));
    pivot -= entry * entry * inversePivots.get(column);
    store<f64>(addressOf(line, column), entry * inversePivots.get(column));
  }
  inversePivots.set(line, pivot > REDUNDANT * row.mobility ? 1 / pivot : 0);
}

/** False if that would take too long. */
export function factorFreeRows(): bool {
  if (!layOut()) return false;
  for (let line = 0; line < lineRows.length; line++) factorLine(line);
  return true;
}

/**
 * Gives the rows that were factored the impulses that meet their targets, whatever their bounds. With `areMeasured`,
 * each `oldShortfall` still holds.
 */
export function solveFreeRows(areMeasured: bool): void {
  for (let line = 0; line < lineRows.length; line++) {
    const first = firstColumns.get(line);
    const earlier = dot(addressOf(line, first), steps.base + <usize>first * 8, line - first);
    const row = rows.at(lineRows.get(line));
    steps.set(line, (areMeasured ? row.oldShortfall : row.shortfall) - earlier);
  }
  for (let line = 0; line < lineRows.length; line++) steps.set(line, steps.get(line) * inversePivots.get(line));
  for (let line = lineRows.length - 1; line >= 0; line--) {
    const step = steps.get(line);
    for (let column = firstColumns.get(line); column < line; column++)
      steps.set(column, steps.get(column) - step * load<f64>(addressOf(line, column)));
    const row = rows.at(lineRows.get(line));
    row.setImpulse(row.impulse + step);
  }
}
