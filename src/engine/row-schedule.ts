// The order in which the solver takes its rows. A row must wait for the last one that changed either of its bodies,
// and in the order of creation that is nearly always the row just before it. Here rows that share no movable body are
// brought together, so that the processor works on several at once. Each body still meets its own rows in their first
// order, so the result is that of the first order.
import { countBelow, IntList, withRoom } from '../math/int-list.ts';
import type { Islands } from './islands.ts';

/** An island of fewer rows has too few that could run side by side. */
const FEWEST_ROWS = 32;

export class RowSchedule {
  /** By point. */
  rows = new Int32Array(0);
  /** For each point of the island in hand, the length of the longest chain of rows that it waits for. */
  private readonly depths = new IntList();
  /** By body, the least depth of its next row. */
  private nextDepths = new Int32Array(0);
  private cursors = new Int32Array(0);

  /** Each island keeps the rows that it has in `islands.order`, and the points of a pair stay together. */
  arrange(islands: Islands, pointCount: number, bodyCount: number): void {
    const { order, ends } = islands;
    const rows = (this.rows = withRoom(this.rows, pointCount));
    this.nextDepths = withRoom(this.nextDepths, bodyCount).fill(0, 0, bodyCount);
    for (let island = 0, from = 0; island < ends.length; from = ends.items[island++]) {
      const to = ends.items[island];
      if (to - from < FEWEST_ROWS) for (let row = from; row < to; row++) rows[order[row]] = row;
      else this.sortByDepth(order, from, this.findDepths(islands, from, to));
    }
  }

  /** Returns a bound on the depths. */
  private findDepths({ order, moversA, moversB }: Islands, from: number, to: number): number {
    const { depths, nextDepths } = this;
    let limit = 0;
    depths.length = 0;
    for (let i = from, lastA = -1, lastB = -1, depth = 0; i < to; i++) {
      const a = moversA[order[i]];
      const b = moversB[order[i]];
      if (a !== lastA || b !== lastB) depth = Math.max(nextDepths[a], nextDepths[b]);
      nextDepths[a] = nextDepths[b] = depth + 1;
      limit = Math.max(limit, depth + 1);
      depths.push(depth);
      lastA = a;
      lastB = b;
    }
    return limit;
  }

  private sortByDepth(order: Int32Array, from: number, limit: number): void {
    const { depths, rows } = this;
    const cursors = (this.cursors = withRoom(this.cursors, limit + 1));
    countBelow(depths, limit, cursors);
    for (let i = 0; i < depths.length; i++) rows[order[from + i]] = from + cursors[depths.items[i]]++;
  }
}
