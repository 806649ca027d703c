// The statistics' phase of a step, with the random numbers that it draws apart from the run.
import { generatorFrom, type Random } from '../../math/random.ts';
import type { EntityHost } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import type { Accumulator } from './aggregate.ts';
import { StatisticsVariable, type Statistic } from './variable.ts';
import type { Generator } from '../../math/random.ts';

type SavedVariable = Pick<Accumulator, 'count' | 'sum' | 'min' | 'max'> & { value: number; subject: AorObject | null };

export interface SavedStatistics {
  readonly variables: ReadonlyMap<string, SavedVariable>;
  /** The state of the generator that they draw from. */
  readonly random: readonly number[];
}

export class Statistics {
  /** Once the run has ended, what they were before that: a run that is restored with more steps goes on from there. */
  beforeEnd: SavedStatistics | null = null;
  private readonly host: EntityHost;
  private readonly random: Random;
  /** What they draw from, so that watching never changes a run. */
  private generator: Generator;
  private readonly variables: StatisticsVariable[];
  private named: Statistics['byName'] | null = null;

  constructor(host: EntityHost, declared: readonly Statistic[], random: Random, generator: Generator) {
    this.host = host;
    this.random = random;
    this.generator = generator;
    this.variables = declared.map((statistic) => new StatisticsVariable(statistic));
  }

  /** What code knows as `SimStatistics`. It is slow to make, and many runs never need it. */
  get byName(): Readonly<Record<string, StatisticsVariable>> {
    return (this.named ??= Object.freeze(
      Object.fromEntries(this.variables.map((each) => [each.statistic.name, each])),
    ));
  }

  /** Samples the variables of every step or, with `atEnd`, the others. */
  sample(atEnd: boolean, step: number): void {
    const { random } = this;
    const { generator } = random;
    if (atEnd) this.beforeEnd = this.save();
    random.generator = this.generator;
    try {
      for (const variable of this.variables) {
        const { onlyAtEnd = false, sample, aggregation, fromStep = 0 } = variable.statistic;
        if (onlyAtEnd !== atEnd) continue;
        sample?.(this.host, variable);
        if (aggregation && !atEnd && step >= fromStep) variable.accumulator.add(variable.value);
      }
    } finally {
      random.generator = generator;
    }
  }

  save(): SavedStatistics {
    const variables = new Map<string, SavedVariable>();
    for (const { statistic, stored: value, subject, accumulator } of this.variables) {
      const { count, sum, min, max } = accumulator;
      variables.set(statistic.name, { value, subject, count, sum, min, max });
    }
    return { variables, random: [...this.generator.getState()] };
  }

  load({ variables, random }: SavedStatistics): void {
    for (const [name, { value, subject, count, sum, min, max }] of variables) {
      Object.assign(this.byName[name], { stored: value, subject });
      Object.assign(this.byName[name].accumulator, { count, sum, min, max });
    }
    this.generator = generatorFrom(random);
    this.beforeEnd = null;
  }

  reseed(generator: Generator): void {
    this.generator = generator;
  }

  results(): Record<string, number> {
    return Object.fromEntries(this.variables.map(({ statistic, result }) => [statistic.name, result]));
  }
}
