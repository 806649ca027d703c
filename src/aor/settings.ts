// The values that a caller sets in place of the scenario's own: `name` for a global or a parameter,
// `id.property` for an initial object, `id.self.property` and `id.beliefId.property` for what an agent believes, and
// `Type.n.property` for the nth initial event of a type. initial-rows.ts has those that add and delete.
import { commaHint } from '../diagnostics/commas.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { Subject } from './agents/beliefs.ts';
import { mindOf } from './agents/mind.ts';
import type { SettingValue } from './api/values.ts';
import { Fault, SettingError } from './common/fault.ts';
import { fieldsOf, writableNames, type Fields } from './entities/entity.ts';
import type { AorObject } from './entities/object.ts';
import type { Population } from './entities/population.ts';
import type { EntityType, Property } from './entities/types.ts';
import type { AorEvent } from './events/events.ts';
import { ROW_SETTING, RowSettings } from './row-settings.ts';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const OBJECT_SETTING = /^(-?\d+)\.(.+)$/;
const BELIEF_PATH = /^(self|-?\d+)\.(.+)$/;
const EVENT_SETTING = /^([^.]+)\.\d+\.(.+)$/;

/** Where a setting is written. */
export interface Slot {
  readonly holder: object;
  readonly property: Property;
}

export const OCCURRENCE_TIME: Property = { name: 'occurrenceTime', type: 'Integer', min: 1 };

function refuse(name: string, value: SettingValue, expected: string): never {
  const hint = commaHint(String(value)) ?? '';
  throw new SettingError(`${name} must be ${expected}, not ${JSON.stringify(value)}. ${hint}`.trim());
}

function readNumber(name: string, value: SettingValue, { type, min, max }: Property): number {
  const number = DECIMAL.test(String(value).trim()) ? Number(value) : NaN;
  const isSound = type === 'Integer' ? Number.isInteger(number) : Number.isFinite(number);
  if (isSound && number >= (min ?? -Infinity) && number <= (max ?? Infinity)) return number;
  const from = min === undefined ? '' : max === undefined ? ` of at least ${min}` : ` from ${min}`;
  const to = max === undefined ? '' : min === undefined ? ` of at most ${max}` : ` to ${max}`;
  return refuse(name, value, `a ${type === 'Integer' ? 'whole number' : 'number'}${from}${to}`);
}

/** Text is read as the property's type, since a command line and an address hold nothing else. */
function read(name: string, value: SettingValue, property: Property): SettingValue {
  const word = String(value).trim().toLowerCase();
  const { type, literals, isList } = property;
  if (isList) throw new SettingError(`${name} is a list, which cannot be set.`);
  if (type === 'Integer' || type === 'Float') return readNumber(name, value, property);
  if (type === 'String') return String(value);
  if (type === 'Boolean') {
    return (
      ['true', '1'].includes(word) || (['false', '0'].includes(word) ? false : refuse(name, value, 'true or false'))
    );
  }
  if (!literals) throw new SettingError(`${name} holds a ${type}, which cannot be set.`);
  const matches = (literal: string): boolean =>
    [literal, `${type}.${literal}`].some((each) => each.toLowerCase() === word);
  return literals.find(matches) ?? refuse(name, value, `one of ${literals.join(', ')}`);
}

function builtInProperty(object: AorObject, name: string): Property {
  if (name === 'inertia' && typeof object.$state?.traits.inertia === 'number') return { name, type: 'Float' };
  const isText = ['name', 'shape2D', 'points', 'materialType', 'physicsType', 'inertia', 'color', 'label'].includes(
    name,
  );
  const isBoolean = name === 'fixedRotation' || name === 'sensor' || name === 'turns';
  const [min, max] = object.$type.bounds?.[name] ?? [];
  const limit = (bound?: number): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  return { name, type: isText ? 'String' : isBoolean ? 'Boolean' : 'Float', min: limit(min), max: limit(max) };
}

const BELIEF_FIELDS: readonly Property[] = [
  { name: 'id', type: 'Integer' },
  { name: 'name', type: 'String' },
];

function beliefSlot(object: AorObject, whose: string, name: string): Slot | undefined {
  const self: unknown = mindOf(object)?.self;
  if (!(self instanceof Subject)) return undefined;
  const holder = whose === 'self' ? self : self.getBeliefEntityById(Number(whose));
  if (holder === null) return undefined;
  const properties = holder instanceof Subject ? holder.$selfBeliefs : [...holder.$type.properties, ...BELIEF_FIELDS];
  const property = properties.find((each) => each.name === name);
  return property && { holder, property };
}

/** What a setting `id.path` would write, if the object has it. */
export function slotOf(object: AorObject, path: string): Slot | undefined {
  const [, whose, name] = BELIEF_PATH.exec(path) ?? [];
  if (whose) return beliefSlot(object, whose, name);
  const declared = object.$type.properties.find((property) => property.name === path);
  const property = declared ?? (writableNames(object).includes(path) ? builtInProperty(object, path) : undefined);
  return property && { holder: object, property };
}

function setProperty(object: AorObject, name: string, value: SettingValue): void {
  const { holder, property } = slotOf(object, name) ?? {};
  if (!holder || !property) {
    const hint = suggest(name, writableNames(object)) ?? '';
    throw new SettingError(`${object.toString()} has no property ${name}. ${hint}`.trim());
  }
  try {
    fieldsOf(holder)[property.field ?? property.name] = read(`${object.$id}.${name}`, value, property);
  } catch (error) {
    throw error instanceof Fault ? new SettingError(`${object.$id}.${error.message}.`) : error;
  }
}

function refuseVariable(name: string, known: readonly Property[]): never {
  const names = known.map((each) => each.name);
  const hint =
    suggest(name, names) ?? (names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'The scenario has none.');
  throw new SettingError(`There is no global variable or parameter ${name}. ${hint}`);
}

/** What can be set, besides the properties of objects. */
export interface Settable {
  readonly globals: readonly Property[];
  readonly parameters: readonly Property[];
  readonly eventTypes: readonly EntityType[];
}

/** Where settings are written once the initial state stands. */
export interface SettingTargets {
  readonly globals: Fields;
  readonly parameters: Fields;
  readonly population: Population;
}

export class Settings {
  readonly variables = new Map<string, SettingValue>();
  readonly rows = new RowSettings();
  private readonly declared: Settable;
  /** By id, those not yet applied. */
  private readonly objects = new Map<number, [property: string, value: SettingValue][]>();
  /** By their whole names, those not yet applied. */
  private readonly events = new Map<string, SettingValue>();
  private readonly beliefs = new Map<string, SettingValue>();
  private readonly concernsEvents: boolean;

  constructor(declared: Settable, settings: Readonly<Record<string, SettingValue>>) {
    const { globals, parameters, eventTypes } = (this.declared = declared);
    const known = [...globals, ...parameters];
    for (const [name, value] of Object.entries(settings)) {
      const [, id, property] = OBJECT_SETTING.exec(name) ?? [];
      const variable = known.find((candidate) => candidate.name === name);
      if (variable) this.variables.set(name, read(name, value, variable));
      else if (ROW_SETTING.test(name)) this.noteRow(name, value);
      else if (id && BELIEF_PATH.test(property)) this.beliefs.set(name, value);
      else if (id) this.objects.set(Number(id), [...(this.objects.get(Number(id)) ?? []), [property, value]]);
      else if (eventTypes.some((type) => type.name === EVENT_SETTING.exec(name)?.[1])) this.events.set(name, value);
      else refuseVariable(name, known);
    }
    this.concernsEvents = this.events.size + this.rows.named.size > 0;
  }

  valueOf(name: string, scenarioValue: unknown): unknown {
    return this.variables.get(name) ?? scenarioValue;
  }

  applyTo(object: AorObject): void {
    if (this.objects.size === 0) return;
    for (const [name, value] of this.objects.get(object.$id) ?? []) setProperty(object, name, value);
    this.objects.delete(object.$id);
  }

  /** Returns the step at which an initial event is to occur, or 0 if it is deleted. An added one states its `number`. */
  applyToEvent(event: AorEvent, step: number, number?: number): number {
    if (!this.concernsEvents) return step;
    const row = this.rows.enrol(event, number);
    let occurrence = step;
    for (const property of [OCCURRENCE_TIME, ...event.$type.properties]) {
      const name = `${row}.${property.name}`;
      const value = this.events.get(name);
      if (value === undefined) continue;
      if (property === OCCURRENCE_TIME) occurrence = readNumber(name, value, property);
      else fieldsOf(event)[property.field ?? property.name] = read(name, value, property);
      this.events.delete(name);
    }
    return this.rows.toDelete.delete(row) ? 0 : occurrence;
  }

  /** One more setting, between two steps. Any live object can be named. */
  setLive(targets: SettingTargets, name: string, value: SettingValue): void {
    const { globals, parameters } = this.declared;
    const [, id, property] = OBJECT_SETTING.exec(name) ?? [];
    if (id) {
      const object = targets.population.withId(Number(id));
      if (object === null) throw new SettingError(`No object has the id ${id}.`);
      return setProperty(object, property, value);
    }
    const known = [...globals, ...parameters];
    const variable = known.find((candidate) => candidate.name === name) ?? refuseVariable(name, known);
    const [field, checked] = [variable.field ?? name, read(name, value, variable)];
    if (globals.includes(variable)) targets.globals[field] = checked;
    // To code, a parameter stays a constant.
    else Object.defineProperty(targets.parameters, field, { value: checked });
  }

  /** Once the initial state stands, since an agent gets its beliefs only after it has been admitted. */
  finish(targets: SettingTargets): void {
    for (const [name, value] of this.beliefs) this.setLive(targets, name, value);
    for (const id of this.objects.keys()) throw new SettingError(`No initial object has the id ${id}.`);
    for (const name of this.events.keys()) throw new SettingError(`${name} is no property of an initial event.`);
  }

  private noteRow(name: string, value: SettingValue): void {
    const [, verb, row] = ROW_SETTING.exec(name) ?? [];
    if (verb === 'add') this.rows.addRow(row, String(value).trim());
    else if (read(name, value, { name, type: 'Boolean' })) this.rows.deleteRow(row);
  }
}
