// How many steps are due as time passes. A step is always the scenario's own; only their number follows the clock.
import type { ModelDefinition } from '../aor/definition.ts';

/** Longer steps than this, in seconds, would make real time a slide show. */
const LONGEST_REAL_TIME_STEP = 0.1;
/** Steps a second: the most that real time or a short delay may ask for, and the rates where neither applies. */
const [MOST_IN_REAL_TIME, MOST_BY_DELAY, ON_A_GRID, OTHERWISE] = [2000, 100, 10, 30];
/** After a longer gap, in seconds, such as in a hidden tab, the run goes on from where it was. */
const LONGEST_GAP = 0.25;

/** At normal speed. */
export function stepsPerSecond({ dt, stepTimeDelay, space }: ModelDefinition): number {
  const byDelay = stepTimeDelay ? 1000 / stepTimeDelay : Infinity;
  if (dt <= LONGEST_REAL_TIME_STEP) return Math.min(1 / dt, byDelay, MOST_IN_REAL_TIME);
  if (stepTimeDelay) return Math.min(byDelay, MOST_BY_DELAY);
  return space.model.kind === 'grid' ? ON_A_GRID : OTHERWISE;
}

export class Pace {
  /** Milliseconds. */
  private last: number | null = null;
  /** The part of a step that is due already. */
  private carry = 0;

  /** The steps due since the last call. Those that the caller has no time for are dropped, not owed. */
  take(now: number, rate: number): number {
    const elapsed = Math.min(Math.max(0, now - (this.last ?? now)) / 1000, LONGEST_GAP);
    this.last = now;
    if (rate === Infinity) return Infinity;
    const due = this.carry + elapsed * rate;
    this.carry = due % 1;
    return Math.floor(due);
  }

  restart(): void {
    this.last = null;
    this.carry = 0;
  }
}

/** Milliseconds of a frame that steps may take. The upper bound keeps the page alive whatever the scenario. */
const [LEAST_BUDGET, GREATEST_BUDGET] = [14, 150];
/** Steps may take this many times as long as all else, so that watching slows a heavy run but little. */
const STEPS_TO_REST = 10;
/** Milliseconds of steps between two pictures, at most. */
const MOST_OWED = 700;

export class Budget {
  private lastEnd: number | null = null;
  /** The time that steps still get for the last picture. */
  private owed = 0;
  /** The time that they have had since. */
  private unseen = 0;

  /** False while the steps have more to do, and the last picture has not been made up for. */
  get allowsPicture(): boolean {
    return this.owed <= 0 || this.unseen >= MOST_OWED;
  }

  /** `work` gets its deadline, as a time of `performance.now`. The time between two calls is that of the rest. */
  spend(work: (deadline: number) => void): void {
    const start = performance.now();
    if (this.allowsPicture) this.unseen = 0;
    // Every gap counts, since a browser may paint a picture some turns after it was drawn.
    this.owed = Math.min(MOST_OWED, Math.max(0, this.owed) + STEPS_TO_REST * (start - (this.lastEnd ?? start)));
    const deadline = start + Math.min(GREATEST_BUDGET, Math.max(LEAST_BUDGET, this.owed));
    work(deadline);
    this.lastEnd = performance.now();
    this.unseen += this.lastEnd - start;
    this.owed = this.lastEnd < deadline ? 0 : this.owed - (this.lastEnd - start);
  }

  restart(): void {
    this.lastEnd = null;
    this.owed = 0;
  }
}
