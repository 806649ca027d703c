// Finds the separator and the header of a table. Papa Parse's own guess is misled by a title and by decimal commas.
import Papa from 'papaparse';
import { isNumeral } from './numbers.ts';

export interface Layout {
  readonly separator: string;
  /** How many rows that are not empty stand above the header. */
  readonly titles: number;
}

interface Candidate extends Layout {
  /** Of the expected names, how many its header has. */
  readonly matches: number;
  /** The share of the later rows that are as long as its header. 0 for a single column. */
  readonly regularity: number;
}

type Row = readonly string[];

/** The likelier first: a comma inside a cell is more common than a semicolon or a tab. */
const SEPARATORS = ['\t', ';', ','];
/** It parts nothing, since a table with a NUL is refused. */
const NO_SEPARATOR = '\0';
const [SAMPLE_ROWS, SAMPLE_LENGTH] = [200, 1 << 20];

/** What is compared where letter case and outer spaces do not count. */
export const keyOf = (name: string): string => name.trim().normalize().toLowerCase();

const isFilled = (cell: string): boolean => cell.trim() !== '';
/** Spreadsheets pad a title with empty cells. */
const extentOf = (row: Row): number => row.findLastIndex(isFilled) + 1;

function usualExtent(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  for (const extent of rows.map(extentOf)) counts.set(extent, (counts.get(extent) ?? 0) + 1);
  return [...counts].sort(([a, many], [b, more]) => more - many || b - a)[0]?.[0] ?? 0;
}

/** The first row as wide as the data, unless its numbers show that it is data too. */
function headerByShape(rows: readonly Row[]): number {
  const width = usualExtent(rows);
  const isWide = (row: Row): boolean => extentOf(row) >= width && (row.length < 2 || row.filter(isFilled).length > 1);
  const index = rows.findIndex(isWide);
  if (index <= 0) return 0;
  const cells = rows[index].filter(isFilled).map((cell) => cell.trim());
  const isAboveAHeader = rows[index - 1].filter(isFilled).length > 1;
  return (isAboveAHeader ? cells.some(isNumeral) : cells.every(isNumeral)) ? index - 1 : index;
}

function candidate(sample: string, separator: string, expected: ReadonlySet<string>): Candidate {
  const { data } = Papa.parse<string[]>(sample, { delimiter: separator, newline: '\n', preview: SAMPLE_ROWS });
  const rows = data.filter((row) => row.some(isFilled));
  const counts = rows.map((row) => new Set(row.map(keyOf).filter((key) => expected.has(key))).size);
  const byShape = headerByShape(rows);
  // One expected name in a row of data proves nothing where the header is at the top.
  const best = Math.max(0, ...counts);
  const isNamed = best > (counts[byShape] ?? 0) && (best > 1 || !rows[counts.indexOf(best)].some(isNumeral));
  const titles = isNamed ? counts.indexOf(best) : byShape;
  const [header = [], ...others] = rows.slice(titles);
  const regular = others.filter(({ length }) => length === header.length).length;
  const regularity = header.length < 2 ? 0 : (regular + 1) / (others.length + 1);
  return { separator, titles, matches: counts[titles] ?? 0, regularity };
}

/** `expected` are names that the header is likely to have. They tell it from a title of the same width. */
export function layoutOf(text: string, expected: readonly string[]): Layout {
  const [sample, keys] = [text.slice(0, SAMPLE_LENGTH), new Set(expected.map(keyOf))];
  const stated = /^"?sep=(.)"?[,;\t]*$/im.exec(sample.slice(0, sample.indexOf('\n') + 1))?.[1];
  if (stated !== undefined) {
    const { titles } = candidate(sample.slice(sample.indexOf('\n')), stated, keys);
    return { separator: stated, titles: titles + 1 };
  }
  const [best] = SEPARATORS.map((separator) => candidate(sample, separator, keys)).sort(
    (a, b) => b.matches - a.matches || b.regularity - a.regularity || a.titles - b.titles,
  );
  return best.regularity > 0 ? best : { separator: NO_SEPARATOR, titles: best.titles };
}
