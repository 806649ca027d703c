// Turns the delay of a new event into its place in the queue.
import type { Clock } from '../common/clock.ts';
import type { Warnings } from '../common/warnings.ts';
import type { AorEvent } from './events.ts';
import type { EventQueue } from './queue.ts';
import { Rounding, wholeSteps } from './rounding.ts';

export class Scheduler {
  readonly rounding: Rounding;
  private readonly clock: Clock;
  private readonly queue: EventQueue;
  /** Gives an initial event what the caller has set for it, and returns its step; 0 for none. */
  private readonly applySettings: (event: AorEvent, step: number) => number;
  /** While the environment's rules run, the perceptions that are to reach their agents in this very step. */
  private immediate: AorEvent[] | null = null;

  constructor(clock: Clock, queue: EventQueue, warnings: Warnings, applySettings: Scheduler['applySettings']) {
    this.rounding = new Rounding(warnings);
    this.clock = clock;
    this.queue = queue;
    this.applySettings = applySettings;
  }

  schedule(event: AorEvent, delay: number): void {
    const { step } = this.clock;
    const least = this.immediate !== null && event.$type.kind === 'perception' ? 0 : 1;
    const steps = this.rounding.steps(event.$type, delay, least);
    event.$step = step;
    if (steps === 0) this.immediate?.push(event);
    else this.queue.add(event, step + steps);
  }

  /** For the events of the initial state, and those that a new agent starts with. */
  scheduleInitial(event: AorEvent, delay: number): void {
    const { step } = this.clock;
    const steps = wholeSteps(delay, step === 0 ? 0 : 1);
    const due = step === 0 && steps > 0 ? this.applySettings(event, steps) : step + steps;
    if (due > 0) this.queue.add(event, due, true);
  }

  /** Until `takeImmediate`, a perception may have no delay. */
  allowImmediate(): void {
    this.immediate = [];
  }

  takeImmediate(): AorEvent[] {
    const events = this.immediate ?? [];
    this.immediate = null;
    return events;
  }
}
