// The subjective side of an agent: what awaits it in this step, and what it remembers.
import type { AorObject } from '../entities/object.ts';
import type { PhysicalState } from '../entities/physical-state.ts';
import type { AorEvent, InternalEvent } from '../events/events.ts';
import type { Behaviour } from './behaviour.ts';

/** This step's events for one agent, in the order in which it meets them; perceptions of bodies follow `early`. */
export class Inbox {
  /** Perceptions scheduled in earlier steps. */
  readonly early: AorEvent[] = [];
  /** Perceptions scheduled in this step. */
  readonly late: AorEvent[] = [];
  readonly internal: InternalEvent[] = [];
}

const NO_EVENTS: readonly AorEvent[] = [];

export class Mind {
  readonly agent: AorObject;
  readonly body: PhysicalState | null;
  readonly behaviour: Behaviour;
  /** What its rules know as `agentVariable`: a `Subject` if it has beliefs, else the object itself. */
  self: AorObject;
  isAlive = false;
  /** Where the order of turns is drawn once, it goes by rising rank. */
  rank = 0;
  /** Its index among the agents that take turns, once it has one. */
  turn = -1;
  inbox: Inbox | null = null;
  /** Oldest first. */
  memory = NO_EVENTS;
  /** What the last search of the memory found, newest first. */
  recalled = NO_EVENTS;

  constructor(agent: AorObject, behaviour: Behaviour) {
    this.agent = agent;
    this.self = agent;
    this.body = agent.$state;
    this.behaviour = behaviour;
  }

  remember(events: readonly AorEvent[], size: number): void {
    if (this.memory === NO_EVENTS) this.memory = [];
    const memory = this.memory as AorEvent[];
    for (const event of events) memory.push(event);
    if (size > 0 && memory.length > size) memory.splice(0, memory.length - size);
  }
}

export const mindOf = (object: AorObject | null | undefined): Mind | null => (object?.$mind ?? null) as Mind | null;
