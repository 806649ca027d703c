// A table of the whole run so far, unthinned. It is written by a replay, a little in each frame.
import { logEvents } from '../../record/event-log.ts';
import { csvLines, type Sink } from '../../record/table.ts';
import { titleOf } from '../../view/labels.ts';
import { Playhead } from '../time/playhead.ts';
import type { Timeline } from '../time/timeline.ts';
import type { Quantity } from './quantities.ts';
import { surveyOf, type Readings, type Survey } from './readings.ts';

/** Writes the header at once. A function that it returns is called after each step, before what the user did then. */
export type Table = (head: Playhead, sink: Sink) => (() => void) | void;

/** More digits would show the rounding of binary fractions, as in 0.17500000000000002. */
const DIGITS = 12;

const cellOf = (value: number): number | null =>
  Number.isNaN(value) ? null : Number.isInteger(value) ? value + 0 : Number(value.toPrecision(DIGITS));

/** As they stand on the page. One that an earlier column has is numbered. */
function headings(quantities: readonly Quantity[]): string[] {
  const titles = ['step', 'time', ...quantities.map(titleOf)];
  return titles.map((title, column) => {
    const before = titles.slice(0, column).filter((other) => other === title).length;
    return before === 0 ? title : `${title} [${before + 1}]`;
  });
}

export function dataTable(quantities: readonly Quantity[], readings: Readings): Table {
  return ({ run, tape }, sink) => {
    const writeRow = (survey?: Survey): void => {
      const values = quantities.map((quantity) => readings.of(quantity, run, survey));
      sink(csvLines([[run.step, run.step * run.clock.dt, ...values].map(cellOf)]));
    };
    sink(csvLines([headings(quantities)]));
    writeRow(surveyOf(new Playhead(tape, undefined).run));
    return writeRow;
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
    this.head = new Playhead({ ...tape, actions: [...tape.actions] }, undefined, { onStep: () => this.afterStep?.() });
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
    } while (!isWhole && performance.now() < deadline);
    this.parts.push(new Blob([this.lines.join('')]));
    this.lines = [];
    return isWhole ? new Blob(this.parts, { type: 'text/csv' }) : null;
  }
}
