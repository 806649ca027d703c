// Axis-aligned boxes.

/** Edges belong to the box. A new one is empty. */
export class Box {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  set(minX: number, minY: number, maxX: number, maxY: number): this {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    return this;
  }

  setAround(x: number, y: number, reach: number): this {
    return this.set(x - reach, y - reach, x + reach, y + reach);
  }

  clear(): this {
    return this.set(Infinity, Infinity, -Infinity, -Infinity);
  }

  /** Grows to hold the point. */
  include(x: number, y: number): void {
    if (x < this.minX) this.minX = x;
    if (x > this.maxX) this.maxX = x;
    if (y < this.minY) this.minY = y;
    if (y > this.maxY) this.maxY = y;
  }

  holds(x: number, y: number): boolean {
    return x >= this.minX && x <= this.maxX && y >= this.minY && y <= this.maxY;
  }

  overlaps(other: Box): boolean {
    return this.minX <= other.maxX && other.minX <= this.maxX && this.minY <= other.maxY && other.minY <= this.maxY;
  }

  /** Whether `other` lies inside and clear of the edges. */
  surrounds(other: Box): boolean {
    return this.minX < other.minX && other.maxX < this.maxX && this.minY < other.minY && other.maxY < this.maxY;
  }
}
