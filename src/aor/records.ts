// Objects and events as plain records, and the digest of a whole state.
import { Digest } from '../math/digest.ts';
import { Profile } from '../math/profile.ts';
import type { EventRecord, ObjectRecord } from './api.ts';
import { Entity, fieldsOf, readProperty, type Fields } from './entity.ts';
import type { AorEvent } from './events.ts';
import type { AorObject } from './object.ts';
import { PHYSICAL_ATTRIBUTES } from './physical-object.ts';
import type { Run } from './run.ts';

const isInternal = (key: string): boolean => key.includes('$');

/** The entries of structured data: its declared properties if it has a type, else its own. */
function entriesOf(value: object): [string, unknown][] {
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)].map(([key, item]) => [String(key), item]);
  const own = Object.entries(value).filter(([key]) => !isInternal(key));
  if (!(value instanceof Entity)) return own;
  const declared = value.$type.properties.map((property): [string, unknown] => [
    property.name,
    readProperty(value, property),
  ]);
  const position: [string, unknown][] =
    '$x' in value
      ? [
          ['x', value.$x],
          ['y', fieldsOf(value).$y],
        ]
      : [];
  return [...position, ...new Map([...own, ...declared])];
}

const idOf = (value: object): number | undefined => (value as Partial<AorObject>).$id;

/** A copy that JSON can hold. An object becomes its id, and a way back into what is being copied becomes null. */
export function plainValue(value: unknown, within: readonly object[] = []): unknown {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? null : (value ?? null);
  if (idOf(value) !== undefined) return idOf(value);
  if (within.includes(value)) return null;
  const copy = (item: unknown): unknown => plainValue(item, [...within, value]);
  if (Array.isArray(value) || value instanceof Set) return Array.from(value as Iterable<unknown>, copy);
  return Object.fromEntries(entriesOf(value).map(([key, item]) => [key, copy(item)]));
}

/** The name under which a property appears beside the built-in fields. */
export function columnFor(property: string, builtIn: readonly string[]): string {
  return builtIn.includes(property) || property === '__proto__' ? `property.${property}` : property;
}

function addProperties(record: Fields, holder: Entity): void {
  const builtIn = Object.keys(record);
  for (const property of holder.$type.properties) {
    record[columnFor(property.name, builtIn)] = plainValue(readProperty(holder, property));
  }
}

export function objectRecord(object: AorObject): ObjectRecord {
  const record: ObjectRecord = { id: object.$id, type: object.$type.name, name: object.$name };
  addProperties(record, object);
  if (object.$state)
    for (const name of PHYSICAL_ATTRIBUTES) if (!(name in record)) record[name] = fieldsOf(object)[name];
  return record;
}

export function eventRecord(event: AorEvent): EventRecord {
  const step = event.$run.step;
  const record = { step, time: step * event.$run.dt, type: event.$type.name, ...event.$facts() };
  if (event.$payload.$type.properties.length > 0) addProperties(record, event.$payload);
  return record;
}

/** Walks data of any depth, shared or cyclic, visiting each part once. */
class StateDigest extends Digest {
  private readonly seen = new Map<object, number>();

  data(root: unknown): void {
    const pending = [root];
    while (pending.length > 0) {
      const value = pending.pop();
      if (typeof value === 'number') this.number(value);
      else if (typeof value === 'object' && value !== null) for (const part of this.open(value)) pending.push(part);
      // The text of a function differs between a readable and a minified build.
      else this.text(typeof value === 'function' ? 'function' : String(value));
    }
  }

  private open(value: object): unknown[] {
    if (value instanceof Profile) return [value.knots, value.pieces];
    const known = idOf(value) ?? this.seen.get(value);
    if (known !== undefined) return ['@', known];
    this.seen.set(value, this.seen.size);
    const parts =
      Array.isArray(value) || value instanceof Set ? [...(value as Iterable<unknown>)] : entriesOf(value).flat();
    this.number(parts.length);
    return parts;
  }

  object(object: AorObject): void {
    this.number(object.$id).text(object.$type.name).text(object.$name);
    for (const property of object.$type.properties) this.data(readProperty(object, property));
    const self = object.$mind?.self;
    if (self && self !== object) this.data([entriesOf(self), fieldsOf(self).$beliefs]);
    if (!object.$state) return;
    const { x, y, vx, vy, rotZ, omegaZ, traits, type } = object.$state;
    this.number(x).number(y).number(vx).number(vy).number(rotZ).number(omegaZ);
    if (traits === type.traits) return;
    for (const [name, value] of Object.entries(traits))
      if (value !== fieldsOf(type.traits)[name]) this.data([name, value]);
  }
}

/** Of every object's properties, the cells, the globals and the random generator. */
export function stateHash(run: Run): string {
  const digest = new StateDigest();
  for (const object of run.population.objects()) digest.object(object);
  const { cellProperties } = run.definition.space;
  for (const cell of cellProperties.length > 0 ? (run.grid?.region() ?? []) : []) {
    for (const property of cellProperties) digest.data(readProperty(cell, property));
  }
  digest.data([run.globals, run.random.generator.getState()]);
  return digest.hex();
}
