// Going through objects in a random order.
import type { AorObject } from '../entities/object.ts';

/** Fewer objects than this stay in the processor's cache. */
const MANY = 500;
const BATCH = 32;

/** The result only keeps the reads from being optimised away. */
function fetchBatch(objects: readonly AorObject[], first: number): number {
  let sum = 0;
  for (let index = Math.min(first + BATCH, objects.length) - 1; index >= first; index--) {
    const { $isAlive, $state: body } = objects[index];
    if ($isAlive === true && body !== null) sum += body.indexSlot + body.x;
  }
  return sum;
}

/** A random order jumps about in memory. Reading a batch ahead lets the processor wait for all of it at once. */
export function objectInTurn(objects: readonly AorObject[], turn: number): AorObject {
  if (turn % BATCH === 0 && objects.length > MANY) fetchBatch(objects, turn);
  return objects[turn];
}
