// Numbers, Booleans and missing values, as spreadsheets, R and pandas write them.

export type DecimalMark = 'point' | 'comma';

const numeral = (decimal: string, grouping: string): RegExp => {
  const grouped = `[1-9]\\d{0,2}(?:[${grouping}'’ \\u00a0\\u202f]\\d{3})+`;
  return new RegExp(`^[+−-]?(?:(?:\\d+|${grouped})(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:[eE][+-]?\\d+)?$`);
};
const NUMERALS = { point: numeral('.', ','), comma: numeral(',', '.') };
const WHOLE = /^-?\d+$/;
const INFINITE = /^[+-]?inf(inity)?$/i;

/** Whatever the column holds. */
const MISSING = new Set(['NA', '<NA>', '#N/A', '#NV', 'NaN', 'nan', 'NaT']);
/** Among numbers and Booleans. Elsewhere these are words. */
const MISSING_NUMBER = /^(#?n\/?a|<na>|#nv|nan|null|none)$/i;

/** With the words that spreadsheets write in German, French, Spanish, Portuguese, Italian and Dutch. */
const TRUE = /^(true|yes|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i;
const FALSE = /^(false|no|falsch|faux|falso|onwaar)$/i;

export const isMissingText = (cell: string): boolean => MISSING.has(cell);
export const isMissingNumber = (cell: string): boolean => cell === '' || MISSING_NUMBER.test(cell);

export function booleanIn(cell: string): boolean | undefined {
  return TRUE.test(cell) ? true : FALSE.test(cell) ? false : undefined;
}

export function numberIn(cell: string, mark: DecimalMark): number | undefined {
  if (WHOLE.test(cell)) return Number(cell);
  if (!NUMERALS[mark].test(cell)) return INFINITE.test(cell) ? (cell[0] === '-' ? -Infinity : Infinity) : undefined;
  const plain = mark === 'point' ? Number(cell) : NaN;
  if (!Number.isNaN(plain)) return plain;
  const ungrouped = cell.replace(mark === 'point' ? /[,'\u2019\s]/g : /[.'\u2019\s]/g, '');
  return Number(ungrouped.replace(',', '.').replace('−', '-'));
}

/** With either decimal mark. */
export function isNumeral(cell: string): boolean {
  return NUMERALS.point.test(cell) || NUMERALS.comma.test(cell) || INFINITE.test(cell);
}

/** The mark that most numbers can only be read with. Only columns of numbers count. Null if none tells. */
export function decimalMarkOf(columns: readonly (readonly string[])[]): DecimalMark | null {
  let [points, commas] = [0, 0];
  for (const cells of columns) {
    const [ownPoints, ownCommas] = votesOf(cells);
    points += ownPoints;
    commas += ownCommas;
  }
  return points + commas === 0 ? null : points >= commas ? 'point' : 'comma';
}

function votesOf(cells: readonly string[]): [points: number, commas: number] {
  let [points, commas] = [0, 0];
  for (const cell of cells) {
    if (WHOLE.test(cell)) continue;
    const [byPoint, byComma] = [NUMERALS.point.test(cell), NUMERALS.comma.test(cell)];
    if (byPoint && !byComma) points++;
    else if (byComma && !byPoint) commas++;
    else if (!byPoint && !isMissingNumber(cell) && !INFINITE.test(cell)) return [0, 0];
  }
  return [points, commas];
}
