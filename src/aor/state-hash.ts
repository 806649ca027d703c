// The digest of a whole state.
import { Digest } from '../math/digest.ts';
import { Profile } from '../math/profile.ts';
import { mindOf } from './agents/mind.ts';
import { fieldsOf, readProperty } from './entities/entity.ts';
import type { AorObject } from './entities/object.ts';
import { entriesOf, idOf } from './entities/records.ts';
import type { Run } from './run.ts';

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
    const self = mindOf(object)?.self;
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
  for (const cell of cellProperties.length > 0 ? (run.space.grid?.region() ?? []) : []) {
    for (const property of cellProperties) digest.data(readProperty(cell, property));
  }
  digest.data([run.globals, run.random.generator.getState()]);
  return digest.hex();
}
