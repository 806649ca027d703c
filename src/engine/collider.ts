// The shapes of a body around its centre of mass, and what follows from them for a uniform density.
import { laminaOfParts, placedBy, type Part } from '../math/figures.ts';
import { capsuleInertia, circleInertia, rectangleInertia, type RoundBody } from '../math/inertia.ts';
import type { Point } from '../math/points.ts';
import { convexPieces, laminaOf, type ConvexPiece } from '../math/polygon.ts';
import type { Profile } from '../math/profile.ts';
import { ShapeKind } from './core/layout.ts';
import { Curve } from './curve.ts';
import type { Exports } from './instance.ts';
import { Disc, HalfPlane, Hull, hullGeometryOf, isCompact, type AnyShape, type HullGeometry } from './shapes.ts';

export interface Collider {
  readonly shapes: readonly AnyShape[];
  /** Where the centre of mass lies, seen from the origin that the collider was described around. */
  readonly centroid: Point;
  readonly inertiaPerMass: number;
  /** About half its thickness; 0 without an area. */
  readonly size: number;
  /** No force can move it. */
  readonly isGround?: boolean;
  /** What the core takes in place of the shapes. */
  readonly rounded?: readonly Rounded[];
}

/** A convex polygon, or a line, with a radius around it. */
interface Rounded {
  readonly corners: readonly Point[];
  readonly radius: number;
}

const ORIGIN: Point = [0, 0];
/** The thickness of a line, as a share of its length. */
const HAIRLINE = 1e-12;
/** The same for a segment, whose slanted corners must still differ after rounding. */
const SEGMENT_THICKNESS = 1e-10;
/** Tolerances scale with `size`, so a sliver counts as at least this share of its length. */
const SLENDEREST = 0.05;

/** The core's discs lie at the centre of mass, so any other is a capsule whose line has this share of its radius. */
const STUB = 1e-7;

const spine = (x: number, y: number, radius: number): Rounded => ({
  corners: [
    [-x, -y],
    [x, y],
  ],
  radius,
});

const hullOf = (corners: ConvexPiece): Hull => new Hull(hullGeometryOf(corners));

/** By a hash of their half sides. Bodies of a type mostly have one size, and so have those of the next run. */
const rectangles = new Map<number, HullGeometry>();
const MOST_RECTANGLES = 256;

function rectangleGeometry(x: number, y: number): HullGeometry {
  const key = x + Math.PI * y;
  const known = rectangles.get(key);
  if (known?.convex.vertices[2][0] === x && known.convex.vertices[2][1] === y) return known;
  const geometry = hullGeometryOf([
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ]);
  if (rectangles.size === MOST_RECTANGLES) rectangles.clear();
  rectangles.set(key, geometry);
  return geometry;
}

export function circleCollider(radius: number, body: RoundBody = 'disc'): Collider {
  return { shapes: [new Disc(radius)], centroid: ORIGIN, inertiaPerMass: circleInertia(radius, body), size: radius };
}

export function planeCollider(): Collider {
  return { shapes: [new HalfPlane()], centroid: ORIGIN, inertiaPerMass: 0, size: Infinity, isGround: true };
}

export function curveCollider(profile: Profile): Collider {
  return { shapes: [new Curve(profile)], centroid: ORIGIN, inertiaPerMass: 0, size: Infinity, isGround: true };
}

/** Between two points that differ. */
export function segmentCollider([fromX, fromY]: Point, [toX, toY]: Point): Collider {
  const [x, y] = [(toX - fromX) / 2, (toY - fromY) / 2];
  const [asideX, asideY] = [-y * SEGMENT_THICKNESS, x * SEGMENT_THICKNESS];
  const corner = (along: number, aside: number): Point => [along * x + aside * asideX, along * y + aside * asideY];
  const shapes = [hullOf([corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)])];
  const rounded = [spine(x, y, 0)];
  return { shapes, centroid: [fromX + x, fromY + y], inertiaPerMass: 0, size: sizeOf(shapes), isGround: true, rounded };
}

/** A rectangle with a disc at each end of its longer axis, `width` by `height` in all. */
export function capsuleCollider(width: number, height: number): Collider {
  const radius = Math.min(width, height) / 2;
  if (radius === 0) return rectangleCollider(width, height);
  if (width === height) return circleCollider(radius);
  const [x, y] = [width / 2 - radius, height / 2 - radius];
  const middle = x > 0 ? rectangleCollider(2 * x, height) : rectangleCollider(width, 2 * y);
  const shapes = [...middle.shapes, new Disc(radius, [-x, -y]), new Disc(radius, [x, y])];
  return {
    shapes,
    centroid: ORIGIN,
    inertiaPerMass: capsuleInertia(width, height),
    size: Math.max(radius, middle.size),
    rounded: [spine(x, y, radius)],
  };
}

/** With one side of 0 it is a line, with two a point. */
export function rectangleCollider(width: number, height: number): Collider {
  const length = Math.max(width, height);
  if (length === 0) return circleCollider(0);
  const [x, y] = [(width || length * HAIRLINE) / 2, (height || length * HAIRLINE) / 2];
  const shapes = [new Hull(rectangleGeometry(x, y))];
  const size = width > 0 && height > 0 ? sizeOf(shapes) : 0;
  return { shapes, centroid: ORIGIN, inertiaPerMass: rectangleInertia(width, height), size };
}

/** The outline may be concave and wound either way. Without an area it is a point. */
export function polygonCollider(outline: readonly Point[]): Collider {
  const pieces = convexPieces(outline);
  if (pieces.length === 0) return circleCollider(0);
  const { centroid, inertiaPerMass } = laminaOf(pieces);
  const shapes = pieces.map((piece) => hullOf(piece.map(([x, y]) => [x - centroid[0], y - centroid[1]])));
  return { shapes, centroid, inertiaPerMass, size: sizeOf(shapes) };
}

function roundedOf(shape: Disc | Hull): Rounded {
  return shape instanceof Disc
    ? spine(STUB * shape.radius, 0, shape.radius)
    : { corners: shape.vertices.map(([x, y]) => [x, y]), radius: 0 };
}

/** `colliders` are those of the `parts`, each of which has an area. */
export function compoundCollider(parts: readonly Part[], colliders: readonly Collider[]): Collider {
  const { centroid, inertiaPerMass } = laminaOfParts(parts);
  const [shapes, rounded]: [AnyShape[], Rounded[]] = [[], []];
  colliders.forEach((own, index) => {
    const moved = ([x, y]: readonly number[]): Point => {
      const [inBodyX, inBodyY] = placedBy(parts[index], [x + own.centroid[0], y + own.centroid[1]]);
      return [inBodyX - centroid[0], inBodyY - centroid[1]];
    };
    const compact = own.shapes.filter(isCompact);
    for (const shape of compact)
      shapes.push(
        shape instanceof Disc ? new Disc(shape.radius, moved(shape.offset)) : hullOf(shape.vertices.map(moved)),
      );
    for (const { corners, radius } of own.rounded ?? compact.map(roundedOf))
      rounded.push({ corners: corners.map(moved), radius });
  });
  return { shapes, rounded, centroid, inertiaPerMass, size: Math.max(...colliders.map(({ size }) => size)) };
}

function sizeOf(hulls: readonly Hull[]): number {
  return Math.max(...hulls.map((hull) => Math.max(hull.innerRadius, SLENDEREST * hull.outerRadius)));
}

function sendConvex(core: Exports, body: number, corners: readonly (readonly number[])[], radius: number): void {
  core.addShape(body, ShapeKind.convex, radius);
  for (const corner of corners) core.addVertex(corner[0], corner[1]);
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
export function sendCollider({ shapes, rounded }: Collider, core: Exports, body: number): void {
  core.clearShapes(body);
  if (rounded) for (const { corners, radius } of rounded) sendConvex(core, body, corners, radius);
  else for (const shape of shapes) sendShape(shape, core, body);
  core.finishShapes(body);
}
