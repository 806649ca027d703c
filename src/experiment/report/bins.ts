// A sweep's results gathered into as many cells as a picture can show, in time that grows with the runs alone.
import type { SettingValue } from '../../aor/api.ts';
import type { Design, Factor } from '../design.ts';
import type { Results } from '../results.ts';
import { estimateFrom, type Estimate } from '../student.ts';
import { digitsFor, figure } from './numbers.ts';

/** One statistic of a sweep. */
export interface Subject {
  readonly design: Design;
  readonly results: Results;
  readonly statistic: number;
  readonly name: string;
  /** Those that take more than one value. */
  readonly factors: readonly Factor[];
}

/** Along one axis, for so many sampled points. */
export const binsForSample = (points: number): number => Math.max(2, Math.min(20, Math.floor(Math.sqrt(points))));

/** The values of a varied name in rising order, with neighbours joined if there are too many. */
export class Bins {
  readonly factor: Factor;
  readonly count: number;
  readonly isNumeric: boolean;
  /** For a list, its levels by rank and its ranks by level. */
  private readonly order: { levels: number[]; ranks: number[] } | null = null;
  private readonly isFalling: boolean;

  constructor(factor: Factor, most: number) {
    const listed = Array.from({ length: factor.isList ? factor.count : 1 }, (_, level) => factor.valueAt(level));
    this.factor = factor;
    this.count = Math.min(factor.count, most);
    this.isNumeric = listed.every((value) => typeof value === 'number');
    this.isFalling = !factor.isList && factor.valueAt(0) > factor.valueAt(factor.count - 1);
    if (!factor.isList || !this.isNumeric) return;
    const levels = listed.map((_, level) => level).sort((a, b) => Number(listed[a]) - Number(listed[b]));
    const ranks = levels.slice();
    levels.forEach((level, rank) => (ranks[level] = rank));
    this.order = { levels, ranks };
  }

  get isJoined(): boolean {
    return this.count < this.factor.count;
  }

  binOf(point: number): number {
    const level = this.factor.levelAt(point);
    const rank = this.order?.ranks[level] ?? (this.isFalling ? this.factor.count - 1 - level : level);
    return Math.floor((rank * this.count) / this.factor.count);
  }

  /** Its lowest and its highest value. */
  endsOf(bin: number): [SettingValue, SettingValue] {
    const firstRank = (each: number): number => Math.ceil((each * this.factor.count) / this.count);
    return [this.valueAt(firstRank(bin)), this.valueAt(firstRank(bin + 1) - 1)];
  }

  /** Where it lies on an axis. Values that are no numbers are spaced evenly. */
  positionOf(bin: number): number {
    const [low, high] = this.endsOf(bin);
    return this.isNumeric ? Number(low) / 2 + Number(high) / 2 : bin;
  }

  tickOf(bin: number): string {
    if (!this.isNumeric) return String(this.endsOf(bin)[0]);
    const gap = (this.positionOf(this.count - 1) - this.positionOf(0)) / this.count;
    return figure(this.positionOf(bin), this.isJoined ? digitsFor(this.positionOf(bin), gap, 3) : 12);
  }

  labelOf(bin: number): string {
    const [low, high] = this.endsOf(bin);
    return `${this.factor.name} = ${low === high ? low : `${low} to ${high}`}`;
  }

  private valueAt(rank: number): SettingValue {
    return this.factor.valueAt(this.order?.levels[rank] ?? (this.isFalling ? this.factor.count - 1 - rank : rank));
  }
}

/**
 * An estimate for each cell. In a grid, an observation is one seed's mean over the cell's points, since those share their
 * random numbers. In a sample it is one point's mean over the seeds, since the points are what was drawn.
 */
export function estimatesBy(
  design: Design,
  results: Results,
  statistic: number,
  cells: number,
  cellOf: (point: number) => number,
): Estimate[] {
  const column = results.statistics[statistic];
  const [counts, means, squares, partCounts, partMeans] = Array.from({ length: 5 }, () => new Float64Array(cells));
  const gather = (cell: number, run: number): void => {
    if (results.isOk(run) && Number.isFinite(column[run]))
      partMeans[cell] += (column[run] - partMeans[cell]) / ++partCounts[cell];
  };
  // Welford's method.
  const observe = (cell: number): void => {
    if (partCounts[cell] === 0) return;
    const distance = partMeans[cell] - means[cell];
    means[cell] += distance / ++counts[cell];
    squares[cell] += distance * (partMeans[cell] - means[cell]);
    partCounts[cell] = partMeans[cell] = 0;
  };
  if (design.isSample) {
    for (let point = 0; point < design.points; point++) {
      const cell = cellOf(point);
      for (let seed = 1; seed <= design.seeds; seed++) gather(cell, design.runOf(point, seed));
      observe(cell);
    }
  } else {
    for (let seed = 1; seed <= design.seeds; seed++) {
      for (let point = 0; point < design.points; point++) gather(cellOf(point), design.runOf(point, seed));
      for (let cell = 0; cell < cells; cell++) observe(cell);
    }
  }
  return Array.from(counts, (n, cell) => estimateFrom(n, means[cell], squares[cell]));
}
