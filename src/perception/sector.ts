// A field of view, and the nearest part of a shape that lies in it. Offsets are taken from the sector's apex.
import { Curve } from '../engine/curve.ts';
import { Separation } from '../engine/measurable.ts';
import type { AnyShape } from '../engine/shapes.ts';

export class Sector {
  x = 0;
  y = 0;
  radius = 0;
  aheadX = 1;
  aheadY = 0;
  cosHalf = -1;
  sinHalf = 0;
  /** Set by `approach`: the unit vector toward the point that it found, or the null vector from inside a shape. */
  towardX = 0;
  towardY = 0;
  private readonly separation = new Separation();

  holds(dx: number, dy: number): boolean {
    return dx * dx + dy * dy <= this.radius * this.radius && this.includes(dx, dy);
  }

  /**
   * The distance to the nearest point of a shape, its body at (dx, dy), that lies within the angle of the sector;
   * infinite if none does. Of a convex shape, that is its nearest point of all, or where an edge enters it.
   */
  approach(shape: AnyShape, dx: number, dy: number): number {
    const { separation, aheadX, aheadY, cosHalf } = this;
    shape.separate(-dx, -dy, separation);
    const isInside = separation.distance <= 0;
    this.towardX = isInside ? 0 : -separation.normalX;
    this.towardY = isInside ? 0 : -separation.normalY;
    if (isInside) return 0;
    if (this.includes(this.towardX, this.towardY)) return separation.distance;
    let nearest = shape instanceof Curve ? this.approachCrests(shape, dx, dy) : Infinity;
    for (let side = 1; side >= -1; side -= 2) {
      const edgeX = aheadX * cosHalf - side * aheadY * this.sinHalf;
      const edgeY = aheadY * cosHalf + side * aheadX * this.sinHalf;
      const entry = shape.rayEntry(-dx, -dy, edgeX, edgeY);
      if (entry >= nearest) continue;
      nearest = entry;
      this.towardX = edgeX;
      this.towardY = edgeY;
    }
    return nearest;
  }

  private includes(directionX: number, directionY: number): boolean {
    const ahead = directionX * this.aheadX + directionY * this.aheadY;
    const aside = Math.abs(directionY * this.aheadX - directionX * this.aheadY);
    return aside * this.cosHalf <= ahead * this.sinHalf;
  }

  /** A curve may also come near in other places than its nearest. */
  private approachCrests(curve: Curve, dx: number, dy: number): number {
    const { separation } = this;
    let nearest = Infinity;
    curve.profile.feet(-dx, -dy, this.radius, (footX) => {
      curve.separateFrom(footX, -dx, -dy, separation);
      if (separation.distance >= nearest || !this.includes(-separation.normalX, -separation.normalY)) return;
      nearest = separation.distance;
      this.towardX = -separation.normalX;
      this.towardY = -separation.normalY;
    });
    return nearest;
  }
}
