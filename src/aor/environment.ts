// The environment's phase of a step: each due event in order meets the activities, then the environment rules.
import { InMessageEvent, OutMessageEvent, StopSimulationEvent, type AorEvent, type RecurringEvent } from './events.ts';
import { CollisionEndEvent, CollisionEvent, CollisionStartEvent } from './physics-events.ts';
import type { Run } from './run.ts';

export class Environment {
  private readonly run: Run;
  /** The exogenous events of this step that may come again. */
  private recurring: RecurringEvent[] = [];

  constructor(run: Run) {
    this.run = run;
  }

  /** `due` is in queue order. The each-step rules run between the initial events and the others. */
  process(due: readonly AorEvent[]): void {
    let next = 0;
    while (next < due.length && due[next].$order < 0) this.receive(due[next++]);
    this.run.definition.eachStep?.(this.run);
    while (next < due.length) this.receive(due[next++]);
    this.processCollisions();
  }

  /** After the agents have had their turn, since what they do may end a series. */
  requeueRecurring(): void {
    for (const event of this.recurring) {
      if (!event.$isStopped()) this.run.queue.addAgain(event, event.nextOccurrenceTime);
    }
    this.recurring = [];
  }

  private receive(event: AorEvent): void {
    const { kind } = event.$type;
    if (kind === 'perception' || kind === 'time') this.run.agents.post(event);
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
    const { run } = this;
    run.log.note(event);
    this.applyRules(event);
    if (event instanceof StopSimulationEvent) run.stop();
    if (event instanceof OutMessageEvent && !event.message.$type.isIntercepted) {
      run.schedule(new InMessageEvent(run, event.message, event.actorIdRef, event.receiverIdRef), 0);
    }
  }

  private applyRules(event: AorEvent): void {
    const { run } = this;
    run.activities?.offer(event);
    run.definition.environmentRules.get(event.$type.name)?.(run, event);
  }

  /** Events are made only of the kinds that a rule or a listener waits for. */
  private processCollisions(): void {
    const { run } = this;
    const { physics, log } = run;
    if (physics === null || !run.spaceModel.autoCollisionDetection) return;
    const isWanted = (typeName: string): boolean => this.hasRules(typeName) || log.isHeard(typeName);
    const [wantsStarts, wantsContacts] = [isWanted('CollisionStartEvent'), isWanted('CollisionEvent')];
    log.count('CollisionEvent', physics.contactCount);
    const contacts = wantsStarts || wantsContacts ? physics.contacts() : [];
    const ended = isWanted('CollisionEndEvent') ? physics.endedContacts() : [];
    for (const contact of contacts) {
      if (wantsStarts && contact.isNew) this.raise(new CollisionStartEvent(run, contact), true);
      if (wantsContacts) this.raise(new CollisionEvent(run, contact), false);
    }
    for (const contact of ended) this.raise(new CollisionEndEvent(run, contact), true);
  }

  private hasRules(typeName: string): boolean {
    return this.run.definition.environmentRules.has(typeName) || this.run.activities?.waitsFor(typeName) === true;
  }

  /** Starts and ends are counted only where rules use them, so that a summary is the same whoever listens. */
  private raise(event: CollisionEvent, isStartOrEnd: boolean): void {
    const { name } = event.$type;
    if (isStartOrEnd && this.hasRules(name)) this.run.log.count(name, 1);
    this.run.log.tell(event);
    this.applyRules(event);
  }
}
