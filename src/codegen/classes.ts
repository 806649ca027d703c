// The class of a declared type: a field for each property, and a method for each function.
import { childOf, childrenOf, positionOf, textOf, type Element } from '../scenario/element.ts';
import type { DeclaredProperty, DeclaredType, FunctionElement } from '../scenario/types.ts';
import type { Property } from '../aor/definition.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { assign } from './edits.ts';
import { PHYSICAL_ATTRIBUTES, type Field, type Holder } from './holders.ts';
import { block, key, literal, member, type Lines } from './lines.ts';
import { methods, type Overload } from './methods.ts';
import type { Program } from './program.ts';
import { methodScope, type Scope } from './scope.ts';
import { functionBody } from './snippets/index.ts';
import { access, fieldIn, wholeValueFor, type LiteralValue } from './values.ts';

export type Bounds = readonly [min: number, max: number];
type Limits = { readonly minValue?: number; readonly maxValue?: number };

const PRIMITIVE_DEFAULTS = new Map(Object.entries({ Float: '0', Integer: '0', Boolean: 'false', String: '""' }));
const UNUSABLE_NAMES = ['constructor', '__proto__'];

const declaredOf = (holder: Holder): DeclaredType => holder.declared as DeclaredType;

/** In an agent type, a setting is for the self-belief of its name if the object has no such property. */
function concerns({ attributes: { attribute } }: Element<'InheritedAttributeSettings'>, holder: Holder): boolean {
  const [object, subject] = holder.fallback ? [holder.fallback, holder] : [holder, holder.subject];
  const isBelief = subject?.ownField(attribute) !== undefined && object.ownField(attribute) === undefined;
  return isBelief === (holder === subject);
}

/** The elements of this very type that may give a property an initial value or bounds, each with that property's name. */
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
export function boundsOf(holder: Holder | null): Map<string, Bounds> {
  if (!holder) return new Map();
  const bounds = boundsOf(holder.supertype);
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

/** What this very type states: declared properties in document order, then built-in ones in the order of the reference. */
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

function warnOfStaticSettings(program: Program, holder: Holder): void {
  for (const [name, { kind, at }] of settingsOf(holder)) {
    const isInheritedStatic =
      kind === 'InheritedAttributeSettings' && holder.supertype?.declared?.property(name)?.isStatic;
    if (isInheritedStatic) program.warn(at, 'no-effect', `${name} is static, so a subtype cannot set it for itself`);
  }
}

function checkDeclaration(program: Program, property: DeclaredProperty): void {
  const { name, type, element } = property;
  if (UNUSABLE_NAMES.includes(name))
    program.refuse(positionOf(element, 'name'), 'reserved-name', `A property cannot be named ${name}`);
  const { minValue, maxValue } = element.attributes as Limits;
  if (property.isList && (minValue ?? maxValue) !== undefined) {
    program.warn(element.at, 'no-effect', 'minValue and maxValue have no effect on the items of a list');
  }
  const { enumerations, objectTypes, dataTypes } = program.scenario;
  const isKnown = enumerations.has(type) || program.holders.named(type) !== undefined;
  if (element.kind === 'EnumerationProperty' && !isKnown) {
    program.disapprove(
      positionOf(element, 'type'),
      'unknown-type',
      `There is no enumeration ${type}`,
      suggest(type, enumerations.keys()),
    );
  } else if (element.kind.endsWith('ReferenceProperty') && !isKnown && /^\w+$/.test(type)) {
    // Old files name Java and JavaScript classes here, so it is only a hint.
    program.warn(
      positionOf(element, 'type'),
      'unknown-type',
      `There is no type ${type}`,
      suggest(type, [...objectTypes.keys(), ...dataTypes.keys()]),
    );
  }
}

/** A bounded property is a pair of accessors; all others are plain fields, which V8 reads fastest. */
function fields(program: Program, holder: Holder, isStaticSide: boolean): Lines {
  const { ownProperties } = declaredOf(holder);
  const bounds = boundsOf(holder);
  const isBoundedInFamily = (name: string): boolean =>
    [holder, ...holder.subtypes].some((each) => boundsOf(each).has(name));
  const declarations = ownProperties.flatMap((property) => {
    checkDeclaration(program, property);
    const { field, name } = holder.ownField(property.name) as Field;
    const isRepeated = holder.supertype?.declared?.properties.some((above) => above.name === name);
    if (holder.isBuiltIn(name) || isRepeated || (isStaticSide && !property.isStatic)) return [];
    const shared = member(`this.$run.shared.${holder.className}static`, field);
    if (property.isStatic && !isStaticSide) return accessorPair(field, shared, `${shared} = $value`);
    if (!isBoundedInFamily(name)) return [`${key(field)} = ${defaultValue(program, property)};`];
    const [min, max] = bounds.get(name) ?? [-Infinity, Infinity];
    const unbounded = bounds.has(name) ? [] : accessorPair(field, `this.${name}$value`, `this.${name}$value = $value`);
    return [`${name}$value = ${literal(Math.min(max, Math.max(min, 0)))};`, ...unbounded];
  });
  const clamped = [...new Set(settingsOf(holder).map(([name]) => name))].flatMap((name) => {
    const [field, limits] = [holder.ownField(name), bounds.get(name)];
    if (!field || !limits || (declaredOf(holder).property(name)?.isStatic ?? false) !== isStaticSide) return [];
    const store = field.valueType ? member('super', name) : `this.${name}$value`;
    return accessorPair(
      field.field,
      store,
      `${store} = ${program.use('clamp')}($value, ${limits.map(literal).join(', ')})`,
    );
  });
  return [...declarations, ...clamped];
}

export function overloadOf(
  program: Program,
  holder: Holder,
  element: Element,
  name: string,
  parameters = childrenOf(element, 'Parameter').map((each) => each.attributes),
): Overload {
  const scope = methodScope(program, holder, element.at);
  const typeOf = ({ type, itemType }: { type?: string; itemType?: string }): string | undefined =>
    itemType ? `List<${itemType}>` : type;
  const names = parameters.map(
    (each) => scope.declare(each.name, { type: typeOf(each), holder: program.holders.named(typeOf(each)) }).code,
  );
  if (UNUSABLE_NAMES.includes(name) && element.kind.endsWith('Function')) {
    program.refuse(positionOf(element, 'name'), 'reserved-name', `A function cannot be named ${name}`);
  }
  return { name, parameters: names, body: scope.methodBody(functionBody(scope, childOf(element, 'Body', 'Def'))) };
}

function functions(
  program: Program,
  holder: Holder,
  elements: readonly FunctionElement[],
  more: readonly Overload[] = [],
): Lines {
  const inherits = (name: string, arity: number): boolean =>
    holder.supertype?.declared?.functions.some(
      (each) => each.attributes.name === name && childrenOf(each, 'Parameter').length !== arity,
    ) === true || holder.supertype?.lineage().some(({ extras }) => extras.functions.has(name)) === true;
  return methods(
    [...elements.map((each) => overloadOf(program, holder, each, each.attributes.name)), ...more],
    inherits,
  );
}

export interface ClassParts {
  /** Whether an initial value is set some other way than by the constructor. */
  readonly isSetElsewhere?: (initial: InitialValue) => boolean;
  readonly members?: Lines;
  readonly overloads?: readonly Overload[];
  /** For a constructor that does more: what it hands up, and what it does last. */
  readonly construction?: { readonly superArguments: string; readonly lines: Lines };
}

/** What belongs to the type itself lives in one object of each run. */
function shareStaticSide(program: Program, holder: Holder): void {
  const { ownProperties, ownFunctions, element } = declaredOf(holder);
  const staticFunctions =
    holder === program.holders.globals ? [] : ownFunctions.filter(({ attributes }) => attributes.isStatic);
  const names = ownProperties.filter(({ isStatic }) => isStatic).map(({ name }) => name);
  if (names.length + staticFunctions.length === 0) return;
  const className = `${holder.className}static`;
  const scope = methodScope(program, holder, element.at);
  const initial = initialValuesOf(scope, holder).filter(({ field }) => names.includes(field.name));
  const assignments = scope.methodBody(initial.map(({ field, value }) => assign(scope, access('this', field), value)));
  const members = [
    ...fields(program, holder, true),
    ...block('constructor($run)', ['super($run);', ...assignments]),
    ...functions(program, holder, staticFunctions),
  ];
  const type = {
    name: holder.name,
    properties: propertiesOf(program, holder).filter(({ name }) => names.includes(name)),
  };
  const made = [
    ...block(`class ${className} extends ${program.use('Entity')}`, members),
    `${program.use('declareType')}(${className}, ${literal(type)});`,
  ];
  program.statics.push(...made, `$.shared.${className} = new ${className}($);`);
}

export function classOf(program: Program, holder: Holder, parts: ClassParts = {}): Lines {
  const declared = declaredOf(holder);
  const scope = methodScope(program, holder, declared.element.at);
  const initial = initialValuesOf(scope, holder).filter(
    (each) => !declared.property(each.field.name)?.isStatic && !parts.isSetElsewhere?.(each),
  );
  const assignments = scope.methodBody(initial.map(({ field, value }) => assign(scope, access('this', field), value)));
  const { superArguments = '...$arguments', lines = [] } = parts.construction ?? {};
  const constructor = [
    `super(${superArguments});`,
    ...(lines.length > 0 && assignments.length > 0 ? block('', assignments) : assignments),
    ...lines,
  ];
  const parent =
    holder.supertype?.className ?? program.use(holder.base, holder.base === 'Activity' ? 'activities' : 'kernel');
  warnOfStaticSettings(program, holder);
  shareStaticSide(program, holder);
  return block(`class ${holder.className} extends ${parent}`, [
    ...fields(program, holder, false),
    ...(parts.members ?? []),
    ...(constructor.length > 1 || parts.construction ? block('constructor(...$arguments)', constructor) : []),
    ...functions(program, holder, declared.ownFunctions, parts.overloads),
  ]);
}

/** The constant that describes a type to the kernel, with `more` fields as code. */
export function typeConstant(program: Program, holder: Holder, more: Lines = []): Lines {
  const fields = [`name: ${literal(holder.name)},`, `properties: ${literal(propertiesOf(program, holder))},`, ...more];
  return [
    ...block(`const ${holder.typeConstant} = ${program.use('declareType')}(${holder.className},`, fields, ');'),
    '',
  ];
}
