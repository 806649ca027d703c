// The relative frequencies of a property: over the objects that have it or, for a single object, over time.
import { fieldsOf } from '../../aor/entities/entity.ts';
import type { AorObject } from '../../aor/entities/object.ts';
import type { Run } from '../../aor/run.ts';
import type { DistributionChart } from '../../scenario/user-interface/types.ts';
import { formatNumber } from '../../view/texts.ts';
import { toNumber } from './quantities.ts';
import type { Recorder } from './recorder.ts';

export interface Bin {
  readonly label: string;
  readonly share: number;
}

/** With more different values than this, the later ones count toward the whole but get no bin. */
const MOST_BINS = 500;

export class Distribution implements Recorder {
  last = 0;
  readonly chart: DistributionChart;
  /** By the upper end of a bin. */
  private readonly counts = new Map<number, number>();
  private total = 0;

  constructor(chart: DistributionChart) {
    this.chart = chart;
  }

  get isOverTime(): boolean {
    return this.chart.objectId !== undefined;
  }

  note({ population }: Run): void {
    const object = population.withId(this.chart.objectId ?? 0);
    if (object) this.count(object);
  }

  /** Counts cannot be taken back, so a replay makes them anew. */
  cut(step: number): void {
    if (step < this.last) this.clear();
  }

  bins(run: Run): Bin[] {
    const { objectType, intervalSize } = this.chart;
    if (!this.isOverTime) {
      this.clear();
      for (const object of run.population.ofType(objectType)) this.count(object);
    }
    const labelOf = (end: number): string =>
      intervalSize ? `${formatNumber(end - intervalSize)} to ${formatNumber(end)}` : formatNumber(end);
    return this.ends().map((end) => ({ label: labelOf(end), share: (this.counts.get(end) ?? 0) / (this.total || 1) }));
  }

  private ends(): number[] {
    const { intervalSize: size, minValue: start = 0 } = this.chart;
    const ends = [...this.counts.keys()].sort((a, b) => a - b);
    if (!size || ends.length === 0) return ends;
    const first = Math.round(((this.chart.minValue === undefined ? ends[0] - size : start) - start) / size) + 1;
    const length = Math.ceil(((this.chart.maxValue ?? ends[ends.length - 1]) - start) / size - 1e-9) - first + 1;
    return length > MOST_BINS ? ends : Array.from({ length }, (_, index) => start + (first + index) * size);
  }

  private clear(): void {
    this.counts.clear();
    this.total = this.last = 0;
  }

  private count(object: AorObject): void {
    const { property, intervalSize: size, minValue, maxValue = Infinity } = this.chart;
    const field = object.$type.properties.find(({ name }) => name === property)?.field ?? property;
    const value = toNumber(fieldsOf(object)[field]);
    this.total++;
    if (!Number.isFinite(value) || value < (minValue ?? -Infinity) || value > maxValue) return;
    const start = minValue ?? 0;
    // The first bin takes its lower end too, which would otherwise be in none.
    const end = size ? start + (value === minValue ? 1 : Math.ceil((value - start) / size - 1e-9)) * size : value;
    if (this.counts.has(end) || this.counts.size < MOST_BINS) this.counts.set(end, (this.counts.get(end) ?? 0) + 1);
  }
}
