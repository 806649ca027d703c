// The shapes of a plane's bodies as rules have left them, for rays and free places. Small bodies are found by their
// centres, with `Space.near`; the few large ones are listed, and tested by every query.
import { isGround, type PhysicalState, type Traits } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { Collider } from '../engine/collider.ts';
import { isCompact } from '../engine/shapes.ts';
import { hypot } from '../math/portable.ts';
import { colliderOf } from '../synchronizer/colliders.ts';

/** A body's collider, unturned, and how far it reaches from the body's position. */
export interface ColliderExtent {
  readonly collider: Collider;
  readonly radius: number;
}

/** A body more than this many times as large as the median is large, unless too many are. */
const LARGE = 4;

/** Beyond this, a wider search costs less than the list. */
const mostLarge = (bodies: number): number => 32 + 4 * Math.sqrt(bodies);

function measure(body: PhysicalState): ColliderExtent {
  const collider = colliderOf(body, false);
  const reaches = collider.shapes.filter(isCompact).map((shape) => {
    shape.turn(1, 0);
    return hypot(shape.centreX, shape.centreY) + shape.boundingRadius;
  });
  const radius =
    reaches.length > 0 ? hypot(...collider.centroid) + Math.max(...reaches) : collider.shapes[0].boundingRadius;
  return { collider, radius };
}

export class ColliderIndex {
  readonly large = new Set<PhysicalState>();
  /** No body outside `large` reaches farther than this. */
  smallRadius = 0;
  private readonly host: ModuleHost;
  /** By traits, which most bodies share with others. */
  private readonly extents = new WeakMap<Readonly<Traits>, ColliderExtent>();
  /** After as many changes as there were bodies, what is typical may have changed too. */
  private changesUntilSurvey = 0;
  private largeAtSurvey = 0;

  constructor(host: ModuleHost) {
    this.host = host;
  }

  extentOf(body: PhysicalState): ColliderExtent {
    let extent = this.extents.get(body.traits);
    if (extent === undefined) {
      // Measuring a curve may give the body traits of its own.
      extent = measure(body);
      this.extents.set(body.traits, extent);
    }
    return extent;
  }

  /** Takes in the bodies that have come, gone or changed their shapes. */
  catchUp(): void {
    const { space, population } = this.host;
    if (space.reshaped === null) return this.survey();
    for (const body of this.large) if (!body.isAlive) this.large.delete(body);
    for (const body of space.reshaped) {
      if (body.traits !== body.type.traits) this.extents.delete(body.traits);
      this.classify(body);
    }
    this.changesUntilSurvey -= space.reshaped.size;
    space.reshaped.clear();
    const isListTooLong = this.large.size > this.largeAtSurvey + mostLarge(population.size);
    if (this.changesUntilSurvey < 0 || isListTooLong) this.survey();
  }

  private survey(): void {
    const bodies = this.host.population.bodies();
    const compact = bodies.filter(({ traits }) => !isGround(traits.shape2D));
    const radii = Float64Array.from(compact, (body) => this.extentOf(body).radius).filter((radius) => radius > 0);
    radii.sort();
    const limit = Math.max(
      LARGE * (radii.at(radii.length >> 1) ?? 0),
      radii.at(-Math.ceil(mostLarge(bodies.length))) ?? 0,
    );
    this.smallRadius = radii.findLast((radius) => radius <= limit) ?? 0;
    this.large.clear();
    for (const body of bodies) this.classify(body);
    [this.changesUntilSurvey, this.largeAtSurvey] = [bodies.length, this.large.size];
    this.host.space.reshaped = new Set();
  }

  private classify(body: PhysicalState): void {
    if (isGround(body.traits.shape2D) || this.extentOf(body).radius > this.smallRadius) this.large.add(body);
    else this.large.delete(body);
  }
}
