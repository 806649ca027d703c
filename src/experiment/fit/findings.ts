// What a fit has found, and what a reader must be warned of.
import type { Range } from '../axes.ts';
import type { Fit } from './fit.ts';
import { covarianceOf } from './proposal.ts';
import { resampled, type Particle } from './sampler.ts';

/** Of its range. The interval of a name that has no effect covers 0.9. */
const UNDETERMINED_SHARE = 0.7;
const TIED_CORRELATION = 0.9;

export interface FittedName {
  readonly range: Range;
  readonly best: number;
  /** 90% of the posterior. */
  readonly interval: readonly [low: number, high: number];
}

export interface Findings {
  readonly posterior: readonly Particle[];
  readonly names: readonly FittedName[];
  readonly loss: number;
  readonly cautions: readonly string[];
}

/** For values of equal weight, in rising order. */
export const quantileOf = (sorted: ArrayLike<number>, share: number): number =>
  sorted[Math.floor(share * sorted.length)];

function cautionsOf({ range: { name, from, to, step }, interval: [low, high], best }: FittedName): string[] {
  if (high - low > UNDETERMINED_SHARE * Math.abs(to - from))
    return [`The data do not determine ${name}: values all over its range fit.`];
  // A posterior that a bound cuts off is densest there, so its interval ends very near it.
  const reach = step === undefined ? 0.1 * (high - low) : Math.abs(step) / 2;
  const bound = [from, to].find(
    (end) => (step === undefined ? Math.min(Math.abs(low - end), Math.abs(high - end)) : Math.abs(best - end)) <= reach,
  );
  return bound === undefined
    ? []
    : [`The best value of ${name} lies at the bound ${bound}. Widen its range, if values beyond it make sense.`];
}

function tiesOf(covariance: readonly (readonly number[])[], names: readonly FittedName[]): string[] {
  return names.flatMap(({ range: first }, i) =>
    names.slice(0, i).flatMap(({ range: second }, j) => {
      const isTied = Math.abs(covariance[i][j]) > TIED_CORRELATION * Math.sqrt(covariance[i][i] * covariance[j][j]);
      return isTied
        ? `${second.name} and ${first.name} are tied: a change in one can be made up for by the other.`
        : [];
    }),
  );
}

/** The best point is the accepted one nearest to the medians. The one with the least loss would be the luckiest run. */
export function findingsOf(fit: Fit, posterior: readonly Particle[]): Findings {
  const ranges = fit.plan.identity.vary as readonly Range[];
  const sample = resampled(posterior, 2000).map((index) => fit.valuesAt(index));
  const sorted = ranges.map((_, axis) => Float64Array.from(sample, (values) => values[axis]).sort());
  const covariance = covarianceOf(sample);
  const remoteness = (index: number): number =>
    fit.valuesAt(index).reduce((sum, value, axis) => {
      const distance = value - quantileOf(sorted[axis], 0.5);
      return sum + ((distance * distance) / covariance[axis][axis] || 0);
    }, 0);
  const { index } = posterior.reduce((a, b) => (remoteness(b.index) < remoteness(a.index) ? b : a));
  const best = fit.valuesAt(index);
  const names = ranges.map((range, axis): FittedName => ({
    range,
    best: best[axis],
    interval: [quantileOf(sorted[axis], 0.05), quantileOf(sorted[axis], 0.95)],
  }));
  const loss = fit.sampler.losses[index];
  const lost = fit.sampler.losses.filter((each) => each === Infinity).length;
  const cautions = [
    ...names.flatMap(cautionsOf),
    ...tiesOf(covariance, names),
    ...(loss > 1 ? ['The fit is poor: it is further from the data than they are from their own mean.'] : []),
    ...(lost > 0 ? [`${lost} of the parameter sets failed or gave no finite value, and count as not fitting.`] : []),
  ];
  return { posterior, names, loss, cautions };
}
