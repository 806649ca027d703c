// The properties of a declared type: their bounds, their initial values, and the fields that hold them.
import type { Property } from '../aor/definition.ts';
import { clamp } from '../aor/entity.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, textOf, walk, type Element } from '../scenario/element.ts';
import type { DeclaredProperty, DeclaredType } from '../scenario/types.ts';
import { PHYSICAL_ATTRIBUTES, type Field, type Holder } from './holders.ts';
import { key, literal, member, type Lines } from './lines.ts';
import { isMirrored } from './mirrored.ts';
import type { Program } from './program.ts';
import type { Scope } from './scope.ts';
import { fieldIn, wholeValueFor, type LiteralValue } from './values.ts';

export type Bounds = readonly [min: number, max: number];
type Limits = { readonly minValue?: number; readonly maxValue?: number };

const PRIMITIVE_DEFAULTS = new Map(Object.entries({ Float: '0', Integer: '0', Boolean: 'false', String: '""' }));
export const UNUSABLE_NAMES = ['constructor', '__proto__'];

export const declaredOf = (holder: Holder): DeclaredType => holder.declared as DeclaredType;

/** In an agent type, a setting is for the self-belief of its name if the object has no such property. */
function concerns({ attributes: { attribute } }: Element<'InheritedAttributeSettings'>, holder: Holder): boolean {
  const [object, subject] = holder.fallback ? [holder.fallback, holder] : [holder, holder.subject];
  const isBelief = subject?.ownField(attribute) !== undefined && object.ownField(attribute) === undefined;
  return isBelief === (holder === subject);
}

/** The elements of this very type that may give a property an initial value or bounds, by that property's name. */
function settingsOf(holder: Holder): [name: string, element: Element][] {
  const { ownProperties, element } = declaredOf(holder);
  const inherited = childrenOf(element, 'InheritedAttributeSettings').filter((each) => concerns(each, holder));
  return [
    ...ownProperties.map((property): [string, Element] => [property.name, property.element]),
    ...inherited.map((each): [string, Element] => [
      holder.ownField(each.attributes.attribute)?.name ?? each.attributes.attribute,
      each,
    ]),
  ];
}

/** By property, with those of the supertypes. */
export function boundsOf(holder: Holder | null): ReadonlyMap<string, Bounds> {
  if (!holder) return new Map();
  return (holder.bounds ??= gatherBounds(holder));
}

function gatherBounds(holder: Holder): Map<string, Bounds> {
  const bounds = new Map(boundsOf(holder.supertype));
  for (const [name, element] of settingsOf(holder)) {
    const { minValue, maxValue } = element.attributes as Limits;
    const [min, max] = bounds.get(name) ?? [-Infinity, Infinity];
    const field = holder.ownField(name);
    const isNumber = !field?.isList && (field?.type === 'Float' || field?.type === 'Integer');
    if (isNumber && (minValue ?? maxValue) !== undefined) bounds.set(name, [minValue ?? min, maxValue ?? max]);
  }
  return bounds;
}

/** The declared properties, as the kernel describes them to its users. */
export function propertiesOf({ scenario }: Program, holder: Holder): Property[] {
  const bounds = boundsOf(holder);
  const finite = (bound?: number): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  return declaredOf(holder)
    .properties.filter(({ name }) => !holder.isBuiltIn(name))
    .map(({ name, type, isList }) => {
      const { field } = holder.ownField(name) as Field;
      const [min, max] = bounds.get(name) ?? [];
      const rest = { min: finite(min), max: finite(max), literals: scenario.enumerations.get(type) };
      return { name, field: field === name ? undefined : field, type, isList: isList || undefined, ...rest };
    });
}

export interface InitialValue {
  readonly field: Field;
  readonly value: LiteralValue;
}

/** What this very type states: declared properties in document order, then built-in ones in the reference's order. */
export function initialValuesOf(scope: Scope, holder: Holder): InitialValue[] {
  const { element } = declaredOf(holder);
  const stated = settingsOf(holder).flatMap(([name, setting]) => {
    const isInherited = setting.kind === 'InheritedAttributeSettings';
    const field = isInherited ? fieldIn(scope, holder, setting, 'attribute', { isExact: true }) : holder.ownField(name);
    const text = textOf(setting, 'initialValue');
    return field && text && !(text.isBlank && field.type !== 'String') ? [{ field, text }] : [];
  });
  const short = Object.keys(holder.base === 'PhysicalObject' ? PHYSICAL_ATTRIBUTES : {}).flatMap((name) => {
    const text = name in element.attributes ? textOf(element, name) : undefined;
    return text ? [{ field: holder.ownField(name) as Field, text }] : [];
  });
  const rank = ({ field }: { field: Field }): number =>
    field.valueType ? Object.keys(PHYSICAL_ATTRIBUTES).indexOf(field.name) : -1;
  return [...short, ...stated]
    .sort((a, b) => rank(a) - rank(b))
    .map(({ field, text }) => ({ field, value: wholeValueFor(scope, field, text) }));
}

function defaultValue(program: Program, { type, isList }: DeclaredProperty): string {
  if (isList) return `new ${program.use('List')}()`;
  const data = program.holders.data(type);
  const isFresh = data && childOf(declaredOf(data).element, 'ClassDef');
  return isFresh ? `new this.$run.shared.dataTypes.${data.className}()` : (PRIMITIVE_DEFAULTS.get(type) ?? 'null');
}

function accessorPair(field: string, read: string, write: string): Lines {
  return [`get ${key(field)}() { return ${read}; }`, `set ${key(field)}($value) { ${write}; }`];
}

function checkType(program: Program, { type, element }: DeclaredProperty): void {
  const { enumerations, objectTypes, dataTypes } = program.scenario;
  if (enumerations.has(type) || program.holders.named(type)) return;
  const at = positionOf(element, 'type');
  if (element.kind === 'EnumerationProperty') {
    program.disapprove(at, 'unknown-type', `There is no enumeration ${type}`, suggest(type, enumerations.keys()));
  } else if (element.kind.endsWith('ReferenceProperty') && /^\w+$/.test(type)) {
    // Old files name Java and JavaScript classes here, so it is only a hint.
    const hint = suggest(type, [...objectTypes.keys(), ...dataTypes.keys()]);
    program.warn(at, 'unknown-type', `There is no type ${type}`, hint);
  }
}

export function checkProperties(program: Program, holder: Holder): void {
  for (const property of declaredOf(holder).ownProperties) checkType(program, property);
  for (const [name, element] of settingsOf(holder)) {
    const { minValue, maxValue } = element.attributes as Limits;
    if (UNUSABLE_NAMES.includes(name)) {
      program.refuse(positionOf(element, 'name'), 'reserved-name', `A property cannot be named ${name}`);
    } else if (holder.supertype?.declared?.property(name)?.isStatic) {
      program.warn(element.at, 'no-effect', `${name} is static, so a subtype cannot set it for itself`);
    } else if (holder.ownField(name)?.isList && (minValue ?? maxValue) !== undefined) {
      program.warn(element.at, 'no-effect', 'minValue and maxValue have no effect on the items of a list');
    }
  }
}

/** Whether a synchronous loop runs code, whose writes to cells must then be noticed. */
function isWatched({ scenario }: Program, holder: Holder): boolean {
  if (holder.base !== 'Cell') return false;
  let hasLoop = false;
  walk(scenario.root, ({ kind, attributes, children }) => {
    const isSynchronous = kind === 'ForEachGridCell' && attributes.synchronous;
    hasLoop ||= isSynchronous === true && children.some((child) => child.kind !== 'Slot' && child.kind !== 'Selection');
  });
  return hasLoop;
}

function hiddenAccessors(program: Program, holder: Holder, field: string, store: string, value: string): Lines {
  const notice = isWatched(program, holder) ? `this.$run.cellWatch?.note(this, ${literal(field)}); ` : '';
  const copy = isMirrored(program, holder, field)
    ? `; this.$run.space.noteWrite(this.$state, ${literal(field)}, ${store})`
    : '';
  return accessorPair(field, store, `${notice}${store} = ${value}${copy}`);
}

/** One that is watched or mirrored, or has bounds anywhere in the family of the type that declares it, gets a hidden field. */
function isHidden(program: Program, holder: Holder, name: string): boolean {
  const isBounded = [holder, ...holder.subtypes].some((each) => boundsOf(each).has(name));
  return isBounded || isWatched(program, holder) || isMirrored(program, holder, name);
}

/** By name, the fields that store those properties, own and inherited, which are not stored under their names. */
export function storesOf(program: Program, holder: Holder): Record<string, string> {
  const stores = new Map<string, string>();
  for (const owner of holder.lineage()) {
    for (const name of owner.extras.fields.keys()) stores.set(name, owner.ownField(name)?.field ?? name);
    for (const { name } of declaredOf(owner).ownProperties.filter((each) => !owner.isBuiltIn(each.name)))
      stores.set(name, isHidden(program, owner, name) ? `${name}$value` : (owner.ownField(name) as Field).field);
  }
  return Object.fromEntries([...stores].filter(([name, store]) => name !== store));
}

function storage(program: Program, holder: Holder, property: DeclaredProperty): Lines {
  const { field, name } = holder.ownField(property.name) as Field;
  const initial = defaultValue(program, property);
  if (!isHidden(program, holder, name)) return [`${key(field)} = ${initial};`];
  const bounds = boundsOf(holder).get(name);
  if (bounds) return [`${name}$value = ${literal(clamp(0, ...bounds))};`];
  return [`${name}$value = ${initial};`, ...hiddenAccessors(program, holder, field, `this.${name}$value`, '$value')];
}

function clampingAccessors(program: Program, holder: Holder, field: Field, bounds: Bounds): Lines {
  const store = field.valueType ? member('super', field.name) : `this.${field.name}$value`;
  const clamped = `${program.use('clamp')}($value, ${bounds.map(literal).join(', ')})`;
  return hiddenAccessors(program, holder, field.field, store, clamped);
}

/** A bounded, watched or mirrored property is a pair of accessors; all others are plain fields, which V8 reads fastest. */
export function fields(program: Program, holder: Holder, isStaticSide: boolean): Lines {
  const declared = declaredOf(holder);
  const declarations = declared.ownProperties.flatMap((property) => {
    const { field, name } = holder.ownField(property.name) as Field;
    const isRepeated = declared.supertype?.properties.some((above) => above.name === name);
    if (holder.isBuiltIn(name) || isRepeated) return [];
    if (property.isStatic === isStaticSide) return storage(program, holder, property);
    const shared = member(`this.$run.shared.${holder.className}static`, field);
    return isStaticSide ? [] : accessorPair(field, shared, `${shared} = $value`);
  });
  const clamped = [...new Set(settingsOf(holder).map(([name]) => name))].flatMap((name) => {
    const [field, bounds] = [holder.ownField(name), boundsOf(holder).get(name)];
    const isOnThisSide = (declared.property(name)?.isStatic ?? false) === isStaticSide;
    return field && bounds && isOnThisSide ? clampingAccessors(program, holder, field, bounds) : [];
  });
  return [...declarations, ...clamped];
}
