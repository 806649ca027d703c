// A convex part of a body where it lies in the world, and how far points and straight lines are from it.
import type { Point } from '../math/points.ts';

export interface Bounds {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

/** How a point lies to an outline: its distance, negative inside, and the outward normal at the nearest point. */
export class Offset {
  distance = 0;
  normalX = 1;
  normalY = 0;
}

/** The share of the way along (dx, dy) that is nearest to (x, y). */
export function shareAlong(x: number, y: number, dx: number, dy: number): number {
  const along = x * dx + y * dy;
  return along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy));
}

export const lengthOf = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy);

const scratch = new Offset();

/** All points within `radius` of a point, a line or a convex polygon. */
export class Piece implements Bounds {
  /** Counter-clockwise. */
  readonly corners: readonly Point[];
  readonly radius: number;
  readonly left: number = Infinity;
  readonly bottom: number = Infinity;
  readonly right: number = -Infinity;
  readonly top: number = -Infinity;
  /** x and y of each corner, and of the first again. */
  private readonly ring: number[] = [];

  constructor(corners: readonly Point[], radius = 0) {
    this.corners = corners;
    this.radius = radius;
    for (const [x, y] of corners) {
      this.ring.push(x, y);
      this.left = Math.min(this.left, x - radius);
      this.bottom = Math.min(this.bottom, y - radius);
      this.right = Math.max(this.right, x + radius);
      this.top = Math.max(this.top, y + radius);
    }
    this.ring.push(...corners[0]);
  }

  shifted(dx: number, dy: number): Piece {
    const corners = this.corners.map(([x, y]): Point => [x + dx, y + dy]);
    return new Piece(corners, this.radius);
  }

  /** False only if the point is at least `reach` away. */
  mayBeNear(x: number, y: number, reach: number): boolean {
    return x > this.left - reach && x < this.right + reach && y > this.bottom - reach && y < this.top + reach;
  }

  /** Returns the distance. */
  measure(x: number, y: number, result = scratch): number {
    const { ring } = this;
    let isInside = ring.length > 6;
    let least = Infinity;
    let awayX = 0;
    let awayY = 0;
    let edge = 0;
    let isAtCorner = true;
    for (let at = 0; at < ring.length - 2; at += 2) {
      const fromX = x - ring[at];
      const fromY = y - ring[at + 1];
      const dx = ring[at + 2] - ring[at];
      const dy = ring[at + 3] - ring[at + 1];
      if (fromX * dy > fromY * dx) isInside = false;
      const share = shareAlong(fromX, fromY, dx, dy);
      const offX = fromX - share * dx;
      const offY = fromY - share * dy;
      if (offX * offX + offY * offY >= least) continue;
      least = offX * offX + offY * offY;
      awayX = offX;
      awayY = offY;
      edge = at;
      isAtCorner = share === 0 || share === 1;
    }
    // Close to an edge, the offset from it is mostly rounding, so the edge itself gives the normal.
    if (least === 0 || (ring.length > 6 && !isAtCorner)) {
      awayX = ring.length > 4 ? ring[edge + 3] - ring[edge + 1] : 1;
      awayY = ring[edge] - ring[edge + 2];
    }
    const length = lengthOf(awayX, awayY);
    result.normalX = awayX / length;
    result.normalY = awayY / length;
    return (result.distance = (isInside ? -1 : 1) * Math.sqrt(least) - this.radius);
  }

  /** Whether the straight line between two points comes nearer than `clearance`, which is above 0. */
  blocks(fromX: number, fromY: number, toX: number, toY: number, clearance: number): boolean {
    const { ring } = this;
    const reach = clearance + this.radius;
    const dx = toX - fromX;
    const dy = toY - fromY;
    // Most lines pass wide of the bounds.
    const aside = Math.abs(dx * (this.bottom + this.top - 2 * fromY) - dy * (this.left + this.right - 2 * fromX));
    const width = this.right - this.left + 2 * clearance;
    const height = this.top - this.bottom + 2 * clearance;
    if (aside > Math.abs(dx) * height + Math.abs(dy) * width) return false;
    for (let at = 0; at < ring.length - 2; at += 2) {
      const x = ring[at] - fromX;
      const y = ring[at + 1] - fromY;
      const share = shareAlong(x, y, dx, dy);
      const offX = x - share * dx;
      const offY = y - share * dy;
      if (offX * offX + offY * offY < reach * reach) return true;
      const side = dx * y - dy * x;
      const nextX = ring[at + 2] - fromX;
      const nextY = ring[at + 3] - fromY;
      const nextSide = dx * nextY - dy * nextX;
      if (side * nextSide >= 0) continue;
      const crossing = side / (side - nextSide);
      const along = (x + crossing * (nextX - x)) * dx + (y + crossing * (nextY - y)) * dy;
      if (along >= 0 && along <= dx * dx + dy * dy) return true;
    }
    return this.isNear(fromX, fromY, clearance) || this.isNear(toX, toY, clearance);
  }

  isNear(x: number, y: number, reach: number): boolean {
    return this.mayBeNear(x, y, reach) && this.measure(x, y) < reach;
  }
}
