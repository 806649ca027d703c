// Unordered pairs of indices, brought into one order however they were found.
import { countBelow, IntList, sortRun, withRoom } from './int-list.ts';

export class PairList {
  /** The lower index of each pair. */
  readonly firsts = new IntList();
  readonly seconds = new IntList();
  private ends = new Int32Array(0);
  private grouped = new Int32Array(0);

  get length(): number {
    return this.firsts.length;
  }

  clear(): void {
    this.firsts.length = this.seconds.length = 0;
  }

  add(a: number, b: number): void {
    this.firsts.push(a < b ? a : b);
    this.seconds.push(a < b ? b : a);
  }

  /** Orders the pairs by first, then second index, and drops repeats. Every index is below `limit`. */
  sortUnique(limit: number): void {
    if (this.length < 2) return;
    this.groupByFirst(limit);
    const { ends, grouped } = this;
    this.clear();
    for (let first = 0, from = 0; first < limit; from = ends[first++]) {
      const to = ends[first];
      if (to - from > 1) sortRun(grouped, from, to);
      for (let i = from; i < to; i++) if (i === from || grouped[i] !== grouped[i - 1]) this.add(first, grouped[i]);
    }
  }

  /** A counting sort: the partners of `first` end up in `grouped`, just before `ends[first]`. */
  private groupByFirst(limit: number): void {
    const { length } = this;
    const firsts = this.firsts.items;
    const seconds = this.seconds.items;
    const ends = (this.ends = withRoom(this.ends, limit + 1));
    const grouped = (this.grouped = withRoom(this.grouped, length));
    countBelow(this.firsts, limit, ends);
    for (let i = 0; i < length; i++) grouped[ends[firsts[i]]++] = seconds[i];
  }
}
