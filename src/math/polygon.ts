// Cutting an outline into convex pieces, and the mass properties of those pieces.
import earcut from 'earcut';
import type { Point } from './points.ts';

/** Corners in counter-clockwise order. */
export type ConvexPiece = readonly Point[];

export interface Lamina {
  readonly area: number;
  readonly centroid: Point;
  /** The moment of inertia about the centroid, for a mass of 1. */
  readonly inertiaPerMass: number;
}

/** Corners that bend by less than this many radians count as straight. */
const STRAIGHT = 1e-12;

/** The sine of the turn at `b`: positive to the left, 0 if there is none. */
function turn(a: Point, b: Point, c: Point): number {
  const [inX, inY, outX, outY] = [b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]];
  const sine = (inX * outY - inY * outX) / Math.sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY));
  return Math.abs(sine) > STRAIGHT ? sine : 0;
}

function turnsOf(piece: ConvexPiece): number[] {
  return piece.map((corner, i) => turn(piece.at(i - 1)!, corner, piece[(i + 1) % piece.length]));
}

/** Convex pieces that tile a simple outline, wound either way; none if it has no area. */
export function convexPieces(outline: readonly Point[]): ConvexPiece[] {
  const corners = earcut(outline.flat());
  const triangles: number[][] = [];
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i, i + 3);
    const bend = turn(outline[a], outline[b], outline[c]);
    if (bend !== 0) triangles.push(bend > 0 ? [a, b, c] : [a, c, b]);
  }
  return mergeWhileConvex(triangles, outline)
    .map((ring) => {
      const piece = ring.map((corner) => outline[corner]);
      const turns = turnsOf(piece);
      return piece.filter((_, i) => turns[i] > 0);
    })
    .filter((piece) => piece.length >= 3);
}

/** Hertel and Mehlhorn's method: a shared edge goes wherever the union of its two sides is convex. */
function mergeWhileConvex(triangles: number[][], outline: readonly Point[]): number[][] {
  const edgeKey = (from: number, to: number): number => from * outline.length + to;
  const edgesOf = (ring: number[]): Point[] => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]);
  const ringLeftOf = new Map<number, number[]>();
  const register = (ring: number[]): void => edgesOf(ring).forEach((edge) => ringLeftOf.set(edgeKey(...edge), ring));
  const startingAt = (ring: number[], corner: number): number[] => {
    const at = ring.indexOf(corner);
    return [...ring.slice(at), ...ring.slice(0, at)];
  };
  triangles.forEach(register);
  for (const [from, to] of triangles.flatMap(edgesOf)) {
    const [left, right] = [ringLeftOf.get(edgeKey(from, to)), ringLeftOf.get(edgeKey(to, from))];
    if (!left || !right || left === right) continue;
    const union = [...startingAt(left, to).slice(0, -1), ...startingAt(right, from).slice(0, -1)];
    if (turnsOf(union.map((corner) => outline[corner])).some((bend) => bend < 0)) continue;
    ringLeftOf.delete(edgeKey(from, to));
    ringLeftOf.delete(edgeKey(to, from));
    register(union);
  }
  return [...new Set(ringLeftOf.values())];
}

/** The pieces taken as one sheet of uniform density. */
export function laminaOf(pieces: readonly ConvexPiece[]): Lamina {
  // Measuring from a corner keeps the digits of a small shape that lies far from its origin.
  const [originX, originY] = pieces[0][0];
  let [area, momentX, momentY, polarMoment] = [0, 0, 0, 0];
  for (const piece of pieces) {
    piece.forEach((corner, i) => {
      const next = piece[(i + 1) % piece.length];
      const [ax, ay, bx, by] = [corner[0] - originX, corner[1] - originY, next[0] - originX, next[1] - originY];
      const triangle = (ax * by - ay * bx) / 2;
      area += triangle;
      momentX += (triangle * (ax + bx)) / 3;
      momentY += (triangle * (ay + by)) / 3;
      polarMoment += (triangle * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
    });
  }
  const [x, y] = [momentX / area, momentY / area];
  return { area, centroid: [originX + x, originY + y], inertiaPerMass: polarMoment / area - x * x - y * y };
}
