// A statistics variable: its present value, and its aggregate over the steps so far.
import { Fault } from '../common/fault.ts';
import type { EntityHost } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import { Accumulator, type Aggregation } from './aggregate.ts';

export interface Statistic {
  readonly name: string;
  readonly isInteger: boolean;
  readonly initialValue: number;
  /** Over time. */
  readonly aggregation?: Aggregation;
  /** The first step that the aggregation takes in. */
  readonly fromStep?: number;
  readonly onlyAtEnd?: boolean;
  /** Assigns the variable from its source. Absent where only rules assign it. */
  readonly sample?: (run: EntityHost, variable: StatisticsVariable) => void;
}

export class StatisticsVariable {
  readonly statistic: Statistic;
  readonly accumulator = new Accumulator();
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
    const { aggregation, fromStep } = this.statistic;
    const overNone = fromStep === undefined ? this.value : aggregation === 'sum' ? 0 : NaN;
    return (aggregation && this.accumulator.result(aggregation)) ?? overNone;
  }
}
