// The results of a sweep, in columns of numbers, so that ten million runs fit in memory.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Design } from './design.ts';
import type { Failure, Outcome } from './job.ts';

const [MISSING, OK] = [0, 1];
/** Messages may differ in every run. Beyond so many, only the journal has them. */
const MOST_CAUSES = 100_000;

export class Results {
  /** A column for each statistic, by run. */
  readonly statistics: readonly Float64Array[];
  private readonly design: Design;
  /** By run: missing, ok, or 2 more than an index into `causes`. */
  private readonly states: Uint32Array;
  /** The steps done, or the step of the fault. */
  private readonly steps: Float64Array;
  private readonly hashes: Buffer;
  /** Failures without their step, each kept once. */
  private readonly causes: Failure[] = [];
  private readonly causeIndex = new Map<string, number>();

  constructor(design: Design, statistics: number) {
    this.design = design;
    this.statistics = Array.from({ length: statistics }, () => new Float64Array(design.runs));
    this.states = new Uint32Array(design.runs);
    this.steps = new Float64Array(design.runs);
    this.hashes = Buffer.alloc(8 * design.runs);
  }

  /** A later outcome replaces a failure, and never a success. */
  add({ point, seed, result }: Outcome): void {
    const run = this.design.runOf(point, seed);
    if (seed > this.design.seeds || this.isOk(run)) return;
    if (result.status === 'ok') {
      this.states[run] = OK;
      this.steps[run] = result.steps;
      this.hashes.write(result.stateHash, 8 * run, 8, 'hex');
      this.statistics.forEach((column, index) => (column[run] = Number(result.statistics[index])));
    } else {
      this.states[run] = 2 + this.indexOf(result);
      this.steps[run] = result.fault.step ?? NaN;
    }
  }

  isMissing(run: number): boolean {
    return this.states[run] === MISSING;
  }

  isOk(run: number): boolean {
    return this.states[run] === OK;
  }

  failureOf(run: number): Failure | undefined {
    if (this.states[run] <= OK) return undefined;
    const cause = this.causes[this.states[run] - 2];
    return Number.isNaN(this.steps[run]) ? cause : { ...cause, fault: { ...cause.fault, step: this.steps[run] } };
  }

  /** These two are for a run that is ok. */
  stepsOf(run: number): number {
    return this.steps[run];
  }

  hashOf(run: number): string {
    return this.hashes.toString('hex', 8 * run, 8 * run + 8);
  }

  private indexOf(failure: Failure): number {
    const isFull = this.causes.length >= MOST_CAUSES;
    const text = isFull ? { message: 'The message is in the journal', hint: undefined } : {};
    const cause = { ...failure, fault: { ...failure.fault, ...text, step: undefined } };
    const key = JSON.stringify(cause);
    const index = this.causeIndex.get(key) ?? this.causes.push(cause) - 1;
    this.causeIndex.set(key, index);
    return index;
  }
}

/** The runs that failed in one way at one place. */
export interface Trouble {
  readonly status: Failure['status'];
  /** That of the first run. */
  readonly fault: Diagnostic;
  readonly firstRuns: number[];
  count: number;
}

export function troublesOf(results: Results, runs: Iterable<number>, examples: number): Trouble[] {
  const troubles = new Map<string, Trouble>();
  for (const run of runs) {
    const failure = results.failureOf(run);
    if (!failure) continue;
    const { status, fault } = failure;
    const key = [fault.code, fault.file, fault.line, fault.column, fault.rule].join('\n');
    const trouble = troubles.get(key) ?? { status, fault, firstRuns: [], count: 0 };
    troubles.set(key, trouble);
    if (trouble.count++ < examples) trouble.firstRuns.push(run);
  }
  return [...troubles.values()];
}
