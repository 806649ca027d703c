// What the compiler knows of each thing that has members: its class, its properties and its functions.
import { Activity, ActivityEndEvent, ActivityStartEvent } from '../aor/activities.ts';
import { Connector, Pivot, Pulley, Rod, Rope, Spring } from '../aor/connectors.ts';
import { Entity } from '../aor/entity.ts';
import * as events from '../aor/events.ts';
import { Cell } from '../aor/grid.ts';
import { Belief, Subject } from '../aor/mind.ts';
import { AorObject } from '../aor/object.ts';
import { PhysicalObject } from '../aor/physical-object.ts';
import * as physicsEvents from '../aor/physics-events.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import { BODY_ATTRIBUTES, SENSOR_ATTRIBUTES } from '../scenario/language/physical.ts';
import type { Attributes } from '../scenario/language/declare.ts';
import { MECHANICS } from '../scenario/language/mechanics.ts';
import { text, type ValueType } from '../scenario/language/values.ts';
import type { Scenario } from '../scenario/scenario.ts';
import {
  BUILT_IN_EVENTS,
  BUILT_IN_OBJECT_TYPES,
  CONNECTOR_TYPES,
  type DeclaredType,
  type FunctionElement,
} from '../scenario/types.ts';
import type { Namer } from './lines.ts';

/** The kernel's classes, under the names by which generated code imports them. */
const BASES = {
  ...{ Entity, AorObject, PhysicalObject, Cell, Belief, Subject, Activity, ActivityStartEvent, ActivityEndEvent },
  ...{ Connector, Spring, Rod, Rope, Pulley, Pivot },
  ...events,
  ...physicsEvents,
};
type Base = Exclude<keyof typeof BASES, 'declareBuiltIn'>;

const EVENT_BASES: Readonly<Record<string, Base>> = {
  ExogenousEventType: 'RecurringEvent',
  CausedEventType: 'AorEvent',
  ActionEventType: 'ActionEvent',
  PerceptionEventType: 'PerceptionEvent',
};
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

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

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

export class Holder {
  readonly name: string;
  readonly className: string;
  readonly base: Base;
  readonly declared: DeclaredType | null;
  /** For an agent's subject, its object, which answers to every name that the subject lacks. */
  fallback: Holder | null = null;
  /** For an agent's object, the other way round. */
  subject: Holder | null = null;
  /** What else a variable of this type may hold. */
  readonly subtypes: Holder[] = [];
  supertype: Holder | null = null;
  /** The members that a Java class body declares, with their types. */
  readonly extras = { functions: new Map<string, string>(), fields: new Map<string, string>() };
  /** Those of them that are static. */
  readonly staticExtras = { functions: new Set<string>(), fields: new Set<string>() };
  /** A script adds to its prototype, so its members cannot be known. */
  isOpen = false;
  /** Kept by `boundsOf`, which is asked for each property of each relative. */
  bounds: ReadonlyMap<string, readonly [min: number, max: number]> | undefined;
  private own: { functions: Set<string>; fields: Set<string> } | undefined;

  constructor(name: string, className: string, base: Base, declared: DeclaredType | null) {
    this.name = name;
    this.className = className;
    this.base = base;
    this.declared = declared;
  }

  /** The constant that describes the type to the kernel. */
  get typeConstant(): string {
    return `${this.className}type`;
  }

  /** Whether a property declared under this name is only another way to give the built-in one an initial value. */
  isBuiltIn(name: string): boolean {
    if (this.base === 'Cell') return name === 'posX' || name === 'posY';
    if (this.base === 'Belief') return name === 'id' || name === 'name';
    if (this.base === 'PhysicalObject' && Object.hasOwn(PHYSICAL_ATTRIBUTES, name)) return !YIELDING.includes(name);
    return name === 'name' && (this.base === 'AorObject' || this.base === 'PhysicalObject');
  }

  builtInField(name: string): Field | undefined {
    if (name === 'name' && this.isBuiltIn(name))
      return { name, field: name, type: 'String', isList: false, valueType: text };
    const attributes = builtInAttributes(this.base);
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

  /** Declared or built in, without regard to the subject's object. */
  ownField(wanted: string): Field | undefined {
    const property = this.declared?.property(wanted);
    const uncapitalised = wanted.charAt(0).toLowerCase() + wanted.slice(1);
    const builtIn = this.builtInField(property?.name ?? uncapitalised);
    if (builtIn && (!property || this.isBuiltIn(property.name))) return builtIn;
    const found = property ?? this.extraField(wanted);
    if (!found) return undefined;
    const { name, type, isList } = found;
    const isTaken = this.declares(name) || this.relatives().some((holder) => holder.declaresItself(name));
    return { name, field: isTaken ? `${name}$field` : name, type, isList };
  }

  /** Whether the scenario gives it a function of that name, in XML or in a Java class body. */
  declares(name: string): boolean {
    return this.lineage().some((each) => each.declaresItself(name));
  }

  private declaresItself(name: string): boolean {
    return (
      this.extras.functions.has(name) || !!this.declared?.ownFunctions.some((each) => each.attributes.name === name)
    );
  }

  /** Code for the Java class that has this member, if the member is static. */
  ownerOfStatic(name: string, kind: 'functions' | 'fields'): string | undefined {
    const owner = this.lineage().find(({ extras }) => extras[kind].has(name));
    return owner?.staticExtras[kind].has(name) ? `$.shared.dataTypes.${owner.className}` : undefined;
  }

  /** Itself, then its supertypes. */
  lineage(): Holder[] {
    const lineage: Holder[] = [this];
    for (let holder = this.supertype; holder; holder = holder.supertype) lineage.push(holder);
    return lineage;
  }

  /** With `isExact`, a property that only a subtype has does not count. */
  field(name: string, isExact = false): Field | undefined {
    const own = this.ownField(name) ?? this.fallback?.field(name, isExact);
    return own ?? (isExact ? undefined : this.subtypes.map((each) => each.ownField(name)).find(Boolean));
  }

  /** The nearest first. */
  functions(name: string): FunctionElement[] {
    const named = ({ declared }: Holder): FunctionElement[] =>
      declared?.functions.filter(({ attributes }) => attributes.name === name) ?? [];
    return [...named(this), ...(this.fallback?.functions(name) ?? []), ...this.subtypes.flatMap(named)];
  }

  /** Those of this very type. */
  members(kind: 'functions' | 'fields'): string[] {
    this.own ??= this.gatherMembers();
    return [
      ...this.own[kind],
      ...this.extras[kind].keys(),
      ...(this.supertype?.members(kind) ?? []),
      ...(this.fallback?.members(kind) ?? []),
    ];
  }

  /** Every name that a value of this type, or of a subtype, may answer to. */
  possibleMembers(): string[] {
    return [this, ...this.subtypes].flatMap((holder) => [...holder.members('fields'), ...holder.members('functions')]);
  }

  private extraField(name: string): Omit<Field, 'field'> | undefined {
    const type = this.lineage()
      .find(({ extras }) => extras.fields.has(name))
      ?.extras.fields.get(name);
    return type === undefined ? undefined : { name, type, isList: false };
  }

  /** All that share its topmost supertype, which must agree on where a property is stored. */
  private relatives(): Holder[] {
    return this.supertype ? this.supertype.relatives() : [this, ...this.subtypes];
  }

  private gatherMembers(): { functions: Set<string>; fields: Set<string> } {
    const builtIn = membersOf(BASES[this.base]);
    const properties = this.declared?.ownProperties ?? [];
    const functions = this.declared?.ownFunctions.map(({ attributes }) => attributes.name) ?? [];
    const legacy = this.declared?.element.kind.endsWith('AgentType') ? MEMORY_FUNCTIONS : [];
    return {
      functions: new Set([...builtIn.functions, ...legacy, ...functions, ...properties.flatMap(accessorNames)]),
      fields: new Set([...builtIn.fields, ...properties.map(({ name }) => name)]),
    };
  }
}

export class Holders {
  readonly globals: Holder;
  readonly parameters: Holder;
  readonly cell: Holder | null;
  private readonly scenario: Scenario;
  private readonly names: Namer;
  private readonly byType = new Map<DeclaredType, Holder>();
  private readonly builtIn = new Map<string, Holder>();

  constructor(scenario: Scenario, names: Namer) {
    this.scenario = scenario;
    this.names = names;
    this.globals = this.add(scenario.globals, 'Entity');
    this.parameters = this.add(scenario.parameters, 'Entity');
    this.cell = scenario.space.cell && this.add(scenario.space.cell, 'Cell');
    for (const type of scenario.objectTypes.values()) this.addObjectType(type);
    for (const type of scenario.eventTypes.values()) this.add(type, EVENT_BASES[type.element.kind]);
    for (const type of scenario.messageTypes.values()) this.add(type, 'Message');
    for (const type of scenario.activityTypes.values()) this.add(type, 'Activity');
    for (const type of scenario.dataTypes.values()) this.add(type, 'Entity');
    for (const name of BUILT_IN_EVENTS) this.builtIn.set(name, new Holder(name, `$${name}`, name as Base, null));
    for (const name of BUILT_IN_OBJECT_TYPES) {
      const plain = name.startsWith('Physical') ? 'PhysicalObject' : 'AorObject';
      const holder = new Holder(name, '', CONNECTOR_TYPES.includes(name) ? (name as Base) : plain, null);
      const kin = [...scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(name));
      holder.subtypes.push(...kin.map(({ declared }) => this.of(declared)));
      if (name !== 'Connector' && CONNECTOR_TYPES.includes(name)) this.builtIn.get('Connector')?.subtypes.push(holder);
      this.builtIn.set(name, holder);
    }
  }

  get all(): Holder[] {
    return [...this.byType.values()];
  }

  get allWithBuiltIn(): Holder[] {
    return [...this.all, ...this.builtIn.values()];
  }

  of(type: DeclaredType): Holder {
    return this.byType.get(type) as Holder;
  }

  object(name: string | undefined): Holder | undefined {
    const type = this.scenario.objectTypes.get(name ?? '');
    return type ? this.of(type.declared) : this.builtInAmong(BUILT_IN_OBJECT_TYPES, name);
  }

  /** `agent` brings the types of its own internal events. */
  event(name: string | undefined, agent?: ObjectType | null): Holder | undefined {
    const type = agent?.internalEventTypes.get(name ?? '') ?? this.scenario.eventTypes.get(name ?? '');
    return type ? this.of(type) : this.builtInAmong(BUILT_IN_EVENTS, name);
  }

  message(name: string | undefined): Holder | undefined {
    const type = this.scenario.messageTypes.get(name ?? '');
    return type && this.of(type);
  }

  data(name: string | undefined): Holder | undefined {
    const type = this.scenario.dataTypes.get(name ?? '');
    return type && this.of(type);
  }

  /** What an agent's rules know as their agent. */
  self(agent: ObjectType): Holder {
    return this.of(agent.subject ?? agent.declared);
  }

  /** Of any kind, for a type name that does not say which. */
  named(name: string | undefined): Holder | undefined {
    if (name === 'GridCell' || name === 'SimGridCell') return this.object(name) ?? this.cell ?? undefined;
    const beliefs = (): Holder | undefined =>
      this.all.find((holder) => holder.base === 'Belief' && holder.name === name);
    return this.data(name) ?? this.object(name) ?? this.message(name) ?? this.event(name) ?? beliefs();
  }

  private builtInAmong(names: readonly string[], name = ''): Holder | undefined {
    return names.includes(name) ? this.builtIn.get(name) : undefined;
  }

  private addObjectType(type: ObjectType): void {
    const object = this.add(type.declared, type.isPhysical ? 'PhysicalObject' : 'AorObject');
    object.subject = type.subject && this.add(type.subject, 'Subject', `${type.name}$Subject`);
    if (object.subject) object.subject.fallback = object;
    for (const each of type.beliefTypes.values()) this.add(each, 'Belief', `${type.name}$${each.name}`);
    for (const each of type.internalEventTypes.values()) this.add(each, 'InternalEvent', `${type.name}$${each.name}`);
  }

  /** Supertypes come first. */
  private add(type: DeclaredType, base: Base, wish = type.name): Holder {
    if (this.byType.has(type)) return this.of(type);
    const holder = new Holder(type.name, this.names.fresh(`${wish}$`), base, type);
    holder.supertype = type.supertype && this.of(type.supertype);
    for (const above of type.lineage.slice(1)) this.of(above).subtypes.push(holder);
    this.byType.set(type, holder);
    return holder;
  }
}
