// The shapes of bodies, in the frames of their centres of mass.
import { ShapeKind } from './layout';
import { Pool, persistent } from './pool';

@unmanaged
export class Box {
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;

  @inline set(minX: f64, minY: f64, maxX: f64, maxY: f64): void {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
  }

  /** `other` is taken to lie (shiftX, shiftY) from where it is. */
  @inline overlaps(other: Box, shiftX: f64, shiftY: f64): bool {
    const alongX = i32(this.minX <= other.maxX + shiftX) & i32(other.minX + shiftX <= this.maxX);
    return (alongX & i32(this.minY <= other.maxY + shiftY) & i32(other.minY + shiftY <= this.maxY)) !== 0;
  }

  @inline contains(other: Box): bool {
    return this.minX <= other.minX && this.minY <= other.minY && this.maxX >= other.maxX && this.maxY >= other.maxY;
  }

  @inline empty(): void {
    this.set(Infinity, Infinity, -Infinity, -Infinity);
  }

  @inline include(x: f64, y: f64): void {
    if (x < this.minX) this.minX = x;
    if (x > this.maxX) this.maxX = x;
    if (y < this.minY) this.minY = y;
    if (y > this.maxY) this.maxY = y;
  }
}

/** Its box is a fat one: it holds the shape along the whole of its body's path, with room to spare. */
@unmanaged
export class Shape extends Box {
  /** Its place in the grid, if `isFiled`. */
  level: i32;
  cellX: i32;
  cellY: i32;
  nextInBucket: i32;
  /** `NONE` once the shape is dead. */
  body: i32;
  stamp: i32;
  kind: i32;
  isFiled: bool;
  /** Its vertices; of a curve, the records of `vertices` that its profile takes. */
  firstVertex: i32;
  vertexCount: i32;
  radius: f64;

  /** A body's only shape, with one vertex, is centred on it. */
  @inline get isDisc(): bool {
    return this.vertexCount === 1;
  }

  @inline get isConvex(): bool {
    return this.kind === ShapeKind.convex;
  }
}

/** Counter-clockwise, each with the outward normal of the face that starts at it. */
@unmanaged
export class Vertex {
  x: f64;
  y: f64;
  normalX: f64;
  normalY: f64;
}

export const shapes = persistent(new Pool<Shape>());
export const vertices = persistent(new Pool<Vertex>());
