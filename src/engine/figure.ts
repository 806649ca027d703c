// The shapes of a body around its centre of mass, and what follows from them for a uniform density.
import type { Point } from '../math/points.ts';
import { convexPieces, laminaOf } from '../math/polygon.ts';
import { Disc, HalfPlane, Hull, type AnyShape } from './shapes.ts';

export interface Figure {
  readonly shapes: readonly AnyShape[];
  /** Where the centre of mass lies, seen from the origin that the figure was described around. */
  readonly centroid: Point;
  readonly inertiaPerMass: number;
  /** About half its thickness; 0 without an area. */
  readonly size: number;
}

const ORIGIN: Point = [0, 0];
/** The thickness of a line, as a share of its length. */
const HAIRLINE = 1e-12;
/** Tolerances scale with `size`, so a sliver counts as at least this share of its length. */
const SLENDEREST = 0.05;

export function circleFigure(radius: number): Figure {
  return { shapes: [new Disc(radius)], centroid: ORIGIN, inertiaPerMass: (radius * radius) / 2, size: radius };
}

export function planeFigure(): Figure {
  return { shapes: [new HalfPlane()], centroid: ORIGIN, inertiaPerMass: 0, size: Infinity };
}

/** With one side of 0 it is a line, with two a point. */
export function rectangleFigure(width: number, height: number): Figure {
  const length = Math.max(width, height);
  if (length === 0) return circleFigure(0);
  const [x, y] = [(width || length * HAIRLINE) / 2, (height || length * HAIRLINE) / 2];
  const shapes = [
    new Hull([
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ]),
  ];
  const size = width > 0 && height > 0 ? sizeOf(shapes) : 0;
  return { shapes, centroid: ORIGIN, inertiaPerMass: (width * width + height * height) / 12, size };
}

/** The outline may be concave and wound either way. Without an area it is a point. */
export function polygonFigure(outline: readonly Point[]): Figure {
  const pieces = convexPieces(outline);
  if (pieces.length === 0) return circleFigure(0);
  const { centroid, inertiaPerMass } = laminaOf(pieces);
  const shapes = pieces.map((piece) => new Hull(piece.map(([x, y]) => [x - centroid[0], y - centroid[1]])));
  return { shapes, centroid, inertiaPerMass, size: sizeOf(shapes) };
}

function sizeOf(hulls: readonly Hull[]): number {
  return Math.max(...hulls.map((hull) => Math.max(hull.innerRadius, SLENDEREST * hull.outerRadius)));
}
