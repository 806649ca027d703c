// Quick directions for a crowd. The way is searched once from each corner of a tile, and whoever is on the tile chooses
// among those few. What a tile holds follows from the map alone, so it does not matter who came first.
import type { Piece } from '../outlines/piece.ts';
import type { WayMap, Waypoint } from './way-map.ts';

/** The waypoints of its corners. None if a wall or a target comes near it. */
type Tile = readonly Waypoint[];

const NONE: Tile = [];

/** The side of a tile, in clearances. Near walls, tiles of the next size take over, and at last a search. */
const SIDES = [5, 1.25];
/** In a space that would have more, tiles are larger. */
const MOST_TILES = 1 << 20;

export class Signposts {
  readonly map: WayMap;
  private readonly finer: Signposts | null;
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private tiles: (Tile | undefined)[] | null = null;
  /** By their first waypoint. Tiles with the same waypoints share their list, which then stays in the processor's cache. */
  private readonly sharedTiles = new Map<Waypoint, Tile[]>();
  private readonly posts = new Map<number, Waypoint | null>();

  constructor(map: WayMap, level = 0) {
    const { area, clearance } = map.obstacles;
    this.map = map;
    this.finer = level + 1 < SIDES.length ? new Signposts(map, level + 1) : null;
    this.side = Math.max(SIDES[level] * clearance, Math.sqrt((area.width * area.height) / MOST_TILES));
    [this.columns, this.rows] = [Math.ceil(area.width / this.side), Math.ceil(area.height / this.side)];
  }

  /** The length of the way, with the map's aim at the end of its first leg; 0 at the target, and Infinity with no way. */
  lead(x: number, y: number): number {
    const { map } = this;
    const { obstacles } = map;
    const tile = this.tileAt(x, y);
    if (tile.length > 0) return map.headFor(tile.length === 1 ? tile[0] : this.choose(tile, x, y), x, y);
    if (map.hasArrived(x, y)) return 0;
    if (!obstacles.findRoom(x, y)) return Infinity;
    const first = map.search(obstacles.roomX, obstacles.roomY);
    return first ? map.headFromRoom(first, x, y) : Infinity;
  }

  /** Each is in sight from a corner of the tile, so the way to it is at worst a little off, until a wall comes near. */
  private choose(waypoints: Tile, x: number, y: number): Waypoint {
    const { map } = this;
    let best = waypoints[0];
    let least = Infinity;
    for (let at = 0; at < waypoints.length; at++) {
      const length = map.lengthVia(waypoints[at], x, y);
      if (length >= least) continue;
      best = waypoints[at];
      least = length;
    }
    return best;
  }

  private tileAt(x: number, y: number): Tile {
    const column = Math.floor(x / this.side);
    const row = Math.floor(y / this.side);
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows) return NONE;
    this.tiles ??= new Array<undefined>(this.columns * this.rows);
    const tile = (this.tiles[row * this.columns + column] ??= this.survey(column, row));
    return tile === NONE && this.finer !== null ? this.finer.tileAt(x, y) : tile;
  }

  private survey(column: number, row: number): Tile {
    const { side } = this;
    const { index, clearance } = this.map.obstacles;
    const box = { left: column * side, bottom: row * side, right: (column + 1) * side, top: (row + 1) * side };
    const isNear = (piece: Piece): boolean =>
      piece.isNear((column + 0.5) * side, (row + 0.5) * side, side * Math.SQRT1_2 + 1.05 * clearance);
    if ([...index.nearBox(box), ...this.map.targets.nearBox(box)].some(isNear)) return NONE;
    const found = [0, 1, 2, 3].map((corner) => this.postAt(column + (corner & 1), row + (corner >> 1)));
    const waypoints = [...new Set(found)].filter((waypoint) => waypoint !== null);
    return waypoints.length > 0 ? this.share(waypoints) : waypoints;
  }

  private share(tile: Tile): Tile {
    const kin = this.sharedTiles.get(tile[0]) ?? [];
    const same = kin.find((other) => other.length === tile.length && other.every((each, at) => each === tile[at]));
    if (same === undefined) this.sharedTiles.set(tile[0], [...kin, tile]);
    return same ?? tile;
  }

  private postAt(column: number, row: number): Waypoint | null {
    const { map, side } = this;
    const key = row * (this.columns + 1) + column;
    if (!this.posts.has(key)) {
      const hasRoom = map.obstacles.findRoom(column * side, row * side);
      this.posts.set(key, hasRoom ? map.search(map.obstacles.roomX, map.obstacles.roomY) : null);
    }
    return this.posts.get(key) ?? null;
  }
}
