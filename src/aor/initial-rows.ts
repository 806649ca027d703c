// The rows that settings add to the initial state, or delete from it: `add.ROW=Type` and `delete.ROW=true`. A row is named
// as its properties' settings begin: `7` for an object, `7.3` for its belief, and `Bell.2` for an initial event.
import { Subject } from './agents/beliefs.ts';
import { mindOf } from './agents/mind.ts';
import { SettingError } from './common/fault.ts';
import { fieldsOf, readProperty } from './entities/entity.ts';
import { listOf } from './entities/list.ts';
import type { AorObject } from './entities/object.ts';
import { idOf } from './entities/records.ts';
import type { Property } from './entities/types.ts';
import { InternalEvent, type EventHost, type EventType } from './events/events.ts';
import type { EventQueue } from './events/queue.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { Settings } from './settings.ts';

export interface RowHost extends EventHost {
  readonly definition: {
    readonly eventTypes: readonly EventType[];
    readonly objectTypes: readonly AorObject['$type'][];
  };
  readonly settings: Settings;
  readonly lifecycle: Lifecycle;
  readonly queue: EventQueue;
}

const isShareable = (value: unknown): boolean =>
  typeof value !== 'object' || value === null || idOf(value) !== undefined;

/** Structured data stays as the type makes it, since two rows must not share any. */
function copyValues(from: object | undefined, to: object, properties: readonly Property[]): void {
  for (const property of from ? properties : []) {
    const [value, field] = [readProperty(from as object, property), property.field ?? property.name];
    if (Array.isArray(value) && value.every(isShareable)) fieldsOf(to)[field] = listOf([...(value as unknown[])]);
    else if (isShareable(value)) fieldsOf(to)[field] = value;
  }
}

function subjectOf(object: AorObject | null | undefined): Subject | undefined {
  const self: unknown = mindOf(object ?? null)?.self;
  return self instanceof Subject ? self : undefined;
}

function copyMind({ queue }: RowHost, original: AorObject, copy: AorObject): void {
  const [from, to] = [original, copy].map(subjectOf);
  if (from && to) {
    copyValues(from, to, from.$selfBeliefs);
    for (const belief of from.$beliefs) {
      const twin = Object.assign(to.$believe(belief.$type.name, belief.id), { name: belief.name });
      copyValues(belief, twin, belief.$type.properties);
    }
  }
  for (const event of queue.list())
    if (event instanceof InternalEvent && event.$agent === original)
      queue.add(Object.assign(event.$copy(), { $agent: copy }), event.$step, true);
}

/** A copy of the scenario's last object of the type, with no name, at a random place. False if it has to wait for one. */
function addObject(host: RowHost, id: number, typeName: string, isLastChance: boolean): boolean {
  const { population, lifecycle, settings } = host;
  const type = host.definition.objectTypes.find(({ name }) => name === typeName);
  if (!type || type.lineage.includes('Connector'))
    throw new SettingError(`There is no object type ${typeName} to add.`);
  if (id <= 0 || population.isTaken(id))
    throw new SettingError(`A new object needs a free id above 0, and ${id} is none.`);
  const original = population
    .ofType(typeName)
    .findLast((each) => each.$type === type && !settings.rows.isAdded(`${each.$id}`));
  if (!original && !isLastChance) return false;
  const object = lifecycle.build(type, id);
  copyValues(original, object, type.properties);
  if (original?.$state && object.$state) {
    const { vx, vy, rotZ, omegaZ, traits } = original.$state;
    Object.assign(object.$state, { vx, vy, rotZ, omegaZ, traits: traits === type.traits ? traits : { ...traits } });
  }
  if (!lifecycle.admit(object, original?.$place ?? type.place, { isRandom: true, isConstrained: true }))
    throw new SettingError(`There is no room for another ${typeName}.`);
  if (original) copyMind(host, original, object);
  return true;
}

function addEvent(host: RowHost, row: string, typeName: string): true {
  const { definition, queue, settings } = host;
  const [stated, number] = row.split('.');
  const type = definition.eventTypes.find(({ name, kind }) => name === typeName && name === stated && kind !== 'time');
  const event = type?.build?.(host);
  if (!event) throw new SettingError(`add.${row} needs the name of a declared event type, twice.`);
  const original = settings.rows.lastEventOf(typeName, Number(number));
  copyValues(original, event, event.$type.properties);
  const step = settings.applyToEvent(event, original?.$step || 1, Number(number));
  if (step > 0) queue.add(event, step, true);
  return true;
}

function addBelief(subject: Subject, id: number, typeName: string): true {
  if (!subject.$beliefTypes.some(({ name }) => name === typeName) || subject.getBeliefEntityById(id))
    throw new SettingError(`${subject.$object.toString()} cannot be given a belief ${typeName} with the id ${id}.`);
  const original = subject.getBeliefEntitiesByType(typeName).at(-1);
  const belief = subject.$believe(typeName, id);
  copyValues(original, belief, belief.$type.properties);
  return true;
}

function add(host: RowHost, row: string, typeName: string, isLastChance: boolean): boolean {
  const [id, beliefId] = row.split('.').map(Number);
  if (Number.isNaN(id)) return addEvent(host, row, typeName);
  if (beliefId === undefined) return addObject(host, id, typeName, isLastChance);
  const subject = subjectOf(host.population.withId(id));
  return subject !== undefined && addBelief(subject, beliefId, typeName);
}

function remove({ population, lifecycle }: RowHost, row: string): boolean {
  const [id, beliefId] = row.split('.').map(Number);
  const object = population.withId(id);
  if (object && beliefId === undefined) lifecycle.destroy(object);
  else if (subjectOf(object)?.getBeliefEntityById(beliefId)) subjectOf(object)?.$forget(beliefId);
  else return false;
  return true;
}

/** Before the initialisation rules, so that those see the rows as they are; and after them, for what they have made. */
export function editRows(host: RowHost, isLastChance: boolean): void {
  const { toAdd, toDelete } = host.settings.rows;
  for (const [row, typeName] of toAdd) if (add(host, row, typeName, isLastChance)) toAdd.delete(row);
  for (const row of toDelete) if (remove(host, row)) toDelete.delete(row);
  if (!isLastChance) return;
  for (const row of toAdd.keys()) throw new SettingError(`add.${row} names no agent with beliefs.`);
  for (const row of toDelete) throw new SettingError(`The initial state has no row ${row} to delete.`);
}
