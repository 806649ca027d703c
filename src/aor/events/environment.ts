// The environment's phase of a step: each due event in order meets the activities, then the environment rules.
import type { Activities } from './activities.ts';
import type { EventLog } from './event-log.ts';
import {
  InMessageEvent,
  OutMessageEvent,
  StopSimulationEvent,
  type AorEvent,
  type EventHost,
  type RecurringEvent,
} from './events.ts';
import {
  BorderEvent,
  CollisionEndEvent,
  CollisionEvent,
  CollisionStartEvent,
  type PhysicsEventHost,
} from './physics-events.ts';
import type { EventQueue } from './queue.ts';
import type { Scheduler } from './scheduler.ts';

export interface EnvironmentRules {
  /** Bodies move on a plane with solid borders, and the scenario has no `BorderEvent` of its own. */
  readonly hasBorderEvents: boolean;
  /** By the exact name of an event type. */
  readonly environmentRules: ReadonlyMap<string, (run: EventHost, event: AorEvent) => void>;
  readonly eachStep?: (run: EventHost) => void;
}

export interface EnvironmentParts {
  readonly queue: EventQueue;
  readonly scheduler: Scheduler;
  readonly log: EventLog;
  readonly activities: Activities | null;
}

/** What the environment's phase leaves for the agents. */
export interface Deliveries {
  /** The perceptions and internal events that were queued for this step. */
  readonly early: AorEvent[];
  /** The perceptions that its rules have scheduled with no delay. */
  readonly late: AorEvent[];
}

const NONE: readonly never[] = [];

export class Environment {
  private readonly host: PhysicsEventHost;
  private readonly rules: EnvironmentRules;
  private readonly parts: EnvironmentParts;
  /** The exogenous events of this step that may come again. */
  private recurring: RecurringEvent[] = [];

  constructor(host: PhysicsEventHost, rules: EnvironmentRules, parts: EnvironmentParts) {
    this.host = host;
    this.rules = rules;
    this.parts = parts;
  }

  /** The each-step rules run between the initial events and the others. */
  runRules(): Deliveries {
    const { queue, scheduler } = this.parts;
    const due = queue.take(this.host.clock.step);
    const early: AorEvent[] = [];
    let next = 0;
    scheduler.allowImmediate();
    while (next < due.length && due[next].$order < 0) this.receive(due[next++], early);
    this.rules.eachStep?.(this.host);
    while (next < due.length) this.receive(due[next++], early);
    this.processCollisions();
    this.processBorderHits();
    return { early, late: scheduler.takeImmediate() };
  }

  /** After the agents have had their turn, since what they do may end a series. */
  requeueRecurring(): void {
    for (const event of this.recurring) {
      if (!event.$isStopped()) this.parts.queue.addAgain(event, event.nextOccurrenceTime);
    }
    if (this.recurring.length > 0) this.recurring = [];
  }

  private receive(event: AorEvent, forAgents: AorEvent[]): void {
    const { kind } = event.$type;
    if (kind === 'perception' || kind === 'time') forAgents.push(event);
    else if (kind === 'exogenous') this.recur(event as RecurringEvent);
    else this.occur(event);
  }

  private recur(event: RecurringEvent): void {
    if (event.$isStopped()) return;
    event.$interval = event.$periodicity();
    if (event.$interval > 0) this.recurring.push(event);
    this.occur(event);
  }

  private occur(event: AorEvent): void {
    const { host, parts } = this;
    parts.log.note(event);
    this.applyRules(event);
    const { name } = event.$type;
    if (name === 'StopSimulationEvent' && event instanceof StopSimulationEvent) host.clock.isStopping = true;
    if (name === 'OutMessageEvent' && event instanceof OutMessageEvent && !event.message.$type.isIntercepted) {
      parts.scheduler.schedule(new InMessageEvent(host, event.message, event.actorIdRef, event.receiverIdRef), 0);
    }
  }

  private applyRules(event: AorEvent): void {
    this.parts.activities?.offer(event);
    this.rules.environmentRules.get(event.$type.name)?.(this.host, event);
  }

  /** Events are made only of the kinds that a rule or a listener waits for. */
  private processCollisions(): void {
    const { host } = this;
    const { physics } = host;
    if (physics === null || !host.spaceModel.autoCollisionDetection) return;
    const wantsStarts = this.isWanted('CollisionStartEvent');
    const wantsContacts = this.isWanted('CollisionEvent');
    this.parts.log.count('CollisionEvent', physics.contactCount);
    const contacts = wantsStarts || wantsContacts ? physics.contacts() : NONE;
    const ended = this.isWanted('CollisionEndEvent') ? physics.endedContacts() : NONE;
    for (const contact of contacts) {
      if (wantsStarts && contact.isNew) this.raise(new CollisionStartEvent(host, contact), true);
      if (wantsContacts) this.raise(new CollisionEvent(host, contact), false);
    }
    for (const contact of ended) this.raise(new CollisionEndEvent(host, contact), true);
  }

  private processBorderHits(): void {
    const { host, rules } = this;
    if (!rules.hasBorderEvents || !this.isWanted('BorderEvent')) return;
    for (const hit of host.physics?.borderHits?.() ?? []) this.raise(new BorderEvent(host, hit), true);
  }

  private isWanted(typeName: string): boolean {
    return this.hasRules(typeName) || this.parts.log.isHeard(typeName);
  }

  private hasRules(typeName: string): boolean {
    return this.rules.environmentRules.has(typeName) || this.parts.activities?.waitsFor(typeName) === true;
  }

  /** Starts, ends and border hits are counted only where rules use them, so that a summary is the same whoever listens. */
  private raise(event: AorEvent, isCountedByUse: boolean): void {
    const { name } = event.$type;
    if (isCountedByUse && this.hasRules(name)) this.parts.log.count(name, 1);
    this.parts.log.tell(event);
    this.applyRules(event);
  }
}
