// A body at rest keeps a remnant of motion from rounding, such as -9e-15 m/s. The reader is shown 0 for it.
import { massOf, type PhysicalState } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';

/** The share of a usual value below which a number is such a remnant. */
const REMNANT = 1e-10;
/** A usual speed crosses the space in so many steps. */
const STEPS_TO_CROSS = 100;

export const withoutRemnant = (value: number, usual: number): number => (Math.abs(value) < REMNANT * usual ? 0 : value);

/** By the name of a built-in attribute, a usual value of it in this scene, whether that is of atoms or of planets. */
export function usualValues({ spaceModel, clock }: Run, body?: PhysicalState | null): Readonly<Record<string, number>> {
  const [length, seconds] = [Math.max(spaceModel.xMax, spaceModel.yMax), STEPS_TO_CROSS * clock.dt];
  const [speed, mass] = [(length * spaceModel.metresPerUnit) / seconds, body ? massOf(body.traits) : 0];
  const motion = { vx: speed, vy: speed, speed, rotZ: 360, omegaZ: 360 / seconds };
  return { x: length, y: length, ...motion, kineticEnergy: mass * speed * speed, force: (mass * speed) / seconds };
}
