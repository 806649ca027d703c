// Rows of values as CSV, by RFC 4180.
import { stringify, type Options } from 'csv-stringify/sync';

/** Takes text that ends with a line end. */
export type Sink = (lines: string) => void;

const DIALECT: Options = {
  record_delimiter: '\r\n',
  // Without this, only a whole CR LF would be quoted.
  quote_record_delimiter: true,
  escape_formulas: true,
  // R reads `true` as text. It takes capitals as Booleans, and so do pandas and spreadsheets.
  cast: { boolean: (value) => (value ? 'TRUE' : 'FALSE') },
};

export function csvLines(rows: readonly (readonly unknown[])[]): string {
  return stringify(rows as unknown[][], DIALECT);
}

const ROWS_AT_ONCE = 1000;

/** For any number of rows, in little memory. */
export function writeCsv(rows: Iterable<readonly unknown[]>, sink: Sink): void {
  const pending: (readonly unknown[])[] = [];
  for (const row of rows) if (pending.push(row) === ROWS_AT_ONCE) sink(csvLines(pending.splice(0)));
  if (pending.length > 0) sink(csvLines(pending));
}
