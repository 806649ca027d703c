// Walkers and the round bodies among them, in columns. The bodies themselves lie all over the memory, so each step reads
// them once and writes them once.
import type { Obstacles } from './obstacles.ts';

const COLUMNS = [
  ...['x', 'y', 'radius', 'layer', 'wishX', 'wishY', 'speed', 'timeGap', 'rest', 'vx', 'vy'],
  ...['headingX', 'headingY', 'leftward', 'closeAhead', 'room'],
] as const;

/** Lengths are in space units. */
export class Crowd {
  count = 0;
  x = new Float64Array(0);
  y = this.x;
  radius = this.x;
  layer = this.x;
  /** The direction of its route, or the null vector if it stands. */
  wishX = this.x;
  wishY = this.x;
  /** The most that it wants. */
  speed = this.x;
  timeGap = this.x;
  /** The length of its way, or 0 if it stands. */
  rest = this.x;
  /** What it walks around, or null if it stands. */
  readonly obstacles: (Obstacles | null)[] = [];

  /** At first the sum of the repulsions, and then the direction that it tries. */
  headingX = this.x;
  headingY = this.x;
  /** How much it steps aside. */
  leftward = this.x;
  /** How many close to it have a shorter way. */
  closeAhead = this.x;
  /** The gap to whoever is in the way of its heading. */
  room = this.x;
  /** The velocity that it chooses. */
  vx = this.x;
  vy = this.x;

  /** Empties it, and makes room for so many. */
  clear(most: number): void {
    this.count = 0;
    for (const name of COLUMNS)
      this[name] = this[name].length < most ? new Float64Array(2 * most) : this[name].fill(0, 0, most);
  }

  /** Adds one that stands, and returns its index. */
  add(x: number, y: number, radius: number, layer: number): number {
    const index = this.count++;
    this.x[index] = x;
    this.y[index] = y;
    this.radius[index] = radius;
    this.layer[index] = layer;
    this.obstacles[index] = null;
    return index;
  }
}
