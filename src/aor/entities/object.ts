// An object of the simulation. Whether it is an agent is a matter of its type; its mind is kept apart.
import type { ObjectRecord } from '../api/values.ts';
import { Entity, addAccessors, reserveFields, type EntityHost } from './entity.ts';
import type { PhysicalState, Traits } from './physical-state.ts';
import { withProperties } from './records.ts';
import type { EntityType, Senses } from './types.ts';

export interface ObjectType extends EntityType {
  /** Its position in `ModelDefinition.objectTypes`. */
  readonly index: number;
  readonly place: number;
  /** Its own name, then those of its supertypes, nearest first, built-in ones last. */
  readonly lineage: readonly string[];
  readonly isPhysical: boolean;

  readonly traits: Readonly<Traits>;
  /** Whether `minValue` or `maxValue` limits a built-in attribute; see `PhysicalObject.$clamp`. */
  readonly hasBounds: boolean;
  readonly bounds?: Readonly<Record<string, readonly [min: number, max: number]>>;
  /** Null without `autoPerception`. */
  readonly senses: Senses | null;
  /** Those of its range sensors, each of which is a property that can only be read. */
  readonly sensorNames?: readonly string[];
  /** The distance between its driven wheels, in space units, and the greatest force of each, in newtons. */
  readonly drive?: (run: EntityHost) => readonly [track: number, maxForce: number];
  /** The properties that the outside sets, and the places of the expressions that its class has as methods. */
  readonly learner?: {
    readonly act: readonly string[];
    readonly places: Readonly<Record<'observe' | 'reward', number>>;
  };
  /** Null unless it is an agent type. `behaviourOf` knows its type. */
  readonly behaviour: object | null;
  readonly instantiate: (run: ObjectHost, id: number) => AorObject;
}

export interface ObjectHost extends EntityHost {
  readonly population: { rename(object: AorObject, name: string): void; demandType(typeName: string): false };
}

export class AorObject extends Entity {
  declare readonly $run: ObjectHost;
  declare readonly $type: ObjectType;
  /** Null, on the prototype, unless it is physical. */
  declare readonly $state: PhysicalState | null;
  declare readonly $id: number;
  /** Empty, on the prototype, until it is given one. A pass over many objects takes the longer, the more fields each has. */
  declare $name: string;
  declare $isAlive: boolean;
  /** Rises with the order of creation. */
  declare $birth: number;
  /** Where it was created. */
  declare $place: number;
  /** Null, on the prototype, unless it is an agent. `mindOf` knows its type. */
  declare $mind: object | null;

  constructor(run: ObjectHost, id: number) {
    super(run);
    this.$id = id;
    this.$isAlive = false;
    this.$birth = 0;
    this.$place = 0;
  }

  /** The object itself. An agent's subject answers with its object too. */
  get $object(): AorObject {
    return this;
  }

  get id(): number {
    return this.$id;
  }

  get name(): string {
    return this.$name;
  }

  set name(name: string) {
    this.$run.population.rename(this, String(name));
  }

  /** Subtypes included. */
  is(typeName: string): boolean {
    return this.$type.lineage.includes(typeName) || this.$run.population.demandType(typeName);
  }

  getAgentObject(): AorObject {
    return this.$object;
  }

  override $record(): ObjectRecord {
    return withProperties({ id: this.$id, type: this.$type.name, name: this.$name }, this, this.$type.properties);
  }

  /** Called just before it joins the population. */
  $complete(): void {}

  /** Called when it joins the population, also that of a restored run. */
  $attach(): void {}

  /** Called just after it has left the population. */
  $depart(): void {}

  override toString(): string {
    return `${this.$type.name} ${this.$id}`;
  }
}

reserveFields(AorObject.prototype, ['$state', '$id', '$name', '$isAlive', '$birth', '$place', '$mind']);
AorObject.prototype.$name = '';
addAccessors(AorObject.prototype, ['id', 'name']);
