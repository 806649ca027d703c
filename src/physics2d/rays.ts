// `Space.raycast`. It reads the objects themselves and not the world, so it sees what rules have just done, and works
// where there is no physics.
import { Fault } from '../aor/common/fault.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import { isSolid, type PhysicalState } from '../aor/entities/physical-state.ts';
import { finite, notNegative } from '../aor/entities/traits.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { Collider } from '../engine/collider.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import { firstImage } from '../math/topology.ts';
import type { ColliderExtent, ColliderIndex } from './collider-index.ts';

export interface RayHit {
  object: PhysicalObject;
  distance: number;
  x: number;
  y: number;
}

interface Origin {
  readonly x: number;
  readonly y: number;
  readonly $object?: { readonly $state: PhysicalState | null };
}

/** The first stretch of a ray that is searched, in radii of the largest body that is searched for. */
const FIRST_STRETCH = 4;
/** A ray that runs round a torus more often than this without a hit has none. */
const MOST_LAPS = 100;

/** How far a ray from (x, y) runs before it enters a collider that lies at the origin, turned by `cos` and `sin`. */
export function rayEntry(
  { shapes, centroid }: Collider,
  cos: number,
  sin: number,
  x: number,
  y: number,
  directionX: number,
  directionY: number,
): number {
  const fromX = cos * x + sin * y - centroid[0];
  const fromY = cos * y - sin * x - centroid[1];
  const alongX = cos * directionX + sin * directionY;
  const alongY = cos * directionY - sin * directionX;
  let entry = Infinity;
  for (const shape of shapes) entry = Math.min(entry, shape.rayEntry(fromX, fromY, alongX, alongY));
  return entry;
}

class Rays {
  private readonly host: ModuleHost;
  private readonly index: ColliderIndex;
  // The ray in hand, and its nearest hit so far.
  private x = 0;
  private y = 0;
  private directionX = 0;
  private directionY = 0;
  private length = 0;
  private self: PhysicalState | null = null;
  private mask: Uint8Array = new Uint8Array(0);
  private nearest: PhysicalState | null = null;

  constructor(host: ModuleHost, index: ColliderIndex) {
    this.host = host;
    this.index = index;
  }

  cast(origin: Origin, angleDeg: number, length?: number, typeName?: string): RayHit | null {
    const { space, spaceModel } = this.host;
    if (!Number.isFinite(origin?.x + origin?.y))
      throw new Fault('wrong-value', 'A ray starts at an object with a position, or at { x, y }');
    const longest = spaceModel.geometry === 'Toroidal' ? MOST_LAPS * (space.xMax + space.yMax) : Number.MAX_VALUE;
    [this.x, this.y, this.self, this.nearest] = [origin.x, origin.y, origin.$object?.$state ?? null, null];
    [this.directionX, this.directionY] = [cosDeg(finite(angleDeg, 'The angle of a ray')), sinDeg(angleDeg)];
    this.length = notNegative(Math.min(length ?? Infinity, longest), 'The length of a ray');
    this.mask = this.host.population.maskOf(typeName);
    this.index.catchUp();
    for (const body of this.index.large) this.test(body);
    this.searchSmall();
    return this.hit();
  }

  private hit(): RayHit | null {
    const { nearest, length: distance } = this;
    const { space } = this.host;
    if (nearest === null) return null;
    const [x, y] = [this.x + distance * this.directionX, this.y + distance * this.directionY];
    return { object: nearest.owner, distance, x: space.wrapX(x), y: space.wrapY(y) };
  }

  /** Stretch by stretch, so that a hit nearby spares the search of all that lies behind it. */
  private searchSmall(): void {
    const { space } = this.host;
    const { large, smallRadius } = this.index;
    const widest = space.xMax + space.yMax;
    let stretch = Math.max(FIRST_STRETCH * smallRadius, widest / Math.sqrt(this.host.population.size + 1) / 2);
    for (let from = 0; from <= this.length; from += stretch, stretch *= 2) {
      if (stretch > widest) return this.host.population.bodies().forEach((body) => large.has(body) || this.test(body));
      const half = Math.min(stretch, this.length - from) / 2;
      const middle = { x: this.x + (from + half) * this.directionX, y: this.y + (from + half) * this.directionY };
      for (const { $state } of space.near(middle, half + smallRadius)) this.test($state);
    }
  }

  private test(body: PhysicalState): void {
    if (body === this.self || this.mask[body.type.index + 1] === 0 || !isSolid(body.traits)) return;
    const { geometry, xMax, yMax } = this.host.spaceModel;
    const target = this.index.extentOf(body);
    const isCurve = body.traits.shape2D === 'curve';
    const [x, y] = isCurve ? [this.x, this.y] : [this.x - body.x, this.y - body.y];
    if (geometry !== 'Toroidal' || body.traits.shape2D === 'plane') return this.testImage(body, target, x, y);
    const [reachX, reachY] = [this.directionX, this.directionY].map((d) => Math.abs(d) * this.length + target.radius);
    for (let imageX = firstImage(x, reachX, xMax); imageX <= reachX; imageX += xMax) {
      for (let imageY = firstImage(y, reachY, yMax); imageY <= reachY; imageY += yMax)
        this.testImage(body, target, imageX, imageY);
    }
  }

  /** The ray starts at (x, y) from the body. Of hits that are equally near, the body created first wins. */
  private testImage(body: PhysicalState, { collider, radius }: ColliderExtent, x: number, y: number): void {
    const { directionX, directionY, nearest } = this;
    if (collider.size === 0 || Math.abs(x * directionY - y * directionX) > radius) return;
    const angleDeg = body.traits.shape2D === 'curve' ? 0 : body.rotZ;
    const entry = rayEntry(collider, cosDeg(angleDeg), sinDeg(angleDeg), x, y, directionX, directionY);
    if (entry > this.length || (entry === this.length && nearest !== null && nearest.serial < body.serial)) return;
    this.length = entry;
    this.nearest = body;
  }
}

export function createRaycast(host: ModuleHost, index: ColliderIndex): Rays['cast'] {
  const rays = new Rays(host, index);
  return (origin, angleDeg, length, typeName) => rays.cast(origin, angleDeg, length, typeName);
}
