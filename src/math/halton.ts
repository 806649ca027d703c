// Halton's low-discrepancy sequence, with each digit permuted at random (Owen 2017, arXiv:1706.02808). Without that, the
// coordinates of large bases would rise together.
import { Random, seededGenerator } from './random.ts';

/** The digits of a coordinate are drawn down to this share of its range. */
const RESOLUTION = 1e-10;

function primeNumber(rank: number): number {
  const primes: number[] = [];
  for (let candidate = 2; primes.length <= rank; candidate++)
    if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
  return primes[rank];
}

/** One coordinate, counted from 0: for the index of a point, a number from 0 up to 1. */
export function halton(coordinate: number): (index: number) => number {
  const [base, random] = [primeNumber(coordinate), new Random(seededGenerator(coordinate, 'halton'))];
  const permutations: number[][] = [];
  for (let weight = 1; weight > RESOLUTION; weight /= base) permutations.push(random.shuffle([...Array(base).keys()]));
  return (index) => {
    let [share, weight, rest] = [0, 1, index];
    for (const digits of permutations) {
      weight /= base;
      share += weight * digits[rest % base];
      rest = Math.floor(rest / base);
    }
    return share;
  };
}
