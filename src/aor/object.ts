// An object of the simulation. Whether it is an agent is a matter of its type; its mind is kept apart.
import type { ObjectType } from './definition.ts';
import { Entity, addAccessors, reserveFields } from './entity.ts';
import type { Mind } from './mind.ts';
import type { PhysicalState } from './physical-state.ts';
import type { Run } from './run.ts';

export class AorObject extends Entity {
  declare readonly $type: ObjectType;
  /** Null, on the prototype, unless it is physical. */
  declare readonly $state: PhysicalState | null;
  declare readonly $id: number;
  declare $name: string;
  declare $isAlive: boolean;
  /** Rises with the order of creation. */
  declare $birth: number;
  /** Where it was created. */
  declare $place: number;
  declare $mind: Mind | null;

  constructor(run: Run, id: number) {
    super(run);
    this.$id = id;
    this.$name = '';
    this.$isAlive = false;
    this.$birth = 0;
    this.$place = 0;
    this.$mind = null;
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

  /** Called just before it joins the population. */
  $complete(): void {}

  /** Called just after it has left the population. */
  $depart(): void {}

  override toString(): string {
    return `${this.$type.name} ${this.$id}`;
  }
}

reserveFields(AorObject.prototype, ['$state', '$id', '$name', '$isAlive', '$birth', '$place', '$mind']);
addAccessors(AorObject.prototype, ['id', 'name']);
