// The one importer of p2, with declarations of the parts that we use or override.
// It must be bundled with scripts/p2-options.cjs, which gives p2 64-bit vectors and portable maths.
// @ts-expect-error p2 ships no types, and those of @types/p2 do not match the package.
import untypedP2 from 'p2';

export type Vector = number[];

export interface Bounds {
  readonly lowerBound: Vector;
  readonly upperBound: Vector;
  overlaps(other: Bounds): boolean;
}

export interface Ray {
  readonly from: Vector;
  /** A unit vector. */
  readonly direction: Vector;
  readonly length: number;
  reportIntersection(result: unknown, fraction: number, normal: Vector, faceIndex: number): void;
}

declare class P2Shape {
  static readonly HEIGHTFIELD: number;
  constructor(options?: { type: number });
  readonly type: number;
  id: number;
  body: P2Body;
  position: Vector;
  angle: number;
  boundingRadius: number;
}

interface P2Circle extends P2Shape {
  radius: number;
}

export interface P2Convex extends P2Shape {
  vertices: Vector[];
  /** The outward normal of the edge that starts at each vertex. */
  axes: Vector[];
  triangles: number[][];
  centerOfMass: Vector;
  area: number;
}

declare class P2Body {
  static readonly DYNAMIC: number;
  static readonly STATIC: number;
  static readonly KINEMATIC: number;
  constructor(options: { type: number });
  id: number;
  type: number;
  world: P2World | null;
  shapes: P2Shape[];
  position: Vector;
  velocity: Vector;
  angle: number;
  angularVelocity: number;
  force: Vector;
  angularForce: number;
  fixedRotation: boolean;
  collisionResponse: boolean;
  mass: number;
  invMass: number;
  inertia: number;
  invInertia: number;
  boundingRadius: number;
  readonly massMultiplier: Vector;
  /** Before the last `integrate`. */
  readonly previousPosition: Vector;
  readonly previousAngle: number;
  aabbNeedsUpdate: boolean;
  addShape(shape: P2Shape, offset?: readonly number[]): void;
  getAABB(): Bounds;
  updateAABB(): void;
  integrate(dt: number): void;
  setZeroForce(): void;
  updateMassProperties(): void;
}

export interface ContactEquation {
  shapeA: P2Shape;
  shapeB: P2Shape;
  /** The unit normal out of `bodyA`. */
  readonly normalA: Vector;
  /** From each body's position to the contact. */
  readonly contactPointA: Vector;
  readonly contactPointB: Vector;
  /** The force along the normal. */
  multiplier: number;
  firstImpact: boolean;
}

declare class P2Broadphase {
  aabbQuery(world: P2World, bounds: Bounds, result?: P2Body[]): P2Body[];
}

export interface WorldEvent {
  readonly type: string;
  /** Set on the `postBroadphase` that follows the move. p2's own, which comes before it, lacks this. */
  readonly isSensing?: boolean;
  readonly [field: string]: unknown;
}

declare class P2World {
  constructor(options: { gravity: Vector; islandSplit: boolean; broadphase?: P2Broadphase });
  constraints: object[];
  springs: object[];
  bodies: P2Body[];
  broadphase: P2Broadphase;
  gravity: Vector;
  lastTimeStep: number;
  stepping: boolean;
  time: number;
  applyDamping: boolean;
  defaultContactMaterial: object;
  hitTest(point: Vector, bodies: readonly P2Body[]): P2Body[];
  step(dt: number): void;
  internalStep(dt: number): void;
  runNarrowphase(...parts: unknown[]): void;
  on(type: string, listener: (event: WorldEvent) => void, context?: unknown): this;
  has(type: string): boolean;
  emit(event: WorldEvent): this;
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

// p2 fills every new world's pools with 136 objects, which takes longer than many a step. A pool also grows on demand.
(untypedP2 as { Pool: { prototype: { resize: unknown } } }).Pool.prototype.resize = function shrink(
  this: { objects: object[] },
  size: number,
): object {
  if (this.objects.length > size) this.objects.length = size;
  return this;
};

/** The whole namespace, for library modules. */
export const p2 = untypedP2 as object;

export const { AABB, Body, Broadphase, Circle, ContactEquation, Convex, Plane, Shape, World } = untypedP2 as {
  AABB: new () => Bounds;
  Body: typeof P2Body;
  Broadphase: typeof P2Broadphase;
  Circle: new (options: { radius: number }) => P2Circle;
  ContactEquation: new (bodyA: P2Body, bodyB: P2Body) => ContactEquation;
  Convex: new (options: { vertices: readonly (readonly number[])[] }) => P2Convex;
  Plane: typeof P2Shape;
  Shape: typeof P2Shape;
  World: typeof P2World;
};
