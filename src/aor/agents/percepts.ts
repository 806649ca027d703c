// Who perceives whom, in this step and the one before. Events are made from it only for those who listen.
import { IntList, sortRun } from '../../math/int-list.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import type { PhysicalState } from '../entities/physical-state.ts';

/** In one step. They grow with the square of a crowd, in a table that no limit of the heap holds back. */
export const MOST_PERCEPTS = 100_000_000;

/** One step's percepts: a row for each body, all rows in one list. */
export class PerceptTable {
  /** The bodies at the time of sensing, in creation order, each at its `slot`. Empty if nothing was sensed. */
  roster: readonly PhysicalState[] = [];
  /** The slots of the perceived bodies, rising within each row. */
  readonly slots = new IntList();
  /** The row of slot `s` is `slots.items[starts.items[s]]` up to `slots.items[starts.items[s + 1]]`. */
  readonly starts = new IntList();

  bodyAt(index: number): PhysicalState {
    return this.roster[this.slots.items[index]];
  }

  /** Empty for -1. */
  row(slot: number): PhysicalState[] {
    const row: PhysicalState[] = [];
    if (slot < 0) return row;
    for (let index = this.starts.items[slot]; index < this.starts.items[slot + 1]; index++)
      row.push(this.bodyAt(index));
    return row;
  }

  /** The slot that `body` had when this was sensed, or -1. */
  slotOf(body: PhysicalState): number {
    const { roster } = this;
    if (body.slot >= 0 && body.slot < roster.length && roster[body.slot] === body) return body.slot;
    let [low, high] = [0, roster.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (roster[middle].serial < body.serial) low = middle + 1;
      else high = middle;
    }
    return low < roster.length && roster[low] === body ? low : -1;
  }
}

/** By position in `bodies`: how many each perceives, and then whom, one body after another. */
export interface SavedPercepts {
  readonly bodies: readonly PhysicalObject[];
  readonly counts: Int32Array;
  readonly perceived: Int32Array;
}

export class Percepts {
  present = new PerceptTable();
  private earlier = new PerceptTable();

  /** Forgets the step before last. The kernel calls it before the physics runs. */
  beginStep(): void {
    const { earlier } = this;
    this.earlier = this.present;
    this.present = earlier;
    this.present.roster = [];
    this.present.slots.length = 0;
  }

  /**
   * For the physics, which then fills `slots` and `starts`. `roster` is kept, so it must never change.
   */
  open(roster: readonly PhysicalState[]): PerceptTable {
    const table = this.present;
    table.roster = roster;
    table.slots.length = table.starts.length = 0;
    table.slots.limit = MOST_PERCEPTS;
    table.starts.push(0);
    return table;
  }

  /** Fills the table with what `perceivedBy` gives for each body, in any order. */
  fill(bodies: readonly PhysicalState[], perceivedBy: (agent: PhysicalState) => readonly PhysicalState[]): void {
    const { slots, starts, roster } = this.open(bodies.slice());
    roster.forEach((body, slot) => (body.slot = slot));
    for (const agent of roster) {
      const from = slots.length;
      for (const { slot } of perceivedBy(agent)) slots.push(slot);
      sortRun(slots.items, from, slots.length);
      starts.push(slots.length);
    }
  }

  save(): SavedPercepts | null {
    const { roster, starts, slots } = this.present;
    if (slots.length === 0) return null;
    return {
      bodies: roster.map(({ owner }) => owner),
      counts: Int32Array.from(roster, (_, slot) => starts.items[slot + 1] - starts.items[slot]),
      perceived: slots.items.slice(0, slots.length),
    };
  }

  load({ bodies, counts, perceived }: SavedPercepts): void {
    const { starts, slots } = this.open(bodies.map(({ $state }) => $state));
    for (const slot of perceived) slots.push(slot);
    counts.forEach((count, slot) => starts.push(starts.items[slot] + count));
  }

  /** In creation order. */
  of(agent: PhysicalState): PhysicalState[] {
    return this.present.row(this.present.slotOf(agent));
  }

  /** What `agent` perceived in the step before this one. */
  earlierOf(agent: PhysicalState): PhysicalState[] {
    return this.earlier.row(this.earlier.slotOf(agent));
  }
}
