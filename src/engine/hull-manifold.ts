// Where two convex polygons touch: the edge that separates them best, and the part of the other that faces it.
import { Share } from './contact-law.ts';
import { Edge, Separation, type Hull } from './shapes.ts';

/** The second hull's edge is chosen only if it is better by this share, so that the choice does not flicker. */
const PREFERENCE = 0.1 * Share.slop;

/** Holds the answer of the last `find`. */
export class HullManifold {
  /** Whether the normal and the points belong to the second hull. */
  isFlipped = false;
  /** Its normal points out of the hull whose edge was chosen. */
  readonly separation = new Separation();
  /** Two points on the other hull, from the body of the chosen one, and how far each lies outside the edge. */
  readonly x = [0.5, 0.5];
  readonly y = [0.5, 0.5];
  readonly gap = [0.5, 0.5];
  private readonly reverse = new Separation();

  /** Whether `second`, at (dx, dy), is within `margin` of `first`. */
  find(first: Hull, second: Hull, dx: number, dy: number, margin: number): boolean {
    const { separation, reverse } = this;
    const firstEdge = first.separateHull(second, dx, dy, separation);
    if (separation.distance > margin) return false;
    const secondEdge = second.separateHull(first, -dx, -dy, reverse);
    if (reverse.distance > margin) return false;
    const grain = Math.min(first.body.grain, second.body.grain);
    this.isFlipped = reverse.distance > separation.distance + PREFERENCE * grain;
    if (!this.isFlipped) return this.clip(first, firstEdge, second, dx, dy, Share.graze * grain);
    separation.set(reverse.distance, reverse.normalX, reverse.normalY);
    return this.clip(second, secondEdge, first, -dx, -dy, Share.graze * grain);
  }

  /** Cuts the facing edge of `other` to the width of `edge`. */
  private clip(hull: Hull, edge: number, other: Hull, dx: number, dy: number, graze: number): boolean {
    const { edges } = other;
    // The two edges run in opposite directions, so the end of the facing one comes first along `edge`.
    const high = this.facingEdge(other);
    const low = other.next(high);
    const lowX = edges[low + Edge.x] + dx;
    const lowY = edges[low + Edge.y] + dy;
    const highX = edges[high + Edge.x] + dx;
    const highY = edges[high + Edge.y] + dy;
    const lowAlong = hull.along(edge, lowX, lowY);
    const highAlong = hull.along(edge, highX, highY);
    const length = hull.edgeLength(edge);
    const span = highAlong - lowAlong;
    const leastOverlap = this.separation.distance > -graze ? Math.min(graze, length / 4, span / 4) : 0;
    if (!(span > 0) || highAlong < leastOverlap || lowAlong > length - leastOverlap) return false;
    for (let end = 0; end < 2; end++) {
      const share = end === 0 ? Math.max(0, -lowAlong / span) : Math.min(1, (length - lowAlong) / span);
      this.x[end] = lowX + share * (highX - lowX);
      this.y[end] = lowY + share * (highY - lowY);
      this.gap[end] = hull.height(edge, this.x[end], this.y[end]);
    }
    return true;
  }

  private facingEdge({ edges }: Hull): number {
    const { normalX, normalY } = this.separation;
    let facing = 0;
    let least = Infinity;
    for (let at = 0; at < edges.length; at += Edge.size) {
      const alignment = edges[at + Edge.normalX] * normalX + edges[at + Edge.normalY] * normalY;
      if (alignment < least) {
        least = alignment;
        facing = at;
      }
    }
    return facing;
  }
}
