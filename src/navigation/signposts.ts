// Quick directions for a crowd. The way is searched once from each corner of a tile, and whoever is on the tile chooses
// among those few. What a tile holds follows from the map alone, so it does not matter who came first.
import { MemberField } from '../engine/core/layout.ts';
import { lengthOf, type Piece } from '../outlines/piece.ts';
import { Tile } from './tile.ts';
import type { WayMap, Waypoint } from './way-map.ts';

const NONE = new Tile([], false);
/** One that is clear of walls, and from whose corners there is no way. */
const CUT_OFF = new Tile([], false);

/** The side of a tile, in clearances. Near walls, tiles of the next size take over, and at last a search. */
const SIDES = [5, 1.25];
/** In clearances. It is more than the diagonal of the smallest tile, and the way from there to a free place. */
const LEAST_GUESSED_LEG = 4;
/** In a space that would have more, tiles are larger. */
const MOST_TILES = 1 << 20;

export class Signposts {
  readonly map: WayMap;
  private readonly finer: Signposts | null;
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private tiles: (Tile | undefined)[] | null = null;
  /** By their first waypoint. Equal tiles are one object, which then stays in the processor's cache. */
  private readonly sharedTiles = new Map<Waypoint, Tile[]>();
  private readonly posts = new Map<number, Waypoint | null>();

  constructor(map: WayMap, level = 0) {
    const { area, clearance } = map.obstacles;
    this.map = map;
    this.finer = level + 1 < SIDES.length ? new Signposts(map, level + 1) : null;
    this.side = Math.max(SIDES[level] * clearance, Math.sqrt((area.width * area.height) / MOST_TILES));
    [this.columns, this.rows] = [Math.ceil(area.width / this.side) | 0, Math.ceil(area.height / this.side) | 0];
  }

  /**
   * Gives the member of a crowd whose record starts at `self` its wish and its `rest`, unless it is at the target or has
   * no way. Returns whether a wall may be within two clearances of it.
   */
  guide(numbers: Float64Array, self: number): boolean {
    const tile = this.tileAt(numbers, self);
    if (!tile.headForCorner(numbers, self)) this.guideByMap(tile, numbers, self);
    return tile.isOpen !== true;
  }

  private guideByMap(tile: Tile, numbers: Float64Array, self: number): void {
    const x = numbers[self + MemberField.x];
    const y = numbers[self + MemberField.y];
    const rest = this.lead(tile, x, y);
    const dx = this.map.aimX - x;
    const dy = this.map.aimY - y;
    const leg = lengthOf(dx, dy);
    if (rest === 0 || rest === Infinity || leg === 0) return;
    numbers[self + MemberField.wishX] = dx / leg;
    numbers[self + MemberField.wishY] = dy / leg;
    numbers[self + MemberField.rest] = rest;
  }

  /** The length of the way, with the map's aim at the end of its first leg; 0 at the target, and Infinity with no way. */
  private lead({ waypoints, guesses }: Tile, x: number, y: number): number {
    const { map } = this;
    const { obstacles } = map;
    if (waypoints.length > 0)
      return map.headFor(waypoints.length === 1 ? waypoints[0] : this.choose(waypoints, x, y), x, y);
    if (map.hasArrived(x, y)) return 0;
    if (!obstacles.findRoom(x, y)) return Infinity;
    const { roomX, roomY } = obstacles;
    const first = this.bestInSight(guesses, roomX, roomY) ?? map.search(roomX, roomY);
    return first ? map.headFromRoom(first, x, y) : Infinity;
  }

  /** Null if the best is hidden, or so near that the place may be past it. */
  private bestInSight(guesses: readonly Waypoint[], x: number, y: number): Waypoint | null {
    if (guesses.length === 0) return null;
    const { map } = this;
    const best = this.choose(guesses, x, y);
    const isFar = map.lengthVia(best, x, y) - best.rest > LEAST_GUESSED_LEG * map.obstacles.clearance;
    return isFar && map.obstacles.isClear(x, y, map.aimX, map.aimY) ? best : null;
  }

  /** Each is in sight from a corner of the tile, so the way to it is at worst a little off, until a wall comes near. */
  private choose(waypoints: readonly Waypoint[], x: number, y: number): Waypoint {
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

  private tileAt(numbers: Float64Array, self: number): Tile {
    const across = numbers[self + MemberField.x] / this.side;
    const up = numbers[self + MemberField.y] / this.side;
    if (!(across >= 0 && across < this.columns && up >= 0 && up < this.rows)) return NONE;
    const column = across | 0;
    const row = up | 0;
    this.tiles ??= new Array<undefined>(this.columns * this.rows);
    const tile = (this.tiles[row * this.columns + column] ??= this.survey(column, row));
    return tile === NONE && this.finer !== null ? this.finer.tileAt(numbers, self) : tile;
  }

  private survey(column: number, row: number): Tile {
    const { side } = this;
    const { index, clearance } = this.map.obstacles;
    const box = { left: column * side, bottom: row * side, right: (column + 1) * side, top: (row + 1) * side };
    const isWithin = (reach: number) => (piece: Piece) =>
      piece.isNear((column + 0.5) * side, (row + 0.5) * side, side * Math.SQRT1_2 + reach);
    const walls = [...index.nearBox(box)];
    if ([...this.map.targets.nearBox(box)].some(isWithin(1.05 * clearance))) return NONE;
    if (walls.some(isWithin(1.05 * clearance))) return this.surveyByWall(column, row);
    const waypoints = this.waypointsAround(column, row);
    return waypoints.length > 0 ? this.share(waypoints, !walls.some(isWithin(2 * clearance))) : CUT_OFF;
  }

  /** No passage is narrower than the smallest tile, so one of its corners is on the same side of the wall as a walker on it. */
  private surveyByWall(column: number, row: number): Tile {
    if (this.finer !== null || this.side > Math.SQRT2 * this.map.obstacles.clearance) return NONE;
    const guesses = this.waypointsAround(column, row);
    return guesses.every(({ corner }) => corner !== null) ? new Tile([], false, guesses) : NONE;
  }

  private waypointsAround(column: number, row: number): Waypoint[] {
    const found = [0, 1, 2, 3].map((corner) => this.postAt(column + (corner & 1), row + (corner >> 1)));
    return [...new Set(found)].filter((waypoint) => waypoint !== null);
  }

  private share(waypoints: readonly Waypoint[], isOpen: boolean): Tile {
    const kin = this.sharedTiles.get(waypoints[0]) ?? [];
    const isSame = (other: Tile): boolean =>
      other.isOpen === isOpen &&
      other.waypoints.length === waypoints.length &&
      other.waypoints.every((each, at) => each === waypoints[at]);
    let tile = kin.find(isSame);
    if (tile === undefined) this.sharedTiles.set(waypoints[0], [...kin, (tile = new Tile(waypoints, isOpen))]);
    return tile;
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
