// What a scenario settles about its space. The compiler fills it in, and a run reads it.

export interface SpaceSettings {
  readonly kind: 'none' | 'lanes' | 'plane' | 'grid' | 'volume';
  readonly geometry: 'Euclidean' | 'Toroidal';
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
