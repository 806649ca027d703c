// `Space.path`: the corners of a shortest way between two places.
import type { Located } from '../aor/common/space-model.ts';
import { notNegative } from '../aor/entities/traits.ts';
import type { ModuleHost } from '../aor/modules.ts';
import type { Point } from '../math/points.ts';
import { demandPlace } from '../outlines/area.ts';
import { Piece } from '../outlines/piece.ts';
import { Floor } from './floor.ts';
import type { Obstacles } from './obstacles.ts';
import { WayMap } from './way-map.ts';

type PathFinder = (from: Located, to: Located, clearance?: number) => Located[] | null;

function roomAt(obstacles: Obstacles, { x, y }: Located): Point | null {
  const { area } = obstacles;
  const hasRoom = area.holds(x, y) && obstacles.findRoom(area.wrapX(x), area.wrapY(y));
  return hasRoom ? [obstacles.roomX, obstacles.roomY] : null;
}

export function createPathFinder(host: ModuleHost): PathFinder {
  const floor = new Floor(host);
  return (from, to, clearance = 0) => {
    demandPlace(from);
    demandPlace(to);
    const obstacles = floor.obstacles(notNegative(clearance, 'The clearance'));
    const { area } = obstacles;
    const [start, end] = [roomAt(obstacles, from), roomAt(obstacles, to)];
    if (start === null || end === null) return null;
    const last = { x: to.x, y: to.y };
    if (!area.isTorus && obstacles.isClear(...start, ...end)) return [last];
    const map = new WayMap(obstacles, [new Piece([end])]);
    const first = map.search(...start);
    return first && [...map.cornersFrom(first).map(([x, y]) => ({ x: area.wrapX(x), y: area.wrapY(y) })), last];
  };
}
