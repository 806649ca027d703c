// The order of the agents' turns.
import { accumulate } from '../../math/int-list.ts';

/**
 * By rising rank, and stable. Ranks are spread evenly from 0 to 1, so dealing them into as many buckets as
 * there are members leaves next to nothing to sort, and each member is fetched from memory once.
 */
export function sortedByRank<T extends { readonly rank: number }>(members: readonly T[]): T[] {
  const count = members.length;
  const ranks = new Float64Array(count);
  for (let index = 0; index < count; index++) ranks[index] = members[index].rank;
  const order = dealt(ranks);
  for (let next = 1; next < count; next++) {
    const index = order[next];
    let at = next;
    for (; at > 0 && ranks[order[at - 1]] > ranks[index]; at--) order[at] = order[at - 1];
    order[at] = index;
  }
  return members.map((_, turn) => members[order[turn]]);
}

/** The indexes of `ranks`, bucket by bucket. */
function dealt(ranks: Float64Array): Int32Array {
  const count = ranks.length;
  const starts = new Int32Array(count + 1);
  const order = new Int32Array(count);
  for (let index = 0; index < count; index++) starts[((ranks[index] * count) | 0) + 1]++;
  accumulate(starts, count);
  for (let index = 0; index < count; index++) order[starts[(ranks[index] * count) | 0]++] = index;
  return order;
}
