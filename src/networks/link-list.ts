// The links that a model or a grouping makes at once, between objects that it knows by their positions in a list.

const NONE = -1;

const bitOf = (position: number): number => 1 << (position % 32);

/** Link k has the ends 2k, where it leaves, and 2k + 1, where it arrives. So the other end of an end is `end ^ 1`. */
export class LinkList {
  readonly count: number;
  readonly isDirected: boolean;
  /** By end, the position of its object. */
  readonly ends: Int32Array;
  length = 0;
  // The ends at each object are chained, last first.
  private readonly lastEnd: Int32Array;
  private readonly earlierEnd: Int32Array;
  private readonly degrees: Int32Array;
  /** By object, a Bloom filter of those that it is linked with. Each end of a chain lies elsewhere in memory. */
  private readonly filters: Int32Array;

  /** For `count` objects, with room for `links`. */
  constructor(count: number, links: number, isDirected: boolean) {
    this.count = count;
    this.isDirected = isDirected;
    this.ends = new Int32Array(2 * links);
    this.lastEnd = new Int32Array(count).fill(NONE);
    this.earlierEnd = new Int32Array(2 * links);
    this.degrees = new Int32Array(count);
    this.filters = new Int32Array(count);
  }

  /** It searches the shorter chain, since the other may be a hub's. */
  has(a: number, b: number): boolean {
    if ((this.filters[a] & bitOf(b)) === 0 || (this.filters[b] & bitOf(a)) === 0) return false;
    const side = Number(this.degrees[b] < this.degrees[a]);
    const other = side === 0 ? b : a;
    for (let end = this.lastEnd[side === 0 ? a : b]; end !== NONE; end = this.earlierEnd[end]) {
      if (this.ends[end ^ 1] === other && (!this.isDirected || (end & 1) === side)) return true;
    }
    return false;
  }

  /** They must differ, and not be linked yet. */
  add(a: number, b: number): void {
    this.filters[a] |= bitOf(b);
    this.filters[b] |= bitOf(a);
    this.addEnd(2 * this.length, a);
    this.addEnd(2 * this.length++ + 1, b);
  }

  private addEnd(end: number, position: number): void {
    this.ends[end] = position;
    this.earlierEnd[end] = this.lastEnd[position];
    this.lastEnd[position] = end;
    this.degrees[position]++;
  }
}
