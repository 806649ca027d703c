// The settings of a run's space.

export interface SpaceModel {
  readonly kind: 'none' | 'lanes' | 'plane' | 'grid' | 'volume';
  readonly geometry: 'Euclidean' | 'Toroidal';
  readonly xMax: number;
  /** The number of lanes, in one dimension. */
  readonly yMax: number;
  readonly zMax: number;
  /** Metres per second squared toward -y, as it stands in this step. */
  readonly gravity: number;
  readonly metresPerUnit: number;
  /** The number of the first cell or lane. */
  readonly origin: 0 | 1;
  readonly autoKinematics: boolean;
  readonly autoCollisionDetection: boolean;
  readonly autoCollisionHandling: boolean;
  readonly border: 'halt' | 'bounce' | 'open';
  /** Null leaves it to the body that meets the border. */
  readonly borderRestitution: number | null;
  readonly borderFriction: number | null;
  /** In a file with a `version`: an unstated mass reads as 0, and an elastic pair has the usual friction. */
  readonly hasAorslDefaults: boolean;
  /** The least number of parts of a step. */
  readonly substeps: number;
  /** `euler` is `v += a * dt; x += v * dt`, with no automatic division of the step. Only a plane heeds it. */
  readonly integrator: 'verlet' | 'euler';
  /** Whose solver steps the World of a plane. */
  readonly engine: 'aorsim' | 'p2';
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
