// How far a sweep has come: a bar on a terminal, and elsewhere a plain line now and then.
import { Presets, SingleBar } from 'cli-progress';
import { grouped } from '../../diagnostics/counts.ts';
import { printNote } from '../terminal.ts';

const BAR_MS = 250;
/** Lines come ever more seldom, so that the log of a long sweep stays short. */
const [FIRST_LINE_MS, LAST_LINE_MS] = [2000, 60_000];

/** Fewer runs than this say little of the pace. */
const FEW_RUNS = 20;

interface Mark {
  readonly at: number;
  readonly done: number;
}

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${seconds < 9.95 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export class SweepProgress {
  /** While runs are overdue, the pace of the others says nothing of the time left. */
  overdue = 0;
  private readonly total: number;
  private readonly start: Mark;
  /** Moments each at least twice as far from the start as the one before. */
  private readonly marks: Mark[] = [];
  private done: number;
  private failed = 0;
  private timer: NodeJS.Timeout | undefined;
  private bar: SingleBar | null = null;

  constructor(total: number, doneBefore: number) {
    this.total = total;
    this.done = doneBefore;
    this.start = { at: performance.now(), done: doneBefore };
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

  /** The pace is that of the later part of the time, since threads take a while to start and workers come and go. */
  private secondsLeft(): number {
    const { start, marks, done, total } = this;
    const now = performance.now();
    if (now - start.at >= 2 * ((marks.at(-1) ?? start).at - start.at)) marks.push({ at: now, done });
    const since = marks.slice(0, -1).findLast((mark) => done - mark.done >= FEW_RUNS) ?? start;
    return (((now - since.at) / 1000) * (total - done)) / (done - since.done);
  }

  private text(): string {
    const { total, done, failed, overdue } = this;
    const left = this.secondsLeft();
    return [
      `${grouped(done)} of ${grouped(total)} runs done`,
      ...(failed > 0 ? [`${grouped(failed)} failed`] : []),
      ...(overdue > 0 ? [`${grouped(overdue)} overdue`] : []),
      ...(overdue === 0 && Number.isFinite(left) ? [`about ${duration(left)} left`] : []),
    ].join(', ');
  }
}
