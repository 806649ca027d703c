// Rounds times to whole steps, and warns where that changes a model's rates.
import { Fault } from '../common/fault.ts';
import type { Warnings } from '../common/warnings.ts';

/** So many fractional times of a type are needed before their mean is judged. */
const LEAST_SAMPLE = 100;
const MOST_SHIFT = 0.02;

/** A type of event or activity. A built-in one has no place. */
interface TimedType {
  readonly name: string;
  readonly place?: number;
}

interface Tally {
  count: number;
  asked: number;
  given: number;
  isReported: boolean;
}

/** A delay, periodicity or duration as a whole number of steps, no less than `least`. */
export function wholeSteps(value: number, least = 1): number {
  if (typeof value !== 'number' || Number.isNaN(value)) {
    throw new Fault('wrong-value', `A number of steps is needed here, but this is ${String(value)}`);
  }
  return Math.max(least, Math.round(value));
}

export class Rounding {
  private readonly warnings: Warnings;
  /** They affect no result, so a snapshot leaves them out, and a restored run counts anew. */
  private readonly tallies = new Map<TimedType, Tally>();

  constructor(warnings: Warnings) {
    this.warnings = warnings;
  }

  /** As `wholeSteps`. */
  steps(type: TimedType, value: number, least = 1): number {
    const steps = wholeSteps(value, least);
    if (steps !== value && value > 0) this.note(type, value, steps);
    return steps;
  }

  private note(type: TimedType, asked: number, given: number): void {
    let tally = this.tallies.get(type);
    if (!tally) this.tallies.set(type, (tally = { count: 0, asked: 0, given: 0, isReported: false }));
    tally.count++;
    tally.asked += asked;
    tally.given += given;
    if (tally.isReported || tally.count < LEAST_SAMPLE || Math.abs(tally.given / tally.asked - 1) <= MOST_SHIFT) return;
    tally.isReported = true;
    const [before, after] = [tally.asked, tally.given].map((sum) => Number((sum / tally.count).toPrecision(3)));
    const message =
      `Rounding to whole steps has moved the mean of ${tally.count} times for ${type.name} from ${before} to ${after} steps. ` +
      'Make stepDuration shorter, and give each time in those steps, as seconds / Sim.dt';
    this.warnings.warn(type.place ?? 0, 'rounded-times', message);
  }
}
