// Means with their 95% confidence intervals, by Student's t. The same bits on every machine.
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** By degrees of freedom. A table may ask for the same one millions of times. */
const quantiles = new Map<number, number>();

/** The 97.5% quantile of Student's t. */
export function studentQuantile(degrees: number): number {
  const quantile = quantiles.get(degrees) ?? tQuantile(0.975, degrees);
  quantiles.set(degrees, quantile);
  return quantile;
}

/** `mean` needs one value, and the others two. */
export interface Estimate {
  readonly n: number;
  readonly mean?: number;
  readonly sd?: number;
  /** Half the width of the interval. */
  readonly ci95?: number;
}

/** `squares` is the sum of the squared distances from the mean. */
export function estimateFrom(n: number, mean: number, squares: number): Estimate {
  if (n < 2) return n === 0 ? { n } : { n, mean };
  const sd = Math.sqrt(squares / (n - 1));
  return { n, mean, sd, ci95: (studentQuantile(n - 1) * sd) / Math.sqrt(n) };
}

export function estimateOf(values: readonly number[]): Estimate {
  // A sum of equal values may round, which would give a constant a spread.
  const isConstant = values.every((value) => value === values[0]);
  const mean = isConstant ? values[0] : values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0);
  return estimateFrom(values.length, mean, squares);
}

/** Welford's method, for values that are not all at hand at once. */
export class RunningMean {
  n = 0;
  /** Only of use while all values are finite. */
  mean = 0;
  private squares = 0;
  /** Of the values that are not finite. It is 0 while there are none. */
  private excess = 0;

  add(value: number): void {
    this.n++;
    if (!Number.isFinite(value)) return void (this.excess += value);
    const distance = value - this.mean;
    this.mean += distance / this.n;
    this.squares += distance * (value - this.mean);
  }

  estimate(): Estimate {
    return this.excess === 0 ? estimateFrom(this.n, this.mean, this.squares) : estimateFrom(this.n, this.excess, NaN);
  }
}
