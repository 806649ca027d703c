// Where two convex shapes touch: the part of the incident shape that lies before the reference face, or two vertices.
import { Pose } from '../body';
import { Vertex, shapes } from '../shape';
import { FARTHEST, GRAZE } from '../tolerances';
import { lengthOf, scaled } from '../vectors';
import { clamp, lesser } from '../world';
import { Contact, Manifold, Status } from './contact';
import { Outline, outlineA, outlineB, separate, separation } from './separation';

/** What changes in the manifold of two discs as they move. Centres that coincide part along +x. */
// @inline
export function placeDiscs(apart: v128, radiusA: f64, radiusB: f64, manifold: Manifold): void {
  const distance = lengthOf(apart);
  const gap = distance - radiusA - radiusB;
  let normal = scaled(apart, 1 / distance);
  if (distance === 0) normal = f64x2(1, 0);
  const point = manifold.point(0);
  manifold.gap = gap;
  manifold.axis = normal;
  point.gap = gap;
  point.normal = normal;
  point.arm = scaled(normal, radiusA + 0.5 * gap);
}

/** Two discs, by far the commonest pair, need no outlines. */
export function collideDiscs(contact: Contact, a: Pose, b: Pose, manifold: Manifold): void {
  const point = manifold.point(0);
  placeDiscs(contact.apart(a, b), contact.bodyA.reach, contact.bodyB.reach, manifold);
  manifold.count = 1;
  point.side = 1;
  point.radius = contact.bodyB.reach;
  point.curvature = 1 / (contact.bodyA.reach + contact.bodyB.reach);
  point.roomAhead = point.roomBehind = Infinity;
}

/** (x, y) is on the core of the incident shape, before its radius is added. */
function addPoint(manifold: Manifold, x: f64, y: f64, gap: f64, radius: f64, ahead: f64, behind: f64): void {
  const point = manifold.point(manifold.count++);
  point.side = separation.isFlipped ? -1 : 1;
  point.normalX = manifold.axisX;
  point.normalY = manifold.axisY;
  point.armX = x - separation.normalX * (radius + 0.5 * gap);
  point.armY = y - separation.normalY * (radius + 0.5 * gap);
  point.gap = gap;
  point.radius = radius;
  point.curvature = 0;
  point.roomAhead = ahead;
  point.roomBehind = behind;
}

function touchAtVertices(manifold: Manifold): void {
  const corner = outlineA.at(separation.vertex);
  const distance = separation.gap + outlineA.radius + outlineB.radius;
  const x = corner.x + distance * separation.normalX;
  const y = corner.y + distance * separation.normalY;
  addPoint(manifold, x, y, separation.gap, outlineB.radius, Infinity, Infinity);
  manifold.point(0).curvature = 1 / (outlineA.radius + outlineB.radius);
}

/** Coordinates of a point over a face, from its start. */
function heightOver(face: Vertex, x: f64, y: f64): f64 {
  return (x - face.x) * face.normalX + (y - face.y) * face.normalY;
}

function placeAlong(face: Vertex, x: f64, y: f64): f64 {
  return (y - face.y) * face.normalX - (x - face.x) * face.normalY;
}

/** Of the two faces at the lowest vertex, the one that is turned most against the reference face. */
function incidentFace(incident: Outline, face: Vertex): i32 {
  let lowest = 0;
  let least: f64 = Infinity;
  for (let index = 0; index < incident.count; index++) {
    const height = heightOver(face, incident.at(index).x, incident.at(index).y);
    lowest = height < least ? index : lowest;
    least = lesser(height, least);
  }
  const before = (lowest > 0 ? lowest : incident.count) - 1;
  const onward = incident.at(lowest).normalX * face.normalX + incident.at(lowest).normalY * face.normalY;
  const backward = incident.at(before).normalX * face.normalX + incident.at(before).normalY * face.normalY;
  return backward < onward ? before : lowest;
}

/** Cuts the incident face to the stretch from `start` to `end` along the reference face. */
function clip(contact: Contact, manifold: Manifold, reference: Outline, incident: Outline, start: f64, end: f64): void {
  const face = reference.at(separation.vertex);
  const index = incidentFace(incident, face);
  // The two faces run in opposite directions, so the end of the incident one comes first.
  const low = incident.after(index);
  const high = incident.at(index);
  const lowPlace = placeAlong(face, low.x, low.y);
  const span = placeAlong(face, high.x, high.y) - lowPlace;
  const radii = reference.radius + incident.radius;
  const graze = GRAZE * contact.size;
  const mayGraze = radii === 0 && separation.gap > -graze && contact.is(Status.solid);
  const leastOverlap = mayGraze ? lesser(graze, 0.25 * lesser(end - start, span)) : radii === 0 ? 0 : -graze;
  if (lowPlace + span < start + leastOverlap || lowPlace > end - leastOverlap) return;
  for (let which = 0; which < 2; which++) {
    const place = clamp(lowPlace + which * span, start, end);
    const share = span > 0 ? clamp((place - lowPlace) / span, 0, 1) : <f64>which;
    const x = low.x + share * (high.x - low.x);
    const y = low.y + share * (high.y - low.y);
    const gap = heightOver(face, x, y) - radii;
    if (gap <= FARTHEST * contact.size) addPoint(manifold, x, y, gap, incident.radius, end - place, place - start);
  }
}

function touchAtFace(contact: Contact, manifold: Manifold): void {
  const reference = separation.isFlipped ? outlineB : outlineA;
  const incident = separation.isFlipped ? outlineA : outlineB;
  const face = reference.at(separation.vertex);
  const isPlane = !shapes.at(contact.shapeA).isConvex;
  const last = reference.after(separation.vertex);
  const start: f64 = isPlane ? -Infinity : 0;
  const end: f64 = isPlane ? Infinity : placeAlong(face, last.x, last.y);
  if (incident.faces > 0) return clip(contact, manifold, reference, incident, start, end);
  const centre = incident.at(0);
  const place = placeAlong(face, centre.x, centre.y);
  addPoint(manifold, centre.x, centre.y, separation.gap, incident.radius, end - place, place - start);
}

/** Finds no points if the shapes are more than `margin` apart. */
export function collideConvex(contact: Contact, a: Pose, b: Pose, margin: f64, manifold: Manifold): void {
  separate(contact, a, b);
  manifold.count = 0;
  manifold.gap = separation.gap;
  manifold.axisX = separation.isFlipped ? -separation.normalX : separation.normalX;
  manifold.axisY = separation.isFlipped ? -separation.normalY : separation.normalY;
  if (separation.gap > margin) return;
  if (separation.isFace) touchAtFace(contact, manifold);
  else touchAtVertices(manifold);
}
