// p2's shapes, with the measurements that perception and rays need.
// Points are given from the body's position along the axes of the world, after `RigidBody.orient`.
import type { Point } from '../math/points.ts';
import { laminaOf, type ConvexPiece } from '../math/polygon.ts';
import type { Curve } from './curve.ts';
import type { Measurable, Separation } from './measurable.ts';
import { Circle, Convex, Plane, type Bounds, type P2Convex, type Vector } from './p2.ts';

const CENTRED: Point = [0, 0];
/** The `position` of all shapes that lie at their body's. p2 writes only zeros to it. */
const AT_BODY: Vector = [0, 0];

export class Disc extends Circle implements Measurable {
  /** Its centre in the frame of its body: off the origin at the ends of a capsule, and as a part. */
  declare readonly offset: Point;
  /** That centre, turned with the body. */
  centreX = 0;
  centreY = 0;

  /** A radius of 0 makes a point. */
  constructor(radius: number, offset = CENTRED) {
    super({ radius });
    // p2 takes 0 for a missing radius.
    this.radius = this.boundingRadius = radius;
    if (offset === CENTRED) this.position = AT_BODY;
    else this.offset = offset;
  }

  // With one more field of its own, V8 would give every disc a second block of memory.
  static {
    Object.defineProperty(Disc.prototype, 'offset', { value: CENTRED, writable: true });
  }

  turn(cos: number, sin: number): void {
    const [x, y] = this.offset;
    this.centreX = cos * x - sin * y;
    this.centreY = sin * x + cos * y;
  }

  separate(x: number, y: number, result: Separation): void {
    result.setAlong(x - this.centreX, y - this.centreY);
    result.distance -= this.radius;
  }

  rayEntry(fromX: number, fromY: number, directionX: number, directionY: number): number {
    const x = fromX - this.centreX;
    const y = fromY - this.centreY;
    const squaredRadius = this.radius * this.radius;
    if (x * x + y * y <= squaredRadius) return 0;
    const along = -(x * directionX + y * directionY);
    const aside = x * directionY - y * directionX;
    return along < 0 || aside * aside > squaredRadius ? Infinity : along - Math.sqrt(squaredRadius - aside * aside);
  }
}

/** The layout of `Hull.edges`: where an edge starts, and its outward normal. */
const enum Edge {
  x,
  y,
  normalX,
  normalY,
  size,
}

/** What follows from the corners of a hull. It never changes, so equal hulls can share one. */
export interface HullGeometry {
  readonly convex: P2Convex;
  /** The edges before they are turned, and then the centroid. p2 keeps an array for each corner and normal. */
  readonly unturned: readonly number[];
  readonly innerRadius: number;
  readonly outerRadius: number;
  readonly holdsOrigin: boolean;
}

export function hullGeometryOf(corners: ConvexPiece): HullGeometry {
  const convex = new Convex({ vertices: corners });
  const { axes } = convex;
  const [x, y] = laminaOf([corners]).centroid;
  const offsets = corners.map(([cornerX, cornerY]) => [cornerX - x, cornerY - y]);
  return {
    convex,
    unturned: [...corners.flatMap((corner, i) => [...corner, ...axes[i]]), x, y],
    innerRadius: Math.min(...offsets.map(([dx, dy], i) => dx * axes[i][0] + dy * axes[i][1])),
    outerRadius: Math.sqrt(Math.max(...offsets.map(([dx, dy]) => dx * dx + dy * dy))),
    holdsOrigin: corners.every(([cornerX, cornerY], i) => cornerX * axes[i][0] + cornerY * axes[i][1] >= 0),
  };
}

export class Hull extends Convex implements Measurable {
  /** Counter-clockwise, turned with the body. */
  readonly edges: number[] = [];
  /** The centroid, turned with the body, and its distances from the nearest edge and the farthest corner. */
  centreX = 0;
  centreY = 0;
  readonly innerRadius: number;
  readonly outerRadius: number;
  /** Whether the position of its body lies inside it, or on its outline. */
  readonly holdsOrigin: boolean;
  private readonly unturned: readonly number[];

  constructor({ convex, unturned, innerRadius, outerRadius, holdsOrigin }: HullGeometry) {
    super({ vertices: [] });
    this.position = AT_BODY;
    this.vertices = convex.vertices;
    this.axes = convex.axes;
    this.triangles = convex.triangles;
    this.centerOfMass = convex.centerOfMass;
    this.area = convex.area;
    this.boundingRadius = convex.boundingRadius;
    this.innerRadius = innerRadius;
    this.outerRadius = outerRadius;
    this.holdsOrigin = holdsOrigin;
    this.unturned = unturned;
  }

  turn(cos: number, sin: number): void {
    const { edges, unturned } = this;
    const end = unturned.length - 2;
    for (let at = 0; at < end; at += 2) {
      edges[at] = cos * unturned[at] - sin * unturned[at + 1];
      edges[at + 1] = sin * unturned[at] + cos * unturned[at + 1];
    }
    this.centreX = cos * unturned[end] - sin * unturned[end + 1];
    this.centreY = sin * unturned[end] + cos * unturned[end + 1];
  }

  /** The offset in `edges` of the edge after the one at `at`. */
  next(at: number): number {
    return at + Edge.size < this.edges.length ? at + Edge.size : 0;
  }

  /** How far the point lies outside the line of the edge at `at`. */
  height(at: number, x: number, y: number): number {
    const { edges } = this;
    return (x - edges[at + Edge.x]) * edges[at + Edge.normalX] + (y - edges[at + Edge.y]) * edges[at + Edge.normalY];
  }

  /** How far along the line of the edge at `at` the point lies, from the edge's start. */
  along(at: number, x: number, y: number): number {
    const { edges } = this;
    return (y - edges[at + Edge.y]) * edges[at + Edge.normalX] - (x - edges[at + Edge.x]) * edges[at + Edge.normalY];
  }

  edgeLength(at: number): number {
    const end = this.next(at);
    return this.along(at, this.edges[end + Edge.x], this.edges[end + Edge.y]);
  }

  separate(x: number, y: number, result: Separation): void {
    const { edges } = this;
    let highest = 0;
    let height = -Infinity;
    for (let at = 0; at < edges.length; at += Edge.size) {
      const candidate = this.height(at, x, y);
      if (candidate > height) {
        height = candidate;
        highest = at;
      }
    }
    const along = this.along(highest, x, y);
    if (height <= 0 || (along >= 0 && along <= this.edgeLength(highest))) {
      result.set(height, edges[highest + Edge.normalX], edges[highest + Edge.normalY]);
    } else {
      const corner = along < 0 ? highest : this.next(highest);
      result.setAlong(x - edges[corner + Edge.x], y - edges[corner + Edge.y]);
    }
  }

  rayEntry(x: number, y: number, directionX: number, directionY: number): number {
    const { edges } = this;
    let entry = 0;
    let exit = Infinity;
    for (let at = 0; at < edges.length; at += Edge.size) {
      const height = this.height(at, x, y);
      const descent = -(directionX * edges[at + Edge.normalX] + directionY * edges[at + Edge.normalY]);
      if (descent > 0) entry = Math.max(entry, height / descent);
      else if (height > 0) return Infinity;
      else if (descent < 0) exit = Math.min(exit, height / descent);
    }
    return entry <= exit ? entry : Infinity;
  }
}

/** Beyond any scene, and small enough that p2's sums and products of bounds stay finite. */
const FAR = 1e100;

/** Solid below the body's own x axis. */
export class HalfPlane extends Plane implements Measurable {
  private cos = 1;
  private sin = 0;

  turn(cos: number, sin: number): void {
    this.cos = cos;
    this.sin = sin;
  }

  /** p2's own puts the bounds of a level or upright plane at the origin, wherever the plane is. */
  computeAABB({ lowerBound, upperBound }: Bounds): void {
    lowerBound.fill(-FAR);
    upperBound.fill(FAR);
  }

  separate(x: number, y: number, result: Separation): void {
    const { cos, sin } = this;
    result.set(y * cos - x * sin, 0 - sin, cos);
  }

  rayEntry(x: number, y: number, directionX: number, directionY: number): number {
    const { cos, sin } = this;
    const height = y * cos - x * sin;
    const descent = directionX * sin - directionY * cos;
    return height <= 0 ? 0 : descent > 0 ? height / descent : Infinity;
  }
}

export type AnyShape = Disc | Hull | HalfPlane | Curve;

/** Whether it is convex and bounded, as the shapes of all movable bodies are. */
export function isCompact(shape: AnyShape): shape is Disc | Hull {
  return shape instanceof Disc || shape instanceof Hull;
}
