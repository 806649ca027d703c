// What a search has found, for code that goes through it and keeps no array. It lies on a stack that all searches share.
import type { Columns } from './columns.ts';

/** Below `top` are the slots that scans hold. Above it are those that the last search found, last first. */
export class SlotStack {
  slots = new Int32Array(0);
  top = 0;

  /** Room above the top. What lies below stays in the old array, which its scans keep. */
  reserve(count: number): Int32Array {
    if (this.top + count >= this.slots.length) this.slots = new Int32Array(2 * (this.top + count) + 1);
    return this.slots;
  }
}

type Visitor = (item: unknown) => unknown;

function itemOf(columns: Columns<object>, slot: number, asRow: boolean): unknown {
  return asRow === true ? { columns, slot } : columns.owners[slot];
}

/**
 * Its methods do as an array's, and use it up: a list that is kept in a variable is `borrow`ed for each use. With `asRow`
 * they hand over `{ columns, slot }` in place of each object, which V8 never allocates where it inlines the visitor.
 */
export class Scan<T extends object> {
  readonly length: number;
  readonly columns: Columns<T>;
  readonly slots: Int32Array;
  readonly first: number;
  private readonly stack: SlotStack;
  /** The top of the stack once this is used up. */
  private readonly base: number;

  /** Its slots run downwards from the index `first`. */
  constructor(stack: SlotStack, columns: Columns<T>, slots: Int32Array, first: number, length: number, base: number) {
    this.stack = stack;
    this.columns = columns;
    this.slots = slots;
    this.first = first;
    this.length = length;
    this.base = base;
  }

  at(index: number): unknown {
    return this.columns.owners[this.slots[(this.first - index) | 0]];
  }

  /** For any number, as `list[index]`. */
  item(index: number): unknown {
    return (index | 0) === index && index >= 0 && index < this.length ? this.at(index) : undefined;
  }

  /** As `list[index][name]`, where that property is kept in `column`. */
  valueAt(index: number, column: number, name: string): unknown {
    const { columns } = this;
    if ((index | 0) !== index || index < 0 || index >= this.length || columns.isCurrent === false)
      return (this.item(index) as Record<string, unknown>)[name];
    return columns.values[column][this.slots[(this.first - index) | 0]];
  }

  borrow(): Scan<T> {
    return new Scan(this.stack, this.columns, this.slots, this.first, this.length, this.stack.top);
  }

  end(): void {
    this.stack.top = this.base;
  }

  count(): number {
    this.end();
    return this.length;
  }

  /** As `filter`, where only the length of the result is read. */
  countIf(test: Visitor, asRow = false): { length: number } {
    const { columns, slots, first } = this;
    let count = 0;
    for (let index = first, end = first - this.length; index > end; index--)
      count = (count + +!!test(itemOf(columns, slots[index], asRow))) | 0;
    this.end();
    return { length: count };
  }

  filter(test: Visitor, asRow = false): Scan<T> {
    const { stack, columns, slots, first, length } = this;
    const kept = stack.reserve(length);
    const firstKept = (stack.top += length) - 1;
    let count = 0;
    for (let index = first, end = first - length; index > end; index--) {
      // Each is written and only some are counted, since a branch on the test could not be predicted.
      const slot = (kept[(firstKept - count) | 0] = slots[index]);
      count = (count + +!!test(itemOf(columns, slot, asRow))) | 0;
    }
    return new Scan(stack, columns, kept, firstKept, count, this.base);
  }

  reduce(step: (sum: unknown, item: unknown) => unknown, start: unknown, asRow = false): unknown {
    const { columns, slots, first } = this;
    let sum = start;
    for (let index = first, end = first - this.length; index > end; index--)
      sum = step(sum, itemOf(columns, slots[index], asRow));
    this.end();
    return sum;
  }

  forEach(visit: Visitor, asRow = false): void {
    const { columns, slots, first } = this;
    for (let index = first, end = first - this.length; index > end; index--)
      visit(itemOf(columns, slots[index], asRow));
    this.end();
  }

  some(test: Visitor, asRow = false): boolean {
    const { columns, slots, first, length } = this;
    let passed = 0;
    while (passed < length && !test(itemOf(columns, slots[first - passed], asRow))) passed++;
    return passed < this.count();
  }

  every(test: Visitor, asRow = false): boolean {
    return !this.some((item) => !test(item), asRow);
  }
}
