// Statistics variables: their present values, and their aggregates over the steps so far.
import type { Aggregation, Statistic } from './definition.ts';
import { fieldsOf } from './entity.ts';
import { Fault } from './fault.ts';
import type { AorObject } from './object.ts';
import type { Run } from './run.ts';

class Tally {
  private count = 0;
  private sum = 0;
  private min = Infinity;
  private max = -Infinity;

  add(value: number): void {
    this.count++;
    this.sum += value;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
  }

  /** Null while it is empty. */
  result(aggregation: Aggregation): number | null {
    if (this.count === 0) return null;
    return aggregation === 'avg' ? this.sum / this.count : this[aggregation];
  }
}

/** A figure across objects, or null if there are none. */
export function aggregate(objects: readonly AorObject[], field: string, aggregation: Aggregation): number | null {
  const tally = new Tally();
  for (const object of objects) tally.add(Number(fieldsOf(object)[field]));
  return tally.result(aggregation);
}

export class StatisticsVariable {
  readonly statistic: Statistic;
  readonly tally = new Tally();
  /** The one object that it reads, once that has been found. */
  subject: AorObject | null = null;
  private stored = 0;

  constructor(statistic: Statistic) {
    this.statistic = statistic;
    this.stored = statistic.initialValue;
  }

  /** Unaggregated. */
  get value(): number {
    return this.statistic.isInteger ? Math.trunc(this.stored) + 0 : this.stored;
  }

  set value(value: number | boolean) {
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw new Fault('wrong-value', `The statistic ${this.statistic.name} must be a number, but is ${String(value)}`);
    }
    this.stored = Number(value);
  }

  getValue(): number {
    return this.value;
  }

  setValue(value: number): void {
    this.value = value;
  }

  get result(): number {
    const { aggregation } = this.statistic;
    return (aggregation && this.tally.result(aggregation)) ?? this.value;
  }
}

export class Statistics {
  /** What code knows as `SimStatistics`. */
  readonly byName: Readonly<Record<string, StatisticsVariable>>;
  private readonly run: Run;
  private readonly variables: StatisticsVariable[];

  constructor(run: Run) {
    this.run = run;
    this.variables = run.definition.statistics.map((statistic) => new StatisticsVariable(statistic));
    this.byName = Object.freeze(Object.fromEntries(this.variables.map((each) => [each.statistic.name, each])));
  }

  /** Samples the variables of every step or, with `atEnd`, the others. */
  sample(atEnd: boolean): void {
    const { random, observersGenerator } = this.run;
    const { generator } = random;
    random.generator = observersGenerator;
    try {
      for (const variable of this.variables) {
        const { onlyAtEnd = false, sample, aggregation } = variable.statistic;
        if (onlyAtEnd !== atEnd) continue;
        sample?.(this.run, variable);
        if (aggregation && !atEnd) variable.tally.add(variable.value);
      }
    } finally {
      random.generator = generator;
    }
  }

  results(): Record<string, number> {
    return Object.fromEntries(this.variables.map(({ statistic, result }) => [statistic.name, result]));
  }
}
