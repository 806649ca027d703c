// The shapes of a body around its centre of mass, and what follows from them for a uniform density.
import { capsuleInertia, circleInertia, rectangleInertia, type RoundBody } from '../math/inertia.ts';
import type { Point } from '../math/points.ts';
import { convexPieces, laminaOf } from '../math/polygon.ts';
import type { Profile } from '../math/profile.ts';
import { ShapeKind } from './core/layout.ts';
import { Curve } from './curve.ts';
import type { Exports } from './instance.ts';
import { Disc, HalfPlane, Hull, type AnyShape } from './shapes.ts';

export interface Figure {
  readonly shapes: readonly AnyShape[];
  /** Where the centre of mass lies, seen from the origin that the figure was described around. */
  readonly centroid: Point;
  readonly inertiaPerMass: number;
  /** About half its thickness; 0 without an area. */
  readonly size: number;
  /** No force can move it. */
  readonly isGround?: boolean;
  /** What the core takes in place of the shapes: a line with a radius around it, from `end` to its opposite. */
  readonly spine?: { readonly end: Point; readonly radius: number };
}

const ORIGIN: Point = [0, 0];
/** The thickness of a line, as a share of its length. */
const HAIRLINE = 1e-12;
/** The same for a segment, whose slanted corners must still differ after rounding. */
const SEGMENT_THICKNESS = 1e-10;
/** Tolerances scale with `size`, so a sliver counts as at least this share of its length. */
const SLENDEREST = 0.05;

export function circleFigure(radius: number, body: RoundBody = 'disc'): Figure {
  return { shapes: [new Disc(radius)], centroid: ORIGIN, inertiaPerMass: circleInertia(radius, body), size: radius };
}

export function planeFigure(): Figure {
  return { shapes: [new HalfPlane()], centroid: ORIGIN, inertiaPerMass: 0, size: Infinity, isGround: true };
}

export function curveFigure(profile: Profile): Figure {
  return { shapes: [new Curve(profile)], centroid: ORIGIN, inertiaPerMass: 0, size: Infinity, isGround: true };
}

/** Between two points that differ. */
export function segmentFigure([fromX, fromY]: Point, [toX, toY]: Point): Figure {
  const [x, y] = [(toX - fromX) / 2, (toY - fromY) / 2];
  const [asideX, asideY] = [-y * SEGMENT_THICKNESS, x * SEGMENT_THICKNESS];
  const corner = (along: number, aside: number): Point => [along * x + aside * asideX, along * y + aside * asideY];
  const shapes = [new Hull([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)])];
  const spine = { end: [x, y], radius: 0 } as const;
  return { shapes, centroid: [fromX + x, fromY + y], inertiaPerMass: 0, size: sizeOf(shapes), isGround: true, spine };
}

/** A rectangle with a disc at each end of its longer axis, `width` by `height` in all. */
export function capsuleFigure(width: number, height: number): Figure {
  const radius = Math.min(width, height) / 2;
  if (radius === 0) return rectangleFigure(width, height);
  if (width === height) return circleFigure(radius);
  const [x, y] = [width / 2 - radius, height / 2 - radius];
  const middle = x > 0 ? rectangleFigure(2 * x, height) : rectangleFigure(width, 2 * y);
  const shapes = [...middle.shapes, new Disc(radius, [-x, -y]), new Disc(radius, [x, y])];
  return {
    shapes,
    centroid: ORIGIN,
    inertiaPerMass: capsuleInertia(width, height),
    size: Math.max(radius, middle.size),
    spine: { end: [x, y], radius },
  };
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
  return { shapes, centroid: ORIGIN, inertiaPerMass: rectangleInertia(width, height), size };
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

function sendConvex(core: Exports, body: number, corners: readonly (readonly number[])[], radius: number): void {
  core.addShape(body, ShapeKind.convex, radius);
  for (const [x, y] of corners) core.addVertex(x, y);
}

function sendShape(shape: AnyShape, core: Exports, body: number): void {
  if (shape instanceof Disc) return sendConvex(core, body, [ORIGIN], shape.radius);
  if (shape instanceof Hull) return sendConvex(core, body, shape.vertices, 0);
  if (shape instanceof HalfPlane) return core.addShape(body, ShapeKind.plane, 0);
  const { knots, pieces, lows, highs } = shape.profile;
  core.addShape(body, ShapeKind.curve, 0);
  pieces.forEach((piece, i) => core.addPiece(knots[i], knots[i + 1], ...piece, lows[i], highs[i]));
}

/** Replaces the shapes that a body has in the core. */
export function sendFigure({ shapes, spine }: Figure, core: Exports, body: number): void {
  core.clearShapes(body);
  if (spine) sendConvex(core, body, [[-spine.end[0], -spine.end[1]], spine.end], spine.radius);
  else for (const shape of shapes) sendShape(shape, core, body);
  core.finishShapes(body);
}
