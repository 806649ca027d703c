// Guards the exact solver against systems that have no solution: a body that is wedged, friction that jams, a chain that
// is stretched straight. Its impulses then grow without bound, which shows as energy that nothing has put in.
import { contactAt } from '../contacts/contact';
import { steadySpeedOf } from '../joints/geometry';
import { joints } from '../joints/joint';
import { Pool, copyRecord } from '../pool';
import { greater, lesser } from '../world';
import { solveRows, sweepRows } from './exact';
import { memberAt, members } from './island';
import { Row, RowKind, Velocity, clearRows, rows, velocities, velocityOf } from './rows';

/** As a share of a row's mobility, the softness that bounds its impulse in the second attempt. */
const GIVE: f64 = 1e-5;
const LAST_SWEEPS = 40;

/** The velocities before any impulse, twice their kinetic energy, and the first of the members that they belong to. */
const free = new Pool<Velocity>();
let freeEnergy: f64 = 0;
let firstMember = 0;

function energyOfMembers(): f64 {
  let sum: f64 = 0;
  for (let index = firstMember; index < members.length; index++) {
    const body = memberAt(index);
    const velocity = velocityOf(body);
    sum += (velocity.x * velocity.x + velocity.y * velocity.y) / body.invMass;
    if (body.invInertia > 0) sum += (velocity.spin * velocity.spin) / body.invInertia;
  }
  return sum;
}

/** When the members from `first` on have their velocities. The rows come next. */
export function beginRows(first: i32): void {
  firstMember = first;
  freeEnergy = energyOfMembers();
  free.resize(velocities.length);
  copyRecord(free.base, velocities.base, velocities.end - velocities.base);
  clearRows();
}

/** The speed that a motor, a winch, a belt or a restitution above 1 asks of the row. */
function drivenSpeedOf(row: Row): f64 {
  if (row.kind === RowKind.joint) return steadySpeedOf(joints.at(row.source), row.part);
  return row.kind === RowKind.normal && contactAt(row.source).restitution <= 1 ? 0 : row.target;
}

function isSound(allowance: f64): bool {
  const gain = energyOfMembers() - (1 + allowance) * freeEnergy;
  if (gain <= 0) return true;
  let work: f64 = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    work += greater(0, row.impulse * (drivenSpeedOf(row) - row.drift));
  }
  return gain <= 2 * work;
}

function takeImpulsesBack(): void {
  copyRecord(velocities.base, free.base, free.end - free.base);
  for (let index = 0; index < rows.length; index++) rows.at(index).impulse = 0;
}

/** A row then asks for nothing that could add energy: no bounce, and no correction for the bend of its path. */
function soften(row: Row): void {
  const driven = drivenSpeedOf(row);
  row.target = row.least === 0 && row.error > 0 ? lesser(row.target, driven) : driven;
  row.softness += GIVE * row.mobility;
  row.mobility += GIVE * row.mobility;
}

/** As `solveRows`. `allowance` is the share by which the kinetic energy may rightly rise. */
export function solveSoundly(allowance: f64, aim: (() => void) | null): void {
  solveRows(freeEnergy, aim);
  if (isSound(allowance)) return;
  takeImpulsesBack();
  for (let index = 0; index < rows.length; index++) soften(rows.at(index));
  solveRows(freeEnergy, null);
  if (isSound(allowance)) return;
  takeImpulsesBack();
  for (let sweep = 0; sweep < LAST_SWEEPS; sweep++) sweepRows();
}
