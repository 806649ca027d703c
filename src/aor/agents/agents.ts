// The agents' phase of a step: each in turn meets its perceptions, then its internal events.
import { withRoom } from '../../math/int-list.ts';
import type { PhysicalState } from '../entities/physical-state.ts';
import type { Deliveries } from '../events/environment.ts';
import type { EventLog } from '../events/event-log.ts';
import { isInternalEvent, type AorEvent, type InternalEvent, type PerceptionEvent } from '../events/events.ts';
import {
  PerceptionEndEvent,
  PerceptionStartEvent,
  PhysicalObjectPerceptionEvent,
  type PhysicsEventHost,
} from '../events/physics-events.ts';
import type { EventQueue } from '../events/queue.ts';
import type { Behaviour } from './behaviour.ts';
import { Inbox, mindOf, type Mind } from './mind.ts';
import type { Percepts } from './percepts.ts';
import { routineOf, type TurnOrder } from './turn-order.ts';

/** So few agents stay in the processor's cache from step to step. */
const CACHED_AGENTS = 1000;
const BATCH = 64;

export interface AgentsParts {
  readonly order: TurnOrder;
  readonly percepts: Percepts;
  readonly queue: EventQueue;
  readonly log: EventLog;
}

export class Agents {
  private readonly host: PhysicsEventHost;
  private readonly order: TurnOrder;
  private readonly percepts: Percepts;
  private readonly queue: EventQueue;
  private readonly log: EventLog;
  /** The agents' rows in the percepts, or -1, and the bodies that those hold for; null once the agents have changed. */
  private slots = new Int32Array(0);
  private slotted: readonly PhysicalState[] | null = null;
  private turn = -1;
  /** The agent that acts outside the agents' phase, as one that a user controls does. */
  private outOfTurn: Mind | null = null;
  /** Only written, so that the reads of `prefetch` are not optimised away. */
  prefetched = 0;

  constructor(host: PhysicsEventHost, { order, percepts, queue, log }: AgentsParts) {
    this.host = host;
    this.order = order;
    this.percepts = percepts;
    this.queue = queue;
    this.log = log;
  }

  /** Whose turn it is. */
  get current(): Mind | null {
    return this.turn < 0 ? this.outOfTurn : this.order.minds[this.turn];
  }

  takeTurns({ early, late }: Deliveries): void {
    const { order } = this;
    if (order.update()) this.slotted = null;
    for (const event of early) this.deliver(event, 'early');
    this.logPercepts();
    for (const event of late) this.deliver(event, 'late');
    this.findSlots();
    if (order.isPassive && early.length + late.length + this.percepts.present.slots.length === 0) return order.skip();
    order.draw();
    const { length } = order.minds;
    if (length > CACHED_AGENTS) this.prefetchAgents();
    for (let first = 0; first < length; first += BATCH) {
      const end = Math.min(first + BATCH, length);
      if (length > CACHED_AGENTS && order.usesBodies) this.prefetchBodies(first, end);
      this.takeSomeTurns(first, end);
    }
    this.turn = -1;
  }

  /** Runs one of an agent's `ActionRule`s, for somebody outside the model. */
  act(mind: Mind, rule: string, parameters: object): void {
    this.outOfTurn = mind;
    mind.behaviour.actions?.[rule](this.host, mind.self, parameters);
    this.outOfTurn = null;
  }

  private takeSomeTurns(first: number, end: number): void {
    const { host } = this;
    const { minds, selves, routines, indexes } = this.order;
    for (let next = first; next < end; next++) {
      const turn = (this.turn = indexes[next]);
      const routine = routines[turn];
      if (routine !== null) {
        this.perceive(routine, turn);
        routine.eachStep?.(host, selves[turn]);
      } else if (minds[turn].isAlive) this.takeTurn(minds[turn], turn);
    }
  }

  /** All come from memory first, since that is quickest in the order in which they lie there. */
  private prefetchAgents(): void {
    const { objects } = this.order;
    let count = 0;
    for (let turn = 0; turn < objects.length; turn++) if (objects[turn].$mind !== null) count++;
    this.prefetched = count;
  }

  /** Reads the next bodies into the cache. In so short a loop the processor waits for many at once, not for each. */
  private prefetchBodies(first: number, end: number): void {
    const { objects, indexes } = this.order;
    let count = 0;
    for (let next = first; next < end; next++) {
      const body = objects[indexes[next]].$state;
      if (body !== null) count += Number(body.x < body.y);
    }
    this.prefetched = count;
  }

  private findSlots(): void {
    const { minds } = this.order;
    const table = this.percepts.present;
    if (table.slots.length === 0 || this.slotted === table.roster) return;
    const slots = (this.slots = withRoom(this.slots, minds.length));
    for (let turn = 0; turn < minds.length; turn++) {
      const { body } = minds[turn];
      slots[turn] = body === null ? -1 : table.slotOf(body);
    }
    this.slotted = table.roster;
  }

  /** The quick way, which hands the rules the perceived bodies with no events in between. */
  private perceive({ perceive }: Behaviour, turn: number): void {
    if (perceive === undefined) return;
    const table = this.percepts.present;
    const slot = table.slots.length === 0 ? -1 : this.slots[turn];
    if (slot >= 0)
      perceive(this.host, this.order.selves[turn], table, table.starts.items[slot], table.starts.items[slot + 1]);
  }

  /** An event for an agent that is gone is dropped. */
  private deliver(event: AorEvent, tray: 'early' | 'late'): void {
    const isInternal = isInternalEvent(event);
    const mind = mindOf(isInternal ? event.$agent : (event as PerceptionEvent).perceiver);
    if (!mind?.isAlive) return;
    mind.inbox ??= new Inbox();
    if (mind.turn >= 0) this.order.routines[mind.turn] = null;
    if (isInternal) mind.inbox.internal.push(event);
    else {
      mind.inbox[tray].push(event);
      this.log.note(event);
    }
  }

  private logPercepts(): void {
    const { log, percepts } = this;
    log.count('PhysicalObjectPerceptionEvent', percepts.present.slots.length);
    const hearsChanges = log.isHeard('PerceptionStartEvent') || log.isHeard('PerceptionEndEvent');
    const hearsEach = log.isHeard('PhysicalObjectPerceptionEvent');
    if (!hearsChanges && !hearsEach) return;
    for (const body of this.host.population.bodies()) {
      if (body.type.senses === null) continue;
      if (hearsChanges) for (const event of this.sightChanges(body)) log.tell(event);
      if (hearsEach) for (const event of this.sightings(body)) log.tell(event);
    }
  }

  private sightings(body: PhysicalState): AorEvent[] {
    return this.percepts.of(body).map((seen) => new PhysicalObjectPerceptionEvent(this.host, body, seen));
  }

  /** Ends come first, so that a rule which drops a target does not undo one which has just taken the next. */
  private sightChanges(body: PhysicalState): AorEvent[] {
    const { host, percepts } = this;
    const [now, before] = [percepts.of(body), percepts.earlierOf(body)];
    return [
      ...without(before, now).map((seen) => new PerceptionEndEvent(host, body, seen)),
      ...without(now, before).map((seen) => new PerceptionStartEvent(host, body, seen)),
    ];
  }

  private takeTurn(mind: Mind, turn: number): void {
    const { behaviour, body, inbox } = mind;
    mind.inbox = null;
    this.order.routines[turn] = routineOf(mind);
    if (behaviour.memorySize || behaviour.distort) return this.takeMindfulTurn(mind, inbox ?? new Inbox());
    if (inbox !== null) for (const event of inbox.early) this.offer(mind, event);
    if (body !== null && behaviour.hearsSightChanges)
      for (const event of this.countedSightChanges(body)) this.offer(mind, event);
    this.perceive(behaviour, turn);
    if (inbox === null) return behaviour.eachStep?.(this.host, mind.self);
    for (const event of inbox.late) this.offer(mind, event);
    this.meetInternalEvents(mind, inbox.internal);
  }

  private countedSightChanges(body: PhysicalState): AorEvent[] {
    const events = this.sightChanges(body);
    for (const event of events) this.log.count(event.$type.name, 1);
    return events;
  }

  /** The turn of an agent that remembers or distorts its perceptions, and so needs an event for each. */
  private takeMindfulTurn(mind: Mind, inbox: Inbox): void {
    const { behaviour, body } = mind;
    const changes = body && behaviour.hearsSightChanges ? this.countedSightChanges(body) : [];
    const offered = [...inbox.early, ...changes, ...(body ? this.sightings(body) : []), ...inbox.late];
    const actual: AorEvent[] = [];
    const perceptions = offered.filter((event) => !behaviour.distort?.(this.host, mind.self, event, actual));
    for (const event of actual) event.$step = this.host.clock.step;
    for (const event of perceptions) this.offer(mind, event);
    const internal = this.meetInternalEvents(mind, inbox.internal);
    for (const event of actual) {
      this.log.note(event);
      this.offer(mind, event);
    }
    if (behaviour.memorySize) mind.remember([...perceptions, ...internal, ...actual], behaviour.memorySize);
  }

  /** Runs the each-step rules between the agent's initial events and the others. Returns those that occurred. */
  private meetInternalEvents(mind: Mind, due: readonly InternalEvent[]): readonly InternalEvent[] {
    const occurred = due.filter((event) => event.$order < 0 && this.occur(mind, event));
    mind.behaviour.eachStep?.(this.host, mind.self);
    return occurred.concat(due.filter((event) => event.$order >= 0 && this.occur(mind, event)));
  }

  private occur(mind: Mind, event: InternalEvent): boolean {
    if (!mind.isAlive || event.$isStopped()) return false;
    this.log.note(event);
    this.offer(mind, event);
    event.$interval = event.$periodicity();
    if (event.$interval > 0)
      this.queue.addAgain(mind.behaviour.memorySize ? event.$copy() : event, event.nextOccurrenceTime);
    return true;
  }

  private offer(mind: Mind, event: AorEvent): void {
    mind.behaviour.react?.(this.host, mind.self, event);
  }
}

/** The members of `some` that `others` lacks. Both are in creation order. */
function without(some: readonly PhysicalState[], others: readonly PhysicalState[]): PhysicalState[] {
  let next = 0;
  return some.filter((state) => {
    while (next < others.length && others[next].serial < state.serial) next++;
    return others[next] !== state;
  });
}
