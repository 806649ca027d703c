// Going through objects in a random order.
import type { AorObject } from '../entities/object.ts';

/** Fewer objects than this stay in the processor's cache. */
const MANY = 2000;
const BATCH = 32;

/** Reads what a turn needs first of each body, and returns a count that depends on all of it. */
function fetchBatch(objects: readonly AorObject[], first: number): number {
  let count = 0;
  for (let index = Math.min(first + BATCH, objects.length) - 1; index >= first; index--) {
    const body = objects[index].$state;
    if (body !== null) count += Number(body.x < body.y) & body.indexSlot;
  }
  return count;
}

/** A random order jumps about in memory. Reading a batch ahead lets the processor wait for all of it at once. */
export function objectInTurn(objects: readonly AorObject[], turn: number): AorObject {
  const count = turn % BATCH === 0 && objects.length > MANY ? fetchBatch(objects, turn) : 0;
  // The count is never so large, but V8 would drop reads whose result is not used.
  return objects[turn + (count >> 16)];
}
