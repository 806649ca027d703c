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

/** Generated code goes through its slots, and ends it. A list that is kept in a variable ends with its block. */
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
    if ((index | 0) !== index || index < 0 || index >= this.length)
      return (this.item(index) as Record<string, unknown>)[name];
    return columns.values[column][this.slots[(this.first - index) | 0]];
  }

  /** For a filter of a list that is kept: ending the result leaves this one open. */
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

  /** A scan of the same length that takes its place, for a filter to write the slots into that it keeps. */
  blank(): Scan<T> {
    const { stack, length } = this;
    const slots = stack.reserve(length);
    return new Scan(stack, this.columns, slots, (stack.top += length) - 1, length, this.base);
  }

  /** An array of the same length, for `map` to fill. */
  emptyArray(): unknown[] {
    return new Array<unknown>(this.length);
  }

  /** Its first `count`. */
  cut(count: number): Scan<T> {
    return new Scan(this.stack, this.columns, this.slots, this.first, count, this.base);
  }
}
