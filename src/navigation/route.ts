// What code knows as `Route.name`: the way from everywhere to the nearest body of a type.
import { locate } from '../aor/common/fault.ts';
import type { Located } from '../aor/common/space-model.ts';
import { notNegative } from '../aor/entities/traits.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { directionDeg } from '../math/angles.ts';
import { demandPlace } from '../outlines/area.ts';
import { lengthOf, type Piece } from '../outlines/piece.ts';
import { WatchedBodies, ofTypes } from '../outlines/watched-bodies.ts';
import { Floor } from './floor.ts';
import type { Obstacles } from './obstacles.ts';
import { WayMap } from './way-map.ts';

export interface RouteDefinition {
  readonly place: number;
  /** The type of its targets. */
  readonly to: string;
  readonly clearance: () => number;
}

/** To the eight neighbours of a cell: x, y, x, y... */
const STEPS = [1, 0, 0, 1, -1, 0, 0, -1, 1, 1, -1, 1, -1, -1, 1, -1];

/** The members with a `$` are for walkers. */
export class Route {
  private readonly host: ModuleHost;
  private readonly definition: RouteDefinition;
  private readonly floor: Floor;
  private readonly targets: WatchedBodies;
  private readonly maps = new WeakMap<Obstacles, { readonly targets: readonly Piece[]; readonly map: WayMap }>();

  constructor(host: ModuleHost, definition: RouteDefinition) {
    const isTarget = ofTypes(host, [definition.to]);
    this.host = host;
    this.definition = definition;
    this.floor = new Floor(host, isTarget);
    this.targets = new WatchedBodies(host, isTarget);
  }

  /** 0 inside a target, and Infinity where there is no way. */
  distance(place: Located): number {
    demandPlace(place);
    return lengthFrom(this.$map(), place.x, place.y);
  }

  /** In degrees. Null inside a target, and where there is no way. */
  direction(place: Located): number | null {
    demandPlace(place);
    const map = this.$map();
    const length = lengthFrom(map, place.x, place.y);
    if (length === 0 || length === Infinity) return null;
    const { area } = map.obstacles;
    const [x, y] = [area.wrapX(place.x), area.wrapY(place.y)];
    const straight = directionDeg(map.aimX - x, map.aimY - y);
    return this.host.spaceModel.kind === 'grid' ? (bestStep(map, Math.floor(x), Math.floor(y)) ?? straight) : straight;
  }

  /** The ways as things stand, with at least this clearance. */
  $map(leastClearance = 0): WayMap {
    try {
      const clearance = Math.max(leastClearance, notNegative(this.definition.clearance(), 'clearance'));
      const [obstacles, targets] = [this.floor.obstacles(clearance), this.targets.pieces()];
      let known = this.maps.get(obstacles);
      if (known?.targets !== targets)
        this.maps.set(obstacles, (known = { targets, map: new WayMap(obstacles, targets) }));
      return known.map;
    } catch (error) {
      throw locate(error, this.definition.place);
    }
  }
}

/** Leaves the map's aim at the end of the first leg. */
function lengthFrom(map: WayMap, placeX: number, placeY: number): number {
  const { obstacles } = map;
  const [x, y] = [obstacles.area.wrapX(placeX), obstacles.area.wrapY(placeY)];
  if (map.hasArrived(x, y)) return 0;
  const first = obstacles.findRoom(x, y) ? map.search(obstacles.roomX, obstacles.roomY) : null;
  return first ? map.headFromRoom(first, x, y) : Infinity;
}

/** On a grid, the direction of a free neighbouring cell, since `forward(1)` along a slanted way may end in a wall. */
function bestStep(map: WayMap, x: number, y: number): number | null {
  const { area, index } = map.obstacles;
  const here = lengthFrom(map, x, y);
  let [best, least]: [number | null, number] = [null, Infinity];
  for (let at = 0; at < STEPS.length; at += 2) {
    const [dx, dy] = [STEPS[at], STEPS[at + 1]];
    if (!area.holds(x + dx, y + dy) || !index.isClear(x, y, x + dx, y + dy, area.hair)) continue;
    const rest = lengthFrom(map, x + dx, y + dy);
    if (rest < here && rest + lengthOf(dx, dy) < least) [best, least] = [directionDeg(dx, dy), rest + lengthOf(dx, dy)];
  }
  return best;
}
