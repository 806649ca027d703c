// Rows of values as CSV, by RFC 4180.

/** Takes text that ends with a line end. */
export type Sink = (lines: string) => void;

/** A spreadsheet would run such text as a formula. */
const FORMULA = /^[=+\-@\t\r]/;

function cell(value: unknown): string {
  if (typeof value === 'string') return FORMULA.test(value) ? `'${value}` : value;
  if (value === undefined || value === null) return '';
  return typeof value === 'number' ? String(value) : JSON.stringify(value);
}

const quoted = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function csvLines(rows: readonly (readonly unknown[])[]): string {
  return rows.map((row) => `${row.map((value) => quoted(cell(value))).join(',')}\r\n`).join('');
}
