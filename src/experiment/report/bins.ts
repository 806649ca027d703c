// The values of a varied name, gathered into as many bins as a picture can show.
import type { SettingValue } from '../../aor/api/values.ts';
import type { Design, Factor } from '../design.ts';
import type { Results } from '../results.ts';

import { digitsFor, figure } from './numbers.ts';

/** One statistic of a sweep. */
export interface Subject {
  readonly design: Design;
  readonly results: Results;
  readonly statistic: number;
  /** The statistic's label and unit. */
  readonly name: string;
  /** The same of a varied name. */
  readonly titleOf: (factor: Factor) => string;
  /** Those that take more than one value. */
  readonly factors: readonly Factor[];
}

/** Along one axis, for so many sampled points. */
export const binsForSample = (points: number): number => Math.max(2, Math.min(20, Math.floor(Math.sqrt(points))));

/** The values of a varied name in rising order, with neighbours joined if there are too many. */
export class Bins {
  readonly factor: Factor;
  readonly title: string;
  readonly count: number;
  readonly isNumeric: boolean;
  /** For a list, its levels by rank and its ranks by level. */
  private readonly order: { levels: number[]; ranks: number[] } | null = null;
  private readonly isFalling: boolean;

  constructor(factor: Factor, most: number, title: string) {
    this.title = title;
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
    return figure(this.positionOf(bin), this.isJoined ? digitsFor(this.positionOf(bin), gap, 3) : 15);
  }

  labelOf(bin: number): string {
    const [low, high] = this.endsOf(bin);
    return `${this.title} = ${low === high ? low : `${low} to ${high}`}`;
  }

  private valueAt(rank: number): SettingValue {
    return this.factor.valueAt(this.order?.levels[rank] ?? (this.isFalling ? this.factor.count - 1 - rank : rank));
  }
}
