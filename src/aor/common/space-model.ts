// The settings of a run's space.
import type { SpaceSettings } from '../../math/space-settings.ts';

export interface SpaceModel extends SpaceSettings {
  readonly xMax: number;
  /** The number of lanes, in one dimension. */
  readonly yMax: number;
  readonly zMax: number;
  /** Metres per second squared toward -y, as it stands in this step. */
  readonly gravity: number;
}

/** Where a perceived body lay when it was sensed, in space units. */
export interface Sighting {
  /** To the nearest perceived point. */
  distance: number;
  /** A vector toward that point, in the agent's own frame: along the viewing direction, and to its left. */
  ahead: number;
  left: number;
  /** From centre to centre along the axes of the space, the short way round. */
  dx: number;
  dy: number;
}

export interface Located {
  readonly x: number;
  readonly y: number;
}

/** In joules. `height` is that in the gravity of the space, from y = 0. */
export type Energy = Readonly<Record<'kinetic' | 'height' | 'springs' | 'attraction', number>>;

export function totalsOf({
  kinetic,
  height,
  springs,
  attraction,
}: Energy): Record<'kinetic' | 'potential' | 'total', number> {
  const potential = height + springs + attraction;
  return { kinetic, potential, total: kinetic + potential };
}
