// Walkers and the round bodies among them, as records in one array. The bodies themselves lie all over the memory, so each
// step reads them once and writes them once.
import { MemberField } from '../engine/core/layout.ts';
import type { Obstacles } from './obstacles.ts';
import type { Signposts } from './signposts.ts';

export class Crowd {
  count = 0;
  /** The record of a member starts at its index times `MemberField.count`. */
  numbers = new Float64Array(0);
  /** By index: those of its route, or null if it has no wish to walk. */
  readonly signposts: (Signposts | null)[] = [];
  /** By index: what it walks around, or null if it stands. */
  readonly obstacles: (Obstacles | null)[] = [];
  /** By index of one that walks: 0 only if no wall is near enough to turn it. */
  mayBeNearWall = new Uint8Array(0);

  /** Empties it, and makes room for so many. */
  clear(most: number): void {
    const length = most * MemberField.count;
    this.count = 0;
    if (this.numbers.length < length) this.numbers = new Float64Array(2 * length);
    if (this.mayBeNearWall.length < most) this.mayBeNearWall = new Uint8Array(2 * most);
  }

  /** Adds one that stands, and returns its index. Only the core's copy of a record gets the fields that are not set here. */
  add(x: number, y: number, radius: number, layer: number): number {
    const { numbers } = this;
    const index = this.count++;
    const at = index * MemberField.count;
    numbers[at + MemberField.x] = x;
    numbers[at + MemberField.y] = y;
    numbers[at + MemberField.radius] = radius;
    numbers[at + MemberField.layer] = layer;
    numbers[at + MemberField.wishX] = numbers[at + MemberField.wishY] = numbers[at + MemberField.rest] = 0;
    numbers[at + MemberField.speed] = numbers[at + MemberField.timeGap] = 0;
    this.signposts[index] = null;
    this.obstacles[index] = null;
    return index;
  }
}
