// The value of a line, as text that can be read.
import { entriesOf } from '../../aor/entities/records.ts';
import { StatisticsVariable } from '../../aor/statistics/variable.ts';
import { grouped } from '../../diagnostics/counts.ts';
import { isObject, nameOf } from '../../view/texts.ts';
import { fieldsToInspect, shownValue } from '../records/quantities.ts';

const [MOST_ITEMS, MOST_DEPTH, MOST_CHARACTERS] = [30, 3, 4000];
/** Of a number by itself, and of one among others. */
const [DIGITS, DIGITS_WITHIN] = [12, 6];

function listed<T>(items: readonly T[], show: (item: T) => string): string {
  const rest = items.length > MOST_ITEMS ? [`… ${grouped(items.length)} in all`] : [];
  return [...items.slice(0, MOST_ITEMS).map(show), ...rest].join(', ');
}

function record(entries: readonly (readonly [string, unknown])[], depth: number): string {
  return entries.length === 0 ? '{}' : `{ ${listed(entries, ([key, item]) => `${key}: ${show(item, depth + 1)}`)} }`;
}

function structure(value: object, depth: number): string {
  if (isObject(value)) {
    const fields = depth === 0 ? fieldsToInspect(value.$object) : [];
    const entries = fields.map(({ name, field }) => [name, shownValue(value.$object, field)] as const);
    return entries.length > 0 ? `${nameOf(value)} ${record(entries, depth)}` : nameOf(value);
  }
  if (value instanceof StatisticsVariable) return record([['value', value.value]], depth);
  if (value instanceof Date || value instanceof RegExp || value instanceof Error) return String(value);
  const isList = Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);
  if (depth >= MOST_DEPTH) return isList ? '[…]' : '{…}';
  if (!isList) return record(entriesOf(value), depth);
  return `[${listed(Array.isArray(value) ? value : [...(value as Iterable<unknown>)], (item) => show(item, depth + 1))}]`;
}

function show(value: unknown, depth: number): string {
  if (typeof value === 'number')
    return String(Number.isInteger(value) ? value : Number(value.toPrecision(depth === 0 ? DIGITS : DIGITS_WITHIN)));
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MOST_CHARACTERS));
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? structure(value, depth) : String(value);
}

export function inspect(value: unknown): string {
  const text = show(value, 0);
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}
