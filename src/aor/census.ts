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
  /** The length of a row of `runs`. */
  private readonly stride: number;
  private readonly wraps: boolean;
  /**
   * Row by row: how many count within `reach` above or below each cell. A margin of `reach` at either end of a row is
   * empty or, on a torus, repeats the far side, so that no read need look out for an edge.
   */
  private readonly runs: Int32Array;
  /** One more than the index in `runs` at which each slot is counted, or 0. */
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
    this.stride = this.columns + 2 * this.reach;
    this.wraps = space.geometry === 'Toroidal';
    this.runs = new Int32Array(this.stride * space.yMax);
    this.counted = new Int32Array(slots.capacity);
    for (let slot = 1; slot < slots.length; slot++) this.update(slot);
  }

  answers(name: string, value: unknown, radius: number, typeName: string): boolean {
    return this.value === value && this.radius === radius && this.name === name && this.typeName === typeName;
  }

  /** After any change of the body in `slot`. One that stands on no cell is not counted. */
  update(slot: number): void {
    const { slots } = this;
    if (slot >= this.counted.length) this.counted = grown(this.counted, slots.capacity);
    const now = this.values[slot] === this.value ? this.placeOf(slot) : 0;
    const before = this.counted[slot];
    if (now === before) return;
    if (before > 0) this.add(before - 1, -1);
    if (now > 0) this.add(now - 1, 1);
    this.counted[slot] = now;
  }

  /** Around a cell, without the body in slot `except`, which must stand there if it counts at all. Else -1. */
  around(x: number, y: number, except: number): number {
    const cell = this.cellAt(x, y);
    const own = this.counted[except];
    return own === cell + 1 || own === 0 ? this.sumAround(cell) - Number(own !== 0) : -1;
  }

  /** The others around the body in `slot`, or -1 if that is not counted itself. */
  aroundMember(slot: number): number {
    const own = this.counted[slot];
    return own === 0 ? -1 : this.sumAround(own - 1) - 1;
  }

  /** What `counted` is to hold for a body that has the value. */
  private placeOf(slot: number): number {
    const { slots } = this;
    const x = slots.positions[2 * slot];
    const y = slots.positions[2 * slot + 1];
    const counts = this.mask[slots.typeKeys[slot]] === 1 && (slots.strays === 0 || slots.isCell(x, y));
    return counts ? this.cellAt(x, y) + 1 : 0;
  }

  private cellAt(x: number, y: number): number {
    return ((y - this.origin) * this.stride + x - this.origin + this.reach) | 0;
  }

  private sumAround(cell: number): number {
    const { runs, reach } = this;
    let count = runs[cell];
    for (let offset = 1; offset <= reach; offset++) count = (count + runs[cell - offset] + runs[cell + offset]) | 0;
    return count;
  }

  private add(cell: number, change: number): void {
    this.addToRuns(cell, change);
    if (this.wraps === false) return;
    const { reach, columns } = this;
    const column = (cell % this.stride) - reach;
    if (column < reach) this.addToRuns(cell + columns, change);
    else if (column >= columns - reach) this.addToRuns(cell - columns, change);
  }

  private addToRuns(cell: number, change: number): void {
    const { runs, reach, stride, wraps } = this;
    for (let index = cell - reach * stride; index <= cell + reach * stride; index += stride) {
      if (index >= 0 && index < runs.length) runs[index] += change;
      else if (wraps === true) runs[index < 0 ? index + runs.length : index - runs.length] += change;
    }
  }
}
