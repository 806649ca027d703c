// The statistics of a run over time, in bounded memory: a long run is thinned evenly, and keeps its whole span.

const MOST_SAMPLES = 600;

export interface Sample {
  readonly step: number;
  readonly values: Readonly<Record<string, number>>;
}

export class History {
  samples: Sample[] = [];
  /** Only the steps that are multiples of it are kept. */
  private stride = 1;

  note(step: number, read: () => Sample['values']): void {
    if (step % this.stride !== 0) return;
    this.samples.push({ step, values: read() });
    if (this.samples.length < MOST_SAMPLES) return;
    this.stride *= 2;
    this.samples = this.samples.filter((sample) => sample.step % this.stride === 0);
  }
}
