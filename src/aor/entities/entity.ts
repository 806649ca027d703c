// What everything with declared properties has in common: objects, events, messages, cells, beliefs, the globals.
// The kernel's own members start with `$`, which no declared name can, so a scenario may declare any name it likes.
import { suggest } from '../../diagnostics/suggest.ts';
import { Fault } from '../common/fault.ts';
import { asList, type List } from './list.ts';
import { plainValue } from './records.ts';
import type { EntityType, Property } from './types.ts';

export type Fields = Record<string, unknown>;

/**
 * The run, as far as an entity needs it. Each kind of entity states what more it needs in the same way. Generated code is
 * handed the same object, and knows it as `$`.
 */
export interface EntityHost {
  /** Old JavaScript may store what it likes on an object. Modern code beside it then checks its own writes. */
  readonly allowsUndeclaredWrites: boolean;
}

export class Entity {
  /** On the prototype. */
  declare readonly $type: EntityType;
  declare readonly $run: EntityHost;

  constructor(run: EntityHost) {
    this.$run = run;
  }

  get type(): string {
    return this.$type.name;
  }

  get __typeName(): string {
    return this.$type.name;
  }

  getType(): unknown {
    return this.type;
  }

  equals(other: unknown): boolean {
    return this === other;
  }

  /** What `JSON.stringify` prints. */
  toJSON(): unknown {
    return this.$record();
  }

  $record(): unknown {
    return plainValue(this);
  }
}

/**
 * Lets the constructor of a kernel's class assign its fields. Without an entry on the prototype, that would count as a
 * write to an undeclared property.
 */
export function reserveFields(prototype: object, names: readonly string[]): void {
  for (const name of names) Object.defineProperty(prototype, name, { value: null, writable: true });
}

reserveFields(Entity.prototype, ['$run']);

export function fieldsOf(entity: object): Fields {
  return entity as Fields;
}

export function readProperty(entity: object, property: Property): unknown {
  return fieldsOf(entity)[property.field ?? property.name];
}

/** The names that code may write on `entity`. */
export function writableNames(entity: object): string[] {
  const names = Object.keys(entity);
  for (let holder: unknown = entity; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const descriptors = Object.entries(Object.getOwnPropertyDescriptors(holder));
    names.push(
      ...descriptors
        .filter(([, descriptor]) => 'set' in descriptor && descriptor.set !== undefined)
        .map(([name]) => name),
    );
  }
  return names.filter((name) => !/\$|^__/.test(name));
}

export function unknownProperty(entity: Entity, name: string): Fault {
  const hint = suggest(name, writableNames(entity));
  return new Fault('unknown-property', `${entity.$type.name} has no property ${name}`, { hint });
}

// Only a write that no field or setter takes gets as far as the end of the prototype chain, so declared properties
// stay plain, fast fields while a misspelt one is caught. An `instanceof` that fails gets there too, which is slow, so
// what runs for every event or write asks the type first.
Object.setPrototypeOf(
  Entity.prototype,
  new Proxy(
    {},
    {
      set(_, key, value: unknown, entity: Entity): boolean {
        // A prototype has no run; old scripts add methods to it.
        if (!Object.hasOwn(entity, '$run') || entity.$run.allowsUndeclaredWrites) {
          return Reflect.defineProperty(entity, key, { value, writable: true, enumerable: true, configurable: true });
        }
        throw unknownProperty(entity, String(key));
      },
    },
  ),
);

type Methods = Record<string, (this: Fields, operand?: never) => unknown>;

function listAccessors(field: string, Name: string): Methods {
  const list = (entity: Fields): List => asList(entity[field] as unknown[]);
  function whole(this: Fields): unknown {
    return this[field];
  }
  return {
    [`get${Name}`](index?: number) {
      return index === undefined ? this[field] : (list(this)[index] ?? null);
    },
    [`getAll${Name}`]: whole,
    ...(Name.endsWith('s') ? {} : { [`get${Name}s`]: whole }),
    [`add${Name}`](item: unknown) {
      return list(this).add(item);
    },
    [`addAll${Name}`](items: unknown[] = []) {
      return list(this).addAll(items);
    },
    [`remove${Name}`](item: unknown) {
      return typeof item === 'number' && !(item in list(this)) ? null : list(this).remove(item);
    },
  };
}

/** Whether the class or a declared supertype has this member. One of the kernel's gives way to a declared name. */
function isTaken(prototype: object, key: string): boolean {
  const above = Object.getPrototypeOf(prototype) as object;
  return Object.hasOwn(prototype, key) || (Object.hasOwn(above, '$type') && isTaken(above, key));
}

/** Gives `prototype` the `getP`, `isP` and `setP` of each property, except where it has a function of that name. */
export function addAccessors(prototype: object, properties: readonly (Property | string)[]): void {
  for (const property of properties) {
    const { name, field = name, isList = false } = typeof property === 'string' ? { name: property } : property;
    const Name = name[0].toUpperCase() + name.slice(1);
    function get(this: Fields): unknown {
      return this[field];
    }
    function set(this: Fields, value: unknown): void {
      if (value !== undefined) this[field] = value;
    }
    const methods = { [`get${Name}`]: get, [`is${Name}`]: get, [`set${Name}`]: set };
    for (const [key, value] of Object.entries({ ...methods, ...(isList ? listAccessors(field, Name) : {}) })) {
      if (!isTaken(prototype, key))
        Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
    }
  }
}

/** Ties a class to its type, and returns the type. */
export function declareType<T extends EntityType>(Class: { readonly prototype: object }, type: T): T {
  Object.defineProperty(Class.prototype, '$type', { value: type });
  addAccessors(Class.prototype, type.properties);
  return type;
}

/** What a write stores in a property with `minValue` or `maxValue`. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Makes the declared properties of `entity` constants. */
export function freeze(entity: Entity): void {
  for (const { name, field = name } of entity.$type.properties)
    Object.defineProperty(entity, field, { writable: false });
}
