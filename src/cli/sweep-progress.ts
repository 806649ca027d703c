// How far a sweep has come: a bar on a terminal, and elsewhere a plain line now and then.
import { Presets, SingleBar } from 'cli-progress';
import { grouped, printNote } from './terminal.ts';

const BAR_MS = 250;
/** Lines come ever more seldom, so that the log of a long sweep stays short. */
const [FIRST_LINE_MS, LAST_LINE_MS] = [2000, 60_000];

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${seconds < 9.95 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export class SweepProgress {
  private readonly total: number;
  private readonly doneBefore: number;
  private readonly startedAt = performance.now();
  private done: number;
  private failed = 0;
  private timer: NodeJS.Timeout | undefined;
  private bar: SingleBar | null = null;

  constructor(total: number, doneBefore: number) {
    this.total = total;
    this.doneBefore = this.done = doneBefore;
    this.showAfter(process.stderr.isTTY ? BAR_MS : FIRST_LINE_MS);
  }

  count(isOk: boolean): void {
    this.done++;
    if (!isOk) this.failed++;
  }

  /** Clears the line. The bar comes back by itself. */
  hide(): void {
    this.bar?.stop();
    this.bar = null;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.hide();
  }

  private showAfter(ms: number): void {
    this.timer = setTimeout(() => {
      if (process.stderr.isTTY) this.draw();
      else printNote(this.text());
      this.showAfter(process.stderr.isTTY ? ms : Math.min(1.5 * ms, LAST_LINE_MS));
    }, ms);
  }

  private draw(): void {
    if (this.bar === null) {
      const options = {
        format: '{bar} {text}',
        barsize: 24,
        clearOnComplete: true,
        linewrap: true,
        gracefulExit: false,
      };
      this.bar = new SingleBar(options, Presets.shades_classic);
      this.bar.start(this.total, this.done, { text: this.text() });
    }
    this.bar.update(this.done, { text: this.text() });
  }

  private text(): string {
    const { total, done, doneBefore, failed } = this;
    const secondsEach = (performance.now() - this.startedAt) / 1000 / (done - doneBefore);
    return [
      `${grouped(done)} of ${grouped(total)} runs done`,
      ...(failed > 0 ? [`${grouped(failed)} failed`] : []),
      ...(done > doneBefore ? [`about ${duration(secondsEach * (total - done))} left`] : []),
    ].join(', ');
  }
}
