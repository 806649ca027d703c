// The bodies that forces act on, in the units that share their ticks. Springs keep momentum only if both ends do.
import { Flag } from '../engine/core/layout.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { IntList, countBelow } from '../math/int-list.ts';

/** Up to this many bodies are a small system, which is worth the finest tolerance. */
export const FEW_BODIES = 32;

/** Numbers, sorted into the rows that `keys` gives for each. */
class Rows {
  /** Row `r` is `items` from `starts[r]` up to `starts[r + 1]`. */
  readonly starts: Int32Array;
  readonly items: Int32Array;

  constructor(rowCount: number, keys: IntList, values: (index: number) => number) {
    this.starts = new Int32Array(rowCount + 1);
    this.items = new Int32Array(keys.length);
    countBelow(keys, rowCount, this.starts);
    const next = this.starts.slice();
    for (let index = 0; index < keys.length; index++) this.items[next[keys.items[index]]++] = values(index);
  }
}

export class Units {
  readonly count: number;
  /** Of all units, rising. */
  readonly slots = new IntList();
  /** By unit: its slots, and the indices of its springs. */
  readonly bodies: Rows;
  readonly springs: Rows;

  /** `joinsAll` is asked, with the number of bodies, whether they are to be one unit. */
  constructor(world: BridgedWorld, isDriven: (slot: number) => boolean, joinsAll: (count: number) => boolean) {
    const parents = Int32Array.from(world.bodies, ({ slot }) => (isDriven(slot) ? slot : -1));
    const rootOf = (slot: number): number => {
      while (parents[slot] !== slot) slot = parents[slot] = parents[parents[slot]];
      return slot;
    };
    const holders = world.dampedSprings.map(({ a, b }) => {
      const ends = [a, b].filter((body): body is RigidBody => body !== null && !body.is(Flag.fixed));
      for (const { slot } of ends.length > 0 ? ends : [a]) if (parents[slot] < 0) parents[slot] = slot;
      if (ends.length === 2) parents[rootOf(ends[1].slot)] = rootOf(a.slot);
      return (ends[0] ?? a).slot;
    });
    parents.forEach((parent, slot) => parent >= 0 && this.slots.push(slot));
    const slots = this.slots.items.subarray(0, this.slots.length);
    const isOne = joinsAll(slots.length);
    const numbers = new Int32Array(parents.length);
    let count = isOne ? 1 : 0;
    for (const slot of slots) if (!isOne && parents[slot] === slot) numbers[slot] = count++;
    const unitsOf = (some: Iterable<number>): IntList => {
      const units = new IntList();
      for (const slot of some) units.push(numbers[rootOf(slot)]);
      return units;
    };
    this.count = count;
    this.bodies = new Rows(count, unitsOf(slots), (index) => slots[index]);
    this.springs = new Rows(count, unitsOf(holders), (index) => index);
  }

  sizeOf(unit: number): number {
    return this.bodies.starts[unit + 1] - this.bodies.starts[unit];
  }
}
