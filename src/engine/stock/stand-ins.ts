// Shapes that p2's narrowphase is shown in place of ours, where it would misjudge those.
import type { Point } from '../../math/points.ts';
import { laminaOf } from '../../math/polygon.ts';
import { atan2 } from '../../math/portable.ts';
import type { Collider } from '../collider.ts';
import { Convex } from '../p2.ts';
import { Disc, Hull } from '../shapes.ts';
import { Line, type P2Body, type P2Shape } from './p2-parts.ts';

export type StandIn = P2Shape & { readonly original: P2Shape };

function standingIn(shape: P2Shape, original: P2Shape): StandIn {
  return Object.assign(shape, { original, id: original.id, body: original.body });
}

/** p2 finds a circle only where its deepest point is inside a convex shape, which a segment is too thin for. */
function lineFor(hull: P2Shape, [x, y]: Point): StandIn {
  return standingIn(Object.assign(new Line({ length: 2 * Math.sqrt(x * x + y * y) }), { angle: atan2(y, x) }), hull);
}

/** p2 tells from the positions of two convex shapes which way they push, so a piece must lie around its own. */
function centred(piece: Hull): StandIn {
  const [x, y] = laminaOf([piece.vertices.map(([cornerX, cornerY]): Point => [cornerX, cornerY])]).centroid;
  const convex = new Convex({ vertices: piece.vertices.map(([cornerX, cornerY]) => [cornerX - x, cornerY - y]) });
  return standingIn(Object.assign(convex, { position: [x, y] }), piece);
}

/** By the index of a shape. The shapes have their ids and their body. */
export function standInsFor({ shapes, rounded, isGround }: Collider): (StandIn | undefined)[] {
  if (rounded && isGround) return [lineFor(shapes[0], rounded[0].corners[1])];
  return shapes.length > 1 ? shapes.map((shape) => (shape instanceof Hull ? centred(shape) : undefined)) : [];
}

/** What p2 is to test against `other`. Its lines meet nothing but circles. */
export function shapeToTest(shape: P2Shape, other: P2Shape): P2Shape {
  // The body of a border has no stand-ins.
  const { standIns, shapes } = shape.body as P2Body & { readonly standIns?: readonly (StandIn | undefined)[] };
  if (standIns === undefined || standIns.length === 0) return shape;
  const standIn = standIns[shapes.indexOf(shape)] ?? shape;
  return standIn instanceof Line && !(other instanceof Disc) ? shape : standIn;
}

/** Makes an event or an equation name the shapes that the bodies have. */
export function restoreShapes(pair: { shapeA: P2Shape; shapeB: P2Shape }): void {
  pair.shapeA = (pair.shapeA as Partial<StandIn>).original ?? pair.shapeA;
  pair.shapeB = (pair.shapeB as Partial<StandIn>).original ?? pair.shapeB;
}
