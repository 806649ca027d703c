// The cells of a column as values of one type. An empty cell, or a mark for a missing value, is null.
import type { Report } from '../../diagnostics/report.ts';
import type { Position } from '../../diagnostics/source.ts';
import { keyOf } from './layout.ts';
import { booleanIn, isMissingNumber, isMissingText, isNumeral, numberIn } from './numbers.ts';
import type { Column, Table } from './read.ts';

/** Why a cell has no value. */
export class Misfit {
  /** Follows "which". */
  readonly reason: string;
  readonly hint: string | undefined;

  constructor(reason: string, hint?: string) {
    this.reason = reason;
    this.hint = hint;
  }
}

/** Gives a value, null or a `Misfit`. */
export type CellReader = (cell: string, row: number) => unknown;

const MOST_ERRORS = 5;
const LONGEST_QUOTE = 60;
/** Leading zeros, or more digits than a number holds: a code, such as a postcode or an account. */
const CODE = /^[+-]?(0\d|\d{16,}$)/;

export const rowPosition = ({ file, rowStarts }: Table, row: number): Position => ({ file, offset: rowStarts[row] });
export const headerPosition = ({ file, headerStart }: Table): Position => ({ file, offset: headerStart });

export function columnNamed({ columns }: Table, wanted: string): Column | undefined {
  return columns.find(({ name }) => keyOf(name) === keyOf(wanted));
}

function numberOf({ decimal, separator }: Table, cell: string): number | null | Misfit {
  const value = numberIn(cell, decimal ?? 'point');
  if (value === undefined && isMissingNumber(cell)) return null;
  if (value === undefined && decimal !== null && isNumeral(cell))
    return new Misfit(`is no number with a decimal ${decimal}`, 'A file must keep to one decimal mark.');
  if (value === undefined) return new Misfit('is no number');
  // A program that writes decimal commas parts its cells by semicolons or tabs, or quotes them.
  const isDoubtful = decimal === null && (/[;\t]/.test(separator) || cell.includes(','));
  const other = isDoubtful ? numberIn(cell, 'comma') : undefined;
  if (other === undefined || other === value) return value;
  return new Misfit(`may be ${value} or ${other}`, 'Give the <Table> decimal="point" or decimal="comma".');
}

export function numbers(table: Table, { isWhole = false, min = -Infinity, max = Infinity } = {}): CellReader {
  return (cell) => {
    const value = numberOf(table, cell);
    if (typeof value !== 'number') return value;
    if (isWhole && !Number.isSafeInteger(value))
      return new Misfit(Number.isInteger(value) ? 'has too many digits to be held exactly' : 'is no whole number');
    if (value < min) return new Misfit(`is below the least value, ${min}`);
    return value > max ? new Misfit(`is above the greatest value, ${max}`) : value;
  };
}

export const booleans: CellReader = (cell) => {
  if (isMissingNumber(cell)) return null;
  const short = /^(1([.,]0+)?|t|y)$/i.test(cell) || (/^(0([.,]0+)?|f|n)$/i.test(cell) ? false : undefined);
  return booleanIn(cell) ?? short ?? new Misfit('is neither true nor false', 'Write TRUE or FALSE, yes or no, 1 or 0.');
};

/** R tells the text NA from a missing value by its quotes. */
export function texts({ file, rowStarts }: Table): CellReader {
  const isQuoted = (cell: string, row: number): boolean =>
    file.text.slice(rowStarts[row], rowStarts[row + 1]).includes(`"${cell}"`);
  return (cell, row) => (cell === '' || (isMissingText(cell) && !isQuoted(cell, row)) ? null : cell);
}

/** For a column with no declared type: numbers or Booleans if all its cells are, and else text. */
export function readerByContent(table: Table, { cells }: Column): CellReader {
  const allAre = (test: (cell: string) => boolean): boolean =>
    cells.some(test) && cells.every((cell) => test(cell) || isMissingNumber(cell));
  if (allAre((cell) => isNumeral(cell) && !CODE.test(cell))) return numbers(table);
  return allAre((cell) => booleanIn(cell) !== undefined) ? booleans : texts(table);
}

export function valuesOf(table: Table, { name, cells }: Column, read: CellReader, report: Report): unknown[] {
  let errors = 0;
  return cells.map((cell, row) => {
    const value = errors < MOST_ERRORS ? read(cell, row) : null;
    if (!(value instanceof Misfit)) return value;
    errors++;
    const message = `The column ${name} has ${JSON.stringify(cell.slice(0, LONGEST_QUOTE))}, which ${value.reason}`;
    report.error(rowPosition(table, row), { code: 'wrong-value', message, hint: value.hint });
    return null;
  });
}
