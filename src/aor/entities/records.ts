// Objects, events and their data as plain records, which JSON can hold.
import type { EntityType, Property } from './types.ts';

type Plain = Record<string, unknown>;

const isInternal = (key: string): boolean => key.includes('$');

function declaredEntries(entity: object, properties: readonly Property[]): [string, unknown][] {
  return properties.map(({ name, field = name }) => [name, (entity as Plain)[field]]);
}

/** The entries of structured data: its own, and its declared properties if it has a type. */
export function entriesOf(value: object): [string, unknown][] {
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)].map(([key, item]) => [String(key), item]);
  const own = Object.entries(value).filter(([key]) => !isInternal(key));
  const { $type, $x: x, $y: y } = value as Plain;
  if (!Object.hasOwn(value, '$run') || $type === undefined) return own;
  const position = x === undefined ? [] : Object.entries({ x, y });
  return [...position, ...new Map([...own, ...declaredEntries(value, ($type as EntityType).properties)])];
}

export const idOf = (value: object): number | undefined => (value as { $id?: number }).$id;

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

/** Adds the declared properties of `entity` to a record of its built-in fields. */
export function withProperties<T extends Plain>(record: T, entity: object, properties: readonly Property[]): T {
  if (properties.length === 0) return record;
  const builtIn = Object.keys(record);
  for (const [name, value] of declaredEntries(entity, properties))
    (record as Plain)[columnFor(name, builtIn)] = plainValue(value);
  return record;
}
