// Rays that start at one point, and so share one search for the bodies that they may hit.
import type { Ray } from '../aor/entities/range-sensing.ts';
import { isSolid, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import { firstImage } from '../math/topology.ts';
import type { ColliderExtent, ColliderIndex } from './collider-index.ts';
import { rayEntry } from './rays.ts';

/** A range sensor, in the frame of its body. */
export interface SensorSettings {
  readonly at: readonly [x: number, y: number];
  readonly angle: number;
  readonly spread: number;
  readonly range: number;
  readonly noise: number;
}

/** The first search covers about this many bodies. Each further one reaches twice as far. */
const FIRST_BODIES = 24;

/** A ray is followed round a torus at most so often. */
const MOST_LAPS = 4;

/** How far a ray runs along one axis before it leaves the space. */
function wayOut(position: number, direction: number, size: number): number {
  return direction === 0 ? Infinity : Math.max(0, ((direction > 0 ? size : 0) - position) / direction);
}

export class Fan {
  /** By ray, from right to left: how far it runs. */
  readonly distances: Float64Array;
  private readonly host: ModuleHost;
  private readonly index: ColliderIndex;
  /** By type key, 1 for those that stop it. Null for all, and the borders. */
  private readonly mask: Uint8Array | null;
  /** Unit vectors, x and y in turn: in the frame of the body, and in the world. */
  private readonly ownDirections: Float64Array;
  private readonly directions: Float64Array;
  private readonly origin = { x: 0.5, y: 0.5 };
  private at: SensorSettings['at'] = [0, 0];
  private range = 0.5;

  constructor(host: ModuleHost, index: ColliderIndex, rays: number, mask: Uint8Array | null) {
    this.host = host;
    this.index = index;
    this.mask = mask;
    this.distances = new Float64Array(rays);
    this.ownDirections = new Float64Array(2 * rays);
    this.directions = new Float64Array(2 * rays);
  }

  configure({ at, angle, spread, range }: SensorSettings): void {
    const rays = this.distances.length;
    [this.at, this.range] = [at, range];
    for (let ray = 0; ray < rays; ray++) {
      const angleDeg = rays === 1 ? angle : angle + spread * (ray / (rays - 1) - 0.5);
      this.ownDirections.set([cosDeg(angleDeg), sinDeg(angleDeg)], 2 * ray);
    }
  }

  /** Fills `distances`. The index has caught up. */
  cast(own: PhysicalState): void {
    const { space, population, spaceModel } = this.host;
    const { large, smallRadius } = this.index;
    this.mount(own);
    this.distances.fill(this.range);
    if (
      this.mask === null &&
      spaceModel.geometry !== 'Toroidal' &&
      spaceModel.autoKinematics &&
      spaceModel.border !== 'open'
    )
      this.meetBorders();
    for (const body of large) if (body !== own) this.meet(body);
    const widest = space.xMax + space.yMax;
    for (let reach = Math.sqrt((FIRST_BODIES * space.xMax * space.yMax) / (Math.PI * population.size)); ; reach *= 2) {
      const radius = Math.min(reach, this.range);
      const near = space.index.scan(space.index.search(this.origin, radius > widest ? Infinity : radius + smallRadius));
      for (let index = 0; index < near.length; index++) {
        const body = (near.at(index) as PhysicalState['owner']).$state;
        if (body !== own) this.meet(body);
      }
      near.end();
      if (radius === this.range || radius > widest || this.distances.every((distance) => distance <= radius)) return;
    }
  }

  /** Where the rays of a body lie, with the given lengths. */
  raysOf(own: PhysicalState, lengths: ArrayLike<number>): Ray[] {
    this.mount(own);
    return Array.from(lengths, (length, ray) => ({
      ...this.origin,
      dx: length * this.directions[2 * ray],
      dy: length * this.directions[2 * ray + 1],
      hasHit: length < this.range,
    }));
  }

  private mount({ x, y, rotZ }: PhysicalState): void {
    const { at, origin, ownDirections, directions } = this;
    const cos = cosDeg(rotZ);
    const sin = sinDeg(rotZ);
    origin.x = x + cos * at[0] - sin * at[1];
    origin.y = y + sin * at[0] + cos * at[1];
    for (let index = 0; index < directions.length; index += 2) {
      directions[index] = cos * ownDirections[index] - sin * ownDirections[index + 1];
      directions[index + 1] = sin * ownDirections[index] + cos * ownDirections[index + 1];
    }
  }

  private meetBorders(): void {
    const { distances, directions, origin } = this;
    const { xMax, yMax } = this.host.spaceModel;
    for (let ray = 0; ray < distances.length; ray++)
      distances[ray] = Math.min(
        distances[ray],
        wayOut(origin.x, directions[2 * ray], xMax),
        wayOut(origin.y, directions[2 * ray + 1], yMax),
      );
  }

  private meet(body: PhysicalState): void {
    if (this.mask?.[body.type.index + 1] === 0 || !isSolid(body.traits)) return;
    const { geometry, xMax, yMax } = this.host.spaceModel;
    const target = this.index.extentOf(body);
    const { shape2D } = body.traits;
    const x = shape2D === 'curve' ? this.origin.x : this.origin.x - body.x;
    const y = shape2D === 'curve' ? this.origin.y : this.origin.y - body.y;
    const angleDeg = shape2D === 'curve' || shape2D === 'circle' ? 0 : body.rotZ;
    if (geometry !== 'Toroidal' || shape2D === 'plane') return this.meetImage(target, angleDeg, x, y);
    const reach = Math.min(this.range, MOST_LAPS * (xMax + yMax)) + target.radius;
    for (let imageX = firstImage(x, reach, xMax); imageX <= reach; imageX += xMax)
      for (let imageY = firstImage(y, reach, yMax); imageY <= reach; imageY += yMax)
        this.meetImage(target, angleDeg, imageX, imageY);
  }

  /** The rays start at (x, y) from the body. */
  private meetImage({ collider, radius }: ColliderExtent, angleDeg: number, x: number, y: number): void {
    const { distances, directions } = this;
    for (let ray = 0; ray < distances.length && collider.size > 0; ray++) {
      const directionX = directions[2 * ray];
      const directionY = directions[2 * ray + 1];
      if (Math.abs(x * directionY - y * directionX) > radius) continue;
      const ahead = -(x * directionX + y * directionY);
      if (ahead < -radius || ahead - radius > distances[ray]) continue;
      distances[ray] = Math.min(
        distances[ray],
        rayEntry(collider, cosDeg(angleDeg), sinDeg(angleDeg), x, y, directionX, directionY),
      );
    }
  }
}
