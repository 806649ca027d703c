// Tables as constants of the generated module. It holds only the columns that the scenario uses.
import type { Table } from '../../scenario/tables/read.ts';
import { readerByContent, valuesOf } from '../../scenario/tables/values.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Meaning } from '../snippets/meaning.ts';

/** The name of a constant array. An engine reads JSON several times faster than code, but JSON has no infinity. */
export function columnConstant(program: Program, values: readonly unknown[]): string {
  const isJson = !values.includes(Infinity) && !values.includes(-Infinity);
  return program.constant(isJson ? `JSON.parse(${literal(JSON.stringify(values))})` : literal(values));
}

/** The name of the constant array of its rows. */
export function rowsConstant(program: Program, name: string, table: Table): string {
  const known = program.tableRows.get(name);
  if (known !== undefined) return known;
  const columns = table.columns.map((column) =>
    columnConstant(program, valuesOf(table, column, readerByContent(table, column), program.report)),
  );
  const names = literal(table.columns.map((column) => column.name));
  const rows = program.constant(`${program.use('rowsOf', 'tables')}(${names}, [${columns.join(', ')}])`);
  program.tableRows.set(name, rows);
  return rows;
}

/** What code means by `Table`, followed by `next`. */
export function tableMeaning(program: Program, next: string | undefined): Meaning | null {
  const { tables } = program.scenario;
  const rowsOf = (name: string): string => {
    const table = tables.get(name);
    const rows = table ? rowsConstant(program, name, table) : '[]';
    // A row that an object holds must still be that of the table when a run is restored.
    program.services.add(`...${program.use('namedRows', 'tables')}(${literal(`Table.${name}`)}, ${rows})`);
    return rows;
  };
  if (tables.size === 0) return null;
  if (next !== undefined && tables.has(next)) return { code: rowsOf(next), parts: 2 };
  const members = [...tables.keys()];
  const entries = members.map((name) => `[${literal(name)}]: ${rowsOf(name)}`);
  return { code: program.constant(`Object.freeze({ ${entries.join(', ')} })`), parts: 1, members };
}
