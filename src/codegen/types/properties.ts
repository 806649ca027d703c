// The properties of a declared type: their bounds, their initial values, and what may be wrong with them.
import type { Property } from '../../aor/entities/types.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import type { DeclaredProperty, DeclaredType } from '../../scenario/types.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';
import { fieldIn } from '../values/fields.ts';
import { wholeValueFor } from '../values/literals.ts';
import type { LiteralValue } from '../values/value.ts';
import { PHYSICAL_ATTRIBUTES, type Field } from './members.ts';
import type { OwnerType } from './owner-type.ts';

export type Bounds = readonly [min: number, max: number];
type Limits = { readonly minValue?: number; readonly maxValue?: number };

export const UNUSABLE_NAMES = ['constructor', '__proto__'];

export const declaredOf = (ownerType: OwnerType): DeclaredType => ownerType.declared as DeclaredType;

/** In an agent type, a setting is for the self-belief of its name if the object has no such property. */
function concerns({ attributes: { attribute } }: Element<'InheritedAttributeSettings'>, ownerType: OwnerType): boolean {
  const [object, subject] = ownerType.fallback ? [ownerType.fallback, ownerType] : [ownerType, ownerType.subject];
  const isBelief = subject?.ownField(attribute) !== undefined && object.ownField(attribute) === undefined;
  return isBelief === (ownerType === subject);
}

/** The elements of this very type that may give a property an initial value or bounds, by that property's name. */
export function settingsOf(ownerType: OwnerType): [name: string, element: Element][] {
  const { ownProperties, element } = declaredOf(ownerType);
  const inherited = childrenOf(element, 'InheritedAttributeSettings').filter((each) => concerns(each, ownerType));
  return [
    ...ownProperties.map((property): [string, Element] => [property.name, property.element]),
    ...inherited.map((each): [string, Element] => [
      ownerType.ownField(each.attributes.attribute)?.name ?? each.attributes.attribute,
      each,
    ]),
  ];
}

/** By property, with those of the supertypes. */
export function boundsOf(ownerType: OwnerType | null): ReadonlyMap<string, Bounds> {
  if (!ownerType) return new Map();
  return (ownerType.bounds ??= gatherBounds(ownerType));
}

function gatherBounds(ownerType: OwnerType): Map<string, Bounds> {
  const bounds = new Map(boundsOf(ownerType.supertype));
  for (const [name, element] of settingsOf(ownerType)) {
    const { minValue, maxValue } = element.attributes as Limits;
    const [min, max] = bounds.get(name) ?? [-Infinity, Infinity];
    const field = ownerType.ownField(name);
    const isNumber = !field?.isList && (field?.type === 'Float' || field?.type === 'Integer');
    if (isNumber && (minValue ?? maxValue) !== undefined) bounds.set(name, [minValue ?? min, maxValue ?? max]);
  }
  return bounds;
}

/** The declared properties, as the kernel describes them to its users. */
export function propertiesOf({ scenario }: Program, ownerType: OwnerType): Property[] {
  const bounds = boundsOf(ownerType);
  const finite = (bound?: number): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  return declaredOf(ownerType)
    .properties.filter(({ name }) => !ownerType.isBuiltIn(name))
    .map(({ name, type, isList }) => {
      const { field } = ownerType.ownField(name) as Field;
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
export function initialValuesOf(scope: Scope, ownerType: OwnerType): InitialValue[] {
  const { element } = declaredOf(ownerType);
  const stated = settingsOf(ownerType).flatMap(([name, setting]) => {
    const isInherited = setting.kind === 'InheritedAttributeSettings';
    const field = isInherited
      ? fieldIn(scope, ownerType, setting, 'attribute', { isExact: true })
      : ownerType.ownField(name);
    const text = textOf(setting, 'initialValue');
    return field && text && !(text.isBlank && field.type !== 'String') ? [{ field, text }] : [];
  });
  const short = Object.keys(ownerType.base === 'PhysicalObject' ? PHYSICAL_ATTRIBUTES : {}).flatMap((name) => {
    const text = name in element.attributes ? textOf(element, name) : undefined;
    return text ? [{ field: ownerType.ownField(name) as Field, text }] : [];
  });
  const rank = ({ field }: { field: Field }): number =>
    field.valueType ? Object.keys(PHYSICAL_ATTRIBUTES).indexOf(field.name) : -1;
  return [...short, ...stated]
    .sort((a, b) => rank(a) - rank(b))
    .map(({ field, text }) => ({ field, value: wholeValueFor(scope, field, text) }));
}

function checkType(program: Program, { type, element }: DeclaredProperty): void {
  const { enumerations, objectTypes, dataTypes } = program.scenario;
  if (enumerations.has(type) || program.ownerTypes.named(type)) return;
  const at = positionOf(element, 'type');
  if (element.kind === 'EnumerationProperty') {
    program.disapprove(at, 'unknown-type', `There is no enumeration ${type}`, suggest(type, enumerations.keys()));
  } else if (element.kind.endsWith('ReferenceProperty') && /^\w+$/.test(type)) {
    // Old files name Java and JavaScript classes here, so it is only a hint.
    const hint = suggest(type, [...objectTypes.keys(), ...dataTypes.keys()]);
    program.warn(at, 'unknown-type', `There is no type ${type}`, hint);
  }
}

function checkInitialValue(program: Program, ownerType: OwnerType, name: string, element: Element): void {
  const text = textOf(element, 'initialValue');
  if (!text || text.isBlank) return;
  const [min, max] = boundsOf(ownerType).get(name) ?? [-Infinity, Infinity];
  const value = Number(text.value);
  if (!(value < min || value > max)) return;
  const message = `${name} starts at ${value < min ? min : max}, since ${value} lies beyond its bounds`;
  program.warn(text.start, 'wrong-value', message, 'Change initialValue, minValue or maxValue.');
}

export function checkProperties(program: Program, ownerType: OwnerType): void {
  for (const property of declaredOf(ownerType).ownProperties) checkType(program, property);
  for (const [name, element] of settingsOf(ownerType)) {
    const { minValue, maxValue } = element.attributes as Limits;
    if (UNUSABLE_NAMES.includes(name)) {
      program.refuse(positionOf(element, 'name'), 'reserved-name', `A property cannot be named ${name}`);
    } else if (ownerType.supertype?.declared?.property(name)?.isStatic) {
      program.warn(element.at, 'no-effect', `${name} is static, so a subtype cannot set it for itself`);
    } else if (ownerType.ownField(name)?.isList && (minValue ?? maxValue) !== undefined) {
      program.warn(element.at, 'no-effect', 'minValue and maxValue have no effect on the items of a list');
    } else checkInitialValue(program, ownerType, name, element);
  }
}
