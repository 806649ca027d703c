// A map from ordered pairs of 32-bit integers to indices, by open addressing. It allocates only to grow.

const enum Entry {
  first,
  second,
  /** The index plus one, so that 0 marks a free entry. */
  value,
  size,
}

export class PairTable {
  private entries = new Int32Array(16 * Entry.size);
  private mask = 15;
  private count = 0;

  clear(): void {
    if (this.count > 0) this.entries.fill(0);
    this.count = 0;
  }

  /** The index stored for the pair, or -1. */
  get(first: number, second: number): number {
    return this.entries[this.find(first, second) + Entry.value] - 1;
  }

  set(first: number, second: number, index: number): void {
    if (2 * this.count > this.mask) this.grow();
    const { entries } = this;
    const at = this.find(first, second);
    if (entries[at + Entry.value] === 0) this.count++;
    entries[at + Entry.first] = first;
    entries[at + Entry.second] = second;
    entries[at + Entry.value] = index + 1;
  }

  /** Where the pair is, or where it would go. */
  private find(first: number, second: number): number {
    const { entries, mask } = this;
    const hash = Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b);
    for (let place = (hash ^ (hash >>> 15)) & mask; ; place = (place + 1) & mask) {
      const at = place * Entry.size;
      if (entries[at + Entry.value] === 0) return at;
      if (entries[at + Entry.first] === first && entries[at + Entry.second] === second) return at;
    }
  }

  private grow(): void {
    const old = this.entries;
    this.entries = new Int32Array(2 * old.length);
    this.mask = 2 * this.mask + 1;
    this.count = 0;
    for (let at = 0; at < old.length; at += Entry.size) {
      if (old[at + Entry.value] > 0) this.set(old[at + Entry.first], old[at + Entry.second], old[at + Entry.value] - 1);
    }
  }
}
