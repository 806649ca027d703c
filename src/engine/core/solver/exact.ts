// Solves the rows of a small island to rounding. Sweeps of Gauss-Seidel find out which rows are at their bounds, and a
// direct solution of the others does what sweeps cannot: carry a heavy load, or a pull along a chain.
import { clamp, greater } from '../world';
import { factorFreeRows, hasHub, solveFreeRows } from './envelope';
import { QUICK, TOLERANCE, solveEqualities } from './equalities';
import { Row, RowKind, boundFriction, hasRowsOf, rows } from './rows';

/** In place of `TOLERANCE` after the strict rounds. Friction may reach no more. */
const LOOSE_TOLERANCE: f64 = 1e-5;
const STRICT_ROUNDS = 8;
const MOST_ROUNDS = 16;
/** With many contacts, which of them slide is found slowly. The next tick goes on from where this one has got to. */
const FEW_FRICTION_ROWS = 8;
const MOST_ROUNDS_IN_HEAP = 4;
/** In one direct solution, the free rows are chosen anew at most so often. */
const MOST_PIVOTS = 4;
/** A row at its bound is taken as free if it is short of pushing by less than this share of a sweep's largest change. */
const NEARLY_ACTIVE: f64 = 0.1;

/** What the last sweep did, in units of energy, and the largest change of a row's speed in it. */
let change: f64 = 0;
let total: f64 = 0;
let largestChange: f64 = 0;
let isFactored = false;
let isTooWide = false;

export function sweepRows(): void {
  let changeSoFar: f64 = 0;
  let totalSoFar: f64 = 0;
  let largestSoFar: f64 = 0;
  for (let index = 0, count = rows.length; index < count; index++) {
    const row = rows.at(index);
    if (row.mobility === 0) continue;
    if (row.kind === RowKind.friction) boundFriction(row);
    const shortfall = row.shortfall;
    // Most stops and many contacts carry nothing, and want nothing.
    if (row.least === 0 && row.impulse === 0 && shortfall < 0) continue;
    const impulse = clamp(row.impulse + shortfall / row.mobility, row.least, row.most);
    totalSoFar += impulse * impulse * row.mobility;
    // The next row need not wait for one that stays at its bound.
    if (impulse === row.impulse) continue;
    const speed = (impulse - row.impulse) * row.mobility;
    changeSoFar += speed * (impulse - row.impulse);
    largestSoFar = greater(largestSoFar, abs(speed));
    row.setImpulse(impulse);
  }
  change = changeSoFar;
  total = totalSoFar;
  largestChange = largestSoFar;
}

// @inline
function setFree(row: Row, isFree: bool): void {
  if (row.isFree !== isFree) isFactored = false;
  row.isFree = isFree;
}

/** A row at a bound counts if it would leave that for a change of `slack` in its speed. */
// @inline
function wantsToBeFree(row: Row, slack: f64): bool {
  if (row.mobility === 0) return false;
  if (row.impulse > row.least && row.impulse < row.most) return true;
  if (row.least < row.most) return (row.impulse <= row.least ? row.oldShortfall : -row.oldShortfall) > -slack;
  if (row.kind !== RowKind.friction) return false;
  const mayCarry = rows.at(row.firstNormal).isFree || rows.at(row.lastNormal).isFree;
  return mayCarry && abs(row.oldShortfall) < slack;
}

/** Puts the rows that have passed their bounds back, and frees those that now want to push. False if there are none. */
function pivot(): bool {
  for (let index = 0; index < rows.length && hasRowsOf(RowKind.normal); index++) {
    const row = rows.at(index);
    const isIdle = !row.isFree && row.kind === RowKind.normal && row.mobility > 0;
    row.isJoining = isIdle && row.shortfall > TOLERANCE * largestChange;
  }
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    if (row.kind === RowKind.friction) boundFriction(row);
    const bounded = clamp(row.impulse, row.least, row.most);
    setFree(row, row.isJoining || (row.isFree && bounded === row.impulse));
    if (bounded !== row.impulse) row.setImpulse(bounded);
  }
  return !isFactored;
}

/** Where pivoting has not ended, keeps only so much of the change as brings the rows nearer to their targets. */
function backtrack(): void {
  let slope: f64 = 0;
  let curvature: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    slope += (row.impulse - row.oldImpulse) * row.oldShortfall;
    curvature += (row.impulse - row.oldImpulse) * (row.oldShortfall - row.shortfall);
  }
  const share = curvature > 0 ? clamp(slope / curvature, 0, 1) : 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    row.setImpulse(row.oldImpulse + share * (row.impulse - row.oldImpulse));
  }
}

function solveDirectly(): void {
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    row.oldImpulse = row.impulse;
    row.oldShortfall = row.shortfall;
    setFree(row, wantsToBeFree(row, NEARLY_ACTIVE * largestChange));
  }
  for (let pivots = 0; pivots < MOST_PIVOTS; pivots++) {
    if (!isFactored) isTooWide = !factorFreeRows();
    if (isTooWide) break;
    isFactored = true;
    solveFreeRows(false);
    if (!pivot()) return;
  }
  backtrack();
}

/** Returns whether they have settled. Around a heavy hub they do, far sooner than its dense matrix is factored. */
function sweepWhileQuick(energy: f64): bool {
  for (let before: f64 = Infinity; change < QUICK * before;) {
    before = change;
    sweepRows();
    if (change <= TOLERANCE * TOLERANCE * (total + energy)) return true;
  }
  return false;
}

function countFrictionRows(): i32 {
  let count = 0;
  for (let index = 0; index < rows.length; index++) count += i32(rows.at(index).kind === RowKind.friction);
  return count;
}

/**
 * Starts from the impulses that the rows have. Changes far below `energy` do not count. `aim` corrects the targets for
 * the velocities so far.
 */
export function solveRows(energy: f64, aim: (() => void) | null): void {
  if (!hasRowsOf(RowKind.normal) && rows.length > 1 && solveEqualities(energy, aim)) return;
  const isHeap = hasRowsOf(RowKind.friction) && countFrictionRows() > FEW_FRICTION_ROWS;
  const rounds = isHeap ? MOST_ROUNDS_IN_HEAP : MOST_ROUNDS;
  const strictRounds = isHeap ? 1 : STRICT_ROUNDS;
  isFactored = isTooWide = false;
  for (let round = 0; round < rounds; round++) {
    if (aim !== null) aim();
    sweepRows();
    const tolerance = round < strictRounds ? TOLERANCE : LOOSE_TOLERANCE;
    if (change <= tolerance * tolerance * (total + energy) || (rows.length === 1 && aim === null)) return;
    if (isTooWide) sweepRows();
    else if (rows.length > 1 && !(hasHub() && sweepWhileQuick(energy))) solveDirectly();
  }
  sweepRows();
}
