// Numbers as a reader wants them, and scales from numbers to lengths.
import type { Estimate } from '../student.ts';

export interface Scale {
  readonly ticks: readonly { readonly value: number; readonly label: string }[];
  /** From 0 to 1. */
  readonly shareOf: (value: number) => number;
}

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

export function estimateText({ mean, ci95 }: Estimate): string {
  if (mean === undefined) return 'no result';
  const isSpread = ci95 !== undefined && ci95 > 0;
  return isSpread ? `${figure(mean, digitsFor(mean, ci95, 2))} ± ${figure(ci95, 2)}` : figure(mean, 6);
}

function roundStep(span: number, most: number): number {
  const power = 10 ** Math.floor(Math.log10(span / most));
  return power * ([1, 2, 5].find((factor) => span / (factor * power) <= most) ?? 10);
}

/** With `isWidened`, each end moves out to a tick that is near. Differences of mere rounding are drawn as none. */
export function linearScale(least: number, most: number, isWidened: boolean): Scale {
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (!(most - least > Math.max(1e-12 * size, 1e-300) && size < 1e300)) {
    return { ticks: [{ value: least, label: figure(least) }], shareOf: () => 0.5 };
  }
  const digits = digitsFor(size, (most - least) / 5);
  const isWordy = digits > 5 || size >= 1e5 || size < 1e-2;
  const step = roundStep(most - least, isWidened ? 5 : isWordy ? 4 : 7);
  const [below, above] = [step * Math.floor(least / step + 1e-9), step * Math.ceil(most / step - 1e-9)];
  const from = !isWidened ? least : least - below < 0.6 * step ? below : least - 0.1 * step;
  const to = !isWidened ? most : above - most < 0.6 * step ? above : most + 0.1 * step;
  const [first, last] = [Math.ceil(from / step - 1e-3), Math.floor(to / step + 1e-3)];
  const values = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return {
    ticks: values.map((value) => ({ value, label: figure(value, digits) })),
    shareOf: (value) => (value - from) / (to - from),
  };
}

export function logarithmicScale(least: number, most: number): Scale {
  const [from, to] = [Math.log10(least), Math.log10(most)];
  const every = Math.ceil((to - from) / 5);
  const ticks = [];
  for (let power = Math.ceil(from); power <= to; power += every)
    ticks.push({ value: 10 ** power, label: figure(10 ** power) });
  return { ticks, shareOf: (value) => (Math.log10(value) - from) / (to - from) };
}

/** For what must fit. The whole text is in a tooltip or in the tables. */
export function shortened(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}
