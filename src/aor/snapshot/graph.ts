// Values that refer to each other, shared or in cycles, to bytes and back. Whatever has an identity is a node: it is
// numbered where it is first met, and its contents follow in that order, so that no depth of nesting needs a stack.
// A run may fill most of the heap, so what is kept for each node lies in typed arrays, outside it.
import { lackOfMemory } from '../../diagnostics/memory.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { Fault } from '../common/fault.ts';
import { ByteReader, ByteWriter } from './bytes.ts';

/** What a node holds: items by position, and fields by name. */
export interface Contents {
  readonly items: ArrayLike<unknown>;
  readonly names: readonly string[];
  readonly values: readonly unknown[];
}

/** One sort of node. */
export interface Kind<T extends object = object> {
  /** Part of the format. */
  readonly name: string;
  /** For what cannot be changed once it is made: a number or a text, which `create` is given. */
  argumentOf?(node: T): number | string;
  create(argument: never): T;
  save(node: T): Contents;
  load(node: T, contents: Contents): void;
  /** Its `load` looks into plain data, and so runs after theirs. */
  readonly isLate?: boolean;
  /** For nodes that come in millions: a small number that no other node of any kind has, or -1. It spares a `Map`. */
  indexOf?(node: T): number;
}

export interface Kinds {
  /** Throws `Unsavable`. */
  kindOf(node: object): Kind;
  named(name: string): Kind;
}

/** The message says what the value is, such as `a function`. */
export class Unsavable extends Error {
  /** The nodes that lead to it, nearest first, each with the name or position under which it holds the one before. */
  readonly trail: [holder: object, key: string | number][] = [];
}

const enum Tag {
  undefined,
  null,
  false,
  true,
  whole,
  float,
  bigint,
  newText,
  text,
  newNode,
  node,
}

const enum Has {
  items = 1,
  /** Other names than the last node of its kind had. */
  newNames = 2,
  frozen = 4,
  /** Raw bytes in place of items. Format 1 has none. */
  bytes = 8,
}

const isSame = (a: readonly string[], b: readonly string[] = []): boolean =>
  a.length === b.length && a.every((name, i) => name === b[i]);

/** A full `Map` moves into one of twice its room, which takes this much for each entry that it had. */
const GROWTH_BYTES = 56;
/** A smaller `Map` is not worth a look at the heap. */
const MANY_ENTRIES = 2 ** 18;

/** The number that each node has been given. */
class NodeNumbers {
  private readonly byNode = new Map<object, number>();
  /** One more than the number, so that 0 stands for none. */
  private byIndex = new Int32Array(0);

  /** A node that has none yet gets `next`. */
  of(node: object, kind: Kind, next: number): number {
    const index = kind.indexOf?.(node) ?? -1;
    if (index >= 0) return ((this.byIndex = withRoom(this.byIndex, index + 1))[index] ||= next + 1) - 1;
    const known = this.byNode.get(node);
    if (known !== undefined) return known;
    this.demandRoom(this.byNode.size);
    this.byNode.set(node, next);
    return next;
  }

  private demandRoom(size: number): void {
    const isFull = size >= MANY_ENTRIES && (size & (size - 1)) === 0;
    const problem = isFull && lackOfMemory('its lists and records', GROWTH_BYTES * size);
    if (problem) throw new Fault(problem.code, problem.message, { hint: problem.hint });
  }
}

class GraphWriter extends ByteWriter {
  private readonly kinds: Kinds;
  private readonly texts = new Map<string, number>();
  private readonly numbers = new NodeNumbers();
  private readonly nodes: object[] = [];
  /** For each node, the `holder` and the `key` at which it was first met. */
  private readonly holders = new IntList();
  private readonly keys = new IntList();
  private readonly lastNames = new Map<Kind, readonly string[]>();
  /** The node that is being written, and where in it: the position of an item, or the complement of that of a field. */
  private holder = -1;
  private key = 0;

  constructor(kinds: Kinds) {
    super();
    this.kinds = kinds;
  }

  graph(root: object): void {
    const { nodes, holders, keys } = this;
    try {
      this.value(root);
      for (let next = 0; next < nodes.length; next++) {
        const node = nodes[next];
        const kind = this.kinds.kindOf(node);
        this.holder = holders.items[next];
        this.key = keys.items[next];
        const contents = kind.save(node);
        this.holder = next;
        this.contents(kind, contents, Object.isFrozen(node));
      }
    } catch (error) {
      if (error instanceof Unsavable) this.trace(error);
      throw error;
    }
  }

  private trace({ trail }: Unsavable): void {
    for (let { holder, key } = this; holder >= 0; key = this.keys.items[holder], holder = this.holders.items[holder]) {
      const node = this.nodes[holder];
      trail.push([node, key >= 0 ? key : this.kinds.kindOf(node).save(node).names[~key]]);
    }
  }

  private contents(kind: Kind, { items, names, values }: Contents, isFrozen: boolean): void {
    const hasNewNames = !isSame(names, this.lastNames.get(kind));
    const form = items.length === 0 ? 0 : items instanceof Uint8Array ? Has.bytes : Has.items;
    this.count(form | (hasNewNames ? Has.newNames : 0) | (isFrozen ? Has.frozen : 0));
    if (items.length > 0) this.items(items);
    if (hasNewNames) {
      this.lastNames.set(kind, names);
      this.count(names.length);
      for (const name of names) this.value(name);
    }
    for (let i = 0; i < names.length; i++) {
      this.key = ~i;
      this.value(values[i]);
    }
  }

  private items(items: ArrayLike<unknown>): void {
    if (items instanceof Uint8Array) return this.raw(items);
    this.count(items.length);
    for (let i = 0; i < items.length; i++) this.value(items[(this.key = i)]);
  }

  private tagged(tag: Tag, count: number): void {
    this.count(tag);
    this.count(count);
  }

  private value(value: unknown): void {
    if (typeof value === 'number') {
      if (Object.is(value | 0, value)) return this.tagged(Tag.whole, ((value << 1) ^ (value >> 31)) >>> 0);
      this.count(Tag.float);
      this.float(value);
    } else if (typeof value === 'string') {
      const known = this.texts.get(value);
      if (known !== undefined) return this.tagged(Tag.text, known);
      this.texts.set(value, this.texts.size);
      this.count(Tag.newText);
      this.text(value);
    } else if (typeof value === 'bigint') {
      this.count(Tag.bigint);
      this.text(String(value));
    } else if (typeof value === 'boolean') this.count(value ? Tag.true : Tag.false);
    else if (value == null) this.count(value === null ? Tag.null : Tag.undefined);
    else if (typeof value === 'symbol') throw new Unsavable('a symbol');
    else this.node(value);
  }

  private node(node: object): void {
    const kind = this.kinds.kindOf(node);
    const number = this.numbers.of(node, kind, this.nodes.length);
    if (number < this.nodes.length) return this.tagged(Tag.node, number);
    this.nodes.push(node);
    this.holders.push(this.holder);
    this.keys.push(this.key);
    this.count(Tag.newNode);
    this.value(kind.name);
    this.value(kind.argumentOf?.(node));
  }
}

/** It reads the bytes twice, since keeping the contents of the late nodes would take more room than the run itself. */
class GraphReader extends ByteReader {
  private readonly kindNamed: Kinds['named'];
  private readonly texts: string[] = [];
  private readonly nodes: object[] = [];
  private readonly kinds: Kind[] = [];
  private readonly kindNumbers = new Map<string, number>();
  /** For each node, the position of its kind in `kinds`. */
  private readonly nodeKinds = new IntList();
  private readonly frozen = new Set<object>();
  // How many this pass has met.
  private textCount = 0;
  private nodeCount = 0;

  constructor(bytes: Uint8Array, kindNamed: Kinds['named']) {
    super(bytes);
    this.kindNamed = kindNamed;
  }

  graph(): unknown {
    const root = this.pass(false);
    if (this.kinds.some(({ isLate }) => isLate)) this.pass(true);
    for (const node of this.frozen) Object.freeze(node);
    return root;
  }

  /** Loads the late nodes, or the others. */
  private pass(isLate: boolean): unknown {
    this.rewind();
    this.textCount = this.nodeCount = 0;
    const root = this.value();
    const lastNames = new Map<Kind, string[]>();
    for (let next = 0; next < this.nodeCount; next++) {
      const kind = this.kinds[this.nodeKinds.items[next]];
      const isDue = (kind.isLate ?? false) === isLate;
      const has = this.count();
      const items = has & Has.bytes ? this.raw() : this.values(has & Has.items ? this.count() : 0, isDue);
      if (has & Has.newNames) lastNames.set(kind, this.values(this.count(), true) as string[]);
      const names = lastNames.get(kind) ?? [];
      const values = this.values(names.length, isDue);
      if (isDue) kind.load(this.nodes[next], { items, names, values });
      if (has & Has.frozen) this.frozen.add(this.nodes[next]);
    }
    return root;
  }

  private values(count: number, areWanted: boolean): unknown[] {
    const values = new Array<unknown>(areWanted ? count : 0);
    for (let i = 0; i < count; i++) {
      const value = this.value();
      if (areWanted) values[i] = value;
    }
    return values;
  }

  private newNode(): object {
    const name = this.value() as string;
    const argument = this.value() as never;
    if (this.nodeCount === this.nodes.length) {
      if (!this.kindNumbers.has(name)) this.kindNumbers.set(name, this.kinds.push(this.kindNamed(name)) - 1);
      const number = this.kindNumbers.get(name) as number;
      this.nodeKinds.push(number);
      this.nodes.push(this.kinds[number].create(argument));
    }
    return this.nodes[this.nodeCount++];
  }

  private value(): unknown {
    const tag: Tag = this.count();
    switch (tag) {
      case Tag.whole: {
        const folded = this.count();
        return (folded >>> 1) ^ -(folded & 1);
      }
      case Tag.float:
        return this.float();
      case Tag.bigint:
        return BigInt(this.text());
      case Tag.newText:
        return (this.texts[this.textCount++] = this.text());
      case Tag.text:
        return this.texts[this.count()];
      case Tag.newNode:
        return this.newNode();
      case Tag.node:
        return this.nodes[this.count()];
      default:
        return [undefined, null, false, true][tag];
    }
  }
}

export function writeGraph(root: object, kinds: Kinds): Uint8Array {
  const writer = new GraphWriter(kinds);
  writer.graph(root);
  return writer.result();
}

/** `kindNamed` is asked once for each name. */
export function readGraph(bytes: Uint8Array, kindNamed: Kinds['named']): unknown {
  return new GraphReader(bytes, kindNamed).graph();
}
