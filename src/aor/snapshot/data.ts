// The kinds of nodes that JavaScript's own data needs, and tables.
import { fieldsOf } from '../entities/entity.ts';
import { List } from '../entities/list.ts';
import { Unsavable, type Contents, type Kind } from './graph.ts';

export const NOTHING: readonly never[] = [];

/** Unlike an assignment, this runs no setter and knows no `__proto__`. */
export function defineField(node: object, name: string, value: unknown): void {
  Object.defineProperty(node, name, { value, writable: true, enumerable: true, configurable: true });
}

function loadFields(node: object, { names, values }: Contents): void {
  for (let i = 0; i < names.length; i++) defineField(node, names[i], values[i]);
}

/** `items`, and the node's own fields. */
function withFields(node: object, items: ArrayLike<unknown> = NOTHING): Contents {
  const names = Reflect.ownKeys(node) as string[];
  const values = names.map((name) => {
    const field = Object.getOwnPropertyDescriptor(node, name) as PropertyDescriptor;
    if (typeof name === 'string' && field.enumerable && 'value' in field) return field.value as unknown;
    throw new Unsavable(`an object whose ${String(name)} is computed or hidden`);
  });
  return { items, names, values };
}

const onlyItems = (items: ArrayLike<unknown>): Contents => ({ items, names: NOTHING, values: NOTHING });

/** For a class whose instances are no more than their fields. */
export function fieldsKind(name: string, prototype: object | null): Kind {
  return { name, create: () => Object.create(prototype) as object, save: withFields, load: loadFields };
}

/** With neither holes nor named fields. `Object.keys` would tell too, but makes a text of each index. */
function isDense(array: readonly unknown[]): boolean {
  for (let i = 0; i < array.length; i++) if (!(i in array)) return false;
  return Object.values(array).length === array.length;
}

/** Old scripts leave holes in arrays, and give them named fields. Such an array is saved as fields alone. */
function arrayKind(name: string, create: () => unknown[]): Kind<unknown[]> {
  return {
    name,
    create,
    save(array) {
      if (isDense(array)) return onlyItems(array);
      const names = [...Object.keys(array), 'length'];
      return { items: NOTHING, names, values: names.map((each) => fieldsOf(array)[each]) };
    },
    load(array, { items, names, values }) {
      for (let i = 0; i < items.length; i++) array.push(items[i]);
      names.forEach((each, i) =>
        each === 'length' ? (array.length = values[i] as number) : defineField(array, each, values[i]),
      );
    },
  };
}

function numbersKind(name: string, Class: new (length: number) => object): Kind<Float64Array> {
  return {
    name,
    argumentOf: ({ length }) => length,
    create: (length: number) => new Class(length) as Float64Array,
    save(array) {
      if (array.byteLength === array.buffer.byteLength) return onlyItems(array);
      throw new Unsavable(`a part of another ${name}`);
    },
    load: (array, { items }) => array.set(items as number[]),
  };
}

/** Records with the same fields, which need no identity. They take less room and time so than as nodes. */
export class Table<Row extends object = object> {
  readonly rows: Row[];
  readonly columns: string[];

  constructor(rows: Row[], columns = Object.keys(rows[0] ?? {})) {
    this.rows = rows;
    this.columns = columns;
  }
}

const TABLE: Kind<Table> = {
  name: 'table',
  argumentOf: ({ columns }) => columns.join(' '),
  create: (columns: string) => new Table([], columns.split(' ')),
  save({ rows, columns }) {
    const items: unknown[] = [];
    for (const row of rows) for (const column of columns) items.push(fieldsOf(row)[column]);
    return onlyItems(items);
  },
  load({ rows, columns }, { items }) {
    const blank = Object.fromEntries(columns.map((column): [string, unknown] => [column, null]));
    for (let at = 0; at < items.length;) {
      const row = { ...blank };
      for (const column of columns) row[column] = items[at++];
      rows.push(row);
    }
  },
};

const MAP: Kind<Map<unknown, unknown>> = {
  name: 'Map',
  create: () => new Map(),
  save: (map) => withFields(map, [...map].flat()),
  load(map, contents) {
    const { items } = contents;
    for (let i = 0; i < items.length; i += 2) map.set(items[i], items[i + 1]);
    loadFields(map, contents);
  },
};

const SET: Kind<Set<unknown>> = {
  name: 'Set',
  create: () => new Set(),
  save: (set) => withFields(set, [...set]),
  load(set, contents) {
    for (const item of contents.items as unknown[]) set.add(item);
    loadFields(set, contents);
  },
};

const DATE: Kind<Date> = {
  name: 'Date',
  argumentOf: (date) => date.getTime(),
  create: (time: number) => new Date(time),
  save: withFields,
  load: loadFields,
};

const PATTERN: Kind<RegExp> = {
  name: 'RegExp',
  argumentOf: String,
  create: (text: string) => new RegExp(text.slice(1, text.lastIndexOf('/')), text.slice(text.lastIndexOf('/') + 1)),
  save: ({ lastIndex }) => onlyItems([lastIndex]),
  load: (pattern, { items }) => void (pattern.lastIndex = items[0] as number),
};

const NUMBER_ARRAYS = {
  ...{ Float32Array, Float64Array, Int8Array, Int16Array, Int32Array },
  ...{ Uint8Array, Uint16Array, Uint32Array },
};

/** By prototype. */
export const DATA_KINDS: readonly (readonly [object | null, Kind])[] = [
  [Object.prototype, { ...fieldsKind('Object', null), create: () => ({}) }],
  [null, fieldsKind('dictionary', null)],
  [Array.prototype, arrayKind('Array', () => [])],
  [List.prototype, arrayKind('List', () => new List())],
  [Table.prototype, TABLE],
  [Map.prototype, MAP],
  [Set.prototype, SET],
  [Date.prototype, DATE],
  [RegExp.prototype, PATTERN],
  ...Object.entries(NUMBER_ARRAYS).map(([name, Class]) => [Class.prototype, numbersKind(name, Class)] as const),
];
