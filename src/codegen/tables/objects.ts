// `from` on a plural element: an object for each row of a table.
import { childrenOf, positionOf, textsWithin, type Element } from '../../scenario/element.ts';
import type { PLURAL_KINDS } from '../../scenario/language/instances.ts';
import { keyOf } from '../../scenario/tables/layout.ts';
import type { Column, Table } from '../../scenario/tables/read.ts';
import { Misfit, columnNamed, headerPosition, valuesOf } from '../../scenario/tables/values.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Scope, Variable } from '../scope.ts';
import type { Field } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { access } from '../values/fields.ts';
import { fieldFor, fillableFields, ids, nearMatch, readerFor } from './columns.ts';
import { columnConstant, rowsConstant } from './constants.ts';

type Plural = Element<(typeof PLURAL_KINDS)[number]>;

/** What a row adds to the making of its object. */
export interface RowFilling {
  /** Code for the id, or empty. */
  readonly id: string;
  readonly hasPosition: boolean;
  /** Puts the row's statements around those of the element's own attributes and slots. */
  readonly around: (object: Variable, own: Lines) => Lines;
}

interface Filled {
  readonly field: Field;
  /** The name of a constant array. */
  readonly values: string;
}

const USES_ROW = /\brow\b/;
const OTHER_COUNTS = ['count', 'rangeStartID', 'rangeEndID'];

/** The texts in which the element itself gives that property a value. */
function statedTexts(element: Plural, { name }: Field): string[] {
  const slots = childrenOf(element, 'Slot').filter(({ attributes }) => keyOf(attributes.property) === keyOf(name));
  return [...[element.xml.get(name) ?? []].flat(), ...slots.flatMap(textsWithin)];
}

function idConstant(program: Program, table: Table, column: Column): string {
  const [read, seen] = [ids(table), new Set<unknown>()];
  const unique = (cell: string, row: number): unknown => {
    const id = read(cell, row);
    return typeof id === 'number' && seen.size === seen.add(id).size ? new Misfit('an earlier row has too') : id;
  };
  return columnConstant(program, valuesOf(table, column, unique, program.report));
}

function warnOfUnused(program: Program, table: Table, unused: readonly Column[], ownerType: OwnerType): void {
  const open = ['id', ...fillableFields(ownerType).map(({ name }) => name)].filter((name) => !columnNamed(table, name));
  for (const column of unused) {
    const meant = nearMatch(column, open);
    if (meant === undefined || program.analysis.effects.uses.some(({ member }) => member === column.name)) continue;
    const message = `The column ${column.name} fills no property of ${ownerType.name}`;
    program.warn(headerPosition(table), 'unknown-property', message, `Did you mean "${meant}"?`);
  }
}

/** The columns that fill properties, but for those that the element computes from the row. */
function filledBy(program: Program, element: Plural, table: Table, ownerType: OwnerType): Filled[] {
  const fields = fillableFields(ownerType);
  const columns = new Map(table.columns.map((column) => [fieldFor(column, fields), column]));
  const unused = table.columns.filter((column) => !fieldFor(column, fields) && keyOf(column.name) !== 'id');
  warnOfUnused(program, table, unused, ownerType);
  if (unused.length === table.columns.length && !textsWithin(element).some((text) => USES_ROW.test(text))) {
    const message = `No column of this table fills a property of ${ownerType.name}`;
    const hint = `Its columns are ${unused.map(({ name }) => name).join(', ')}.`;
    program.warn(positionOf(element, 'from'), 'unknown-property', message, hint);
  }
  return fields.flatMap((field) => {
    const column = columns.get(field);
    if (!column || statedTexts(element, field).some((text) => USES_ROW.test(text))) return [];
    const read = readerFor(program, table, ownerType, field);
    if (read) return { field, values: columnConstant(program, valuesOf(table, column, read, program.report)) };
    const hint = `Compute it from the row: <Slot property="${field.name}" expr="..."/>.`;
    program.refuse(headerPosition(table), 'wrong-kind', `A cell cannot hold the value of ${field.name}`, hint);
    return [];
  });
}

function checkElement(program: Program, element: Plural, rows: number): void {
  const other = OTHER_COUNTS.find((name) => name in element.attributes);
  if (other ?? childrenOf(element, 'RangeStartID', 'RangeEndID').length > 0)
    program.refuse(positionOf(element, other ?? 'from'), 'said-twice', 'With from, the table says how many there are');
  if (rows <= program.maxObjects) return;
  const hint = 'If that many are meant, raise the limit with --max-objects.';
  program.refuse(element.at, 'limit', `There may be at most ${program.maxObjects} live objects`, hint);
}

/** `make` gives the statements that make one object. */
export function objectsFromTable(
  outer: Scope,
  element: Plural,
  ownerType: OwnerType,
  make: (scope: Scope, row: RowFilling) => Lines,
): Lines {
  const { program } = outer;
  const { from = '', creationLoopVar = 'i' } = element.attributes;
  const table = program.scenario.tables.get(from);
  if (!table) return [];
  const rows = table.rowStarts.length;
  checkElement(program, element, rows);

  const scope = outer.inner();
  const index = scope.declare(creationLoopVar, { type: 'Integer' }).code;
  const about = { type: undefined, members: table.columns.map(({ name }) => name) };
  const row = scope.declare('row', about).code;
  const filled = filledBy(program, element, table, ownerType);
  const isReference = ({ field }: Filled): boolean => program.ownerTypes.object(field.type) !== undefined;
  const [references, plain] = [filled.filter(isReference), filled.filter((each) => !isReference(each))];
  const made = scope.temporary('made');
  const fill = (object: string, { field, values }: Filled, value = `${values}[${index}]`): string =>
    `if (${values}[${index}] !== null) ${access(object, field)} = ${value};`;

  const idColumn = ownerType.ownField('id') ? undefined : columnNamed(table, 'id');
  const hasPosition = plain.some(({ field }) => field.valueType && ['x', 'y'].includes(field.name));
  if (hasPosition && 'hasRandomPosition' in element.attributes && element.attributes.hasRandomPosition)
    program.warn(positionOf(element, 'hasRandomPosition'), 'no-effect', "This overrides the table's x and y");
  const making = make(scope, {
    id: idColumn ? `${idConstant(program, table, idColumn)}[${index}]` : '',
    hasPosition,
    // The element's expressions can read what the cells have filled. A value that it states serves for an empty cell.
    around: ({ code }, own) => [
      ...plain.map((each) => fill(code, each)),
      ...own,
      ...plain.filter(({ field }) => statedTexts(element, field).length > 0).map((each) => fill(code, each)),
      ...(references.length > 0 ? [`${made}.push(${code});`] : []),
    ],
  });

  const eachRow = (body: Lines): Lines => block(`for (let ${index} = 0; ${index} < ${rows}; ${index}++)`, body);
  const usesRow = textsWithin(element).some((text) => USES_ROW.test(text));
  // A row may refer to a later one.
  const linking = references.map((each) => {
    const operands = ['$', `${each.values}[${index}]`, ...[each.field.type, each.field.name, from].map(literal), index];
    return fill(`${made}[${index}]`, each, `${program.use('referredObject', 'tables')}(${operands.join(', ')})`);
  });
  return [
    `${program.mark(element.at)} $.population.demandRoomFor(${rows});`,
    ...(references.length > 0 ? [`const ${made} = [];`] : []),
    ...eachRow([...(usesRow ? [`const ${row} = ${rowsConstant(program, from, table)}[${index}];`] : []), ...making]),
    ...(references.length > 0 ? eachRow(linking) : []),
  ];
}
