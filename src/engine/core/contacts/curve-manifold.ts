// Where one vertex of a convex shape, and the face that starts there, touch a curve from either side.
import { Pose } from '../body';
import { Shape, Vertex, shapes } from '../shape';
import { FARTHEST, GRAZE, SKIN } from '../tolerances';
import { greater, hypot, lesser } from '../world';
import { Contact, Manifold, Point } from './contact';
import { endOf, findCrests, findFeet, heightAt, mayReach, minima, pieceAt, startOf } from './profile';
import { outlineB } from './separation';

/** A ball that nearly fills a hollow would turn infinitely fast in it. This is the least share of room it is given. */
const LEAST_ROOM: f64 = 0.1;
/** As a share of the size: nearer than this, a vertex gives no direction, and the curve's own normal is taken. */
const ON_CURVE: f64 = 1e-4;
/** As a share of the size, the radius that a sharp corner counts as having where the curve bends sharply too. */
const CORNER_RADIUS: f64 = 0.05;
/** A foot whose direction is off the curve's normal by more than this sine is a kink or an end. */
const KINK: f64 = 1e-3;

/** The place for a point with this gap among the two deepest, or null. */
function placeFor(manifold: Manifold, gap: f64, lead: f64): Point | null {
  if (manifold.count < 2) return manifold.point(manifold.count++);
  const worse = manifold.point(manifold.point(0).gap > manifold.point(1).gap ? 0 : 1);
  return gap < worse.gap - lead ? worse : null;
}

/** 1 if the centre of the body lies above the curve, else -1. Beyond its ends, the tangent at `footX` decides. */
function sideOf(curve: Shape, x: f64, y: f64, footX: f64): f64 {
  if (x >= startOf(curve) && x <= endOf(curve)) return y < heightAt(curve, x) ? -1 : 1;
  const piece = pieceAt(curve, footX);
  return y < piece.heightAt(footX) + piece.slopeAt(footX) * (x - footX) ? -1 : 1;
}

/** `sign` is -1 for a vertex that has passed through, and `side` is that of the body. */
function addFoot(contact: Contact, manifold: Manifold, corner: Vertex, footX: f64, sign: f64, side: f64): void {
  const curve = shapes.at(contact.shapeA);
  const piece = pieceAt(curve, footX);
  const footY = piece.heightAt(footX);
  const distance = hypot(corner.x - footX, corner.y - footY);
  const gap = sign * distance - outlineB.radius;
  if (gap > FARTHEST * contact.size) return;
  const point = placeFor(manifold, gap, 0);
  if (point === null) return;
  const slope = piece.slopeAt(footX);
  const stretch = hypot(1, slope);
  const isOn = distance < ON_CURVE * contact.size;
  point.normalX = isOn ? (-side * slope) / stretch : (sign * (corner.x - footX)) / distance;
  point.normalY = isOn ? side / stretch : (sign * (corner.y - footY)) / distance;
  point.armX = footX + 0.5 * gap * point.normalX;
  point.armY = footY + 0.5 * gap * point.normalY;
  point.gap = gap;
  point.side = 1;
  point.radius = outlineB.radius;
  const radius = greater(outlineB.radius, CORNER_RADIUS * contact.size);
  const bulge = point.normalY > 0 ? -piece.curvatureAt(footX) : piece.curvatureAt(footX);
  const isKink = abs(point.normalX + point.normalY * slope) > KINK * stretch;
  point.curvature = isKink ? 1 / radius : bulge / greater(1 + bulge * radius, LEAST_ROOM);
  // The tangent runs toward -x above the curve. No tick may pass a kink that the manifold does not reach yet.
  const toStart = lesser((footX - startOf(curve)) * stretch, FARTHEST * contact.size);
  const toEnd = lesser((endOf(curve) - footX) * stretch, FARTHEST * contact.size);
  point.roomAhead = point.normalY > 0 ? toStart : toEnd;
  point.roomBehind = point.normalY > 0 ? toEnd : toStart;
}

function nearestFoot(curve: Shape, x: f64, y: f64): f64 {
  let best = minima.get(0);
  let least: f64 = Infinity;
  for (let index = 0; index < minima.length; index++) {
    const distance = hypot(minima.get(index) - x, heightAt(curve, minima.get(index)) - y);
    if (distance < least) best = minima.get(index);
    least = lesser(distance, least);
  }
  return best;
}

/** (x, y) is the centre of the body. The ends of the curve are left to the faces of a sharp shape. */
function touchVertex(contact: Contact, manifold: Manifold, x: f64, y: f64): void {
  const curve = shapes.at(contact.shapeA);
  const corner = outlineB.at(contact.part);
  const isSharp = outlineB.radius === 0;
  findFeet(curve, corner.x, corner.y, isSharp ? contact.size : outlineB.radius + FARTHEST * contact.size);
  if (minima.length === 0) return;
  const nearest = nearestFoot(curve, corner.x, corner.y);
  const side = sideOf(curve, x, y, nearest);
  const isOver = corner.x > startOf(curve) && corner.x < endOf(curve);
  const isThrough = isSharp && isOver && side * (corner.y - heightAt(curve, corner.x)) < 0;
  for (let index = 0; index < minima.length; index++) {
    const footX = minima.get(index);
    if (isSharp && (footX === startOf(curve) || footX === endOf(curve))) continue;
    if (!isThrough || footX === nearest) addFoot(contact, manifold, corner, footX, isThrough ? -1 : 1, side);
  }
}

/** Whether no other face of the shape is nearer to a point inside it. */
function isNearestFace(height: f64, x: f64, y: f64): bool {
  for (let index = 0; index < outlineB.faces; index++) {
    const face = outlineB.at(index);
    if ((x - face.x) * face.normalX + (y - face.y) * face.normalY > height) return false;
  }
  return true;
}

/** The crests and the ends of the curve that come near the face. */
function touchFace(contact: Contact, manifold: Manifold): void {
  const curve = shapes.at(contact.shapeA);
  const face = outlineB.at(contact.part);
  const last = outlineB.after(contact.part);
  const length = hypot(last.x - face.x, last.y - face.y);
  const inset = outlineB.radius > 0 ? 0 : lesser(GRAZE * contact.size, 0.25 * length);
  const reach = 0.5 * length + outlineB.radius + FARTHEST * contact.size;
  findCrests(curve, 0.5 * (face.x + last.x), 0.5 * (face.y + last.y), reach, face.normalX, face.normalY);
  for (let index = 0; index < minima.length; index++) {
    const x = minima.get(index);
    const y = heightAt(curve, x);
    const height = (x - face.x) * face.normalX + (y - face.y) * face.normalY;
    const place = (y - face.y) * face.normalX - (x - face.x) * face.normalY;
    const gap = height - outlineB.radius;
    if (gap > FARTHEST * contact.size || place < inset || place > length - inset) continue;
    if (height < 0 && !isNearestFace(height, x, y)) continue;
    const point = placeFor(manifold, gap, SKIN * contact.size);
    if (point === null) continue;
    const bend = abs(pieceAt(curve, x).curvatureAt(x));
    const isKink = abs(face.normalX + face.normalY * pieceAt(curve, x).slopeAt(x)) > KINK;
    point.normalX = -face.normalX;
    point.normalY = -face.normalY;
    point.armX = x - 0.5 * gap * face.normalX;
    point.armY = y - 0.5 * gap * face.normalY;
    point.gap = gap;
    point.side = -1;
    point.radius = isKink ? 0 : 1 / greater(bend, CORNER_RADIUS / length);
    point.curvature = 0;
    point.roomAhead = length - place;
    point.roomBehind = place;
  }
}

/** The curve is A, and its body lies at the origin. Where there is no point, the gap is as far as the search went. */
export function collideCurve(contact: Contact, a: Pose, b: Pose, manifold: Manifold): void {
  const x = contact.apartX(a, b);
  const y = contact.apartY(a, b);
  manifold.count = 0;
  manifold.axisX = manifold.axisY = 0;
  manifold.gap = FARTHEST * contact.size;
  if (!mayReach(shapes.at(contact.shapeA), x, y, contact.bodyB.reach + manifold.gap)) return;
  outlineB.place(shapes.at(contact.shapeB), b, x, y);
  touchVertex(contact, manifold, x, y);
  if (outlineB.faces > 0) touchFace(contact, manifold);
  for (let index = 0; index < manifold.count; index++) manifold.gap = lesser(manifold.gap, manifold.point(index).gap);
}
