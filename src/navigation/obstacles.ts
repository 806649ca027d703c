// What a way must keep its clearance from: where there is room, and the corners at which a shortest way can bend.
import { Fault } from '../aor/common/fault.ts';
import type { Point } from '../math/points.ts';
import { atan2, cos, sin } from '../math/portable.ts';
import type { Area } from '../outlines/area.ts';
import { Offset, lengthOf, type Piece } from '../outlines/piece.ts';
import { PieceIndex } from '../outlines/piece-index.ts';

/** An arc is replaced by tangents that turn by at most this, which makes it 1.3% longer. */
const MOST_TURN = Math.PI / 8;
/** The search takes time with the square of their number. */
export const MAX_CORNERS = 50_000;
const MOST_PUSHES = 40;

export interface Corner {
  readonly x: number;
  readonly y: number;
  /** The outward normals of the tangents before and after it. */
  readonly beforeX: number;
  readonly beforeY: number;
  readonly afterX: number;
  readonly afterY: number;
  /** Half the length of those. */
  readonly span: number;
  /** Of its arc. */
  readonly centre: Point;
  /** Where a path shows it: without a clearance, at the very corner of the body. */
  readonly shown: Point;
}

/** Whether a line along (dx, dy), of that length, only grazes the corner, as each leg of a shortest way does. */
export function grazes(corner: Corner, dx: number, dy: number): boolean {
  return isGrazing(corner.beforeX * dx + corner.beforeY * dy, corner.afterX * dx + corner.afterY * dy, dx, dy);
}

/** The same, from how far the line goes along each of the corner's two normals. */
export function isGrazing(before: number, after: number, dx: number, dy: number): boolean {
  return before * after <= 1e-6 * (dx * dx + dy * dy);
}

const offset = new Offset();

export class Obstacles {
  readonly area: Area;
  readonly index: PieceIndex;
  /** The stated clearance, but at least so much that no way leads between two bodies that touch. */
  readonly clearance: number;
  /** A hair less, so that a way along the edge of the clearance is free in spite of rounding. */
  readonly leastDistance: number;
  readonly corners: readonly Corner[];
  /** The place that `findRoom` has found. */
  roomX = 0;
  roomY = 0;

  /** With `hasSolidBorders`, a way bends only where it keeps the clearance from those too. */
  constructor(area: Area, pieces: readonly Piece[], clearance: number, hasSolidBorders: boolean) {
    this.area = area;
    this.clearance = Math.max(clearance, 2 * area.hair);
    this.leastDistance = this.clearance - area.hair;
    // Walkers ask it for the walls around them, too.
    this.index = new PieceIndex(area, pieces, 2 * this.clearance);
    const margin = hasSolidBorders ? this.leastDistance : 0;
    const corners = new Map<string, Corner>();
    for (const corner of pieces.flatMap((piece) => this.cornersOf(piece))) {
      const { x, y, beforeX, beforeY, afterX, afterY } = corner;
      if (!area.holds(x, y, margin) || this.index.isNear(x, y, this.leastDistance)) continue;
      // Walls that meet have the same corners.
      const key = [x / area.hair, y / area.hair, ...[beforeX, beforeY, afterX, afterY].map((part) => 1e6 * part)];
      corners.set(key.map(Math.round).join(), corner);
      if (corners.size > MAX_CORNERS)
        throw new Fault('limit', `Routes and paths can lead around at most ${MAX_CORNERS} corners`);
    }
    this.corners = [...corners.values()];
  }

  isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    return this.index.isClear(fromX, fromY, toX, toY, this.leastDistance);
  }

  /** Finds the place itself or, where that is too near a body, one beside it. False inside a body, or in a crack. */
  findRoom(x: number, y: number): boolean {
    this.roomX = x;
    this.roomY = y;
    for (let push = 0; push < MOST_PUSHES; push++) {
      const piece = this.nearestWithin(this.roomX, this.roomY, this.leastDistance);
      if (piece === null) return true;
      if (piece.measure(this.roomX, this.roomY, offset) < -this.area.hair) return false;
      // In a sharp angle each push undoes a part of the last, so later ones go farther.
      const length = (this.clearance - offset.distance) * (push < 4 ? 1 : 1.5);
      const toX = this.roomX + length * offset.normalX;
      const toY = this.roomY + length * offset.normalY;
      const isTouching = offset.distance <= this.area.hair;
      if (!isTouching && !this.index.isClear(this.roomX, this.roomY, toX, toY, this.area.hair)) return false;
      this.roomX = toX;
      this.roomY = toY;
    }
    return false;
  }

  private nearestWithin(x: number, y: number, reach: number): Piece | null {
    let nearest: Piece | null = null;
    for (const piece of this.index.near(x, y)) {
      const distance = piece.mayBeNear(x, y, reach) ? piece.measure(x, y) : Infinity;
      if (distance >= reach) continue;
      nearest = piece;
      reach = Math.max(distance, this.area.hair / 2);
    }
    return nearest;
  }

  private cornersOf({ corners, radius }: Piece): Corner[] {
    if (corners.length === 1) return this.arc(corners[0], radius, 0, 2 * Math.PI);
    return corners.flatMap((at, index) => {
      const [before, after] = [corners.at(index - 1) as Point, corners[(index + 1) % corners.length]];
      if (radius === 0 && (this.goesOn(before, at) || this.goesOn(after, at))) return [];
      const from = atan2(before[0] - at[0], at[1] - before[1]);
      const turn = atan2(at[0] - after[0], after[1] - at[1]) - from;
      return this.arc(at, radius, from, turn < -1e-9 ? turn + 2 * Math.PI : turn);
    });
  }

  /** Whether another piece continues an edge past its end, so that together they have no corner there. */
  private goesOn([fromX, fromY]: Point, [x, y]: Point): boolean {
    const { hair } = this.area;
    const share = (1e4 * hair) / lengthOf(x - fromX, y - fromY);
    return this.index.isNear(x + share * (x - fromX), y + share * (y - fromY), 1e-5 * hair);
  }

  private arc(centre: Point, radius: number, from: number, turn: number): Corner[] {
    const isSharp = radius === 0 && this.clearance === 2 * this.area.hair;
    const count = Math.ceil(turn / (isSharp ? Math.PI / 2 : MOST_TURN) - 1e-6);
    const half = turn / count / 2;
    const reach = (radius + this.clearance) / cos(half);
    return Array.from({ length: count }, (_, index): Corner => {
      const angle = from + (2 * index + 1) * half;
      const [x, y] = [centre[0] + reach * cos(angle), centre[1] + reach * sin(angle)];
      return {
        x,
        y,
        beforeX: cos(angle - half),
        beforeY: sin(angle - half),
        afterX: cos(angle + half),
        afterY: sin(angle + half),
        span: reach * sin(half),
        centre,
        shown: isSharp ? centre : [x, y],
      };
    });
  }
}
