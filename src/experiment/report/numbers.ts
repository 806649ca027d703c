// Numbers as a reader wants them.
import type { Estimate } from '../student.ts';

export function figure(value: number, digits = 4): string {
  if (!Number.isFinite(value) || value === 0) return String(value);
  const size = Math.abs(value);
  const text =
    size >= 1e7 || size < 1e-4
      ? Number(value.toPrecision(digits)).toExponential().replace('e+', 'e')
      : String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
  return text.replaceAll('-', '−');
}

/** Enough for values `gap` apart to read differently. */
export function digitsFor(size: number, gap: number, least = 4): number {
  const needed = Math.floor(Math.log10(Math.abs(size))) - Math.floor(Math.log10(gap)) + 2;
  return Number.isFinite(needed) ? Math.min(15, Math.max(least, needed)) : least;
}

/** Enough for all of these to read differently, unless they differ by mere rounding. */
export function digitsToTell(values: readonly number[], least: number): number {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  let digits = least;
  sorted.forEach((value, index) => {
    const before = sorted[index - 1];
    if (!(value - before > 1e-13 * Math.abs(value))) return;
    while (digits < 15 && figure(value, digits) === figure(before, digits)) digits++;
  });
  return digits;
}

function estimateText({ mean, ci95 }: Estimate, digits: number): string {
  if (mean === undefined) return 'no result';
  const isSpread = ci95 !== undefined && ci95 > 0;
  return isSpread ? `${figure(mean, digitsFor(mean, ci95, 2))} ± ${figure(ci95, 2)}` : figure(mean, digits);
}

/** Writes estimates so that those which differ read differently. */
export function estimateWriter(estimates: readonly Estimate[]): (estimate: Estimate) => string {
  const digits = digitsToTell(
    estimates.flatMap(({ mean }) => mean ?? []),
    6,
  );
  return (estimate) => estimateText(estimate, digits);
}

/** For what must fit. The whole text is in a tooltip or in the tables. */
export function shortened(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}

/** The stretch of a text from where it parts from the one that is most like it. */
function tellingPart(text: string, others: readonly string[], most: number): string {
  const characters = [...text];
  const partingFrom = (other: string): number =>
    [...other, ''].findIndex((character, index) => character !== characters[index]);
  const parting = Math.max(0, ...others.filter((other) => other !== text).map(partingFrom));
  const start = Math.min(parting - 2, characters.length - most + 1);
  return parting < most - 1 || start <= 0
    ? shortened(text, most)
    : `…${shortened(characters.slice(start).join(''), most - 1)}`;
}

/** No two that differ come out alike: in the last resort they are numbered. */
export function shortenedApart(texts: readonly string[], most: number): string[] {
  const areApart = (labels: readonly string[]): boolean => new Set(labels).size === new Set(texts).size;
  const attempts = [
    (text: string): string => shortened(text, most),
    (text: string): string => tellingPart(text, texts, most),
  ];
  const labels = attempts.map((cut) => texts.map(cut)).find(areApart);
  return labels ?? texts.map((text, index) => shortened(`${index + 1}: ${text}`, most));
}
