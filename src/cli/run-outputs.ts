// The log and the tables that `aorsim run` writes as it goes.
import type { Simulation } from '../aor/api.ts';
import { runOf } from '../aor/simulation.ts';
import { Output } from '../node/output.ts';
import { logEvents } from '../record/event-log.ts';
import { statisticsSeries, traceSeries } from '../record/series.ts';

export interface OutputFlags {
  readonly events?: string;
  readonly eventTypes?: string[];
  readonly stats?: string;
  readonly trace?: string;
  readonly every?: number;
  readonly checkpoint?: string;
}

const FLUSH_MS = 500;

export class RunOutputs {
  private readonly flags: OutputFlags;
  private readonly outputs: Output[] = [];
  private readonly series: (() => void)[] = [];
  private flushAt = 0;

  constructor(flags: OutputFlags) {
    this.flags = flags;
  }

  /** The log comes last, so that an earlier one is replaced only once nothing else stands in the way. */
  open(simulation: Simulation): void {
    const { events, eventTypes, stats, trace } = this.flags;
    const run = runOf(simulation);
    // This refuses a misspelt type.
    simulation.onEvent(() => {}, { types: eventTypes })();
    if (stats !== undefined) this.series.push(statisticsSeries(run, this.add(stats, 'whole')));
    if (trace !== undefined) this.series.push(traceSeries(run, this.add(trace, 'whole')));
    if (events !== undefined)
      logEvents(simulation, /\.csv$/i.test(events) ? 'csv' : 'jsonl', this.add(events, 'streamed'), eventTypes);
  }

  afterStep(step: number): void {
    if (step % (this.flags.every ?? 1) === 0) for (const write of this.series) write();
    if (this.outputs.length === 0 || performance.now() < this.flushAt) return;
    for (const output of this.outputs) output.flush();
    this.flushAt = performance.now() + FLUSH_MS;
  }

  /** No table replaces an earlier one unless the disk has taken them all. */
  finish(): void {
    for (const output of this.outputs) output.flush();
    for (const output of this.outputs) output.finish();
  }

  /** The log keeps what led up to a fault, and unfinished tables are dropped: first, since writing the log may fail. */
  abandon(): void {
    for (const output of this.outputs.toSorted((a, b) => Number(a.isStreamed) - Number(b.isStreamed))) output.abandon();
  }

  private add(path: string, mode: 'streamed' | 'whole'): (lines: string) => void {
    const { events, stats, trace, checkpoint } = this.flags;
    const output = new Output(path, mode);
    output.mayLoseReader = [events, stats, trace, checkpoint].filter((each) => each !== undefined).length > 1;
    this.outputs.push(output);
    return output.write;
  }
}
