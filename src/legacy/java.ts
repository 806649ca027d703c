// What translated Java needs at run time: its arithmetic, and the static parts of its library.
import { List, listOf } from '../aor/entities/list.ts';
import { portableMath } from '../aor/code/script-math.ts';
import { format } from './format.ts';

class ArithmeticException extends Error {}
class NumberFormatException extends Error {}

const INT_RANGE = [-2_147_483_648, 2_147_483_647];
const LONG_RANGE = [-9_223_372_036_854_775_808, 9_223_372_036_854_775_808];
const CAUGHT_AS: Readonly<Record<string, new () => Error>> = {
  NullPointerException: TypeError,
  IndexOutOfBoundsException: RangeError,
  ArrayIndexOutOfBoundsException: RangeError,
  NoSuchElementException: RangeError,
  ArithmeticException,
  NumberFormatException,
};

type Comparator<T> = { compare(a: T, b: T): number };
type Methods = Partial<Record<'equals' | 'compareTo' | 'isEmpty', (other?: unknown) => unknown>>;

const truncate = (value: number, [min, max]: number[]): number => Math.max(min, Math.min(max, Math.trunc(value))) || 0;

function compareTo(a: unknown, b: unknown): number {
  if (typeof a === 'object') return (a as Required<Methods>).compareTo(b) as number;
  return a === b ? 0 : (a as number) < (b as number) ? -1 : 1;
}

function newArray([length, ...inner]: number[], zero: unknown): unknown[] {
  if (length < 0) throw new RangeError(`An array cannot have ${length} items`);
  return Array.from({ length }, () => (inner.length > 0 ? newArray(inner, zero) : zero));
}

const BIT_OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => bigint>> = {
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
};

export const java = {
  bitwise(a: number | boolean, operator: string, b: number | boolean): number | boolean {
    const result = Number(BIT_OPERATIONS[operator](BigInt(a), BigInt(b)));
    return typeof a === 'boolean' ? result === 1 : result;
  },
  divide(a: number, b: number): number {
    if (b === 0) throw new ArithmeticException('A whole number is divided by zero');
    return Math.trunc(a / b) + 0;
  },
  intValue: (value: number): number => truncate(value, INT_RANGE),
  longValue: (value: number): number => truncate(value, LONG_RANGE),
  equals(a: unknown, b: unknown): boolean {
    if (a == null) throw new TypeError('equals is called on null');
    if (Array.isArray(a) && Array.isArray(b))
      return a.length === b.length && a.every((item, index) => item === b[index]);
    return a === b || (a as Methods).equals?.(b) === true;
  },
  equalsIgnoreCase: (a: string, b: string | null): boolean => a.toLowerCase() === b?.toLowerCase(),
  compareTo,
  contains: (whole: string | unknown[], part: never): boolean =>
    typeof whole === 'string' ? whole.includes(part) : List.prototype.contains.call(whole, part),
  isEmpty: (value: string | unknown[] | Required<Methods>): unknown =>
    typeof value === 'string' || Array.isArray(value) ? value.length === 0 : value.isEmpty(),
  replace: (text: string, part: string, other: string): string => text.split(part).join(other),
  replaceAll: (text: string, pattern: string, other: string): string => text.replace(new RegExp(pattern, 'g'), other),
  matches: (text: string, pattern: string): boolean => new RegExp(`^(?:${pattern})$`).test(text),
  split(text: string, pattern: string): string[] {
    const parts = text.split(new RegExp(pattern));
    while (parts.length > 1 && parts.at(-1) === '') parts.pop();
    return parts;
  },
  /** A number is only a capacity. */
  newList: (items?: number | Iterable<unknown>): List => (typeof items === 'object' ? listOf(items) : new List()),
  newArray,
  catches(classes: readonly string[], error: Error): boolean {
    const cause = error.cause ?? error;
    // A limit of the run is not the scenario's to catch.
    if ((error as { code?: string }).code === 'limit') return false;
    return classes.some((name) => !Object.hasOwn(CAUGHT_AS, name) || cause instanceof CAUGHT_AS[name]);
  },
  exception: (error: Error): object =>
    Object.assign(error, { getMessage: () => error.message, printStackTrace: () => {} }),
};

function parser(pattern: RegExp): (text: unknown) => number {
  return (text) => {
    if (typeof text === 'number' || pattern.test(String(text))) return Number(text);
    throw new NumberFormatException(`"${String(text)}" is not a number of this kind`);
  };
}

const parseWhole = parser(/^[+-]?\d+$/);
const parseReal = parser(/^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i);
const isTrue = (value: unknown): boolean => String(value).toLowerCase() === 'true';
const text = (value: unknown): string => String(value);

function orderBy<T>(comparator?: Comparator<T>): (a: T, b: T) => number {
  return comparator ? (a, b) => comparator.compare(a, b) : compareTo;
}

/** A miss gives -(the index at which it would go) - 1. */
function binarySearch<T>(items: readonly T[], key: T, comparator?: Comparator<T>): number {
  let [low, high] = [0, items.length - 1];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const order = orderBy(comparator)(items[middle], key);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -low - 1;
}

const sort = <T>(items: T[], comparator?: Comparator<T>): void => void items.sort(orderBy(comparator));
const wholeNumbers = {
  valueOf: parseWhole,
  toString: text,
  compare: compareTo,
  signum: Math.sign,
  min: Math.min,
  max: Math.max,
};
const realNumbers = {
  ...{ parseDouble: parseReal, parseFloat: parseReal, valueOf: parseReal, toString: text, compare: compareTo },
  ...{ POSITIVE_INFINITY: Infinity, NEGATIVE_INFINITY: -Infinity, NaN, isNaN: Number.isNaN },
  isInfinite: (value: number): boolean => Math.abs(value) === Infinity,
};

export const JAVA_CLASSES = {
  Math: {
    ...portableMath,
    signum: Math.sign,
    round: (value: number): number => Math.round(value) || 0,
    rint: (value: number): number => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)),
    toRadians: (degrees: number): number => (degrees / 180) * Math.PI,
    toDegrees: (radians: number): number => (radians * 180) / Math.PI,
    floorDiv: (a: number, b: number): number => Math.floor(a / b),
    floorMod: (a: number, b: number): number => a - b * Math.floor(a / b),
  },
  Integer: { ...wholeNumbers, parseInt: parseWhole, MIN_VALUE: INT_RANGE[0], MAX_VALUE: INT_RANGE[1] },
  Long: { ...wholeNumbers, parseLong: parseWhole, MIN_VALUE: LONG_RANGE[0], MAX_VALUE: LONG_RANGE[1] },
  Double: { ...realNumbers, MIN_VALUE: Number.MIN_VALUE, MAX_VALUE: Number.MAX_VALUE },
  Float: { ...realNumbers, MIN_VALUE: 1.401298464324817e-45, MAX_VALUE: 3.4028234663852886e38 },
  Boolean: {
    TRUE: true,
    FALSE: false,
    toString: text,
    parseBoolean: isTrue,
    valueOf: isTrue,
  },
  Character: { toString: text, isDigit: (character: string): boolean => /\d/.test(character) },
  String: { valueOf: text, format },
  Arrays: {
    sort,
    binarySearch,
    asList: (...items: unknown[]): List =>
      listOf(items.length === 1 && Array.isArray(items[0]) ? (items[0] as unknown[]) : items),
    fill: (items: unknown[], value: unknown): void => void items.fill(value),
  },
  Collections: {
    sort,
    binarySearch,
    reverse: (items: unknown[]): void => void items.reverse(),
    min: <T>(items: T[], comparator?: Comparator<T>): T =>
      items.reduce((a, b) => (orderBy(comparator)(b, a) < 0 ? b : a)),
    max: <T>(items: T[], comparator?: Comparator<T>): T =>
      items.reduce((a, b) => (orderBy(comparator)(b, a) > 0 ? b : a)),
  },
};
