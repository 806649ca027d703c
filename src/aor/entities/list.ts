// The value of a multi-valued property: an array that also has the methods AORSL code expects of a list.

/** A datatype may say by its `equals` what counts as the same. */
function indexOfEqual(items: readonly unknown[], item: unknown): number {
  const comparable = item as { equals?(other: unknown): unknown } | null | undefined;
  return comparable?.equals
    ? items.findIndex((each) => each != null && comparable.equals?.(each))
    : items.indexOf(item);
}

export class List<T = unknown> extends Array<T> {
  size(): number {
    return this.length;
  }

  isEmpty(): boolean {
    return this.length === 0;
  }

  get(index: number): T {
    return this[this.checked(index, this.length)];
  }

  getFirst(): T | null {
    return this[0] ?? null;
  }

  getLast(): T | null {
    return this.at(-1) ?? null;
  }

  set(index: number, item: T): T {
    const replaced = this.get(index);
    this[index] = item;
    return replaced;
  }

  add(...operands: [item: T] | [index: number, item: T]): boolean {
    if (operands.length === 2) this.insert(...operands);
    else this.push(operands[0]);
    return true;
  }

  addAll(items: Iterable<T>): boolean {
    for (const item of [...items]) this.push(item);
    return true;
  }

  addFirst(item: T): void {
    this.unshift(item);
  }

  addLast(item: T): void {
    this.push(item);
  }

  insert(index: number, item: T): void {
    this.splice(this.checked(index, this.length + 1), 0, item);
  }

  contains(item: T): boolean {
    return indexOfEqual(this, item) >= 0;
  }

  /** A number is an index, as in Java. */
  remove(indexOrItem: number | T): T | boolean {
    if (typeof indexOrItem !== 'number') return this.removeObject(indexOrItem);
    return this.splice(this.checked(indexOrItem, this.length), 1)[0];
  }

  removeObject(item: T): boolean {
    const index = indexOfEqual(this, item);
    if (index >= 0) this.splice(index, 1);
    return index >= 0;
  }

  removeFirst(): T {
    this.checked(0, this.length);
    return this.shift() as T;
  }

  removeLast(): T {
    this.checked(0, this.length);
    return this.pop() as T;
  }

  clear(): void {
    this.length = 0;
  }

  iterator(): { hasNext(): boolean; next(): T; remove(): void } {
    let position = 0;
    return {
      hasNext: () => position < this.length,
      next: () => this.get(position++),
      remove: () => void this.splice(--position, 1),
    };
  }

  private checked(index: number, end: number): number {
    if (Number.isInteger(index) && index >= 0 && index < end) return index;
    throw new RangeError(this.length === 0 ? 'The list is empty' : `A list of ${this.length} has no item ${index}`);
  }
}

export function listOf<T>(items: Iterable<T>): List<T> {
  const list = new List<T>();
  for (const item of items) list.push(item);
  return list;
}

/** `value` if it is a list. A plain array that a snippet has stored gains the methods, and stays the same array. */
export function asList<T>(value: T[] | null | undefined): List<T> {
  if (value instanceof List) return value as List<T>;
  if (!Array.isArray(value)) throw new TypeError(`Expected a list, but found ${String(value)}`);
  return Object.setPrototypeOf(value, List.prototype) as List<T>;
}
