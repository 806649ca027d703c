// Counts the bodies of some types that have one value of a property, in squares of one size on a grid.
// Each cell holds the count for its run of a column, so a square costs one read, and a move two writes, per cell of a side.
import type { BodySlots } from './body-slots.ts';
import { grown } from './buckets.ts';
import type { SpaceModel } from './modules.ts';

export interface CensusQuestion {
  readonly name: string;
  readonly value: unknown;
  readonly radius: number;
  readonly typeName: string;
}

export class Census implements CensusQuestion {
  readonly name: string;
  readonly value: unknown;
  readonly radius: number;
  readonly typeName: string;
  private readonly slots: BodySlots;
  private readonly mask: Uint8Array;
  private readonly values: readonly unknown[];
  private readonly reach: number;
  private readonly origin: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly wraps: boolean;
  /** Row by row: how many count within `reach` above or below each cell. */
  private readonly runs: Int32Array;
  /** One more than the cell on which each slot is counted, or 0. */
  private counted: Int32Array;

  /** On a torus, the square must not reach round to itself. */
  constructor(space: SpaceModel, slots: BodySlots, mask: Uint8Array, question: CensusQuestion) {
    ({ name: this.name, value: this.value, radius: this.radius, typeName: this.typeName } = question);
    this.slots = slots;
    this.mask = mask;
    this.values = slots.mirrorOf(question.name);
    this.reach = question.radius | 0;
    this.origin = space.origin | 0;
    this.columns = space.xMax | 0;
    this.rows = space.yMax | 0;
    this.wraps = space.geometry === 'Toroidal';
    this.runs = new Int32Array(space.xMax * space.yMax);
    this.counted = new Int32Array(slots.capacity);
    for (let slot = 1; slot < slots.length; slot++) this.update(slot);
  }

  /** After any change of the body in `slot`. One that stands on no cell is not counted. */
  update(slot: number): void {
    const { slots } = this;
    if (slot >= this.counted.length) this.counted = grown(this.counted, slots.capacity);
    const x = slots.positions[2 * slot];
    const y = slots.positions[2 * slot + 1];
    const counts = this.values[slot] === this.value && this.mask[slots.typeKeys[slot]] === 1 && slots.isCell(x, y);
    const now = counts ? this.cellAt(x, y) + 1 : 0;
    const before = this.counted[slot];
    if (now === before) return;
    if (before > 0) this.addToRuns(before - 1, -1);
    if (now > 0) this.addToRuns(now - 1, 1);
    this.counted[slot] = now;
  }

  /** Around a cell, without the body in slot `except`, which must stand there if it counts at all. Else -1. */
  around(x: number, y: number, except: number): number {
    const { runs, reach, columns } = this;
    const cell = this.cellAt(x, y);
    const own = this.counted[except];
    if (own !== cell + 1 && own !== 0) return -1;
    const column = (x - this.origin) | 0;
    let count = -Number(own !== 0) | 0;
    if (column < reach || column + reach >= columns) return count + this.atSide(cell - column, column);
    for (let index = cell - reach; index <= cell + reach; index++) count += runs[index];
    return count;
  }

  private cellAt(x: number, y: number): number {
    return ((y - this.origin) * this.columns + x - this.origin) | 0;
  }

  private atSide(rowStart: number, column: number): number {
    const { runs, reach, columns, wraps } = this;
    const last = wraps ? column + reach : Math.min(column + reach, columns - 1);
    let count = 0;
    for (let at = wraps ? column - reach : Math.max(column - reach, 0); at <= last; at++) {
      count += runs[rowStart + (wraps ? (at + columns) % columns : at)];
    }
    return count;
  }

  private addToRuns(cell: number, change: number): void {
    const { runs, reach, columns, wraps } = this;
    for (let index = cell - reach * columns; index <= cell + reach * columns; index += columns) {
      if (index >= 0 && index < runs.length) runs[index] += change;
      else if (wraps) runs[index < 0 ? index + runs.length : index - runs.length] += change;
    }
  }
}
