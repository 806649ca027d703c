// What the kernel tells its modules, and what it asks of the one that moves the bodies.
import type { Random } from '../math/random.ts';
import type { InitialState, SimulationModule } from './api.ts';
import type { Connector } from './connectors.ts';
import type { Percepts } from './percepts.ts';
import type { PhysicalState } from './physical-state.ts';
import type { RateSystem } from './rate-system.ts';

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
  readonly borderRestitution: number;
  /** The least number of parts of a step. */
  readonly substeps: number;
  /** `euler` is `v += a * dt; x += v * dt`, with no automatic division of the step. Only a plane heeds it. */
  readonly integrator: 'verlet' | 'euler';
  /** Whose solver steps the World of a plane. */
  readonly engine: 'aorsim' | 'p2';
}

/** Two bodies that touch; `a` was created first. */
export interface Contact {
  readonly a: PhysicalState;
  readonly b: PhysicalState;
  /** The point of contact, in space units. */
  readonly x: number;
  readonly y: number;
  /** The unit normal from `a` to `b`. */
  readonly nx: number;
  readonly ny: number;
  /** Along the normal, over the whole step, in kg m/s. */
  readonly impulse: number;
  /** They did not touch in the step before. */
  readonly isNew: boolean;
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

/** What the physics module may use of a run. */
export interface PhysicsHost {
  readonly spaceModel: SpaceModel;
  /** The length of a step in seconds. */
  readonly dt: number;
  readonly step: number;
  /** To be filled in each `notifySimStepStart`, after the bodies have moved. */
  readonly percepts: Percepts;
  /** The live bodies in creation order. */
  bodies(): readonly PhysicalState[];
  /** Changes whenever a body is created or destroyed. */
  readonly bodiesVersion: number;
  /** The live ones, in creation order. */
  readonly connectors: ReadonlySet<Connector>;
  /** Changes whenever one is created, changed or destroyed. */
  readonly connectorsVersion: number;
  /** The share of the step that is still ahead, for code that reads the time between substeps. */
  stepAhead: number;
  readonly random: Random;
  /** Rates that read the motion, or that forces read. The physics solves them together with it. */
  readonly ratesOfBodies: RateSystem | null;
  /** Once for each place. */
  warn(place: number, code: string, message: string): void;
  /** To be called after writing positions into states. */
  bodiesMoved(): void;
  /** The other objects within `radius` of a body's centre, as `Space.near` finds them. */
  bodiesNear(body: PhysicalState, radius: number): PhysicalState[];
}

/** By name, lists of records with the same fields. Names and fields are part of the snapshot format. */
export type PhysicsTables = Readonly<Record<string, object[]>>;

export type Bridge = Required<Pick<InitialState, 'world' | 'p2'>>;

/** The module that moves bodies, in `notifySimStepStart`. Its answers hold until the next step starts. */
export interface PhysicsModule extends SimulationModule {
  /** All that it carries from one step into the next. To refuse, it throws a `Fault`, which is shown at the space. */
  save(): PhysicsTables;
  /** For a library module, where there is a p2 World. */
  bridge?(): Bridge;
  /** When the modules have had their turn: gives the objects what those have written to p2's bodies. */
  collectOutsideWrites?(): void;
  /** In place of `simulationInitialize`. */
  load(tables: PhysicsTables): void;
  /** Pairs that touched in this step; 0 without `autoCollisionDetection`. */
  readonly contactCount: number;
  /** Those pairs, ordered by the serials of `a`, then `b`. Asked only if somebody hears collisions. */
  contacts(): Contact[];
  /** Pairs that touched in the step before and do not now, destroyed ones too, in that order and with no impulse. */
  endedContacts(): Contact[];
  /** Describes one of this step's percepts as it was when sensed, whatever rules have done since. */
  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void;
}
