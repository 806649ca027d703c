// A fixed curve without thickness, as a p2 shape. Its body stays at the origin, unturned.
import type { Profile } from '../math/profile.ts';
import type { Measurable, Separation } from './measurable.ts';
import { Shape, type Bounds, type Ray } from './p2.ts';

/** Nearer than this share of its range, a point is on the curve, and counts as above it. */
const ON_CURVE = 1e-12;

export class Curve extends Shape implements Measurable {
  readonly profile: Profile;

  constructor(profile: Profile) {
    super({ type: Shape.HEIGHTFIELD });
    this.profile = profile;
    const [x, y] = [Math.max(-profile.x0, profile.x1), Math.max(-profile.minY, profile.maxY)];
    this.boundingRadius = Math.sqrt(x * x + y * y);
  }

  computeAABB({ lowerBound, upperBound }: Bounds): void {
    const { x0, x1, minY, maxY } = this.profile;
    [lowerBound[0], lowerBound[1], upperBound[0], upperBound[1]] = [x0, minY, x1, maxY];
  }

  /** For p2's `World.raycast`. */
  raycast(result: unknown, ray: Ray): void {
    const [[x, y], [directionX, directionY]] = [ray.from, ray.direction];
    const entry = this.profile.rayEntry(x, y, directionX, directionY, ray.length);
    if (entry === Infinity) return;
    const slope = this.profile.slopeAt(x + entry * directionX);
    const scale = (directionY > slope * directionX ? -1 : 1) / Math.sqrt(1 + slope * slope);
    ray.reportIntersection(result, entry / ray.length, [-slope * scale, scale], -1);
  }

  separate(x: number, y: number, result: Separation): void {
    this.separateFrom(this.profile.nearest(x, y), x, y, result);
  }

  /** From the point of the curve at `footX`, which is one of the feet of (x, y). */
  separateFrom(footX: number, x: number, y: number, result: Separation): void {
    const { profile } = this;
    result.setAlong(x - footX, y - profile.heightAt(footX));
    if (result.distance > ON_CURVE * (profile.x1 - profile.x0)) return;
    result.setAlong(-profile.slopeAt(footX), 1);
    result.distance = 0;
  }

  rayEntry(x: number, y: number, directionX: number, directionY: number): number {
    return this.profile.rayEntry(x, y, directionX, directionY);
  }
}
