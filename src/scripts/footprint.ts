// A record of all that the variables of scripts hold, by which any later change can be told.

export interface Watch {
  readonly name: string;
  /** Where a change is laid. */
  readonly place: number;
  readonly read: () => unknown;
}

interface Held {
  readonly watch: Watch;
  /** From the variable, such as `plans.short`. */
  readonly path: string;
  readonly contents: ArrayLike<unknown>;
}

const isNode = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** What is inside these cannot be looked at. */
const isOpaque = (node: object): boolean =>
  node instanceof WeakMap ||
  node instanceof WeakSet ||
  /Generator\]|Iterator\]/.test(Object.prototype.toString.call(node));

/** A variable whose declaration has not been reached has no value. */
function valueOf({ read }: Watch): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Keys and values in turn. It runs no getter. */
function entriesOf(node: object): unknown[] {
  const entries: unknown[] = node instanceof Map || node instanceof Set ? [...node.entries()].flat() : [];
  if (node instanceof Date) entries.push('time', node.getTime());
  // The prototype of a generator function passes for a generator.
  const isGeneratorFunction = Object.prototype.toString.call(node).endsWith('GeneratorFunction]');
  for (const key of Reflect.ownKeys(node).filter((each) => !isGeneratorFunction || each !== 'prototype'))
    entries.push(key, Object.getOwnPropertyDescriptor(node, key)?.value);
  return entries;
}

function contentsOf(node: object): ArrayLike<unknown> {
  if (ArrayBuffer.isView(node)) return new Uint8Array(node.buffer, node.byteOffset, node.byteLength).slice();
  if (node instanceof ArrayBuffer) return new Uint8Array(node).slice();
  return Array.isArray(node) ? Array.from(node as unknown[]) : entriesOf(node);
}

function isSame(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}

export class Footprint {
  private readonly values: (readonly [Watch, unknown])[];
  private readonly held = new Map<object, Held>();

  /** `isForeign` tells what belongs to the run, which saves that itself. */
  constructor(watches: readonly Watch[], isForeign: (node: object) => boolean) {
    this.values = watches.map((watch) => [watch, valueOf(watch)]);
    const note = (node: object, watch: Watch, path: string): void => {
      if (!this.held.has(node) && !isForeign(node)) this.held.set(node, { watch, path, contents: contentsOf(node) });
    };
    for (const [watch, value] of this.values) if (isNode(value)) note(value, watch, watch.name);
    // A map's iterator also visits what is added on the way.
    for (const [node, { watch, path, contents }] of this.held) {
      if (!Array.isArray(contents)) continue;
      (contents as unknown[]).forEach((part, i) => {
        const key: unknown = Array.isArray(node) || i % 2 === 0 ? i : contents[i - 1];
        if (isNode(part)) note(part, watch, `${path}.${isNode(key) ? i : String(key)}`);
      });
    }
  }

  /** Each object that is held, under a name that is the same in every run. */
  named(): [string, object][] {
    const uses = new Map<string, number>();
    return Array.from(this.held, ([node, { path }]) => {
      const earlier = uses.get(path) ?? 0;
      uses.set(path, earlier + 1);
      return [earlier === 0 ? path : `${path} ${earlier}`, node];
    });
  }

  /** A variable that has changed since, or that holds something which has. */
  changed(): Watch | undefined {
    for (const [watch, value] of this.values) if (!Object.is(value, valueOf(watch))) return watch;
    for (const [node, { watch, contents }] of this.held) if (!isSame(contents, contentsOf(node))) return watch;
    return undefined;
  }

  /** A variable that holds something whose changes cannot be seen. */
  opaque(): Watch | undefined {
    for (const [node, { watch }] of this.held) if (isOpaque(node)) return watch;
    return undefined;
  }
}
