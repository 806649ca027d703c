// The agents' phase of a step: each in turn meets its perceptions, then its internal events.
import { InternalEvent, type AorEvent, type PerceptionEvent } from './events.ts';
import { Inbox, type Mind } from './mind.ts';
import type { AorObject } from './object.ts';
import type { PhysicalState } from './physical-state.ts';
import { PerceptionEndEvent, PerceptionStartEvent, PhysicalObjectPerceptionEvent } from './physics-events.ts';
import type { Run } from './run.ts';

export class Agents {
  /** Whose turn it is. */
  current: Mind | null = null;
  private readonly run: Run;
  private minds: Mind[] = [];
  // In the order of `minds`. Turns go through memory at random, and what is listed here need not be chased there.
  private selves: AorObject[] = [];
  private bodies: (PhysicalState | null)[] = [];
  /** Two entries a turn: where the agent's percepts of this step begin and end. */
  private spans = new Int32Array(0);
  private newcomers: Mind[] = [];
  private hasDeaths = false;
  private early: AorEvent[] = [];
  private late: AorEvent[] = [];

  constructor(run: Run) {
    this.run = run;
  }

  /** A random rank is a random place in the order, without the cost of inserting there. */
  add(mind: Mind): void {
    mind.isAlive = true;
    if (this.run.definition.randomAgentOrder) mind.rank = this.run.random.next();
    this.newcomers.push(mind);
  }

  remove(mind: Mind): void {
    mind.isAlive = false;
    this.hasDeaths = true;
  }

  /** Takes a perception or internal event that was queued for this step. */
  post(event: AorEvent): void {
    this.early.push(event);
  }

  /** Takes a perception that an environment rule of this step has scheduled with no delay. */
  postAtOnce(event: AorEvent): void {
    this.late.push(event);
  }

  takeTurns(): void {
    this.updateOrder();
    for (const event of this.early) this.deliver(event, 'early');
    this.logPercepts();
    for (const event of this.late) this.deliver(event, 'late');
    this.early = [];
    this.late = [];
    this.findSpans();
    const { minds } = this;
    for (let turn = 0; turn < minds.length; turn++) {
      const mind = (this.current = minds[turn]);
      if (mind.isAlive) this.takeTurn(mind, turn);
    }
    this.current = null;
  }

  private updateOrder(): void {
    if (this.newcomers.length === 0 && !this.hasDeaths) return;
    // The sort is stable, and close to linear on a list that is mostly in order.
    if (this.newcomers.length > 0) this.minds = this.minds.concat(this.newcomers).sort((a, b) => a.rank - b.rank);
    if (this.hasDeaths) this.minds = this.minds.filter((mind) => mind.isAlive);
    this.newcomers = [];
    this.hasDeaths = false;
    this.selves = this.minds.map((mind) => mind.self);
    this.bodies = this.minds.map((mind) => mind.body);
  }

  /** In a loop of its own, the processor can wait for many bodies at once. */
  private findSpans(): void {
    const { bodies } = this;
    const table = this.run.percepts.present;
    if (this.spans.length < 2 * bodies.length) this.spans = new Int32Array(4 * bodies.length);
    const spans = this.spans.fill(0, 0, 2 * bodies.length);
    if (table.slots.length === 0) return;
    const starts = table.starts.items;
    for (let turn = 0; turn < bodies.length; turn++) {
      const body = bodies[turn];
      const slot = body === null ? -1 : table.slotOf(body);
      if (slot < 0) continue;
      spans[2 * turn] = starts[slot];
      spans[2 * turn + 1] = starts[slot + 1];
    }
  }

  /** An event for an agent that is gone is dropped. */
  private deliver(event: AorEvent, tray: 'early' | 'late'): void {
    const isInternal = event instanceof InternalEvent;
    const mind = (isInternal ? event.$agent : (event as PerceptionEvent).perceiver)?.$mind;
    if (!mind?.isAlive) return;
    mind.inbox ??= new Inbox();
    if (isInternal) mind.inbox.internal.push(event);
    else {
      mind.inbox[tray].push(event);
      this.run.log.note(event);
    }
  }

  private logPercepts(): void {
    const { run } = this;
    const { log, percepts } = run;
    log.count('PhysicalObjectPerceptionEvent', percepts.present.slots.length);
    const hearsChanges = log.isHeard('PerceptionStartEvent') || log.isHeard('PerceptionEndEvent');
    const hearsEach = log.isHeard('PhysicalObjectPerceptionEvent');
    if (!hearsChanges && !hearsEach) return;
    for (const body of run.bodies()) {
      if (body.type.senses === null) continue;
      if (hearsChanges) for (const event of this.sightChanges(body)) log.tell(event);
      if (hearsEach) for (const event of this.sightings(body)) log.tell(event);
    }
  }

  private sightings(body: PhysicalState): AorEvent[] {
    return this.run.percepts.of(body).map((seen) => new PhysicalObjectPerceptionEvent(this.run, body, seen));
  }

  /** Ends come first, so that a rule which drops a target does not undo one which has just taken the next. */
  private sightChanges(body: PhysicalState): AorEvent[] {
    const { run } = this;
    const [now, before] = [run.percepts.of(body), run.percepts.earlierOf(body)];
    return [
      ...without(before, now).map((seen) => new PerceptionEndEvent(run, body, seen)),
      ...without(now, before).map((seen) => new PerceptionStartEvent(run, body, seen)),
    ];
  }

  private takeTurn(mind: Mind, turn: number): void {
    const { behaviour, body, inbox } = mind;
    mind.inbox = null;
    if (behaviour.memorySize || behaviour.distort) return this.takeMindfulTurn(mind, inbox ?? new Inbox());
    if (inbox !== null) for (const event of inbox.early) this.offer(mind, event);
    if (body !== null && behaviour.hearsSightChanges)
      for (const event of this.countedSightChanges(body)) this.offer(mind, event);
    // The quick way, which hands the rules the perceived bodies with no events in between.
    const { run, spans } = this;
    behaviour.perceive?.(run, this.selves[turn], run.percepts.present, spans[2 * turn], spans[2 * turn + 1]);
    if (inbox === null) return behaviour.eachStep?.(run, this.selves[turn]);
    for (const event of inbox.late) this.offer(mind, event);
    this.meetInternalEvents(mind, inbox.internal);
  }

  private countedSightChanges(body: PhysicalState): AorEvent[] {
    const events = this.sightChanges(body);
    for (const event of events) this.run.log.count(event.$type.name, 1);
    return events;
  }

  /** The turn of an agent that remembers or distorts its perceptions, and so needs an event for each. */
  private takeMindfulTurn(mind: Mind, inbox: Inbox): void {
    const { behaviour, body } = mind;
    const changes = body && behaviour.hearsSightChanges ? this.countedSightChanges(body) : [];
    const offered = [...inbox.early, ...changes, ...(body ? this.sightings(body) : []), ...inbox.late];
    const actual: AorEvent[] = [];
    const perceptions = offered.filter((event) => !behaviour.distort?.(this.run, mind.self, event, actual));
    for (const event of actual) event.$step = this.run.step;
    for (const event of perceptions) this.offer(mind, event);
    const internal = this.meetInternalEvents(mind, inbox.internal);
    for (const event of actual) {
      this.run.log.note(event);
      this.offer(mind, event);
    }
    if (behaviour.memorySize) mind.remember([...perceptions, ...internal, ...actual], behaviour.memorySize);
  }

  /** Runs the each-step rules between the agent's initial events and the others. Returns those that occurred. */
  private meetInternalEvents(mind: Mind, due: readonly InternalEvent[]): readonly InternalEvent[] {
    const occurred = due.filter((event) => event.$order < 0 && this.occur(mind, event));
    mind.behaviour.eachStep?.(this.run, mind.self);
    return occurred.concat(due.filter((event) => event.$order >= 0 && this.occur(mind, event)));
  }

  private occur(mind: Mind, event: InternalEvent): boolean {
    if (!mind.isAlive || event.$isStopped()) return false;
    this.run.log.note(event);
    this.offer(mind, event);
    event.$interval = event.$periodicity();
    if (event.$interval > 0)
      this.run.queue.addAgain(mind.behaviour.memorySize ? event.$copy() : event, event.nextOccurrenceTime);
    return true;
  }

  private offer(mind: Mind, event: AorEvent): void {
    mind.behaviour.react?.(this.run, mind.self, event);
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
