// Which property each column of a table fills, and how its cells are read for that.
import { distance } from 'fastest-levenshtein';
import { Report } from '../../diagnostics/report.ts';
import { SourceText } from '../../diagnostics/source.ts';
import { nearestName, suggest } from '../../diagnostics/suggest.ts';
import { checkValue } from '../../scenario/check.ts';
import { text, type Range, type ValueType } from '../../scenario/language/values.ts';
import { keyOf } from '../../scenario/tables/layout.ts';
import type { Column, Table } from '../../scenario/tables/read.ts';
import { Misfit, booleans, numbers, rowPosition, texts, type CellReader } from '../../scenario/tables/values.ts';
import type { Program } from '../program.ts';
import { PHYSICAL_ATTRIBUTES, type Field } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { boundsOf, declaredOf } from '../types/properties.ts';
import { isColor } from '../values/texts.ts';

const TEXT_TYPES = ['String', 'Date', 'Time', 'DateTime', 'Duration'];

/** The built-in ones come in the order in which an element's attributes are evaluated. */
export function fillableFields(ownerType: OwnerType): Field[] {
  const declared = declaredOf(ownerType).properties.flatMap(({ name, isStatic }) => (isStatic ? [] : name));
  const names = new Set(['name', ...Object.keys(PHYSICAL_ATTRIBUTES), ...declared]);
  return [...names].flatMap((name) => ownerType.ownField(name) ?? []);
}

/** Of two properties that differ only in letter case, the one that is spelt alike wins, and then a declared one. */
export function fieldFor({ name }: Column, fields: readonly Field[]): Field | undefined {
  return fields.find((field) => field.name === name) ?? fields.findLast((field) => keyOf(field.name) === keyOf(name));
}

/** The name that a column's is a slip of, or differs from only by punctuation or a unit in brackets. */
export function nearMatch({ name }: Column, candidates: readonly string[]): string | undefined {
  const bare = (word: string): string => keyOf(word).replace(/[([].*|[^\p{L}\p{N}]/gu, '');
  const isNear = (candidate: string): boolean => {
    const [a, b] = [bare(name), bare(candidate)];
    const longer = Math.max(a.length, b.length);
    const isShuffled = [...a].sort().join('') === [...b].sort().join('') && nearestName(a, [b]) !== undefined;
    return a === b || (longer > 2 && (isShuffled || distance(a, b) <= (longer > 6 ? 2 : 1)));
  };
  return candidates.find(isNear);
}

export function ids(table: Table): CellReader {
  const read = numbers(table, { isWhole: true });
  const zero = new Misfit('is no id', 'The id 0 stands for no object. Count from 1.');
  return (cell, row) => {
    const id = read(cell, row);
    return id === 0 ? zero : id;
  };
}

/** `read` gets the cells that are not missing. */
function words(table: Table, read: CellReader): CellReader {
  const asText = texts(table);
  return (cell, row) => (asText(cell, row) === null ? null : read(cell, row));
}

function enumerated(table: Table, type: string, literals: readonly string[]): CellReader {
  const byKey = new Map(literals.map((each) => [keyOf(each), each]));
  const others = words(table, (cell) => new Misfit(`is no literal of ${type}`, suggest(cell, literals)));
  return (cell, row) => (literals.includes(cell) ? cell : (byKey.get(keyOf(cell)) ?? others(cell, row)));
}

function builtIn(table: Table, name: string, type: ValueType): CellReader {
  if (name === 'color') return words(table, (cell) => (isColor(cell) ? cell : new Misfit('is no colour')));
  if (type === text) return texts(table);
  return words(table, (cell, row) => {
    const value = checkValue(type, name, SourceText.at(cell, rowPosition(table, row)), new Report());
    return value === undefined ? new Misfit(`is not ${type.expected}`) : name === 'points' ? cell : value;
  });
}

/** Null if a cell cannot hold its value. A reference is read as an id. */
export function readerFor(program: Program, table: Table, ownerType: OwnerType, field: Field): CellReader | null {
  const { name, type, isList, valueType } = field;
  const literals = program.scenario.enumerations.get(type);
  if (isList || (valueType && name === 'curve')) return null;
  if (type === 'Integer' || type === 'Float') {
    const { minimum = -Infinity, maximum = Infinity }: Range = valueType?.schema ?? {};
    const [min, max] = boundsOf(ownerType).get(name) ?? [minimum, maximum];
    return numbers(table, { isWhole: type === 'Integer', min: Math.max(min, minimum), max: Math.min(max, maximum) });
  }
  if (type === 'Boolean') return booleans;
  if (valueType) return builtIn(table, name, valueType);
  if (literals) return enumerated(table, type, literals);
  if (TEXT_TYPES.includes(type)) return texts(table);
  return program.ownerTypes.object(type) ? ids(table) : null;
}
