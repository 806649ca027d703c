// The least, greatest, sum and mean of some numbers.
import { fieldsOf } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';

export type Aggregation = 'min' | 'max' | 'sum' | 'avg';

export class Accumulator {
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
  const accumulator = new Accumulator();
  for (const object of objects) accumulator.add(Number(fieldsOf(object)[field]));
  return accumulator.result(aggregation);
}
