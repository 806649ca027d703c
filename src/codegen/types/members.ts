// The members that scenario code gets from the kernel: built-in attributes, methods, and the accessors of properties.
import { Belief, Subject } from '../../aor/agents/beliefs.ts';
import { CONNECTOR_CLASSES } from '../../aor/entities/connector-types.ts';
import { Entity } from '../../aor/entities/entity.ts';
import { AorObject } from '../../aor/entities/object.ts';
import { PhysicalObject } from '../../aor/entities/physical-object.ts';
import { Activity, ActivityEndEvent, ActivityStartEvent } from '../../aor/events/activities.ts';
import { Cell } from '../../aor/space/grid.ts';
import type { Attributes } from '../../scenario/language/declare.ts';
import { MECHANICS } from '../../scenario/language/mechanics.ts';
import { BODY_ATTRIBUTES, SENSOR_ATTRIBUTES } from '../../scenario/language/physical.ts';
import { text, type ValueType } from '../../scenario/language/values.ts';
import { capitalised } from '../../scenario/types.ts';
import * as events from '../../aor/events/events.ts';
import * as physicsEvents from '../../aor/events/physics-events.ts';

/** A property as code assigns it. */
export interface Field {
  readonly name: string;
  /** Its name in JavaScript. */
  readonly field: string;
  readonly type: string;
  readonly isList: boolean;
  /** For a built-in attribute, how its literals are read. */
  readonly valueType?: ValueType;
}

/** The kernel's classes, under the names by which generated code imports them. */
export const BASES = {
  ...{ Entity, AorObject, PhysicalObject, Cell, Belief, Subject, Activity, ActivityStartEvent, ActivityEndEvent },
  ...CONNECTOR_CLASSES,
  ...events,
  ...physicsEvents,
};
export type Base = Exclude<keyof typeof BASES, 'declareBuiltIn'>;

export const PHYSICAL_ATTRIBUTES: Attributes = { ...BODY_ATTRIBUTES, ...SENSOR_ATTRIBUTES };
/** Our additions to AORSL give way to a property that a scenario declares under the same name. */
const YIELDING = [
  ...['radius', 'restitution', 'friction', 'color', 'label', 'physicsType'],
  ...[
    'x0',
    'x1',
    'curve',
    'inertia',
    'fixedRotation',
    'belt',
    'layer',
    'sensor',
    'maxSpeed',
    'staticFriction',
    'density',
  ],
];
export const MEMORY_FUNCTIONS = ['existsEventMemory', 'getFirstIndexWith'];

const DATATYPES: Readonly<Record<string, string>> = { number: 'Float', integer: 'Integer', boolean: 'Boolean' };

function builtInAttributes(base: Base): Attributes {
  if (base === 'PhysicalObject') return PHYSICAL_ATTRIBUTES;
  return base in MECHANICS ? MECHANICS[base as keyof typeof MECHANICS].attributes : {};
}

/** Whether a property declared under this name is only another way to give the built-in one an initial value. */
export function isBuiltIn(base: Base, name: string): boolean {
  if (base === 'Cell') return name === 'posX' || name === 'posY';
  if (base === 'Belief') return name === 'id' || name === 'name';
  if (base === 'PhysicalObject' && Object.hasOwn(PHYSICAL_ATTRIBUTES, name)) return !YIELDING.includes(name);
  return name === 'name' && (base === 'AorObject' || base === 'PhysicalObject');
}

export function builtInField(base: Base, name: string): Field | undefined {
  if (name === 'name' && isBuiltIn(base, name))
    return { name, field: name, type: 'String', isList: false, valueType: text };
  const attributes = builtInAttributes(base);
  if (!Object.hasOwn(attributes, name) || name === 'id') return undefined;
  const valueType = attributes[name].type;
  const { type } = valueType.schema;
  const schemaType: unknown = Array.isArray(type) ? type[0] : type;
  return {
    name,
    field: name,
    type: DATATYPES[String(schemaType)] ?? 'String',
    isList: false,
    valueType,
  };
}

/** Undefined unless the kernel's class has a function of that name. */
export function builtInArity(base: Base, name: string): number | undefined {
  if (!membersOf(BASES[base]).functions.includes(name)) return undefined;
  return (Reflect.get(BASES[base].prototype, name) as () => unknown).length;
}

export function accessorNames({ name, isList }: Pick<Field, 'name' | 'isList'>): string[] {
  const prefixes = ['get', 'is', 'set', ...(isList ? ['getAll', 'add', 'addAll', 'remove'] : [])];
  return [...prefixes.map((prefix) => prefix + capitalised(name)), ...(isList ? [`get${capitalised(name)}s`] : [])];
}

type Members = Readonly<Record<'functions' | 'fields', readonly string[]>>;

const membersByClass = new WeakMap<object, Members>();

/** The functions and the fields that scenario code may use on instances of a class. */
export function membersOf(Class: { prototype: object }): Members {
  if (!membersByClass.has(Class)) membersByClass.set(Class, findMembers(Class));
  return membersByClass.get(Class) as Members;
}

function findMembers(Class: { prototype: object }): Members {
  const [functions, fields]: string[][] = [['toString'], []];
  for (
    let prototype: unknown = Class.prototype;
    prototype && prototype !== Object.prototype;
    prototype = Object.getPrototypeOf(prototype)
  ) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (!name.includes('$') && name !== 'constructor' && name !== 'toJSON')
        (typeof value === 'function' ? functions : fields).push(name);
    }
  }
  // A field that only instances have shows on the prototype by its setter.
  const settable = functions.flatMap((name) => /^set([A-Z].*)/.exec(name)?.[1] ?? []);
  return { functions, fields: [...fields, ...settable.map((name) => name[0].toLowerCase() + name.slice(1))] };
}
