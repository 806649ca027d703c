// Rates that move a body: of its own accelerations, or of the velocities of a kinematic one. In a stage they count as forces.
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { RateSystem } from '../rates/rate-system.ts';
import { Field } from '../engine/core/layout.ts';
import { offsetOf } from '../engine/rigid-body.ts';
import { RADIANS_PER_DEGREE } from '../math/angles.ts';
import { Trial } from './trials.ts';

const VELOCITIES = ['vx', 'vy', 'omegaZ'];
const ACCELERATIONS = ['ax', 'ay', 'alphaZ'];

export interface RatedMotion {
  /** Its index in the system of rates. */
  readonly unknown: number;
  readonly state: PhysicalState;
  readonly axis: number;
  readonly isVelocity: boolean;
}

export function listRatedMotions({ rates, objects }: RateSystem): RatedMotion[] {
  const motions: RatedMotion[] = [];
  rates.forEach(({ property }, unknown) => {
    const axis = Math.max(VELOCITIES.indexOf(property), ACCELERATIONS.indexOf(property));
    const state = objects[unknown].$state;
    if (axis < 0 || state === null || (axis === 2 && state.traits.fixedRotation)) return;
    motions.push({ unknown, state, axis, isVelocity: VELOCITIES.includes(property) });
  });
  return motions;
}

/** The body's base holds its own acceleration as it was when the step began. */
export function addRatedMotion(
  { unknown, state, axis, isVelocity }: RatedMotion,
  system: RateSystem,
  stage: number,
  { numbers, records, metresPerUnit }: { numbers: Float64Array; records: Float64Array; metresPerUnit: number },
): void {
  const value = isVelocity ? system.slopes[4 * unknown + stage] : system.rates[unknown].read(state.owner);
  const before = isVelocity ? 0 : records[offsetOf(state.slot) + Field.lastingX + axis];
  const acceleration = axis === 2 ? value * RADIANS_PER_DEGREE : value / metresPerUnit;
  numbers[state.slot * Trial.size + Trial.stagesX + 4 * axis + stage] += acceleration - before;
}
