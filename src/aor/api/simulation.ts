// Models and simulations, as users of the library see them. These types are a promise.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { ModelDefinition } from '../definition.ts';
import type { SimulationModule } from './modules.ts';
import type { EventRecord, LiveObject, ObjectRecord, SettingValue } from './values.ts';

export interface Summary {
  scenario: string;
  seed: number;
  /** The steps done. */
  steps: number;
  /** In seconds. */
  time: number;
  statistics: Record<string, number>;
  /** Live objects by exact type. */
  counts: Record<string, number>;
  /** Occurrences by type. */
  events: Record<string, number>;
  /** A digest of every object's properties, the globals and the random generator. */
  stateHash: string;
}

export interface Simulation {
  /** What went wrong without stopping the run, once for each place. */
  readonly warnings: Diagnostic[];
  /** The global variables, to read and write between steps. */
  readonly globals: Record<string, unknown>;
  /** The present values by name. */
  readonly statistics: Record<string, number>;
  /** A live object, to read and write between steps. */
  get(idOrName: number | string): LiveObject | null;
  /** The live objects, or those of a type and its subtypes, in creation order. */
  all(type?: string): LiveObject[];
  /** True if a step ran, false once the run has ended. */
  step(): boolean;
  /** At most `steps` more steps; with no argument, to the end. */
  run(steps?: number): void;
  /** Returns a function that ends the listening. */
  onEvent(listener: (record: EventRecord) => void, options?: { types?: readonly string[] }): () => void;
  summary(): Summary;
  /** In creation order. */
  objects(): ObjectRecord[];
  /** The whole state between two steps, for `Model.restore`. Throws a `ScenarioError` if it cannot be saved. */
  snapshot(): Uint8Array;
}

export interface SimulationOptions {
  /** In place of `randomSeed`. With neither, one is drawn. */
  seed?: number;
  /** In place of `simulationSteps`. */
  steps?: number;
  /** Initial values by `name` for globals and parameters, and by `id.property` for initial objects. */
  set?: Readonly<Record<string, SettingValue>>;
  /** Told of each step, after the physics. */
  modules?: readonly SimulationModule[];
  /** Takes each line that the scenario prints. The default is `console.error`. */
  onLog?: (text: string) => void;
  maxObjects?: number;
  maxEvents?: number;
}

/** A value for each name of the learner's `act`. A choice is its value, or else the index of a literal or a Boolean. */
export type Action = ArrayLike<SettingValue>;

/** Each by agent id. */
export interface Transition {
  observations: Record<number, number[]>;
  rewards: Record<number, number>;
  terminated: Record<number, boolean>;
  truncated: Record<number, boolean>;
}

/** Runs whose `Learner`s are driven from outside. */
export interface Environment {
  /** The ids of the learners that have not ended. */
  readonly agents: number[];
  /** The present run. It waits at the agents' turns. */
  readonly simulation: Simulation;
  /** Starts an episode, and returns the observations. Without a seed, one follows from the last that was given. */
  reset(seed?: number): Transition['observations'];
  /** Finishes the step with these actions by id, and runs the next up to the agents' turns. */
  step(actions: Readonly<Record<number, Action>>): Transition;
}

export interface Model {
  readonly warnings: Diagnostic[];
  /** @internal */
  readonly definition: ModelDefinition;
  createSimulation(options?: SimulationOptions): Simulation;
  createEnvironment(options?: SimulationOptions): Environment;
  /**
   * Goes on from a snapshot of this scenario. `steps` is still the number of the last step; `set` and another `seed`
   * take effect from here on. With `edited`, the scenario may have been changed since the snapshot was taken.
   * Throws a `ScenarioError` for a snapshot that is damaged, foreign or of a newer format.
   */
  restore(snapshot: Uint8Array, options?: SimulationOptions & { edited?: boolean }): Simulation;
}
