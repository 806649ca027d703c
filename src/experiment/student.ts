// Means with their 95% confidence intervals, by Student's t. The same bits on every machine.
import { atan } from '../math/portable.ts';

/** The 97.5% quantile of the normal distribution. */
const Z = 1.959963984540054;
/** From here on, the expansion about `Z` is exact to rounding. */
const MANY_DEGREES = 1000;

/** The probability that |T| < t. Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function coverage(t: number, degrees: number): number {
  const cosSquared = degrees / (degrees + t * t);
  const sin = t / Math.sqrt(degrees + t * t);
  const isOdd = degrees % 2 === 1;
  let sum = 0;
  for (let power = isOdd ? 1 : 0, term = isOdd ? Math.sqrt(cosSquared) : 1; power <= degrees - 2; power += 2) {
    sum += term;
    term *= (cosSquared * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (atan(t / Math.sqrt(degrees)) + sin * sum) : sin * sum;
}

/** Abramowitz and Stegun, 26.7.5. */
function expansion(degrees: number): number {
  const zz = Z * Z;
  const terms = [
    (zz + 1) / 4,
    ((5 * zz + 16) * zz + 3) / 96,
    (((3 * zz + 19) * zz + 17) * zz - 15) / 384,
    ((((79 * zz + 776) * zz + 1482) * zz - 1920) * zz - 945) / 92160,
  ];
  return Z * (1 + terms.reduceRight((sum, term) => (sum + term) / degrees, 0));
}

function bisection(degrees: number): number {
  let [low, high] = [Z, 13];
  for (let round = 0; round < 60; round++) {
    const middle = (low + high) / 2;
    if (coverage(middle, degrees) < 0.95) low = middle;
    else high = middle;
  }
  return high;
}

const quantiles: number[] = [];

/** The 97.5% quantile of Student's t. */
export function studentQuantile(degrees: number): number {
  return degrees >= MANY_DEGREES ? expansion(degrees) : (quantiles[degrees] ??= bisection(degrees));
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
