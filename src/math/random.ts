// The seeded generator and every distribution of AORSL. A draw depends on the generator's four words alone, so a
// run can be saved and resumed at any point.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { Digest } from './digest.ts';
import { exp, log, pow } from './portable.ts';

export type Generator = ReturnType<typeof xoroshiro128plusFromState>;

/** Up to this many trials or expected events, counting them one by one is quicker than splitting. */
const SMALL = 16;

/** One word of the generator is enough for this many results: it favours none by more than one part in 65,536. */
const FEW = 0x10000;

/** `state` is what `getState` gave. */
export const generatorFrom = (state: readonly number[]): Generator => xoroshiro128plusFromState(state);

/** The seed is hashed into all four words, because the generator's own seeding leaves neighbouring seeds alike. */
export function seededGenerator(seed: number, stream: string): Generator {
  const word = (index: number): number => new Digest().text(stream).number(index).number(seed).word();
  return xoroshiro128plusFromState([word(0) | 1, word(1), word(2), word(3)]);
}

function demand(isSound: boolean, what: string): void {
  if (!isSound) throw new RangeError(`A random draw needs ${what}`);
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;
const isPositive = (value: number): boolean => value > 0 && value < Infinity;

function wholeBetween(random: Random, a: number, b?: number): number {
  const low = b === undefined ? 0 : Math.ceil(Math.min(a, b));
  const high = Math.floor(b === undefined ? a : Math.max(a, b));
  demand(b === undefined || !(low > high), 'bounds with a whole number between them');
  return low + random.below(high - low + 1);
}

export class Random {
  /** Replaced for a while by those who must not disturb a run. */
  generator: Generator;

  constructor(generator: Generator) {
    this.generator = generator;
  }

  /** In [0, 1). */
  next(): number {
    return uniformFloat64(this.generator);
  }

  /** A whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return count > 0 && count <= FEW ? this.belowFew(count) : this.belowAny(count);
  }

  /** The upper word of `count` times a word of the generator, in halves that stay exact in 32 bits. */
  private belowFew(count: number): number {
    const word = this.generator.next();
    return (Math.imul(count, word >>> 16) + (Math.imul(count, word & 0xffff) >>> 16)) >>> 16;
  }

  private belowAny(count: number): number {
    return Math.floor(count * (count <= FEW ? (this.generator.next() >>> 0) / 0x100000000 : this.next()));
  }

  /** With one argument, that is the upper bound. */
  uniform(a = 1, b?: number): number {
    return b === undefined ? a * this.next() : a + (b - a) * this.next();
  }

  /** Both bounds are included. With one argument, that is the upper bound. */
  uniformInt(a = 1, b?: number): number {
    // Kept short, so that it is inlined where its bounds are constants.
    const areNear = b !== undefined && (a | 0) === a && (b | 0) === b && a <= b && b - a < FEW;
    return areNear ? a + this.belowFew(b - a + 1) : wholeBetween(this, a, b);
  }

  uniformBoolean(): boolean {
    return this.next() < 0.5;
  }

  bernoulli(p: number): boolean {
    demand(typeof p === 'number' && p >= 0 && p <= 1, 'a probability from 0 to 1');
    return this.next() < p;
  }

  /** Null for an empty list. An item's chance is in proportion to its weight. */
  pick<T>(items: readonly T[], weights?: readonly number[]): T | null {
    demand(Array.isArray(items) || ArrayBuffer.isView(items), 'a list to pick from');
    if (weights === undefined) return items.length === 0 ? null : items[this.below(items.length)];
    const areSound = weights?.length === items.length && weights.every((each) => Number.isFinite(each) && each >= 0);
    demand(areSound, 'a weight of at least 0 for each item');
    if (items.length === 0) return null;
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    demand(isPositive(total), 'a weight above 0');
    let rest = total * this.next();
    const index = weights.findIndex((weight) => (rest -= weight) < 0);
    // Rounding may leave a rest.
    return items[index >= 0 ? index : weights.findLastIndex((weight) => weight > 0)];
  }

  /** In place, by Fisher and Yates. */
  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  /** Marsaglia's polar method. Its second value is dropped, since keeping it would be hidden state. */
  normal(mean = 0, standardDeviation = 1): number {
    demand(standardDeviation >= 0, 'a standard deviation of at least 0');
    for (;;) {
      const u = 2 * this.next() - 1;
      const v = 2 * this.next() - 1;
      const square = u * u + v * v;
      if (square > 0 && square < 1) return mean + standardDeviation * u * Math.sqrt((-2 * log(square)) / square);
    }
  }

  exponential(rate = 1): number {
    demand(rate > 0, 'a rate above 0');
    return Math.abs(log(1 - this.next())) / rate;
  }

  /** The parameters are those of the normal distribution of its logarithm. */
  logNormal(mean = 0, standardDeviation = 1): number {
    return exp(this.normal(mean, standardDeviation));
  }

  /** Marsaglia and Tsang's method. */
  gamma(shape = 1, rate = 1): number {
    demand(isPositive(shape) && rate > 0, 'a shape and a rate above 0');
    if (shape < 1) return this.gamma(shape + 1, rate) * pow(1 - this.next(), 1 / shape);
    const d = shape - 1 / 3;
    for (;;) {
      const z = this.normal();
      const root = 1 + z / Math.sqrt(9 * d);
      const cube = root * root * root;
      if (cube > 0 && log(1 - this.next()) < (z * z) / 2 + d * (1 - cube + log(cube))) return (d * cube) / rate;
    }
  }

  erlang(shape = 1, rate = 1): number {
    demand(Number.isInteger(shape), 'a whole shape');
    return this.gamma(shape, rate);
  }

  weibull(shape = 1, scale = 1): number {
    demand(shape > 0 && scale > 0, 'a shape and a scale above 0');
    return scale * pow(this.exponential(), 1 / shape);
  }

  triangular(lowerBound = 0, upperBound = 1, mode = lowerBound): number {
    demand(lowerBound <= mode && mode <= upperBound, 'a mode between its bounds');
    const width = upperBound - lowerBound;
    const u = this.next();
    return u * width < mode - lowerBound
      ? lowerBound + Math.sqrt(u * width * (mode - lowerBound))
      : upperBound - Math.sqrt((1 - u) * width * (upperBound - mode));
  }

  chisquare(degreesOfFreedom = 5): number {
    return this.gamma(degreesOfFreedom / 2, 0.5);
  }

  studentT(degreesOfFreedom = 100): number {
    return this.normal() / Math.sqrt(this.chisquare(degreesOfFreedom) / degreesOfFreedom);
  }

  /** Many trials are halved at the median of their uniform draws, which has a beta distribution. */
  binomial(n = 25, p = 0.5): number {
    demand(isCount(n) && p >= 0 && p <= 1, 'a whole number of trials and a probability from 0 to 1');
    if (n <= SMALL) {
      let successes = 0;
      for (let trial = 0; trial < n; trial++) if (this.next() < p) successes++;
      return successes;
    }
    const rank = 1 + Math.floor(n / 2);
    const below = this.gamma(rank);
    const median = below / (below + this.gamma(n + 1 - rank));
    if (median >= p) return this.binomial(rank - 1, p / median);
    return rank + this.binomial(n - rank, (p - median) / (1 - median));
  }

  /** Counts arrivals of a Poisson process, leaping over most of them when they are many. */
  poisson(mean = 1): number {
    demand(mean >= 0 && mean < Infinity, 'a mean of at least 0');
    if (mean <= SMALL) {
      let arrivals = 0;
      for (let time = this.exponential(); time < mean; time += this.exponential()) arrivals++;
      return arrivals;
    }
    const leap = Math.floor(0.875 * mean);
    const time = this.gamma(leap);
    return time < mean ? leap + this.poisson(mean - time) : this.binomial(leap - 1, mean / time);
  }

  /** The failures before success number `r`. */
  negBinomial(r = 25, p = 0.5): number {
    demand(p > 0 && p <= 1, 'a probability above 0, up to 1');
    return p === 1 ? 0 : this.poisson(this.gamma(r, p / (1 - p)));
  }

  hyperGeometric(total = 10, successes = 1, draws = 10): number {
    const fits = [total, successes, draws].every(isCount) && successes <= total && draws <= total;
    demand(fits, 'whole numbers of successes and draws, neither above the total');
    let found = 0;
    for (let draw = 0; draw < draws; draw++) if (this.next() * (total - draw) < successes - found) found++;
    return found;
  }

  /** Kemp's method: a geometric draw whose ratio is itself drawn. */
  logarithmic(p = 0.5): number {
    demand(p > 0 && p < 1, 'a probability between 0 and 1');
    const ratio = 1 - pow(1 - p, this.next());
    return ratio === 0 ? 1 : Math.floor(1 + log(1 - this.next()) / log(ratio));
  }

  // Which of these round and which truncate is fixed by AORSL.
  normalInt(mean?: number, standardDeviation?: number): number {
    return Math.round(this.normal(mean, standardDeviation)) + 0;
  }

  exponentialInt(rate?: number): number {
    return Math.round(this.exponential(rate));
  }

  gammaInt(shape?: number, rate?: number): number {
    return Math.round(this.gamma(shape, rate));
  }

  erlangInt(shape?: number, rate?: number): number {
    return Math.round(this.erlang(shape, rate));
  }

  chisquareInt(degreesOfFreedom?: number): number {
    return Math.round(this.chisquare(degreesOfFreedom));
  }

  studentTInt(degreesOfFreedom?: number): number {
    return Math.round(this.studentT(degreesOfFreedom)) + 0;
  }

  logNormalInt(mean?: number, standardDeviation?: number): number {
    return Math.trunc(this.logNormal(mean, standardDeviation));
  }

  weibullInt(shape?: number, scale?: number): number {
    return Math.trunc(this.weibull(shape, scale));
  }

  triangularInt(lowerBound?: number, upperBound?: number, mode?: number): number {
    return Math.trunc(this.triangular(lowerBound, upperBound, mode)) + 0;
  }
}
