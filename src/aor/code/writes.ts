// What modern code may write to a declared property. Properties are plain fields, so the compiler puts one of these
// checks around each value whose type it cannot tell.
import { suggest } from '../../diagnostics/suggest.ts';
import { Subject } from '../agents/beliefs.ts';
import { Fault } from '../common/fault.ts';
import { Entity, fieldsOf, unknownProperty, type Fields } from '../entities/entity.ts';
import { idOf } from '../entities/records.ts';
import type { Property } from '../entities/types.ts';

export interface Declaration {
  readonly name: string;
  readonly type: string;
  readonly isList?: boolean;
  readonly literals?: readonly string[];
}

function refuse({ name }: Declaration, expected: string, value: unknown, hint?: string): never {
  const found = typeof value === 'string' ? `the text "${value}"` : Array.isArray(value) ? 'a list' : describe(value);
  throw new Fault('wrong-value', `${name} must be ${expected}, but is given ${found}`, { hint });
}

function describe(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null && idOf(value) === undefined ? 'structured data' : String(value);
}

/** Null stands for no number, as it does in a slot. */
function toNumber(property: Declaration, value: unknown): unknown {
  if (typeof value === 'number' || value === null) return value;
  if (typeof value === 'boolean') return Number(value);
  return refuse(property, 'a number', value, typeof value === 'string' ? 'Number(text) reads a number.' : undefined);
}

/** `&&`, `?.` and a count of 0 or 1 all give answers that mean one thing only. */
function toBoolean(property: Declaration, value: unknown): boolean {
  if (typeof value === 'boolean' || value === 0 || value === 1 || value == null) return Boolean(value);
  return refuse(property, 'true or false', value, "Write a comparison, such as text === 'true' or count > 0.");
}

/** The value as the property stores it. Throws a `Fault` if it is of another type. */
export function fitted(property: Declaration, value: unknown): unknown {
  const { type, isList, literals } = property;
  if (isList) return value;
  if (type === 'Float' || type === 'Integer') return toNumber(property, value);
  if (type === 'Boolean') return toBoolean(property, value);
  if (!literals || value === null || literals.includes(value as string)) return value;
  return refuse(
    property,
    `a literal of ${type}`,
    value,
    typeof value === 'string' ? suggest(value, literals) : undefined,
  );
}

const byName = new WeakMap<readonly Property[], ReadonlyMap<string, Property>>();

function lookUp(properties: readonly Property[], key: string): Property | undefined {
  let table = byName.get(properties);
  if (!table) byName.set(properties, (table = new Map(properties.map((each) => [each.field ?? each.name, each]))));
  return table.get(key);
}

/** The value to store under `key`. Anything may be written to what is no entity. */
export function vetWrite(target: unknown, key: unknown, value: unknown): unknown {
  if (typeof key !== 'string' || typeof target !== 'object' || target === null) return value;
  if (Object.hasOwn(target, '$run') && target instanceof Entity) return vetEntityWrite(target, key, value);
  if (!(target instanceof Subject)) return value;
  const selfBelief = lookUp(target.$selfBeliefs, key);
  return selfBelief ? fitted(selfBelief, value) : vetWrite(target.$object, key, value);
}

function vetEntityWrite(target: Entity, key: string, value: unknown): unknown {
  const property = lookUp(target.$type.properties, key);
  if (!property && !(key in target)) throw unknownProperty(target, key);
  return property ? fitted(property, value) : value;
}

// These two are short enough for V8 to inline everywhere.

export function vetNumber(target: unknown, key: string, value: unknown): unknown {
  return typeof value === 'number' ? value : vetWrite(target, key, value);
}

export function vetBoolean(target: unknown, key: string, value: unknown): unknown {
  return typeof value === 'boolean' ? value : vetWrite(target, key, value);
}

/** Stands for `target[key]` where the value is not at hand, as in a destructuring assignment. */
export class VettedMember {
  private readonly target: Fields;
  private readonly key: string;

  constructor(target: Fields, key: string) {
    this.target = target;
    this.key = key;
  }

  get value(): unknown {
    return this.target[this.key];
  }

  set value(value: unknown) {
    this.target[this.key] = vetWrite(this.target, this.key, value);
  }
}

/** `Object.assign`. */
export function assignVetted(target: object, ...sources: object[]): object {
  for (const [key, value] of sources.flatMap((source) => Object.entries(source ?? {})))
    fieldsOf(target)[key] = vetWrite(target, key, value);
  return target;
}
