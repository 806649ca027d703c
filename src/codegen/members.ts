// The members that scenario code gets from the kernel: built-in attributes, methods, and the accessors of properties.
import { Activity, ActivityEndEvent, ActivityStartEvent } from '../aor/activities.ts';
import { Connector, Pivot, Pulley, Rod, Rope, Spring } from '../aor/connectors.ts';
import { Entity } from '../aor/entity.ts';
import * as events from '../aor/events.ts';
import { Cell } from '../aor/grid.ts';
import { Belief, Subject } from '../aor/mind.ts';
import { AorObject } from '../aor/object.ts';
import { PhysicalObject } from '../aor/physical-object.ts';
import * as physicsEvents from '../aor/physics-events.ts';
import type { Attributes } from '../scenario/language/declare.ts';
import { MECHANICS } from '../scenario/language/mechanics.ts';
import { BODY_ATTRIBUTES, SENSOR_ATTRIBUTES } from '../scenario/language/physical.ts';
import { text, type ValueType } from '../scenario/language/values.ts';
import { capitalised } from '../scenario/types.ts';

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
  ...{ Connector, Spring, Rod, Rope, Pulley, Pivot },
  ...events,
  ...physicsEvents,
};
export type Base = Exclude<keyof typeof BASES, 'declareBuiltIn'>;

export const PHYSICAL_ATTRIBUTES: Attributes = { ...BODY_ATTRIBUTES, ...SENSOR_ATTRIBUTES };
/** Our additions to AORSL give way to a property that a scenario declares under the same name. */
const YIELDING = [
  ...['radius', 'restitution', 'friction', 'color', 'label', 'physicsType'],
  ...['x0', 'x1', 'curve', 'inertia', 'fixedRotation', 'belt', 'layer', 'sensor', 'maxSpeed'],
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
  const [schemaType] = [valueType.schema.type].flat();
  return {
    name,
    field: name,
    type: DATATYPES[String(schemaType)] ?? 'String',
    isList: false,
    valueType,
  };
}

export function accessorNames({ name, isList }: Pick<Field, 'name' | 'isList'>): string[] {
  const prefixes = ['get', 'is', 'set', ...(isList ? ['getAll', 'add', 'addAll', 'remove'] : [])];
  return [...prefixes.map((prefix) => prefix + capitalised(name)), ...(isList ? [`get${capitalised(name)}s`] : [])];
}

/** The functions and the fields that scenario code may use on instances of a class. */
export function membersOf(Class: { prototype: object }): { functions: string[]; fields: string[] } {
  const [functions, fields]: string[][] = [['toString'], []];
  for (
    let holder: unknown = Class.prototype;
    holder && holder !== Object.prototype;
    holder = Object.getPrototypeOf(holder)
  ) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (!name.includes('$') && name !== 'constructor') (typeof value === 'function' ? functions : fields).push(name);
    }
  }
  // A field that only instances have shows on the prototype by its setter.
  const settable = functions.flatMap((name) => /^set([A-Z].*)/.exec(name)?.[1] ?? []);
  return { functions, fields: [...fields, ...settable.map((name) => name[0].toLowerCase() + name.slice(1))] };
}
