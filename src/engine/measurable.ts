// What perception and rays ask of a shape.

/** A signed distance, negative inside, and the unit normal along which it grows. */
export class Separation {
  // Fractions, so that V8 stores the fields as doubles from the start.
  distance = 0.5;
  normalX = 0.5;
  normalY = 0.5;

  set(distance: number, normalX: number, normalY: number): void {
    this.distance = distance;
    this.normalX = normalX;
    this.normalY = normalY;
  }

  /** From a point to another that lies at (dx, dy). Points that coincide part along +x. */
  setAlong(dx: number, dy: number): void {
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > 0) this.set(distance, dx / distance, dy / distance);
    else this.set(0, 1, 0);
  }
}

export interface Measurable {
  /** From the surface to the point. */
  separate(x: number, y: number, result: Separation): void;
  /** How far a ray with a unit direction runs before it is inside; 0 from within, infinite if it misses. */
  rayEntry(x: number, y: number, directionX: number, directionY: number): number;
}
