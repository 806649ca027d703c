// What an agent believes: of itself, and of other things.
import { Fault } from '../common/fault.ts';
import { Entity, addAccessors, fieldsOf, reserveFields, type EntityHost } from '../entities/entity.ts';
import { listOf, type List } from '../entities/list.ts';
import type { AorObject } from '../entities/object.ts';
import { withProperties } from '../entities/records.ts';
import type { EntityType, Property } from '../entities/types.ts';

export interface BeliefType extends EntityType {
  readonly build: (run: EntityHost) => Belief;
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
  /** On the prototype. */
  declare readonly $selfBeliefs: readonly Property[];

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

  /** What `JSON.stringify` prints: the record of its object, with its self-beliefs. */
  toJSON(): unknown {
    return withProperties(this.$object.$record(), this, this.$selfBeliefs);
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

reserveFields(Subject.prototype, ['$object', '$beliefTypes', '$beliefs']);
reserveFields(Belief.prototype, ['id', 'name']);
addAccessors(Belief.prototype, ['id', 'name']);

/** Ties the class of a subject to its self-beliefs, own and inherited. */
export function declareSubject({ prototype }: { readonly prototype: object }, selfBeliefs: readonly Property[]): void {
  Object.defineProperty(prototype, '$selfBeliefs', { value: selfBeliefs });
  addAccessors(prototype, selfBeliefs);
}
// A function found this way runs with the subject as `this`, and so sees the beliefs too.
Object.setPrototypeOf(
  Subject.prototype,
  new Proxy(Object.create(null) as object, {
    get: (_, key, subject: Subject): unknown =>
      Object.hasOwn(subject, '$object') ? fieldsOf(subject.$object)[key as string] : undefined,
    set: (_, key, value, subject: Subject) => Reflect.set(subject.$object, key, value),
  }),
);
