// Solves rows that are all equalities, apart from stops and ropes that carry nothing. Nothing then has to find out which
// rows are at their bounds, so one factored matrix serves without any sweep.
import { factorFreeRows, hasHub, solveFreeRows } from './envelope';
import { rows } from './rows';

/** As a share of the impulses, the change that is still wanted when they count as settled. */
export const TOLERANCE: f64 = 1e-10;
/** A method converges quickly while each round leaves less than this share of the misfit. */
export const QUICK: f64 = 0.25;
/** After so many rounds, the share that the last has left foretells what the next will leave. */
const STEADY_ROUNDS = 2;
const MOST_ROUNDS = 16;

/** What the impulses amount to, in units of energy. */
let total: f64 = 0;

/** How far the rows are from their targets, in units of energy. Infinite if one with a bound has a part to play. */
function measureMisfit(): f64 {
  let misfit: f64 = 0;
  let totalSoFar: f64 = 0;
  for (let index = 0, count = rows.length; index < count; index++) {
    const row = rows.at(index);
    const shortfall = row.shortfall;
    row.oldShortfall = shortfall;
    row.isFree = row.least === -Infinity && row.most === Infinity && row.mobility > 0;
    if (row.isFree) {
      misfit += (shortfall * shortfall) / row.mobility;
      totalSoFar += row.impulse * row.impulse * row.mobility;
    } else if (row.least !== 0 || row.impulse !== 0 || shortfall > 0) return Infinity;
  }
  total = totalSoFar;
  return misfit;
}

/** As `solveRows`, for the rows of joints alone. False if they have not settled, and need that. */
export function solveEqualities(energy: f64, aim: (() => void) | null): bool {
  let before: f64 = Infinity;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (aim !== null) aim();
    const misfit = measureMisfit();
    if (!(misfit < QUICK * before)) return false;
    const negligible = TOLERANCE * TOLERANCE * (total + energy);
    if (misfit <= negligible) return true;
    if (round === 0 && (hasHub() || !factorFreeRows())) return false;
    solveFreeRows(true);
    if (round >= STEADY_ROUNDS && misfit * misfit <= negligible * before) return true;
    before = misfit;
  }
  return false;
}
