// What code knows as a table: an array of rows that every run of a model shares, and that none can change.
import { Fault } from '../common/fault.ts';
import type { Fields } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import type { Population } from '../entities/population.ts';

export function rowsOf(names: readonly string[], columns: readonly (readonly unknown[])[]): readonly object[] {
  // Copies of one record share its layout, and may have a column named `__proto__`.
  const blank: Fields = Object.fromEntries(names.map((name) => [name, null]));
  const rowAt = (_: unknown, index: number): object => {
    const row = { ...blank };
    for (let column = 0; column < names.length; column++) row[names[column]] = columns[column][index];
    return Object.freeze(row);
  };
  return Object.freeze(columns[0].map(rowAt));
}

const namings = new WeakMap<object, [string, object][]>();

/** The table and each row, under the names by which a snapshot refers to them. */
export function namedRows(name: string, rows: readonly object[]): [string, object][] {
  const named = namings.get(rows) ?? [[name, rows], ...rows.map((row, i): [string, object] => [`${name}[${i}]`, row])];
  namings.set(rows, named);
  return named;
}

/** The object whose id a cell gives. `row` counts from 0. */
export function referredObject(
  { population }: { readonly population: Population },
  id: number,
  type: string,
  column: string,
  table: string,
  row: number,
): AorObject {
  const object = population.withId(id);
  if (object?.is(type)) return object;
  const message = `In row ${row + 1} of the table ${table}, the column ${column} has ${id}, but no ${type} has that id`;
  throw new Fault('no-object', message, {
    hint: 'An object must be made before it is referred to, or by the same table.',
  });
}
