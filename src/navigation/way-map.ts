// The shortest ways from everywhere to the nearest of some targets, by Dijkstra's search of the visibility graph.
import type { Point } from '../math/points.ts';
import { Offset, lengthOf, type Piece } from '../outlines/piece.ts';
import { PieceIndex } from '../outlines/piece-index.ts';
import { Approach, goalsOf, type Goal } from './goals.ts';
import { grazes, isGrazing, type Corner, type Obstacles } from './obstacles.ts';

/** What a leg of a way leads to: a corner or a goal. On a torus it is one of their images. */
export interface Waypoint {
  readonly corner: Corner | null;
  readonly goal: Goal | null;
  readonly shiftX: number;
  readonly shiftY: number;
  /** The length of the way from the corner on. */
  readonly rest: number;
  /** As seen from the corner itself, not from this image. */
  readonly next: Waypoint | null;
}

/** A corner whose way is still being looked for. */
interface Open {
  readonly corner: Corner;
  rest: number;
  next: Waypoint | null;
}

const enum Settled {
  x,
  y,
  rest,
  span,
  beforeX,
  beforeY,
  afterX,
  afterY,
  count,
}

export class WayMap {
  readonly obstacles: Obstacles;
  readonly targets: PieceIndex;
  /** The end of the leg that `lengthVia` has last measured. */
  aimX = 0;
  aimY = 0;
  private readonly goals: Waypoint[];
  /** The corners that have a way, nearest first. */
  private readonly settled: Waypoint[] = [];
  /** Their numbers as `Settled` lays them out, side by side in memory, since a search from a place reads most of them. */
  private readonly settledNumbers: number[] = [];
  private readonly open: Open[];
  /** The x, y and `rest` of each of those again, side by side in memory, since each step of the search reads them all. */
  private readonly numbers: Float64Array;
  private readonly approach = new Approach();
  private readonly offset = new Offset();

  constructor(obstacles: Obstacles, targets: readonly Piece[]) {
    const { area } = obstacles;
    this.obstacles = obstacles;
    this.targets = new PieceIndex(area, targets, area.hair);
    this.goals = targets.flatMap((target) => goalsOf(target, obstacles)).flatMap((goal) => this.imagesOf(null, goal));
    this.open = obstacles.corners.map((corner) => {
      const next = this.nearestGoal(corner.x, corner.y);
      return { corner, next, rest: next ? this.lengthVia(next, corner.x, corner.y) : Infinity };
    });
    this.numbers = Float64Array.from(this.open.flatMap(({ corner, rest }) => [corner.x, corner.y, rest]));
  }

  hasArrived(x: number, y: number): boolean {
    return this.targets.isNear(x, y, this.obstacles.area.hair);
  }

  /** The length of the way from a place that leads straight to the waypoint. */
  lengthVia(waypoint: Waypoint, x: number, y: number): number {
    const { corner, goal, shiftX, shiftY, rest } = waypoint;
    if (corner !== null) {
      this.aimX = corner.x + shiftX;
      this.aimY = corner.y + shiftY;
      const leg = lengthOf(this.aimX - x, this.aimY - y);
      return leg < corner.span ? this.lengthBeside(waypoint, corner, x - shiftX, y - shiftY) : leg + rest;
    }
    const length = this.approach.measure(goal as Goal, x - shiftX, y - shiftY);
    this.aimX = this.approach.x + shiftX;
    this.aimY = this.approach.y + shiftY;
    return length;
  }

  /** The same for whoever goes there. Within the clearance, that is straight to a target which lies in it. */
  headFor(waypoint: Waypoint, x: number, y: number): number {
    const { offset } = this;
    const target = waypoint.goal?.beyond ?? waypoint.goal?.shape;
    const reach = 2 * this.obstacles.clearance;
    // The bounds are tested with a margin, so that their rounding decides nothing.
    if (!target?.mayBeNear(x - waypoint.shiftX, y - waypoint.shiftY, 2 * reach)) return this.lengthVia(waypoint, x, y);
    const distance = target.measure(x - waypoint.shiftX, y - waypoint.shiftY, offset);
    if (distance > reach) return this.lengthVia(waypoint, x, y);
    this.aimX = x - distance * offset.normalX;
    this.aimY = y - distance * offset.normalY;
    return distance;
  }

  /** The same after `findRoom`. A corner may lie right beside the place found, so the aim is put farther along that leg. */
  headFromRoom(waypoint: Waypoint, x: number, y: number): number {
    const { roomX, roomY, clearance } = this.obstacles;
    if (waypoint.corner === null) return this.headFor(waypoint, x, y);
    const direct = this.lengthVia(waypoint, x, y);
    const length = Math.min(direct, this.lengthVia(waypoint, roomX, roomY) + lengthOf(roomX - x, roomY - y));
    const stretch = (2 * clearance) / lengthOf(this.aimX - roomX, this.aimY - roomY);
    if (stretch > 1) {
      this.aimX = roomX + stretch * (this.aimX - roomX);
      this.aimY = roomY + stretch * (this.aimY - roomY);
    }
    return length;
  }

  /** The first waypoint from a place that has room; null if there is no way. */
  search(x: number, y: number): Waypoint | null {
    const { obstacles, settled, settledNumbers: numbers } = this;
    let best = this.nearestGoal(x, y);
    let least = best ? this.lengthVia(best, x, y) : Infinity;
    for (let index = 0; index < settled.length || this.settleOne(least); index++) {
      const at = index * Settled.count;
      if (numbers[at + Settled.rest] >= least) break;
      const dx = numbers[at + Settled.x] - x;
      const dy = numbers[at + Settled.y] - y;
      const span = numbers[at + Settled.span];
      const before = numbers[at + Settled.beforeX] * dx + numbers[at + Settled.beforeY] * dy;
      const after = numbers[at + Settled.afterX] * dx + numbers[at + Settled.afterY] * dy;
      // A place between an arc and its tangents grazes no corner.
      if (!isGrazing(before, after, dx, dy) && dx * dx + dy * dy > 4 * span * span) continue;
      const leg = lengthOf(dx, dy);
      const length = leg < span ? this.lengthVia(settled[index], x, y) : leg + numbers[at + Settled.rest];
      if (length >= least || !obstacles.isClear(x, y, x + dx, y + dy)) continue;
      best = settled[index];
      least = length;
    }
    return best;
  }

  /** The corners from a waypoint on. */
  cornersFrom(first: Waypoint): Point[] {
    const corners: Point[] = [];
    for (let at: Waypoint | null = first; at?.corner; at = at.next) corners.push(at.corner.shown);
    return corners;
  }

  /** A place between an arc and its tangents may be past a corner, and not yet see the next. Its way follows the arc. */
  private lengthBeside({ next, rest, shiftX, shiftY }: Waypoint, corner: Corner, x: number, y: number): number {
    this.lengthVia(next as Waypoint, corner.x, corner.y);
    const [onX, onY] = [this.aimX - corner.x, this.aimY - corner.y];
    const [offX, offY] = [x - corner.x, y - corner.y];
    [this.aimX, this.aimY] = [corner.x + shiftX, corner.y + shiftY];
    if (offX * onX + offY * onY < 0) return lengthOf(offX, offY) + rest;
    const [tangentX, tangentY] = [corner.centre[1] - y, x - corner.centre[0]];
    const scale = (tangentX * onX + tangentY * onY < 0 ? -corner.span : corner.span) / lengthOf(tangentX, tangentY);
    [this.aimX, this.aimY] = [x + shiftX + scale * tangentX, y + shiftY + scale * tangentY];
    // The hair lets the next waypoint win where it is in sight.
    return rest - lengthOf(onX, onY) + lengthOf(onX - offX, onY - offY) + this.obstacles.area.hair;
  }

  private imagesOf(open: Open | null, goal: Goal | null): Waypoint[] {
    const { corner = null, rest = 0, next = null } = open ?? {};
    return this.obstacles.area.shifts.map(([shiftX, shiftY]) => ({ corner, goal, shiftX, shiftY, rest, next }));
  }

  /** Of those in plain sight. */
  private nearestGoal(x: number, y: number): Waypoint | null {
    let best: Waypoint | null = null;
    let least = Infinity;
    for (const waypoint of this.goals) {
      if (!waypoint.goal?.shape.mayBeNear(x - waypoint.shiftX, y - waypoint.shiftY, least)) continue;
      const length = this.lengthVia(waypoint, x, y);
      if (length >= least || !this.obstacles.isClear(x, y, this.aimX, this.aimY)) continue;
      best = waypoint;
      least = length;
    }
    return best;
  }

  /** The search goes only as far as questions need it. Its order is always the same, and so are the answers. */
  private settleOne(within: number): boolean {
    const { open, numbers } = this;
    let nearest = -1;
    for (let index = 0; index < open.length; index++) {
      if (numbers[3 * index + 2] >= within) continue;
      nearest = index;
      within = numbers[3 * index + 2];
    }
    if (nearest < 0) return false;
    const images = this.imagesOf(open[nearest], null);
    open[nearest] = open[open.length - 1];
    open.pop();
    numbers.copyWithin(3 * nearest, 3 * open.length, 3 * open.length + 3);
    for (const image of images) this.addSettled(image, image.corner as Corner);
    for (const image of images) this.offer(image, image.corner as Corner);
    return true;
  }

  private addSettled(waypoint: Waypoint, { x, y, span, beforeX, beforeY, afterX, afterY }: Corner): void {
    const { shiftX, shiftY, rest } = waypoint;
    this.settled.push(waypoint);
    this.settledNumbers.push(x + shiftX, y + shiftY, rest, span, beforeX, beforeY, afterX, afterY);
  }

  /** Leads the open corners by way of a settled one, where that is shorter. */
  private offer(waypoint: Waypoint, corner: Corner): void {
    const [x, y] = [corner.x + waypoint.shiftX, corner.y + waypoint.shiftY];
    const { open, numbers } = this;
    for (let index = 0; index < open.length; index++) {
      const dx = numbers[3 * index] - x;
      const dy = numbers[3 * index + 1] - y;
      if (!grazes(corner, dx, dy)) continue;
      const other = open[index];
      if (!grazes(other.corner, dx, dy)) continue;
      const rest = waypoint.rest + lengthOf(dx, dy);
      if (rest >= other.rest || !this.obstacles.isClear(x, y, x + dx, y + dy)) continue;
      other.rest = numbers[3 * index + 2] = rest;
      other.next = waypoint;
    }
  }
}
