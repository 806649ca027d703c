// `Space.raycast`. It reads the objects themselves and not the world, so it sees what rules have just done, and works
// where there is no physics.
import { Fault } from '../aor/fault.ts';
import { isGround } from '../aor/ground.ts';
import type { PhysicalObject } from '../aor/physical-object.ts';
import { isSolid, type PhysicalState } from '../aor/physical-state.ts';
import type { Run } from '../aor/run.ts';
import { finite, notNegative } from '../aor/traits.ts';
import type { Figure } from '../engine/figure.ts';
import { isCompact } from '../engine/shapes.ts';
import { cosDeg, sinDeg } from '../math/angles.ts';
import { hypot } from '../math/portable.ts';
import { firstImage } from '../math/topology.ts';
import { figureOf } from '../synchronizer/figures.ts';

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

/** A body's figure, unturned, and how far it reaches from the body's position. */
interface Target {
  readonly figure: Figure;
  readonly radius: number;
}

/** A body more than this many times as large as the median is tested by every ray, and not searched for. */
const LARGE = 4;
/** The first stretch of a ray that is searched, in radii of the largest body that is searched for. */
const FIRST_STRETCH = 4;
/** A ray that runs round a torus more often than this without a hit has none. */
const MOST_LAPS = 100;

function targetOf(body: PhysicalState): Target {
  const figure = figureOf(body, false);
  const reaches = figure.shapes.filter(isCompact).map((shape) => {
    shape.turn(1, 0);
    return hypot(shape.centreX, shape.centreY) + shape.boundingRadius;
  });
  const radius =
    reaches.length > 0 ? hypot(...figure.centroid) + Math.max(...reaches) : figure.shapes[0].boundingRadius;
  return { figure, radius };
}

class Rays {
  private readonly run: Run;
  private readonly targets = new WeakMap<PhysicalState, Target>();
  private large = new Set<PhysicalState>();
  /** No body outside `large` reaches farther than this. */
  private smallRadius = 0;
  private surveyedCount = -1;
  // The ray in hand, and its nearest hit so far.
  private x = 0;
  private y = 0;
  private directionX = 0;
  private directionY = 0;
  private length = 0;
  private self: PhysicalState | null = null;
  private nearest: PhysicalState | null = null;

  constructor(run: Run) {
    this.run = run;
  }

  cast(origin: Origin, angleDeg: number, length?: number): RayHit | null {
    const { space, spaceModel } = this.run;
    if (!Number.isFinite(origin?.x + origin?.y))
      throw new Fault('wrong-value', 'A ray starts at an object with a position, or at { x, y }');
    const longest = spaceModel.geometry === 'Toroidal' ? MOST_LAPS * (space.xMax + space.yMax) : Number.MAX_VALUE;
    [this.x, this.y, this.self, this.nearest] = [origin.x, origin.y, origin.$object?.$state ?? null, null];
    [this.directionX, this.directionY] = [cosDeg(finite(angleDeg, 'The angle of a ray')), sinDeg(angleDeg)];
    this.length = notNegative(Math.min(length ?? Infinity, longest), 'The length of a ray');
    this.catchUp();
    for (const body of this.large) this.test(body);
    this.searchSmall();
    return this.hit();
  }

  private hit(): RayHit | null {
    const { nearest, length: distance } = this;
    const { space } = this.run;
    if (nearest === null) return null;
    const [x, y] = [this.x + distance * this.directionX, this.y + distance * this.directionY];
    return { object: nearest.owner, distance, x: space.wrapX(x), y: space.wrapY(y) };
  }

  /** Takes in the bodies that have come or changed their shapes. */
  private catchUp(): void {
    const { space } = this.run;
    if (space.reshaped === null) return this.survey();
    for (const body of space.reshaped) {
      if (body.isAlive) this.classify(body, targetOf(body));
      this.surveyedCount--;
    }
    space.reshaped.clear();
    // After as many changes as there were bodies, what is typical may have changed too.
    if (this.surveyedCount < 0) this.survey();
  }

  private survey(): void {
    const bodies = this.run.bodies();
    const targets = bodies.map(targetOf);
    const radii = targets.map(({ radius }) => radius).filter((radius) => radius > 0);
    const limit = LARGE * (radii.sort((a, b) => a - b)[radii.length >> 1] ?? 0);
    this.smallRadius = radii.findLast((radius) => radius <= limit && radius < Number.MAX_VALUE) ?? 0;
    this.large = new Set();
    bodies.forEach((body, i) => this.classify(body, targets[i]));
    this.surveyedCount = bodies.length;
    this.run.space.reshaped = new Set();
  }

  private classify(body: PhysicalState, target: Target): void {
    this.targets.set(body, target);
    if (target.radius > this.smallRadius || isGround(body.traits.shape2D)) this.large.add(body);
    else this.large.delete(body);
  }

  /** Stretch by stretch, so that a hit nearby spares the search of all that lies behind it. */
  private searchSmall(): void {
    const { space } = this.run;
    const widest = space.xMax + space.yMax;
    let stretch = Math.max(FIRST_STRETCH * this.smallRadius, widest / Math.sqrt(this.surveyedCount + 1) / 2);
    for (let from = 0; from <= this.length; from += stretch, stretch *= 2) {
      if (stretch > widest) return this.run.bodies().forEach((body) => this.large.has(body) || this.test(body));
      const half = Math.min(stretch, this.length - from) / 2;
      const middle = { x: this.x + (from + half) * this.directionX, y: this.y + (from + half) * this.directionY };
      for (const { $state } of space.near(middle, half + this.smallRadius)) this.test($state);
    }
  }

  private test(body: PhysicalState): void {
    if (!body.isAlive) this.large.delete(body);
    if (!body.isAlive || body === this.self || !isSolid(body.traits)) return;
    const { geometry, xMax, yMax } = this.run.spaceModel;
    const target = this.targets.get(body)!;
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
  private testImage(body: PhysicalState, { figure, radius }: Target, x: number, y: number): void {
    const { directionX, directionY, nearest } = this;
    if (figure.size === 0 || Math.abs(x * directionY - y * directionX) > radius) return;
    const angleDeg = body.traits.shape2D === 'curve' ? 0 : body.rotZ;
    const cos = cosDeg(angleDeg);
    const sin = sinDeg(angleDeg);
    const fromX = cos * x + sin * y - figure.centroid[0];
    const fromY = cos * y - sin * x - figure.centroid[1];
    const alongX = cos * directionX + sin * directionY;
    const alongY = cos * directionY - sin * directionX;
    let entry = Infinity;
    for (const shape of figure.shapes) entry = Math.min(entry, shape.rayEntry(fromX, fromY, alongX, alongY));
    if (entry > this.length || (entry === this.length && nearest !== null && nearest.serial < body.serial)) return;
    this.length = entry;
    this.nearest = body;
  }
}

export function createRaycast(run: Run): Rays['cast'] {
  const rays = new Rays(run);
  return (origin, angleDeg, length) => rays.cast(origin, angleDeg, length);
}
