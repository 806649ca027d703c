// The agents' phase of a step: each in turn meets its perceptions, then its internal events.
import { withRoom } from '../math/int-list.ts';
import type { Behaviour } from './definition.ts';
import { InternalEvent, type AorEvent, type PerceptionEvent } from './events.ts';
import { Inbox, type Mind } from './mind.ts';
import type { AorObject } from './object.ts';
import type { PhysicalState } from './physical-state.ts';
import { PerceptionEndEvent, PerceptionStartEvent, PhysicalObjectPerceptionEvent } from './physics-events.ts';
import { sortedByRank } from './ranks.ts';
import type { Run } from './run.ts';

/** So few agents stay in the processor's cache from step to step. */
const CACHED_AGENTS = 1000;
const BATCH = 64;

export class Agents {
  /** The agent that acts outside the agents' phase, as one that a user controls does. */
  outOfTurn: Mind | null = null;
  private readonly run: Run;
  private minds: Mind[] = [];
  // In the order of `minds`. Turns go through memory at random, and what is listed here need not be chased there.
  private readonly selves: AorObject[] = [];
  private readonly objects: AorObject[] = [];
  /** Null where the turn takes more than perceiving and the each-step rules, or the agent has died. */
  private readonly routines: (Behaviour | null)[] = [];
  /** The agents' rows in the percepts, or -1, and the roster that those hold for. */
  private slots = new Int32Array(0);
  private roster: readonly PhysicalState[] | null = null;
  private newcomers: Mind[] = [];
  private turn = -1;
  /** Only written, so that the reads of `fetchBatch` are not optimised away. */
  fetched = 0;
  private hasEachStepRules = false;
  private hasDeaths = false;
  private early: AorEvent[] = [];
  private late: AorEvent[] = [];

  constructor(run: Run) {
    this.run = run;
  }

  /** Whose turn it is. */
  get current(): Mind | null {
    return this.turn < 0 ? this.outOfTurn : this.minds[this.turn];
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
    if (mind.turn >= 0) this.routines[mind.turn] = null;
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
    this.findSlots();
    const { run, minds, selves, routines } = this;
    const fetches = minds.length > CACHED_AGENTS && (this.hasEachStepRules || run.percepts.present.slots.length > 0);
    for (let turn = 0; turn < minds.length; turn++) {
      if (fetches && turn % BATCH === 0) this.fetchBatch(turn);
      const routine = routines[turn];
      this.turn = turn;
      if (routine !== null) {
        this.perceive(routine, turn);
        routine.eachStep?.(run, selves[turn]);
      } else if (minds[turn].isAlive) this.takeTurn(minds[turn], turn);
    }
    this.turn = -1;
  }

  private updateOrder(): void {
    if (this.newcomers.length === 0 && !this.hasDeaths) return;
    const all = this.minds.concat(this.newcomers);
    const living = this.hasDeaths ? all.filter((mind) => mind.isAlive) : all;
    this.minds = this.newcomers.length > 0 ? sortedByRank(living) : living;
    this.newcomers = [];
    this.hasDeaths = false;
    this.listTurns();
  }

  private listTurns(): void {
    const { minds, selves, objects, routines } = this;
    objects.length = selves.length = routines.length = minds.length;
    for (let turn = 0; turn < minds.length; turn++) {
      const mind = minds[turn];
      mind.turn = turn;
      objects[turn] = mind.agent;
      selves[turn] = mind.self;
      routines[turn] = routineOf(mind);
      if (mind.behaviour.eachStep) this.hasEachStepRules = true;
    }
    this.roster = null;
  }

  /** Reads the next agents into the cache. In so short a loop the processor waits for many at once, not for each. */
  private fetchBatch(from: number): void {
    const { objects } = this;
    const end = Math.min(from + BATCH, objects.length);
    for (let turn = from; turn < end; turn++) this.fetched = objects[turn].$place;
  }

  private findSlots(): void {
    const { minds } = this;
    const table = this.run.percepts.present;
    if (table.slots.length === 0 || table.roster === this.roster) return;
    const slots = (this.slots = withRoom(this.slots, minds.length));
    for (let turn = 0; turn < minds.length; turn++) {
      const { body } = minds[turn];
      slots[turn] = body === null ? -1 : table.slotOf(body);
    }
    this.roster = table.roster;
  }

  /** The quick way, which hands the rules the perceived bodies with no events in between. */
  private perceive({ perceive }: Behaviour, turn: number): void {
    if (perceive === undefined) return;
    const { run } = this;
    const table = run.percepts.present;
    const slot = table.slots.length === 0 ? -1 : this.slots[turn];
    if (slot >= 0) perceive(run, this.selves[turn], table, table.starts.items[slot], table.starts.items[slot + 1]);
  }

  /** An event for an agent that is gone is dropped. */
  private deliver(event: AorEvent, tray: 'early' | 'late'): void {
    const isInternal = event instanceof InternalEvent;
    const mind = (isInternal ? event.$agent : (event as PerceptionEvent).perceiver)?.$mind;
    if (!mind?.isAlive) return;
    mind.inbox ??= new Inbox();
    if (mind.turn >= 0) this.routines[mind.turn] = null;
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
    this.routines[turn] = routineOf(mind);
    if (behaviour.memorySize || behaviour.distort) return this.takeMindfulTurn(mind, inbox ?? new Inbox());
    if (inbox !== null) for (const event of inbox.early) this.offer(mind, event);
    if (body !== null && behaviour.hearsSightChanges)
      for (const event of this.countedSightChanges(body)) this.offer(mind, event);
    this.perceive(behaviour, turn);
    if (inbox === null) return behaviour.eachStep?.(this.run, mind.self);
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

function routineOf({ behaviour, inbox }: Mind): Behaviour | null {
  const { memorySize, distort, hearsSightChanges } = behaviour;
  return inbox !== null || memorySize || distort || hearsSightChanges ? null : behaviour;
}

/** The members of `some` that `others` lacks. Both are in creation order. */
function without(some: readonly PhysicalState[], others: readonly PhysicalState[]): PhysicalState[] {
  let next = 0;
  return some.filter((state) => {
    while (next < others.length && others[next].serial < state.serial) next++;
    return others[next] !== state;
  });
}
