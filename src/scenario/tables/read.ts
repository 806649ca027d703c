// From the bytes of a CSV file to its columns of text. It knows nothing of scenarios.
import { TextDecoder, getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import Papa from 'papaparse';
import { counted } from '../../diagnostics/counts.ts';
import { lackOfMemoryFor } from '../../diagnostics/memory.ts';
import { Report, type Problem } from '../../diagnostics/report.ts';
import { SourceFile } from '../../diagnostics/source.ts';
import { keyOf, layoutOf } from './layout.ts';
import { decimalMarkOf, type DecimalMark } from './numbers.ts';

export const MAX_ROWS = 5_000_000;
/** Short rows are filled up, so the size of the file does not bound these. */
const MAX_CELLS = 50_000_000;
/** Of the heap, for the text, its cells and the values that are made from them. */
const HEAP_PER_BYTE = 16;

export interface Column {
  readonly name: string;
  /** Without their outer spaces. */
  readonly cells: readonly string[];
}

export interface Table {
  readonly file: SourceFile;
  readonly columns: readonly Column[];
  /** Offsets into the file's text. */
  readonly headerStart: number;
  readonly rowStarts: readonly number[];
  /** Null if nothing in the file tells. */
  readonly decimal: DecimalMark | null;
  readonly separator: string;
}

export interface TableOptions {
  readonly encoding?: string;
  readonly decimal?: DecimalMark;
  /** Names that the header is likely to have. */
  readonly expected?: readonly string[];
}

export const isEncoding = (label: string): boolean => ![null, 'replacement'].includes(normalizeEncoding(label));

const problem = (message: string, hint?: string): Problem => ({ code: 'table', message, hint });

/** A space after the separator hides the quotes from the parser. */
function trimmed(cell: string): string {
  const text = cell.trim();
  return text !== cell && cell[0] === ' ' && /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
}

class TableBuilder {
  names: string[] | null = null;
  headerStart = 0;
  readonly rowStarts: number[] = [];
  cells: string[][] = [];
  private readonly file: SourceFile;
  private readonly report: Report;
  private titles: number;
  private hasShortRow = false;

  constructor(file: SourceFile, titles: number, report: Report) {
    this.file = file;
    this.titles = titles;
    this.report = report;
  }

  add(written: readonly string[], start: number): Problem | null {
    const row = written.map(trimmed);
    if (row.every((cell) => cell === '') || this.titles-- > 0) return null;
    if (this.names === null) return this.setHeader(row, start);
    const { names, rowStarts } = this;
    if (rowStarts.length === 0 && this.hasRowNames(row, start)) this.setHeader(['', ...names], this.headerStart);
    return this.addRow(row, start);
  }

  /** R's `write.table` gives its column of row names no cell in the header. */
  private hasRowNames(row: readonly string[], start: number): boolean {
    const { text } = this.file;
    return row.length === this.cells.length + 1 && text[this.headerStart] === '"' && text.startsWith('"1"', start);
  }

  private setHeader(names: string[], start: number): Problem | null {
    [this.names, this.headerStart, this.cells] = [names, start, names.map(() => [])];
    const seen = new Set<string>();
    const repeated = names.find((name) => name !== '' && seen.size === seen.add(keyOf(name)).size);
    return repeated === undefined ? null : problem(`Two columns are named ${repeated}`, 'Rename one of them.');
  }

  private addRow(row: readonly string[], start: number): Problem | null {
    const { cells, rowStarts } = this;
    if (rowStarts.length === MAX_ROWS || rowStarts.length * cells.length >= MAX_CELLS)
      return { code: 'limit', message: `A table may have at most ${MAX_ROWS} rows and ${MAX_CELLS} cells` };
    if (row.length !== cells.length) {
      const message = `This row has ${counted(row.length, 'cell')}, and the header has ${cells.length}`;
      if (row.slice(cells.length).some((cell) => cell !== ''))
        return problem(message, 'Put quotes around a cell that holds the separator.');
      if (row.length < cells.length) this.noteShortRow(message, start);
    }
    for (let column = 0; column < cells.length; column++) cells[column].push(row[column] ?? '');
    rowStarts.push(start);
    return null;
  }

  private noteShortRow(message: string, offset: number): void {
    if (!this.hasShortRow)
      this.report.warning({ file: this.file, offset }, problem(message, 'The missing cells count as empty.'));
    this.hasShortRow = true;
  }
}

function parse(file: SourceFile, { decimal, expected = [] }: TableOptions, report: Report): Table | null {
  const { separator, titles } = layoutOf(file.text, expected);
  const builder = new TableBuilder(file, titles, report);
  let offset = 0;
  let flaw = null as Problem | null;
  Papa.parse<string[]>(file.text, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      flaw =
        errors.length > 0
          ? problem('The quotes in this row do not match', 'Inside a quoted cell, write a quote twice.')
          : builder.add(data, offset);
      if (flaw) parser.abort();
      else offset = meta.cursor;
    },
  });
  const { names, cells, headerStart, rowStarts } = builder;
  if (flaw || names === null) {
    report.error({ file, offset }, flaw ?? problem('This table is empty', 'Its first row must name its columns.'));
    return null;
  }
  const all = names.map((name, index) => ({ name, cells: cells[index] }));
  // R and pandas number the rows in a first column that has no name.
  const nameless = all.findIndex((each, index) => index > 0 && each.name === '' && each.cells.some(Boolean));
  if (nameless > 0)
    report.warning({ file, offset: headerStart }, problem(`Column ${nameless + 1} has no name, and is left out`));
  const columns = all.filter(({ name }) => name !== '');
  const mark = decimal ?? decimalMarkOf(columns.map((column) => column.cells));
  return { file, columns, headerStart, rowStarts, decimal: mark, separator };
}

/** `file` has U+FFFD for each byte that does not fit. */
function refuseBytes(file: SourceFile, encoding: string, options: TableOptions, report: Report): void {
  const offset = Math.max(0, file.text.indexOf('\uFFFD'));
  const table = parse(file, options, new Report());
  const row = table?.rowStarts.findLastIndex((start) => start <= offset) ?? -1;
  const column = table?.columns.find(({ name, cells }) => (row < 0 ? name : cells[row]).includes('\uFFFD'));
  const message = `${column ? `The column ${column.name}` : 'The file'} has bytes that are not ${encoding}`;
  const hint = 'Save it as "CSV UTF-8", or name its encoding, as in encoding="windows-1252".';
  report.error({ file, offset }, { code: 'encoding', message, hint });
}

/** Null after an error. Problems are reported at their lines in the file `name`. */
export function readTable(bytes: Uint8Array, name: string, report: Report, options: TableOptions = {}): Table | null {
  const fileOf = (text: string): SourceFile => new SourceFile(name, text.replace(/\r\n?/g, '\n'));
  const refuse = (flaw: Problem): null => {
    report.error({ file: fileOf(''), offset: 0 }, flaw);
    return null;
  };
  const encoding = getBOMEncoding(bytes) ?? options.encoding ?? 'UTF-8';
  const lack = lackOfMemoryFor('Reading this table', HEAP_PER_BYTE * bytes.length);
  if (lack) return refuse(lack);
  const lossy = legacyHookDecode(bytes, encoding);
  if (lossy.includes('\0'))
    return refuse(problem(`This is no text in ${encoding}`, 'From a spreadsheet, save it as "CSV UTF-8".'));
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    refuseBytes(fileOf(lossy), encoding, options, report);
    return null;
  }
  return parse(fileOf(lossy), options, report);
}
