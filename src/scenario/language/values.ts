// The types of attribute values: how each is written, and what JSON Schema says of the value that is read.
import { commaHint } from '../../diagnostics/commas.ts';
import { parsePoints } from '../../math/points.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** An attribute that is code, where a number could stand. Its text and position stay with the element. */
export interface Expression {
  readonly expression: string;
}

export const isExpression = (value: unknown): value is Expression =>
  typeof value === 'object' && value !== null && 'expression' in value;

/** What a name must have been declared as. */
export type Referent =
  'object type' | 'event type' | 'message type' | 'activity type' | 'global variable' | 'statistics variable' | 'table';

export interface ValueType<T = unknown> {
  /** For the reference page. */
  readonly name: string;
  /** Completes "must be ...". */
  readonly expected: string;
  readonly schema: JsonSchema;
  readonly refersTo?: Referent;
  /** Those that it takes beside other values. */
  readonly words?: string[];
  /** The value that `text` spells. Text that spells none is returned as it is, for the schema to refuse. */
  readonly read: (text: string) => T | string;
}

export interface Range {
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const NAME_PATTERN = '^[\\p{L}_][\\p{L}\\p{N}_]*$';

/** Unlike `Number`, it takes no blank, hexadecimal or infinite text. */
export function readNumber(text: string): number | string {
  // Textbooks and web pages write the sign as a true minus.
  const plain = text.trim().replaceAll('−', '-');
  const value = DECIMAL.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : text;
}

/** The numerator and denominator of text such as `1/60`, if both are plain numbers above 0. */
export function readFraction(text: string): [numerator: number, denominator: number] | undefined {
  const parts = text.split('/').map(readNumber);
  const isPositive = (part: number | string): part is number => typeof part === 'number' && part > 0;
  return parts.length === 2 && parts.every(isPositive) ? [parts[0], parts[1]] : undefined;
}

export function readBoolean(text: string): boolean | string {
  const word = text.trim().toLowerCase();
  return ['true', '1'].includes(word) ? true : ['false', '0'].includes(word) ? false : text;
}

function describe({ minimum, exclusiveMinimum, maximum }: Range): string {
  if (minimum !== undefined && maximum !== undefined) return ` from ${minimum} to ${maximum}`;
  if (minimum !== undefined) return ` of at least ${minimum}`;
  return exclusiveMinimum === undefined ? '' : ` above ${exclusiveMinimum}`;
}

function numberType(type: 'number' | 'integer', range: Range): ValueType<number> {
  const name = `${type === 'integer' ? 'whole number' : type}${describe(range)}`;
  return { name, expected: `a ${name}`, schema: { type, ...range }, read: readNumber };
}

export const number = (range: Range = {}): ValueType<number> => numberType('number', range);
export const integer = (range: Range = {}): ValueType<number> => numberType('integer', range);

/** A fraction is read as its quotient. */
export const positiveOrFraction: ValueType<number> = {
  name: 'number above 0, or fraction',
  expected: 'a number above 0, or a fraction of two such numbers, as in "1/60"',
  schema: { type: 'number', exclusiveMinimum: 0 },
  read(text) {
    const fraction = readFraction(text);
    const quotient = fraction ? fraction[0] / fraction[1] : NaN;
    return Number.isFinite(quotient) ? quotient : readNumber(text);
  },
};

/** A number, or else JavaScript that gives one. */
export function orExpression(literal: ValueType<number>): ValueType<number | Expression> {
  const isMistake = (text: string): boolean => commaHint(text) !== undefined || text.trim() === '';
  return {
    name: `${literal.name}, or expression`,
    expected: literal.expected,
    schema: { ...literal.schema, type: [literal.schema.type, 'object'] },
    read(text) {
      const value = readNumber(text);
      return typeof value === 'number' || isMistake(text) ? value : { expression: text };
    },
  };
}

/** One of some words, in any letter case. */
export function oneOf<const T extends string>(...words: T[]): ValueType<T> {
  return {
    name: words.join(', '),
    expected: `one of ${words.join(', ')}`,
    schema: { type: 'string', enum: words },
    read(text) {
      const word = text.trim().replace(/\s+/g, ' ');
      const matches = (candidate: T): boolean => candidate.toLowerCase() === word.toLowerCase();
      return words.find((candidate) => candidate === word) ?? words.find(matches) ?? word;
    },
  };
}

/** One of some words; or, if it is no single word, the `other` kind of value. */
export function wordOr<const T extends string, U>(words: T[], other: ValueType<U>): ValueType<T | U> {
  const word = oneOf(...words);
  return {
    name: `${word.name}, ${other.name}`,
    expected: `${word.expected}, or ${other.expected}`,
    schema: { anyOf: [word.schema, other.schema] },
    words,
    read: (text) => (/^\s*[a-z]+\s*$/i.test(text) ? word : other).read(text),
  };
}

/** Items apart by white space. */
export function listOf<T>(item: ValueType<T>, size: { minItems?: number; maxItems?: number } = {}): ValueType<T[]> {
  const count = size.maxItems === undefined ? '' : `up to ${size.maxItems} `;
  return {
    name: `list of ${count}${item.name}s`,
    expected: `${count}${item.name}s with spaces between them`,
    schema: { type: 'array', items: item.schema, ...size },
    refersTo: item.refersTo,
    read: (text) => (text.match(/\S+/g) ?? []).map((word) => item.read(word) as T),
  };
}

/** As many numbers as `form` has words, or else JavaScript that gives them in an array. */
export function numbers(form: string): ValueType<number[] | Expression> {
  const count = form.split(' ').length;
  return {
    name: `"${form}", or expression`,
    expected: `${count} numbers with spaces between them, "${form}"`,
    schema: { type: ['array', 'object'], items: { type: 'number' }, minItems: count, maxItems: count },
    read(text) {
      const items = (text.match(/\S+/g) ?? []).map(readNumber);
      if (items.every((item) => typeof item === 'number')) return items;
      return /^[\s\d.,+-]*$/.test(text) ? text : { expression: text };
    },
  };
}

/** Trimmed text that matches `pattern`. */
export function matching(name: string, expected: string, pattern: string): ValueType<string> {
  return { name, expected, schema: { type: 'string', pattern }, read: (text) => text.trim() };
}

export const text: ValueType<string> = { name: 'text', expected: 'text', schema: { type: 'string' }, read: (t) => t };
export const code: ValueType<string> = { ...text, name: 'expression' };
export const name = matching('name', 'a name of letters, digits and _', NAME_PATTERN);
export const path = matching('name', 'a name', '^\\S.*$');
export const reference = (refersTo: Referent): ValueType<string> => ({ ...path, name: refersTo, refersTo });

export const boolean: ValueType<boolean> = {
  name: 'true or false',
  expected: 'true or false',
  schema: { type: 'boolean' },
  read: readBoolean,
};

/** A count; `unbounded` is read as -1. */
export const multiplicity: ValueType<number> = {
  name: 'whole number, or unbounded',
  expected: 'a whole number or "unbounded"',
  schema: { type: 'integer', minimum: -1 },
  read: (text) => (text.trim().toLowerCase() === 'unbounded' ? -1 : readNumber(text)),
};

export const points: ValueType<readonly (readonly [number, number])[]> = {
  name: 'points',
  expected: 'pairs of numbers such as "0,2 -1,0 1,0"',
  schema: { type: 'array', items: { type: 'array', items: { type: 'number' } } },
  read: (text) => parsePoints(text) ?? text,
};
