// Scales from numbers to lengths, with labelled ticks.
import { scaleLinear, scaleLog } from 'd3-scale';
import { digitsFor, figure } from './numbers.ts';

export interface Scale {
  readonly ticks: readonly { readonly value: number; readonly label: string; readonly isListed?: boolean }[];
  /** From 0 to 1. */
  readonly shareOf: (value: number) => number;
}

/** With `isWidened`, each end moves out to a tick. Differences of mere rounding are drawn as none. */
export function linearScale(least: number, most: number, isWidened: boolean): Scale {
  const size = Math.max(Math.abs(least), Math.abs(most));
  if (!(most - least > Math.max(1e-12 * size, 1e-300) && size < 1e300)) {
    return { ticks: [{ value: least, label: figure(least) }], shareOf: () => 0.5 };
  }
  const digits = digitsFor(size, (most - least) / 5);
  const hasLongLabels = digits > 5 || size >= 1e5 || size < 1e-2;
  const count = hasLongLabels && !isWidened ? 3 : 5;
  const scale = scaleLinear().domain([least, most]);
  if (isWidened) scale.nice(count);
  return { ticks: scale.ticks(count).map((value) => ({ value, label: figure(value, digits) })), shareOf: scale };
}

/** For ends at least a factor of 100 apart. Its ticks are powers of ten. */
export function logarithmicScale(least: number, most: number): Scale {
  const scale = scaleLog().domain([least, most]);
  const powers = scale.ticks(5).filter((value) => value.toExponential(0).startsWith('1e'));
  return { ticks: powers.map((value) => ({ value, label: figure(value) })), shareOf: scale };
}

const TIME_UNITS = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
] as const;

/** From 0 to `last` seconds, with ticks in a unit that suits. */
export function timeScale(last: number): Scale & { readonly name: string } {
  const [unit, seconds] = TIME_UNITS.find(([, length]) => last >= 4 * length) ?? ['seconds', 1];
  const { ticks, shareOf } = linearScale(0, last / seconds, false);
  return {
    name: `time in ${unit}`,
    ticks: ticks.map(({ value, label }) => ({ value: value * seconds, label })),
    shareOf: (time) => 0.98 * shareOf(time / seconds),
  };
}
