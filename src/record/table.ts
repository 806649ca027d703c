// Rows of values as CSV, by RFC 4180.
import { stringify } from 'csv-stringify/sync';

/** Takes text that ends with a line end. */
export type Sink = (lines: string) => void;

/** A spreadsheet would run such text as a formula. */
const FORMULA = /^[=+\-@\t\r]/;

function cell(value: unknown): string {
  if (typeof value === 'string') return FORMULA.test(value) ? `'${value}` : value;
  if (value === undefined || value === null) return '';
  return typeof value === 'number' ? String(value) : JSON.stringify(value);
}

export function csvLines(rows: readonly (readonly unknown[])[]): string {
  return stringify(
    rows.map((row) => row.map(cell)),
    { record_delimiter: 'windows', quoted_match: /[\r\n]/ },
  );
}
