// Whether the page shows the energy of a run.
import type { Energy } from '../../aor/common/space-model.ts';
import { isMovable } from '../../aor/entities/physical-state.ts';
import type { Run } from '../../aor/run.ts';
import { usualValues, withoutRemnant } from './rest.ts';

export const hasEnergy = ({ definition }: Run): boolean => definition.energy !== undefined;

export function hasPotentialEnergy({ definition, spaceModel, connectors, shared }: Run): boolean {
  const hasSprings = [...connectors].some(({ $settings }) => $settings.stiffness);
  const attracts = (shared.laws as { kind: string }[] | undefined)?.some(({ kind }) => kind === 'Attraction') ?? false;
  return definition.space.isLateral || spaceModel.gravity !== 0 || hasSprings || attracts;
}

/** Agents on a level floor move as they please, so their energy tells nothing. */
export function isEnergyOfInterest(run: Run): boolean {
  return hasEnergy(run) && (hasPotentialEnergy(run) || !run.definition.objectTypes.some(({ behaviour }) => behaviour));
}

export const energyOf = (run: Run): Energy => run.definition.energy!(run);

/** Without the remnants of rounding. */
export function shownEnergyOf(run: Run): Energy {
  const usual = usualValues(
    run,
    run.population.bodies().find(({ traits }) => isMovable(traits)),
  ).kineticEnergy;
  const parts = Object.entries<number>({ ...energyOf(run) }).map(([name, part]) => [name, withoutRemnant(part, usual)]);
  return Object.fromEntries(parts) as Energy;
}
