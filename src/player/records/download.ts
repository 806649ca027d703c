// A table of the whole run so far, unthinned. It is written by a replay, a little in each frame.
import { logEvents } from '../../record/event-log.ts';
import { csvLines, type Sink } from '../../record/table.ts';
import { Playhead } from '../time/playhead.ts';
import type { Timeline } from '../time/timeline.ts';
import type { Quantity } from './quantities.ts';

/** Writes the header at once. A function that it returns is called after each step. */
export type Table = (head: Playhead, sink: Sink) => (() => void) | void;

export function dataTable(quantities: readonly Quantity[]): Table {
  return ({ run }, sink) => {
    const names = quantities.map(({ key }) => (key === 'step' || key === 'time' ? `statistic.${key}` : key));
    const values = (): unknown[] => quantities.map(({ read }) => read(run)).map((x) => (Number.isNaN(x) ? null : x));
    sink(csvLines([['step', 'time', ...names]]));
    return () => sink(csvLines([[run.step, run.step * run.clock.dt, ...values()]]));
  };
}

export function eventTable(types: readonly string[]): Table {
  return ({ simulation }, sink) => logEvents(simulation, 'csv', sink, types);
}

export class Download {
  readonly fileName: string;
  private readonly head: Playhead;
  private readonly lastStep: number;
  private readonly afterStep: (() => void) | void;
  /** A browser may keep blobs on disk. */
  private readonly parts: Blob[] = [];
  private lines: string[] = [];

  constructor({ tape, furthest }: Timeline, fileName: string, table: Table) {
    this.fileName = fileName;
    this.lastStep = furthest;
    this.head = new Playhead({ ...tape, actions: [...tape.actions] }, undefined);
    this.afterStep = table(this.head, (text) => this.lines.push(text));
  }

  get progress(): number {
    return this.head.run.step / (this.lastStep || 1);
  }

  /** Works until `deadline`. Returns the file once it is whole. */
  write(deadline: number): Blob | null {
    let isWhole: boolean;
    do {
      isWhole = this.head.run.step >= this.lastStep || !this.head.step();
      if (!isWhole) this.afterStep?.();
    } while (!isWhole && performance.now() < deadline);
    this.parts.push(new Blob([this.lines.join('')]));
    this.lines = [];
    return isWhole ? new Blob(this.parts, { type: 'text/csv' }) : null;
  }
}
