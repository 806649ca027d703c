// The types that users of the library see. They are a promise, and refer to nothing inside.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { ModelDefinition } from './definition.ts';

export type SettingValue = number | boolean | string;

/** A live object of a simulation. Its properties are plain fields, to read and write. */
export interface LiveObject {
  readonly id: number;
  [property: string]: unknown;
}

type Vector = [x: number, y: number];

/** The common members of a `p2.Body`. Its `id` is that of its object, and its position is the centre of mass. */
interface P2Body {
  readonly id: number;
  readonly mass: number;
  position: Vector;
  velocity: Vector;
  angle: number;
  angularVelocity: number;
  /** `point` is measured from `position`, along the axes of the world. */
  applyForce(force: Readonly<Vector>, point?: Readonly<Vector>): void;
  applyImpulse(impulse: Readonly<Vector>, point?: Readonly<Vector>): void;
}

interface P2Ray {
  readonly from: Vector;
  readonly to: Vector;
  update(): void;
}

interface P2RaycastResult {
  readonly body: P2Body | null;
  readonly normal: Vector;
  getHitDistance(ray: P2Ray): number;
  getHitPoint(result: Vector, ray: P2Ray): void;
  reset(): void;
}

interface P2ContactEquation {
  readonly normalA: Vector;
  readonly contactPointA: Vector;
  readonly contactPointB: Vector;
}

interface P2Pair {
  readonly bodyA: P2Body;
  readonly bodyB: P2Body;
}

interface P2Events {
  postBroadphase: { readonly pairs: readonly P2Body[]; readonly isSensing?: boolean };
  beginContact: P2Pair & { readonly contactEquations: readonly P2ContactEquation[] };
  impact: P2Pair & { readonly contactEquation: P2ContactEquation };
  endContact: P2Pair;
  postStep: object;
  addBody: { readonly body: P2Body };
  removeBody: { readonly body: P2Body };
}

/** The members of a `p2.World` that work with either engine. */
interface P2World {
  readonly bodies: readonly P2Body[];
  readonly gravity: Readonly<Vector>;
  getBodyById(id: number): P2Body | false;
  hitTest(point: Readonly<Vector>, bodies: readonly P2Body[]): P2Body[];
  raycast(result: P2RaycastResult, ray: P2Ray): boolean;
  on<Type extends keyof P2Events>(type: Type, listener: (event: P2Events[Type]) => void): this;
  off<Type extends keyof P2Events>(type: Type, listener: (event: P2Events[Type]) => void): this;
}

interface P2Namespace {
  readonly Ray: Readonly<Record<'CLOSEST' | 'ANY' | 'ALL', number>> &
    (new (options: { from: Vector; to: Vector; mode?: number; callback?(result: P2RaycastResult): void }) => P2Ray);
  readonly RaycastResult: new () => P2RaycastResult;
  readonly [name: string]: unknown;
}

export interface InitialState {
  readonly spaceModel: {
    readonly geometry: 'Euclidean' | 'Toroidal';
    readonly xMax: number;
    readonly yMax: number;
    /** Metres per second squared toward -y, as it stands in the present step. */
    readonly gravity: number;
  };
  /** The objects in creation order, as they are whenever this is iterated. */
  readonly objects: Iterable<LiveObject>;
  /** In a plane with physics: its `p2.World`, in space units and radians, and the namespace of p2. */
  readonly world?: P2World;
  readonly p2?: P2Namespace;
}

export interface SimulationModule {
  simulationInitialize?(initialState: InitialState): void;
  notifySimStepStart?(step: number): void;
  notifySimStepEnd?(step: number): void;
  simulationEnd?(): void;
}

export interface ObjectRecord {
  id: number;
  type: string;
  name: string;
  [property: string]: unknown;
}

export interface EventRecord {
  step: number;
  /** In seconds. */
  time: number;
  type: string;
  [property: string]: unknown;
}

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

export interface Model {
  readonly warnings: Diagnostic[];
  /** @internal */
  readonly definition: ModelDefinition;
  createSimulation(options?: SimulationOptions): Simulation;
  /**
   * Goes on from a snapshot of this scenario. `steps` is still the number of the last step; `set` and another `seed`
   * take effect from here on. Throws a `ScenarioError` for a snapshot that is damaged, foreign or of a newer format.
   */
  restore(snapshot: Uint8Array, options?: SimulationOptions): Simulation;
}
