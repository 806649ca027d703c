// Statistics variables: their present values, and their aggregates over the steps so far.
import { generatorFrom } from '../math/random.ts';
import type { Aggregation, Statistic } from './definition.ts';
import { fieldsOf } from './entity.ts';
import { Fault } from './fault.ts';
import type { AorObject } from './object.ts';
import type { Run } from './run.ts';

class Tally {
  count = 0;
  sum = 0;
  min = Infinity;
  max = -Infinity;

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
  /** Before an integer variable cuts off the fraction. */
  stored = 0;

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

type SavedVariable = Pick<Tally, 'count' | 'sum' | 'min' | 'max'> & { value: number; subject: AorObject | null };

export interface SavedStatistics {
  readonly variables: ReadonlyMap<string, SavedVariable>;
  /** The state of the generator that they draw from. */
  readonly random: readonly number[];
}

export class Statistics {
  /** Once the run has ended, what they were before that: a run that is restored with more steps goes on from there. */
  beforeEnd: SavedStatistics | null = null;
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
    if (atEnd) this.beforeEnd = this.save();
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

  save(): SavedStatistics {
    const variables = new Map<string, SavedVariable>();
    for (const { statistic, stored: value, subject, tally } of this.variables) {
      const { count, sum, min, max } = tally;
      variables.set(statistic.name, { value, subject, count, sum, min, max });
    }
    return { variables, random: [...this.run.observersGenerator.getState()] };
  }

  load({ variables, random }: SavedStatistics): void {
    for (const [name, { value, subject, count, sum, min, max }] of variables) {
      Object.assign(this.byName[name], { stored: value, subject });
      Object.assign(this.byName[name].tally, { count, sum, min, max });
    }
    this.run.observersGenerator = generatorFrom(random);
    this.beforeEnd = null;
  }

  results(): Record<string, number> {
    return Object.fromEntries(this.variables.map(({ statistic, result }) => [statistic.name, result]));
  }
}
