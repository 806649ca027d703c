// Notices the runs that take far longer than the others, and finds out where they are.
import { runKey, type Listener, type Order, type Outcome } from './job.ts';
import type { Position } from './threads/host-process.ts';

const TIMES_THE_SLOWEST = 10;
/** A busy machine may hold up any run for a moment. */
const LEAST_SECONDS = 4;
/** For a run that there is nothing to compare with, and for one whose copy ends. */
const DOUBTFUL_SECONDS = 20;

/** How long the runs of a sweep take. */
export class Pace {
  /** In seconds, of the runs that were ok. */
  slowest: number | undefined;

  /** The seconds after which a run is overdue. Undefined until one has finished. */
  get patience(): number | undefined {
    return this.slowest === undefined ? undefined : Math.max(LEAST_SECONDS, TIMES_THE_SLOWEST * this.slowest);
  }

  note(outcomes: readonly Outcome[]): void {
    for (const { result, seconds = 0 } of outcomes)
      if (result.status === 'ok') this.slowest = Math.max(this.slowest ?? 0, seconds);
  }
}

export interface Overdue {
  readonly order: Order;
  readonly seconds: number;
  readonly slowest: number | undefined;
  /** Missing if a copy of the run does not take as long. */
  readonly position: Position | undefined;
}

/** Where a copy of the run is after `seconds`, unless it has ended. */
type Locate = (order: Order, seconds: number, signal: AbortSignal) => Promise<Position | undefined>;

interface Watched {
  readonly order: Order;
  readonly since: number;
  readonly ended: AbortController;
  state: 'running' | 'copy ended' | 'named';
}

const secondsOf = ({ since }: Watched): number => (performance.now() - since) / 1000;

export class OverdueWatch implements Listener {
  private readonly locate: Locate;
  private readonly name: (overdue: Overdue) => void;
  private readonly pace = new Pace();
  private readonly runs = new Map<string, Watched>();
  /** One copy at a time, since each takes a core and the memory of a run. */
  private isLocating = false;

  constructor(locate: Locate, name: (overdue: Overdue) => void) {
    this.locate = locate;
    this.name = name;
  }

  /** Those that have been named, and still go on. */
  get count(): number {
    return [...this.runs.values()].filter(({ state }) => state === 'named').length;
  }

  finished(outcomes: readonly Outcome[]): void {
    this.pace.note(outcomes);
    for (const outcome of outcomes) this.forget(runKey(outcome));
  }

  running(orders: readonly Order[]): void {
    const current = new Map(orders.map((order) => [runKey(order), order]));
    for (const key of this.runs.keys()) if (!current.has(key)) this.forget(key);
    for (const [key, order] of current)
      if (!this.runs.has(key))
        this.runs.set(key, { order, since: performance.now(), ended: new AbortController(), state: 'running' });

    const { patience = DOUBTFUL_SECONDS, slowest } = this.pace;
    // Until a run has finished, all may just be long, so the oldest stands for them.
    for (const run of [...this.runs.values()].slice(0, slowest === undefined ? 1 : Infinity)) {
      const seconds = secondsOf(run);
      if (run.state === 'running' && seconds > patience && !this.isLocating) void this.examine(run, patience / 2);
      if (run.state === 'copy ended' && seconds > 2 * patience + DOUBTFUL_SECONDS) this.report(run, undefined);
    }
  }

  close(): void {
    this.running([]);
  }

  private forget(key: string): void {
    this.runs.get(key)?.ended.abort();
    this.runs.delete(key);
  }

  private async examine(run: Watched, seconds: number): Promise<void> {
    this.isLocating = true;
    const position = await this.locate(run.order, seconds, run.ended.signal);
    this.isLocating = false;
    run.state = 'copy ended';
    if (position && !run.ended.signal.aborted) this.report(run, position);
  }

  private report(run: Watched, position: Position | undefined): void {
    run.state = 'named';
    this.name({ order: run.order, seconds: secondsOf(run), slowest: this.pace.slowest, position });
  }
}
