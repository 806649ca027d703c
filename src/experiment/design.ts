// Which runs a sweep has, and their order. A point is a set of parameter values; each is run with seeds 1 to N.
// Journals name a point by its number, so the order and the sample are part of the folder's format.
import { createHash } from 'node:crypto';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { SettingValue } from '../aor/api/values.ts';
import { SettingError } from '../aor/common/fault.ts';
import { grouped } from '../diagnostics/counts.ts';
import { fineLevelsOf, levelsOf, type Axis, type Levels, type Range } from './axes.ts';
import { halton } from '../math/halton.ts';

const MOST_RUNS = 10_000_000;

export interface Factor extends Levels {
  readonly name: string;
  /** Its values came as a list, in any order and of any type. */
  readonly isList: boolean;
  levelAt(point: number): number;
}

/** Numbers from 0 up to 1 that depend on nothing but the name. */
function uniformFor(name: string): () => number {
  const digest = createHash('sha256').update(name).digest();
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/** A value within each of `size` equal strata, with no more digits than keep it well inside. */
function strataOf({ from, to }: Range, size: number, uniform: () => number): Levels {
  const width = (to - from) / size;
  const magnitude = (value: number): number => Number(value.toExponential().split('e')[1]);
  const digits = Math.min(17, magnitude(Math.max(Math.abs(from), Math.abs(to))) - magnitude(width) + 3);
  const values = new Float64Array(size).map((_, stratum) =>
    Number((from + (stratum + 0.01 + 0.98 * uniform()) * width).toPrecision(digits)),
  );
  return { count: size, valueAt: (level) => values[level] };
}

/** One column of a Latin hypercube. Of a list or a stepped range, each stratum takes the value at its middle. */
function sampled(axis: Axis, size: number): Factor {
  const uniform = uniformFor(axis.name);
  const strata = new Uint32Array(size).map((_, index) => index);
  for (let last = size - 1; last > 0; last--) {
    const other = Math.floor(uniform() * (last + 1));
    [strata[last], strata[other]] = [strata[other], strata[last]];
  }
  const levels = 'values' in axis || axis.step !== undefined ? levelsOf(axis) : strataOf(axis, size, uniform);
  const levelAt = (point: number): number => Math.floor(((strata[point] + 0.5) * levels.count) / size);
  return { name: axis.name, isList: 'values' in axis, ...levels, levelAt };
}

/** Saltelli's design. Each base point gives two independent points A and B, then for each name A with that name from B. */
function saltelli(axes: readonly Axis[]): Factor[] {
  const group = axes.length + 2;
  return axes.map((axis, index) => {
    const [levels, inA, inB] = [fineLevelsOf(axis), halton(2 * index), halton(2 * index + 1)];
    const levelAt = (point: number): number => {
      const isFromB = point % group === 1 || point % group === 2 + index;
      return Math.floor(levels.count * (isFromB ? inB : inA)(Math.floor(point / group)));
    };
    return { name: axis.name, isList: 'values' in axis, ...levels, levelAt };
  });
}

/** The last name varies fastest. */
function crossed(axes: readonly Axis[]): Factor[] {
  const all = axes.map(levelsOf);
  return axes.map((axis, index) => {
    const stride = all.slice(index + 1).reduce((product, { count }) => product * count, 1);
    const levelAt = (point: number): number => Math.floor(point / stride) % all[index].count;
    return { name: axis.name, isList: 'values' in axis, ...all[index], levelAt };
  });
}

export class Design {
  readonly factors: readonly Factor[];
  readonly isSample: boolean;
  readonly points: number;
  readonly seeds: number;
  readonly runs: number;

  constructor(axes: readonly Axis[], sample: number | null, seeds: number, sobol?: number) {
    const size = sobol === undefined ? sample : sobol * (axes.length + 2);
    this.isSample = size !== null;
    this.points = size ?? axes.reduce((product, axis) => product * levelsOf(axis).count, 1);
    this.seeds = seeds;
    this.runs = this.points * seeds;
    if (this.runs > MOST_RUNS) {
      const asked = this.runs < 1e15 ? grouped(this.runs) : this.runs.toPrecision(2);
      throw new SettingError(`A sweep may have at most 10,000,000 runs, and this one has ${asked}.`);
    }
    if (sobol !== undefined) this.factors = saltelli(axes);
    else this.factors = sample === null ? crossed(axes) : axes.map((axis) => sampled(axis, sample));
  }

  valuesAt(point: number): SettingValue[] {
    return this.factors.map((factor) => factor.valueAt(factor.levelAt(point)));
  }

  settingsAt(point: number): Record<string, SettingValue> {
    const values = this.valuesAt(point);
    return Object.fromEntries(this.factors.map(({ name }, index) => [name, values[index]]));
  }

  /** A run's number is its row in the table of runs. */
  runOf(point: number, seed: number): number {
    return point * this.seeds + seed - 1;
  }

  pointOf(run: number): number {
    return Math.floor(run / this.seeds);
  }

  seedOf(run: number): number {
    return (run % this.seeds) + 1;
  }
}
