// Numbers ordered pairs of 32-bit integers as they are added, and finds them again. It allocates only to grow.
import { withRoom } from './int-list.ts';

const enum Entry {
  first,
  second,
  /** The index of the pair before it in the same bucket, or -1. */
  previous,
  size,
}

export class PairTable {
  count = 0;
  private entries = new Int32Array(16 * Entry.size);
  /** The index of the last pair in each bucket, or -1. The length is a power of two. */
  private buckets = new Int32Array(32).fill(-1);
  /** Pairs are mostly asked for in the order in which they came, so the one after the last found is tried first. */
  private guess = 0;

  clear(): void {
    if (this.count > 0) this.buckets.fill(-1);
    this.count = this.guess = 0;
  }

  firstAt(index: number): number {
    return this.entries[index * Entry.size + Entry.first];
  }

  secondAt(index: number): number {
    return this.entries[index * Entry.size + Entry.second];
  }

  /** -1 if it has not been added. */
  indexOf(first: number, second: number): number {
    let index = this.guess;
    if (index >= this.count || !this.holds(index, first, second)) {
      index = this.buckets[this.bucketOf(first, second)];
      while (index >= 0 && !this.holds(index, first, second)) index = this.entries[index * Entry.size + Entry.previous];
    }
    if (index >= 0) this.guess = index + 1;
    return index;
  }

  /** For a pair that is not in the table. Returns its index. */
  add(first: number, second: number): number {
    if (this.count * Entry.size === this.entries.length) this.grow();
    const index = this.count++;
    this.entries[index * Entry.size + Entry.first] = first;
    this.entries[index * Entry.size + Entry.second] = second;
    this.link(index, this.bucketOf(first, second));
    return index;
  }

  private holds(index: number, first: number, second: number): boolean {
    return this.firstAt(index) === first && this.secondAt(index) === second;
  }

  private bucketOf(first: number, second: number): number {
    const hash = Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b);
    return (hash ^ (hash >>> 15)) & (this.buckets.length - 1);
  }

  private link(index: number, bucket: number): void {
    this.entries[index * Entry.size + Entry.previous] = this.buckets[bucket];
    this.buckets[bucket] = index;
  }

  private grow(): void {
    this.entries = withRoom(this.entries, 2 * this.entries.length);
    this.buckets = new Int32Array(2 * this.buckets.length).fill(-1);
    for (let i = 0; i < this.count; i++) this.link(i, this.bucketOf(this.firstAt(i), this.secondAt(i)));
  }
}
