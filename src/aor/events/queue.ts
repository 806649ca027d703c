// The events that are still to occur, by step. Within a step they keep the order in which they were first queued.
import type { AorEvent } from './events.ts';
import { Fault, mindMemory } from '../common/fault.ts';
import { TimingWheel } from './timing-wheel.ts';

/** Far enough below 0 that counting up from it never gets there. */
const INITIAL_ORDER = -Number.MAX_SAFE_INTEGER;

export interface SavedQueue {
  readonly queue: readonly AorEvent[];
  readonly lastOrder: number;
}

export class EventQueue {
  /** How many events have been given their order. */
  private queued = 0;
  private readonly byStep = new TimingWheel();
  private readonly limit: number;
  private size = 0;

  constructor(limit: number) {
    this.limit = limit;
  }

  add(event: AorEvent, step: number, isInitial = false): void {
    event.$order = ++this.queued + (isInitial ? INITIAL_ORDER : 0);
    this.addAgain(event, step);
  }

  /** For a recurrence, which keeps the place of the first occurrence. */
  addAgain(event: AorEvent, step: number): void {
    if (++this.size > this.limit) {
      const hint = 'If that many are meant, raise the limit with --max-events.';
      throw new Fault('limit', `There may be at most ${this.limit} queued events`, { hint });
    }
    mindMemory(this.size, 'More events');
    event.$step = step;
    this.byStep.add(event);
  }

  /** In the order in which they will occur. */
  list(): AorEvent[] {
    return this.byStep.all().sort((a, b) => a.$step - b.$step || a.$order - b.$order);
  }

  save(): SavedQueue {
    return { queue: this.list(), lastOrder: this.queued };
  }

  /** Replaces all events by ones that have their steps and their order. */
  load({ queue: events, lastOrder }: SavedQueue): void {
    this.byStep.clear();
    [this.size, this.queued] = [0, lastOrder];
    for (const event of events) this.addAgain(event, event.$step);
  }

  take(step: number): AorEvent[] {
    const due = this.byStep.take(step);
    this.size -= due.length;
    return due.length < 2 ? due : due.sort((a, b) => a.$order - b.$order);
  }
}
