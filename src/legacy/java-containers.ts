// Java's maps and string builders.
import { listOf, type List } from '../aor/entities/list.ts';

/** In the order of insertion. */
export class JavaMap {
  private readonly items: Map<unknown, unknown>;

  constructor(other?: JavaMap | number) {
    this.items = new Map(typeof other === 'object' ? other.items : []);
  }

  get(key: unknown): unknown {
    return this.getOrDefault(key, null);
  }

  getOrDefault(key: unknown, fallback: unknown): unknown {
    return this.items.has(key) ? this.items.get(key) : fallback;
  }

  put(key: unknown, value: unknown): unknown {
    const replaced = this.get(key);
    this.items.set(key, value);
    return replaced;
  }

  remove(key: unknown): unknown {
    const removed = this.get(key);
    this.items.delete(key);
    return removed;
  }

  containsKey(key: unknown): boolean {
    return this.items.has(key);
  }

  keySet(): List {
    return listOf(this.items.keys());
  }

  values(): List {
    return listOf(this.items.values());
  }

  size(): number {
    return this.items.size;
  }

  isEmpty(): boolean {
    return this.items.size === 0;
  }

  clear(): void {
    this.items.clear();
  }
}

export class StringBuilder {
  private text: string;

  constructor(start: string | number = '') {
    this.text = typeof start === 'string' ? start : '';
  }

  get length(): number {
    return this.text.length;
  }

  append(value: unknown): this {
    this.text += String(value);
    return this;
  }

  toString(): string {
    return this.text;
  }
}
