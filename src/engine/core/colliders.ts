// Adding and removing bodies and their shapes.
import { Body, bodies } from './body';
import { makeRoomInGrid, rebuildGrid, unfile } from './broadphase/grid';
import { planes, pruneContacts } from './broadphase/pairs';
import { GROUND, contactAt, contacts, killContactsOf } from './contacts/contact';
import { Piece, VERTICES_PER_PIECE, boundCurve } from './contacts/profile';
import { joints } from './joints/joint';
import { Flag, ShapeKind } from './layout';
import { List, NONE, scratch } from './pool';
import { Box, Shape, shapes, vertices } from './shape';
import { greater, hypot, world } from './world';

/** By old index, the new one. */
const renumbering = new List<i32>();
const bounds = scratch<Box>();

/** Room for one shape with one vertex each is made at once, which wastes less than growing for each. */
export function addBodies(count: i32): void {
  bodies.reserve(count);
  shapes.reserve(count);
  vertices.reserve(count);
  for (let added = 0; added < count; added++) {
    const body = bodies.add();
    body.cos = 1;
    body.staticFriction = NaN;
    body.firstContact = body.firstJoint = NONE;
  }
}

/** The body's new shapes must be added next, before those of any other. */
export function clearShapes(index: i32): void {
  const body = bodies.at(index);
  killContactsOf(index);
  for (let at = body.firstShape; at < body.firstShape + body.shapeCount; at++) {
    unfile(at);
    if (shapes.at(at).kind === ShapeKind.plane) dropPlane(at);
    shapes.at(at).body = NONE;
    world.deadVertices += shapes.at(at).vertexCount + 1;
  }
  body.firstShape = shapes.length;
  body.shapeCount = 0;
}

export function addShape(index: i32, kind: i32, radius: f64): void {
  const shape = shapes.add();
  shape.empty();
  shape.body = index;
  shape.kind = <u8>kind;
  shape.radius = radius;
  shape.firstVertex = vertices.length;
  bodies.at(index).shapeCount++;
  if (kind === ShapeKind.plane) planes.push(shapes.length - 1);
}

/** To the last shape. */
export function addVertex(x: f64, y: f64): void {
  const vertex = vertices.add();
  vertex.x = x;
  vertex.y = y;
  shapes.at(shapes.length - 1).vertexCount++;
}

/** To the last shape, which is a curve. */
export function addPiece(from: f64, to: f64, c0: f64, c1: f64, c2: f64, c3: f64, low: f64, high: f64): void {
  vertices.resize(vertices.length + VERTICES_PER_PIECE);
  shapes.at(shapes.length - 1).vertexCount += VERTICES_PER_PIECE;
  const piece = changetype<Piece>(vertices.at(vertices.length - VERTICES_PER_PIECE));
  piece.from = from;
  piece.to = to;
  piece.c0 = c0;
  piece.c1 = c1;
  piece.c2 = c2;
  piece.c3 = c3;
  piece.low = low;
  piece.high = high;
}

/** Sets the normals, and returns the distance of the farthest vertex. */
function finishConvex(shape: Shape): f64 {
  let farthest: f64 = 0;
  for (let index = 0; index < shape.vertexCount && !shape.isDisc; index++) {
    const vertex = vertices.at(shape.firstVertex + index);
    const next = vertices.at(shape.firstVertex + ((index + 1) % shape.vertexCount));
    const length = hypot(next.x - vertex.x, next.y - vertex.y);
    vertex.normalX = (next.y - vertex.y) / length;
    vertex.normalY = (vertex.x - next.x) / length;
    farthest = greater(farthest, hypot(vertex.x, vertex.y));
  }
  return farthest;
}

function swingOf(shape: Shape): f64 {
  if (shape.kind !== ShapeKind.curve) return shape.isConvex ? finishConvex(shape) : Infinity;
  boundCurve(shape, bounds);
  return hypot(greater(-bounds.minX, bounds.maxX), greater(-bounds.minY, bounds.maxY));
}

export function finishShapes(index: i32): void {
  const body = bodies.at(index);
  body.swing = body.reach = 0;
  for (let at = body.firstShape; at < body.firstShape + body.shapeCount; at++) {
    body.swing = greater(body.swing, swingOf(shapes.at(at)));
    body.reach = greater(body.reach, body.swing + shapes.at(at).radius);
  }
  body.flags |= Flag.changed;
}

/** The indices of the bodies that the host wants removed, rising. No joint ends on them any more. */
export const doomed = new List<i32>();

function addressOf(index: i32): usize {
  return changetype<usize>(bodies.at(index));
}

/** Moves up each run of bodies between two that are doomed, and notes the new indices. */
function closeGaps(): void {
  renumbering.resize(bodies.length);
  for (let gaps = 0, first = 0; gaps <= doomed.length; gaps++) {
    const end = gaps < doomed.length ? doomed.get(gaps) : bodies.length;
    for (let index = first; index < end; index++) renumbering.set(index, index - gaps);
    if (gaps > 0) memory.copy(addressOf(first - gaps), addressOf(first), addressOf(end) - addressOf(first));
    // A dead contact may still name it.
    if (gaps < doomed.length) renumbering.set(end, GROUND);
    first = end + 1;
  }
  bodies.length -= doomed.length;
}

export function removeBodies(): void {
  for (let next = 0; next < doomed.length; next++) clearShapes(doomed.get(next));
  closeGaps();
  for (let index = doomed.get(0); index < bodies.length; index++) {
    const body = bodies.at(index);
    for (let at = body.firstShape; at < body.firstShape + body.shapeCount; at++) shapes.at(at).body = index;
  }
  for (let index = 0; index < contacts.length; index++) {
    contactAt(index).a = renumbering.get(contactAt(index).a);
    contactAt(index).b = renumbering.get(contactAt(index).b);
  }
  for (let index = 0; index < joints.length; index++) {
    joints.at(index).a = renumbering.get(joints.at(index).a);
    joints.at(index).b = renumbering.get(joints.at(index).b);
  }
}

function dropPlane(shape: i32): void {
  let kept = 0;
  for (let index = 0; index < planes.length; index++)
    if (planes.get(index) !== shape) planes.set(kept++, planes.get(index));
  planes.length = kept;
}

function renumberShapesOf(body: Body): void {
  if (body.shapeCount > 0) body.firstShape = renumbering.get(body.firstShape);
}

/** The living shapes keep their order. */
function compactShapes(): void {
  pruneContacts(false);
  renumbering.resize(shapes.length);
  let kept = 0;
  let keptVertices = 0;
  for (let index = 0; index < shapes.length; index++) {
    const shape = shapes.at(index);
    if (shape.body === NONE) continue;
    for (let at = 0; at < shape.vertexCount; at++) vertices.copyItem(keptVertices + at, shape.firstVertex + at);
    shape.firstVertex = keptVertices;
    keptVertices += shape.vertexCount;
    renumbering.set(index, kept);
    shapes.copyItem(kept++, index);
  }
  shapes.length = kept;
  vertices.length = keptVertices;
  world.deadVertices = 0;
  for (let index = 0; index < bodies.length; index++) renumberShapesOf(bodies.at(index));
  for (let index = 0; index < planes.length; index++) planes.set(index, renumbering.get(planes.get(index)));
  for (let index = 0; index < contacts.length; index++) {
    contactAt(index).shapeA = renumbering.get(contactAt(index).shapeA);
    contactAt(index).shapeB = renumbering.get(contactAt(index).shapeB);
  }
  rebuildGrid();
}

/** Before a step: catches up with the shapes that have come and gone. */
export function tidyShapes(): void {
  if (2 * world.deadVertices > vertices.length + shapes.length) compactShapes();
  makeRoomInGrid();
}
