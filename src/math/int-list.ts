// Lists in typed arrays, which are reused from step to step and never shrink.

/** `array` if it has room for `size` numbers, else a longer copy with room for `most` at most. */
export function withRoom<T extends Uint8Array | Int32Array | Float64Array>(array: T, size: number, most = Infinity): T {
  if (array.length >= size) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(size, Math.min(most, 2 * array.length)));
  longer.set(array);
  return longer;
}

/**
 * A mask that leaves the offset into any table that fits into memory as it is. It tells V8 that adding a field to the
 * offset cannot overflow, which spares a third of the instructions of each access.
 */
export const enum Bound {
  mask = 0x3fffffff,
}

/** The hottest loops apply the mask themselves, since V8 checks at every call that this is still the same function. */
export function bounded(offset: number): number {
  return offset & Bound.mask;
}

/**
 * The first half of a counting sort: sets `starts[key]` to the number of keys below `key`, for every key below `limit`.
 * `starts` must be longer than `limit`.
 */
export function countBelow({ items: keys, length }: IntList, limit: number, starts: Int32Array): void {
  starts.fill(0, 0, limit + 1);
  tally(keys, length, starts);
  accumulate(starts, limit);
}

/** Replaces the counts up to and with `last` by their running totals. */
export function accumulate(counts: Int32Array, last: number): void {
  for (let key = 0, total = 0; key <= last; key++) counts[key] = total = (total + counts[key]) | 0;
}

// Apart from its caller because V8 compiles a long loop while it runs, and then stumbles over the code behind it.
function tally(keys: Int32Array, length: number, counts: Int32Array): void {
  for (let i = 0; i < length; i++) counts[keys[i] + 1]++;
}

/** Up to this length an insertion sort beats the built-in one. */
const SHORT_RUN = 32;

/** Sorts `items[from]` up to `items[to]` in place. */
export function sortRun(items: Int32Array, from: number, to: number): void {
  if (to - from > SHORT_RUN) {
    items.subarray(from, to).sort();
    return;
  }
  for (let next = from + 1; next < to; next++) {
    const item = items[next];
    let at = next;
    for (; at > from && items[at - 1] > item; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

/** A list has been asked to grow past its limit. */
export class Overflow extends RangeError {}

export class IntList {
  items = new Int32Array(16);
  length = 0;
  /** The list never has room for more, so that a push need not look at it. */
  limit = Infinity;

  push(item: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = item;
  }

  /** Makes room for `count` more items. */
  reserve(count: number): void {
    if (this.items.length >= this.length + count) return;
    if (this.length + count > this.limit) throw new Overflow();
    this.items = withRoom(this.items, this.length + count, this.limit);
  }

  /** Sets the length, and returns the items for the caller to fill. */
  resize(length: number): Int32Array {
    this.reserve(length - this.length);
    this.length = length;
    return this.items;
  }
}
