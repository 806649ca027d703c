// Whether a body can start where it is on a lane: between the ends, and clear of the bodies that it would collide with.
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { FreePlaces } from '../aor/space/placement.ts';
import { isSolidOnLane } from './lane-collisions.ts';

export class LaneFreePlaces implements FreePlaces {
  private readonly host: ModuleHost;
  /** No body has been wider. */
  private widest = 0;

  constructor(host: ModuleHost) {
    this.host = host;
  }

  /** Of a body that pushes nothing, only the centre must be outside the others. */
  isFree(body: PhysicalState): boolean {
    const { space, spaceModel } = this.host;
    for (const { traits } of space.reshaped ?? this.host.population.bodies())
      this.widest = Math.max(this.widest, traits.width);
    (space.reshaped ??= new Set()).clear();
    const half = isSolidOnLane(body) ? body.traits.width / 2 : 0;
    if (spaceModel.geometry !== 'Toroidal' && (body.x < half || body.x > spaceModel.xMax - half)) return false;
    const blocks = (other: PhysicalState): boolean =>
      other.y === body.y && isSolidOnLane(other) && space.distance(body, other) <= half + other.traits.width / 2;
    return !space.near(body.owner, half + this.widest / 2).some(({ $state }) => blocks($state));
  }

  bodiesInside(obstacle: PhysicalState): PhysicalState[] {
    const { space } = this.host;
    const half = obstacle.traits.width / 2;
    const isInside = (body: PhysicalState): boolean => body.y === obstacle.y && space.distance(obstacle, body) < half;
    return isSolidOnLane(obstacle) ? space.bodiesNear(obstacle, half).filter(isInside) : [];
  }
}
