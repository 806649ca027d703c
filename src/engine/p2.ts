// The one importer of p2, with declarations of the parts that we use or override.
// It must be bundled with scripts/p2-options.cjs, which gives p2 64-bit vectors and portable maths.
// @ts-expect-error p2 ships no types, and those of @types/p2 do not match the package.
import untypedP2 from 'p2';

export type Vector = number[] | Float64Array;

export interface Bounds {
  readonly lowerBound: Vector;
  readonly upperBound: Vector;
}

declare class P2Shape {
  static readonly CIRCLE: number;
  static readonly CONVEX: number;
  static readonly HEIGHTFIELD: number;
  constructor(options?: { type: number });
  readonly type: number;
  body: P2Body;
  position: Vector;
  boundingRadius: number;
}

interface P2Circle extends P2Shape {
  radius: number;
}

interface P2Convex extends P2Shape {
  readonly vertices: Vector[];
  /** The outward normal of the edge that starts at each vertex. */
  readonly axes: Vector[];
}

declare class P2Body {
  static readonly DYNAMIC: number;
  static readonly STATIC: number;
  constructor(options: { type: number });
  id: number;
  type: number;
  world: P2World | null;
  shapes: P2Shape[];
  position: Vector;
  get velocity(): Vector;
  set velocity(velocity: Vector);
  get angle(): number;
  set angle(angle: number);
  get angularVelocity(): number;
  set angularVelocity(angularVelocity: number);
  /** What rules apply throughout a step. */
  force: Vector;
  angularForce: number;
  fixedRotation: boolean;
  mass: number;
  invMass: number;
  get inertia(): number;
  set inertia(inertia: number);
  invInertia: number;
  get boundingRadius(): number;
  set boundingRadius(radius: number);
  readonly aabb: Bounds;
  addShape(shape: P2Shape, offset?: readonly number[]): void;
  updateAABB(): void;
  updateMassProperties(): void;
  integrate(dt: number): void;
  setZeroForce(): void;
}

export interface ContactEquation {
  /** The unit normal out of `bodyA`. */
  readonly normalA: Vector;
  /** From each body's position to its own surface. */
  readonly contactPointA: Vector;
  readonly contactPointB: Vector;
  readonly bodyA: P2Body;
}

/** Makes the contact equations of two shapes, the one of lower type first. */
export type Resolver = (
  bodyA: P2Body,
  shapeA: P2Shape,
  positionA: Vector,
  angleA: number,
  bodyB: P2Body,
  shapeB: P2Shape,
  positionB: Vector,
  angleB: number,
) => void;

declare class P2Narrowphase {
  [unionOfShapeTypes: number]: Resolver;
  readonly contactEquations: ContactEquation[];
  readonly contactEquationPool: { release(equation: ContactEquation): void };
  enableFriction: boolean;
  createContactEquation(bodyA: P2Body, bodyB: P2Body, shapeA: P2Shape, shapeB: P2Shape): ContactEquation;
  collidedLastStep(bodyA: P2Body, bodyB: P2Body): boolean;
  reset(): void;
}

declare class P2Broadphase {
  /** Two bodies for each pair. */
  readonly result: P2Body[];
  getCollisionPairs(world: P2World): P2Body[];
}

declare class P2Solver {
  solve(dt: number, world: P2World): void;
}

export interface Constraint {
  readonly collideConnected: boolean;
  readonly equations: readonly unknown[];
  update(): void;
}

export interface PostBroadphaseEvent {
  readonly type: 'postBroadphase';
  /** Set on the one that follows the move; p2's own, which comes before it, lacks this. */
  readonly isSensing?: boolean;
}

declare class P2World {
  constructor(options: { gravity: Vector; islandSplit: boolean });
  bodies: P2Body[];
  broadphase: P2Broadphase;
  narrowphase: P2Narrowphase;
  solver: P2Solver;
  readonly gravity: Vector;
  /** The length of the step that is running. */
  readonly lastTimeStep: number;
  applyGravity: boolean;
  applyDamping: boolean;
  step(dt: number): void;
  addConstraint(constraint: Constraint): void;
  on(type: 'postBroadphase', listener: (event: PostBroadphaseEvent) => void): void;
  on(type: 'postStep', listener: () => void): void;
  emit(event: PostBroadphaseEvent): void;
  runNarrowphase(
    narrowphase: P2Narrowphase,
    bodyA: P2Body,
    shapeA: P2Shape,
    offsetA: Vector,
    angleA: number,
    bodyB: P2Body,
    shapeB: P2Shape,
  ): void;
}

/**
 * Gives all objects of a subclass one value for each of these fields, whatever p2 assigns to them. p2's constructors
 * would otherwise fill most of a body's memory with the settings and vectors of parts that we have replaced.
 */
export function shareFields(prototype: object, values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(prototype, name, { get: () => value, set() {} });
  }
}

export const { AABB, Body, Broadphase, Circle, Convex, Narrowphase, Plane, Shape, Solver, World } = untypedP2 as {
  AABB: new () => Bounds;
  Body: typeof P2Body;
  Broadphase: typeof P2Broadphase;
  Circle: new (options: { radius: number }) => P2Circle;
  Convex: new (options: { vertices: readonly (readonly number[])[] }) => P2Convex;
  Narrowphase: typeof P2Narrowphase;
  Plane: typeof P2Shape;
  Shape: typeof P2Shape;
  Solver: typeof P2Solver;
  World: typeof P2World;
};
