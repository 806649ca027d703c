// The children of a scenario's `Forces`, as generated code gives them: in SI, with lengths in space units.
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import { Box } from '../math/box.ts';
import type { Reads } from '../rates/rate-system.ts';

type OfBody = (body: PhysicalObject) => number;

interface Law {
  readonly place: number;
  readonly objectType: string | null;
  readonly reads: Reads;
  readonly region?: () => readonly number[];
}

export interface Force extends Law {
  readonly kind: 'Force';
  readonly fx: OfBody;
  readonly fy: OfBody;
}

export interface Drag extends Law {
  readonly kind: 'Drag';
  readonly coefficient: OfBody;
  readonly exponent: OfBody;
}

export interface Attraction extends Law, Readonly<Record<'G' | 'minDistance' | 'maxDistance' | 'theta', () => number>> {
  readonly kind: 'Attraction';
}

export type ForceLaw = Force | Drag | Attraction;

/** Whether it can change within a step, other than by the drag's own dependence on the speed. */
export const varies = (law: ForceLaw): boolean =>
  law.kind === 'Attraction' || law.reads !== 'settings' || law.region !== undefined;

export const appliesTo = ({ objectType }: ForceLaw, { type }: PhysicalState): boolean =>
  objectType === null || type.lineage.includes(objectType);

/** As it stands now. */
export function regionOf({ region }: ForceLaw): Box | null {
  if (region === undefined) return null;
  const [x0, y0, x1, y1] = region();
  return new Box().set(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
}
