// Joints that act on each other through their bodies, solved as one. A sweep solves the rows that are within their
// bounds exactly, so a long chain or a heavy load does not stretch, and then corrects each row once.
import { EnvelopeMatrix } from '../../math/envelope-matrix.ts';
import { withRoom } from '../../math/int-list.ts';
import type { Topology } from '../../math/topology.ts';
import { Motion, TOLERANCE } from '../motions.ts';
import type { RigidBody } from '../rigid-body.ts';
import type { Joint } from './joint.ts';
import type { JointRow } from './row.ts';

/** The targets are corrected in this many sweeps; each gains a factor of about the square of a step's turn. */
const AIMING_SWEEPS = 8;
/** Added to the diagonal, as a share of it, so that redundant joints leave the matrix regular. */
const REGULARITY = 1e-8;
/** Pushes use more, since a linkage that is stretched straight would otherwise be thrown far to mend a little. */
const PUSH_REGULARITY = 1e-3;
/** A row whose softness is more than this share of its mobility settles quickly by sweeps alone. */
const STIFF = 0.8;
/** A matrix that takes more products than this for each row to factor is left to the sweeps. */
const MOST_WORK_PER_ROW = 5000;
/** Shares of a row's scale: the error that is left alone, and the most that is mended in one step. */
const SLOP = 1e-9;
const GREATEST_PUSH = 0.2;

export class JointBlock {
  readonly joints: readonly Joint[];
  readonly bodies: readonly RigidBody[];
  private stage: 'step' | 'impact' | 'push' = 'step';
  private dt = 0;
  private motions: Float64Array = new Float64Array(0);
  /** The rows that are on and can move something, and the speed that a unit impulse gives each. */
  private rows: JointRow[] = [];
  private mobilities: number[] = [];
  /** Those of them that `matrix` was made for. */
  private free: JointRow[] = [];
  private isFactored = false;
  private readonly matrix = new EnvelopeMatrix();
  private steps = new Float64Array(0);

  /** Neighbours should stand near each other in `joints`. */
  constructor(joints: readonly Joint[]) {
    this.joints = joints;
    this.bodies = [...new Set(joints.flatMap((joint) => joint.bodies))];
  }

  beginStep(dt: number, topology: Topology): void {
    this.stage = 'step';
    this.dt = dt;
    for (const joint of this.joints) joint.prepare(dt, topology);
  }

  /** In an impact only what is rigid and taut holds. `beginStep` must follow the last one. */
  beginImpact(): void {
    this.stage = 'impact';
    for (const row of this.joints.flatMap((joint) => joint.rows)) {
      const isTwoSided = row.least === -Infinity && row.most === Infinity;
      const isTaut = row.scale > 0 && row.steadyImpulse !== 0;
      if (row.softness > 0 || !(isTwoSided || isTaut)) row.bound(0, 0);
      if (row.scale > 0) row.target = 0;
    }
  }

  endImpact(): void {
    for (const joint of this.joints) if (joint.isRigid) joint.carried += joint.pull;
  }

  /** Joins a solver that keeps each body at its `solverIndex`, and the world at `ground`. */
  attach(motions: Float64Array, ground: number): void {
    this.motions = motions;
    for (const joint of this.joints) {
      for (const anchor of [joint.anchorA, joint.anchorB])
        anchor.motion = anchor.body === null ? ground : anchor.body.solverIndex * Motion.size;
      for (const row of joint.rows) row.impulse = 0;
    }
    this.listRows();
    if (this.stage === 'step') for (const row of this.rows) row.setImpulse(motions, row.steadyImpulse);
  }

  /** True if the impulses have settled. */
  sweep(number: number): boolean {
    const isStep = this.stage === 'step';
    // The velocities before the first sweep, from the impulses of the last step, are too rough to aim by.
    if (isStep && number <= AIMING_SWEEPS) this.adjust(number > 0);
    const { motions, rows, mobilities } = this;
    let change = this.solveFreeRows();
    let total = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const moved = row.setImpulse(motions, row.impulse + row.shortfall(motions) / mobilities[i]);
      change += moved * moved * mobilities[i];
      total += row.impulse * row.impulse * mobilities[i];
    }
    return !(isStep && number === 0) && change <= TOLERANCE * TOLERANCE * total;
  }

  /** Breaks the joint that is most overloaded, if any is. It then gives no impulse at all in this step. */
  breakWeakest(): boolean {
    if (this.stage !== 'step') return false;
    let weakest: Joint | null = null;
    let worst = 1;
    for (const joint of this.joints) {
      const overload = joint.isBroken ? 0 : Math.abs(joint.pull) / (joint.breakForce * this.dt);
      if (overload > worst) [weakest, worst] = [joint, overload];
    }
    if (weakest === null) return false;
    weakest.isBroken = true;
    for (const row of weakest.rows) {
      row.bound(0, 0);
      row.setImpulse(this.motions, 0);
    }
    this.listRows();
    return true;
  }

  /** While `motions` still holds the velocities: ends the step, and asks for the pushes that mend what it leaves. */
  beginPush(): void {
    this.stage = 'push';
    for (const joint of this.joints) joint.finish();
    this.rows = this.rows.filter((row) => row.scale > 0);
    for (const row of this.rows) {
      const error = row.error - row.shortfall(this.motions) * this.dt;
      const isSlack = error > 0 ? row.least === 0 : row.most === 0;
      const mended = isSlack ? Math.abs(error) : Math.min(Math.abs(error), GREATEST_PUSH * row.scale);
      row.target = mended > SLOP * row.scale ? -Math.sign(error) * mended : 0;
      row.impulse = 0;
    }
    this.restart();
  }

  private adjust(aims: boolean): void {
    let isBraced = false;
    for (const joint of this.joints) {
      if (aims) joint.aim(this.motions, this.dt);
      if (joint.brace(this.motions, this.dt)) isBraced = true;
    }
    if (isBraced) this.listRows();
  }

  private listRows(): void {
    this.rows = [];
    for (const { rows, isBroken } of this.joints) {
      for (const row of rows)
        if (!isBroken && row.least < row.most && row.response(this.motions, row) > 0) this.rows.push(row);
    }
    this.restart();
  }

  private restart(): void {
    this.mobilities = this.rows.map((row) => row.response(this.motions, row) + row.softness);
    this.free = [];
  }

  /** Goes toward the exact answer as far as the bounds allow, and returns the size of that change, as an energy. */
  private solveFreeRows(): number {
    const { motions } = this;
    const wanted = this.rows.filter(
      (row, i) => row.softness < STIFF * this.mobilities[i] && row.impulse > row.least && row.impulse < row.most,
    );
    if (wanted.length < 2) return 0;
    const steps = (this.steps = withRoom(this.steps, wanted.length));
    const shortfalls = wanted.map((row) => row.shortfall(motions));
    if (shortfalls.every((shortfall) => shortfall === 0)) return 0;
    if (wanted.length !== this.free.length || wanted.some((row, i) => row !== this.free[i])) this.factor(wanted);
    if (!this.isFactored) return 0;
    steps.set(shortfalls);
    this.matrix.solve(steps);
    let share = 1;
    wanted.forEach(({ impulse, least, most }, i) => {
      if (steps[i] !== 0) share = Math.min(share, ((steps[i] > 0 ? most : least) - impulse) / steps[i]);
    });
    wanted.forEach((row, i) => row.setImpulse(motions, row.impulse + share * steps[i]));
    return Math.abs(shortfalls.reduce((energy, shortfall, i) => energy + shortfall * steps[i], 0));
  }

  private factor(rows: JointRow[]): void {
    const { motions } = this;
    const firstRows = new Map<number, number>();
    const firstRowAt = (motion: number, row: number): number => {
      if (motions[motion + Motion.invMass] > 0 && !firstRows.has(motion)) firstRows.set(motion, row);
      return firstRows.get(motion) ?? row;
    };
    const firstColumns = rows.map(({ a, b }, i) =>
      Math.min(firstRowAt(a.anchor.motion, i), firstRowAt(b.anchor.motion, i)),
    );
    const work = firstColumns.reduce((sum, first, i) => sum + (i - first) * (i - first), 0);
    const diagonal = 1 + (this.stage === 'push' ? PUSH_REGULARITY : REGULARITY);
    this.free = rows;
    this.isFactored = work <= MOST_WORK_PER_ROW * rows.length;
    if (!this.isFactored) return;
    this.matrix.factor(firstColumns, (i, j) => {
      const response = rows[i].response(motions, rows[j]);
      return i === j ? response * diagonal + rows[i].softness : response;
    });
  }
}
