// Stops code that goes on too long. A model compiled with `guardLoops` has one watchdog, which its steps, functions and
// loops report to. It needs nothing of Node, so it stops an endless loop in a page too.
import { Fault } from './fault.ts';

/** Reading the clock costs about as much as fifty passes. */
const PASSES_PER_LOOK = 250;

/** Runs are synchronous, so one watchdog can serve all runs of a model: it minds whichever is `within` it. */
export class Watchdog {
  /** Where code last reported from. These outlast a termination, in which no `catch` runs. */
  step = 0;
  place = 0;
  rule: string | undefined = undefined;
  /** Called at each report, for whoever must know where a run is even if its process dies. */
  observer: (() => void) | null = null;

  private passesLeft = PASSES_PER_LOOK;
  private deadline = Infinity;
  private seconds = 0;
  private isLimitPerStep = false;
  /** Thrown again at every pass, so that a snippet cannot catch it and go on. */
  private alarm: Fault | null = null;

  /** A simulation that `work` creates or steps throws a `ScenarioError` with the code `timeout` once time is up. */
  within<T>(seconds: number, work: () => T, startedAt = performance.now()): T {
    this.seconds = seconds;
    this.deadline = startedAt + 1000 * seconds;
    try {
      return work();
    } finally {
      this.deadline = Infinity;
      this.alarm = null;
    }
  }

  /** For a page, where no one caller makes all the steps: from now on, each may keep the thread this long. */
  limitEachStep(seconds: number): void {
    this.seconds = seconds;
    this.isLimitPerStep = true;
  }

  /** Step 0 is the building of the initial state. */
  beginStep(step: number): void {
    this.step = step;
    this.place = 0;
    this.rule = undefined;
    this.observer?.();
    if (this.isLimitPerStep) this.restartClock();
    this.look();
  }

  /** A snippet may have caught the alarm, and met no guard since. */
  demandNoAlarm(): void {
    if (this.alarm) throw this.alarm;
  }

  /** At the start of a function that the kernel calls. */
  enter(place: number, rule?: string): void {
    this.rule = rule;
    this.pass(place);
  }

  /** In each turn of a loop, and at the start of a function that snippets call. */
  pass(place: number): void {
    this.place = place;
    this.observer?.();
    if (--this.passesLeft <= 0) this.look();
  }

  /** What is wrong, and where, when time is up. */
  fault(): Fault {
    const message = this.isLimitPerStep
      ? `The run was stopped, since one step took more than ${this.seconds} s`
      : `The run was stopped at its time limit of ${this.seconds} s`;
    const hint = this.isLimitPerStep ? 'Look for a loop that never ends. "aorsim run" has no such limit.' : undefined;
    const fault = new Fault('timeout', message, { place: this.place, hint });
    fault.rule = this.rule;
    return fault;
  }

  /** The clock stops when the thread is given back, so that a pause does not count. */
  private restartClock(): void {
    if (this.deadline === Infinity) queueMicrotask(() => ([this.deadline, this.alarm] = [Infinity, null]));
    [this.deadline, this.alarm] = [performance.now() + 1000 * this.seconds, null];
  }

  private look(): void {
    if (this.isLimitPerStep && this.deadline === Infinity) this.restartClock();
    if (performance.now() > this.deadline) throw (this.alarm ??= this.fault());
    this.passesLeft = PASSES_PER_LOOK;
  }
}
