// Values that refer to each other, shared or in cycles, to bytes and back. Whatever has an identity is a node: it is
// numbered where it is first met, and its contents follow in that order, so that no depth of nesting needs a stack.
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

class GraphWriter extends ByteWriter {
  private readonly kinds: Kinds;
  private readonly texts = new Map<string, number>();
  private readonly numbers = new Map<object, number>();
  private readonly nodes: { node: object; kind: Kind; holder: number; key: string | number }[] = [];
  private readonly lastNames = new Map<Kind, readonly string[]>();
  /** The node that is being written, and where in it. */
  private holder = -1;
  private key: string | number = '';

  constructor(kinds: Kinds) {
    super();
    this.kinds = kinds;
  }

  graph(root: object): void {
    const { nodes } = this;
    try {
      this.value(root);
      for (let next = 0; next < nodes.length; next++) {
        const { node, kind } = nodes[next];
        ({ holder: this.holder, key: this.key } = nodes[next]);
        const contents = kind.save(node);
        this.holder = next;
        this.contents(kind, contents, Object.isFrozen(node));
      }
    } catch (error) {
      for (let at: { holder: number; key: string | number } = { holder: this.holder, key: this.key }; at.holder >= 0;) {
        if (error instanceof Unsavable) error.trail.push([nodes[at.holder].node, at.key]);
        at = nodes[at.holder];
      }
      throw error;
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
      this.key = names[i];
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
    const known = this.numbers.get(node);
    if (known !== undefined) return this.tagged(Tag.node, known);
    const kind = this.kinds.kindOf(node);
    this.numbers.set(node, this.nodes.push({ node, kind, holder: this.holder, key: this.key }) - 1);
    this.count(Tag.newNode);
    this.value(kind.name);
    this.value(kind.argumentOf?.(node));
  }
}

class GraphReader extends ByteReader {
  private readonly kinds: Kinds;
  private readonly texts: string[] = [];
  private readonly nodes: { node: object; kind: Kind }[] = [];

  constructor(bytes: Uint8Array, kinds: Kinds) {
    super(bytes);
    this.kinds = kinds;
  }

  graph(): unknown {
    const root = this.value();
    const lastNames = new Map<Kind, string[]>();
    const late: [Kind, object, Contents][] = [];
    const frozen: object[] = [];
    for (const { node, kind } of this.nodes) {
      const has = this.count();
      const items = has & Has.bytes ? this.raw() : this.values(has & Has.items ? this.count() : 0);
      if (has & Has.newNames) lastNames.set(kind, this.values(this.count()) as string[]);
      const names = lastNames.get(kind) ?? [];
      const contents = { items, names, values: this.values(names.length) };
      if (kind.isLate) late.push([kind, node, contents]);
      else kind.load(node, contents);
      if (has & Has.frozen) frozen.push(node);
    }
    for (const [kind, node, contents] of late) kind.load(node, contents);
    for (const node of frozen) Object.freeze(node);
    return root;
  }

  private values(count: number): unknown[] {
    const values: unknown[] = [];
    while (values.length < count) values.push(this.value());
    return values;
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
        return this.texts[this.texts.push(this.text()) - 1];
      case Tag.text:
        return this.texts[this.count()];
      case Tag.newNode: {
        const kind = this.kinds.named(this.value() as string);
        const node = kind.create(this.value() as never);
        this.nodes.push({ node, kind });
        return node;
      }
      case Tag.node:
        return this.nodes[this.count()].node;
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

export function readGraph(bytes: Uint8Array, kinds: Kinds): unknown {
  return new GraphReader(bytes, kinds).graph();
}
