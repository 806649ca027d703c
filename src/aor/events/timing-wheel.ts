// Events by step, in a hierarchical timing wheel. The farther off an event is, the more steps share its bucket, so there
// are few buckets however many steps have events.
import type { AorEvent } from './events.ts';

/** The steps that one bucket spans, by level. */
const SPANS = [1, 2 ** 8, 2 ** 16, 2 ** 24, 2 ** 32];

export class TimingWheel {
  /** By level, then by the step divided by that level's span. */
  private readonly levels = SPANS.map(() => new Map<number, AorEvent[]>());
  /** The step that was taken last. */
  private now = 0;

  add(event: AorEvent): void {
    const ahead = event.$step - this.now;
    let level = 0;
    while (level + 1 < SPANS.length && ahead >= SPANS[level + 1]) level++;
    const key = level === 0 ? event.$step : Math.floor(event.$step / SPANS[level]);
    const bucket = this.levels[level].get(key);
    if (bucket) bucket.push(event);
    else this.levels[level].set(key, [event]);
  }

  /** In no particular order, as for `take`. */
  all(): AorEvent[] {
    return this.levels.flatMap((buckets) => [...buckets.values()].flat());
  }

  clear(): void {
    for (const buckets of this.levels) buckets.clear();
  }

  take(step: number): AorEvent[] {
    const isNext = step === this.now + 1;
    this.now = step;
    if (!isNext) this.refileAll();
    for (let level = 1; level < SPANS.length && step % SPANS[level] === 0; level++)
      for (const event of this.remove(level, step / SPANS[level])) this.add(event);
    return this.remove(0, step);
  }

  /** For the first step of a restored run. */
  private refileAll(): void {
    const events = this.all();
    this.clear();
    for (const event of events) this.add(event);
  }

  private remove(level: number, key: number): AorEvent[] {
    const bucket = this.levels[level].get(key);
    if (bucket) this.levels[level].delete(key);
    return bucket ?? [];
  }
}
