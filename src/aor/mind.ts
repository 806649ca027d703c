// The subjective side of an agent: what awaits it in this step, what it remembers and what it believes.
import type { Behaviour, BeliefType } from './definition.ts';
import { Entity, addAccessors, fieldsOf } from './entity.ts';
import type { AorEvent, InternalEvent } from './events.ts';
import { Fault } from './fault.ts';
import { listOf, type List } from './list.ts';
import type { AorObject } from './object.ts';
import type { PhysicalState } from './physical-state.ts';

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
  /** Agents take their turns by rising rank. */
  rank = 0;
  /** Its place in that order, once it has one. */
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

/** An agent's private record of something, usually of the object with the same id. */
export class Belief extends Entity {
  declare readonly $type: BeliefType;
  id = 0;
  name = '';
}

/** An agent as it sees itself. Its self-beliefs are its own fields; any other name is that of its object. */
export class Subject {
  readonly $object: AorObject;
  readonly $beliefTypes: readonly BeliefType[];
  $beliefs: Belief[] = [];

  constructor(object: AorObject, beliefTypes: readonly BeliefType[]) {
    this.$object = object;
    this.$beliefTypes = beliefTypes;
  }

  getBeliefEntityById(id: number): Belief | null {
    return this.$beliefs.find((belief) => belief.id === id) ?? null;
  }

  /** Of exactly that type. */
  getBeliefEntitiesByType(typeName: string): List<Belief> {
    return listOf(this.$beliefs.filter((belief) => belief.$type.name === typeName));
  }

  /** Adds a belief with `id`, or with an unused one. */
  $believe(typeName: string, id?: number): Belief {
    const type = this.$beliefTypes.find(({ name }) => name === typeName);
    if (!type) throw new Fault('unknown-type', `${this.$object.$type.name} has no belief entity type ${typeName}`);
    const belief = type.build(this.$object.$run);
    belief.id = id ?? this.$beliefs.reduce((least, other) => Math.min(least, other.id), 0) - 1;
    this.$beliefs.push(belief);
    return belief;
  }

  $forget(id: number): void {
    this.$beliefs = this.$beliefs.filter((belief) => belief.id !== id);
  }
}

addAccessors(Belief.prototype, ['id', 'name']);
// A function found this way runs with the subject as `this`, and so sees the beliefs too.
Object.setPrototypeOf(
  Subject.prototype,
  new Proxy(Object.create(null) as object, {
    get: (_, key, subject: Subject): unknown =>
      Object.hasOwn(subject, '$object') ? fieldsOf(subject.$object)[key as string] : undefined,
    set: (_, key, value, subject: Subject) => Reflect.set(subject.$object, key, value),
  }),
);
