// Walkers and the round bodies among them, as records in one array. The bodies themselves lie all over the memory, so each
// step reads them once and writes them once.
import { MemberField } from '../engine/core/layout.ts';
import type { Obstacles } from './obstacles.ts';

export class Crowd {
  count = 0;
  /** The record of a member starts at its index times `MemberField.count`. */
  numbers = new Float64Array(0);
  /** By index: what it walks around, or null if it stands. */
  readonly obstacles: (Obstacles | null)[] = [];

  /** Empties it, and makes room for so many. */
  clear(most: number): void {
    const length = most * MemberField.count;
    this.count = 0;
    this.numbers = this.numbers.length < length ? new Float64Array(2 * length) : this.numbers.fill(0, 0, length);
  }

  /** Adds one that stands, and returns its index. */
  add(x: number, y: number, radius: number, layer: number): number {
    const { numbers } = this;
    const index = this.count++;
    const at = index * MemberField.count;
    numbers[at + MemberField.x] = x;
    numbers[at + MemberField.y] = y;
    numbers[at + MemberField.radius] = radius;
    numbers[at + MemberField.layer] = layer;
    this.obstacles[index] = null;
    return index;
  }
}
