// The axis along which two convex shapes, or a plane and a convex shape, lie farthest apart.
import { Pose } from '../body';
import { ShapeKind } from '../layout';
import { Pool, scratch } from '../pool';
import { Shape, Vertex, shapes, vertices } from '../shape';
import { ROUNDING, SKIN } from '../tolerances';
import { Contact } from './contact';

/** A shape as it lies, from the centre of body A and along the axes of the world. A plane has one vertex and one face. */
@unmanaged
export class Outline {
  corners: Pool<Vertex> = new Pool<Vertex>();
  radius: f64 = 0;
  faces: i32 = 0;

  @inline get count(): i32 {
    return this.corners.length;
  }

  @inline at(index: i32): Vertex {
    return this.corners.at(index);
  }

  /** The end of the face that starts at `index`. */
  @inline after(index: i32): Vertex {
    return this.at(index + 1 < this.count ? index + 1 : 0);
  }

  place(shape: Shape, pose: Pose, x: f64, y: f64): void {
    this.radius = shape.radius;
    if (shape.kind === ShapeKind.plane) return this.placePlane(pose);
    this.faces = shape.isDisc ? 0 : shape.vertexCount;
    this.corners.resize(shape.vertexCount);
    for (let index = 0; index < shape.vertexCount; index++) {
      const vertex = vertices.at(shape.firstVertex + index);
      const corner = this.at(index);
      corner.x = x + pose.turnedX(vertex.x, vertex.y);
      corner.y = y + pose.turnedY(vertex.x, vertex.y);
      corner.normalX = pose.turnedX(vertex.normalX, vertex.normalY);
      corner.normalY = pose.turnedY(vertex.normalX, vertex.normalY);
    }
  }

  private placePlane(pose: Pose): void {
    this.faces = 1;
    this.corners.resize(1);
    const corner = this.at(0);
    corner.x = corner.y = 0;
    corner.normalX = -pose.sin;
    corner.normalY = pose.cos;
  }

  /** The least height of its vertices along a direction. */
  @inline lowest(directionX: f64, directionY: f64): f64 {
    let least: f64 = Infinity;
    for (let index = 0; index < this.count; index++) {
      const height = this.at(index).x * directionX + this.at(index).y * directionY;
      least = height < least ? height : least;
    }
    return least;
  }
}

/** A line that touches the vertices of the reference shape, and has them all behind it. */
@unmanaged
export class Separation {
  /** Between the surfaces, radii included. */
  gap: f64;
  /** Out of the reference shape. */
  normalX: f64;
  normalY: f64;
  /** The vertex of the reference shape that the line passes through. */
  vertex: i32;
  /** Whether the line is the face that starts there. Otherwise it faces the nearest vertex of the other shape. */
  isFace: bool;
  /** Whether the reference shape is B. */
  isFlipped: bool;
}

export const outlineA = new Outline();
export const outlineB = new Outline();
export const separation = scratch<Separation>();

/** B's face is chosen only if it is better by this share, so that the choice does not flicker. */
const PREFERENCE: f64 = 0.5 * SKIN;

/** Takes the best face of `reference` if it parts the two by more than `bar`. */
function tryFaces(reference: Outline, incident: Outline, bar: f64, isFlipped: bool): void {
  const radii = reference.radius + incident.radius;
  for (let index = 0; index < reference.faces; index++) {
    const face = reference.at(index);
    const gap = incident.lowest(face.normalX, face.normalY) - face.x * face.normalX - face.y * face.normalY - radii;
    if (gap <= bar) continue;
    separation.gap = bar = gap;
    separation.normalX = face.normalX;
    separation.normalY = face.normalY;
    separation.vertex = index;
    separation.isFace = true;
    separation.isFlipped = isFlipped;
  }
}

/** Rounded shapes may be nearest at two vertices. Vertices that coincide part along +x. */
function tryVertices(bar: f64): void {
  let least: f64 = Infinity;
  let nearest = 0;
  let x: f64 = 0;
  let y: f64 = 0;
  for (let i = 0; i < outlineA.count; i++) {
    for (let j = 0; j < outlineB.count; j++) {
      const dx = outlineB.at(j).x - outlineA.at(i).x;
      const dy = outlineB.at(j).y - outlineA.at(i).y;
      if (dx * dx + dy * dy >= least) continue;
      least = dx * dx + dy * dy;
      nearest = i;
      x = dx;
      y = dy;
    }
  }
  const distance = sqrt(least);
  x = distance > 0 ? x / distance : 1;
  y = distance > 0 ? y / distance : 0;
  const gap = outlineB.lowest(x, y) + outlineA.lowest(-x, -y) - outlineA.radius - outlineB.radius;
  if (gap <= bar) return;
  separation.gap = gap;
  separation.normalX = x;
  separation.normalY = y;
  separation.vertex = nearest;
  separation.isFace = separation.isFlipped = false;
}

/** Sets the two outlines and `separation`. For rounded shapes the gap is the distance; for others it is no more. */
export function separate(contact: Contact, a: Pose, b: Pose): void {
  const first = shapes.at(contact.shapeA);
  outlineA.place(first, a, 0, 0);
  outlineB.place(shapes.at(contact.shapeB), b, contact.apartX(a, b), contact.apartY(a, b));
  separation.gap = -Infinity;
  tryFaces(outlineA, outlineB, -Infinity, false);
  if (first.kind === ShapeKind.plane) return;
  tryFaces(outlineB, outlineA, separation.gap + PREFERENCE * contact.size, true);
  if (outlineA.radius + outlineB.radius === 0) return;
  tryVertices(separation.gap + (outlineB.faces > 0 ? PREFERENCE : ROUNDING * ROUNDING) * contact.size);
}
