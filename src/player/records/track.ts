// Some quantities over a whole run, in bounded memory. Thinning keeps the steps at which each was least and greatest
// in every stretch, so a fast swing keeps its height and a spike stays. Every row is that of a real step.
import type { Run } from '../../aor/run.ts';
import type { Recorder } from './recorder.ts';

/** Thinning leaves between half this many stretches and this many. */
const STRETCHES = 512;
/** Rows between two thinnings. */
const FRESH_ROWS = 3000;

export class Track implements Recorder {
  last = 0;
  /** Rises with each change. */
  version = 0;
  steps: number[] = [];
  /** A column for each quantity. NaN where it has no value. */
  columns: number[][];
  private readonly readers: readonly ((run: Run) => number)[];
  private limit = FRESH_ROWS;

  constructor(readers: readonly ((run: Run) => number)[]) {
    this.readers = readers;
    this.columns = readers.map(() => []);
  }

  note(run: Run): void {
    this.version++;
    this.steps.push(run.step);
    for (let index = 0; index < this.readers.length; index++) this.columns[index].push(this.readers[index](run));
    if (this.steps.length >= this.limit) this.thin();
  }

  cut(step: number): void {
    const length = this.steps.findLastIndex((each) => each <= step) + 1;
    for (const column of [this.steps, ...this.columns]) column.length = length;
    this.version++;
  }

  private thin(): void {
    const { steps, columns } = this;
    // Powers of two, so that each stretch is made of whole earlier ones.
    const width = 2 ** Math.ceil(Math.log2(steps[steps.length - 1] / STRETCHES));
    const isKept = new Uint8Array(steps.length);
    isKept[0] = isKept[steps.length - 1] = 1;
    for (let from = 0, to = 0; from < steps.length; from = to) {
      while (to < steps.length && Math.floor(steps[to] / width) === Math.floor(steps[from] / width)) to++;
      for (const column of columns) markExtremes(column, from, to, isKept);
    }
    const thinned = (column: number[]): number[] => column.filter((_, row) => isKept[row]);
    this.steps = thinned(steps);
    this.columns = columns.map(thinned);
    this.limit = this.steps.length + FRESH_ROWS;
  }
}

function markExtremes(column: readonly number[], from: number, to: number, isKept: Uint8Array): void {
  let [least, greatest] = [from, from];
  for (let row = from; row < to; row++) {
    if (column[row] < column[least] || Number.isNaN(column[least])) least = row;
    if (column[row] > column[greatest] || Number.isNaN(column[greatest])) greatest = row;
  }
  isKept[least] = isKept[greatest] = 1;
}
