// The shapes of bodies, in the frames of their centres of mass.
import { ShapeKind } from './layout';
import { HEADER, Pool, persistent, setUp } from './pool';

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

  /** The lower left corner and the upper right one, as vectors. */
  @inline get low(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Box>('minX'));
  }

  @inline get high(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Box>('maxX'));
  }

  @inline setCorners(low: v128, high: v128): void {
    v128.store(changetype<usize>(this), low, offsetof<Box>('minX'));
    v128.store(changetype<usize>(this), high, offsetof<Box>('maxX'));
  }

  /** `other` is taken to lie (shiftX, shiftY) from where it is. */
  @inline overlaps(other: Box, shiftX: f64, shiftY: f64): bool {
    const shift = f64x2(shiftX, shiftY);
    const isBelow = f64x2.le(this.low, f64x2.add(other.high, shift));
    return i64x2.bitmask(v128.and(isBelow, f64x2.le(f64x2.add(other.low, shift), this.high))) === 3;
  }

  @inline contains(other: Box): bool {
    return i64x2.bitmask(v128.and(f64x2.le(this.low, other.low), f64x2.ge(this.high, other.high))) === 3;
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

/** Its box is a fat one: it holds the shape along the whole of its body's path, with room to spare. It fills one cache line. */
@unmanaged
export class Shape extends Box {
  /** Its place in the grid, if `isFiled`. Its cell follows from its box, which must not change meanwhile. */
  nextInBucket: i32;
  level: u16;
  isFiled: bool;
  kind: u8;
  /** `NONE` once the shape is dead. */
  body: i32;
  stamp: i32;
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

export const shapes = changetype<Pool<Shape>>(memory.data(HEADER));
persistent(setUp(shapes, offsetof<Shape>()));
export const vertices = persistent(new Pool<Vertex>());
