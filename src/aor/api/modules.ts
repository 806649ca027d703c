// What a library module is told and given. These types are a promise, and refer to nothing inside.
import type { LiveObject } from './values.ts';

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
