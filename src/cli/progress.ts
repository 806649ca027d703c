// A progress bar, on a terminal only, and only for a run that takes a while.
import { Presets, SingleBar } from 'cli-progress';

const PATIENCE_MS = 300;

export class Progress {
  private readonly dueAt = performance.now() + PATIENCE_MS;
  private bar: SingleBar | null = null;

  update(step: number, lastStep: number): void {
    if (!process.stderr.isTTY || performance.now() < this.dueAt) return;
    if (this.bar === null) {
      const format = '{bar} step {value} of {total}, {eta_formatted} left';
      this.bar = new SingleBar(
        { format, clearOnComplete: true, linewrap: true, etaBuffer: 1000 },
        Presets.shades_classic,
      );
      this.bar.start(lastStep, step);
    }
    this.bar.update(step);
  }

  /** Clears the line. A later update draws the bar again. */
  hide(): void {
    this.bar?.stop();
    this.bar = null;
  }
}
