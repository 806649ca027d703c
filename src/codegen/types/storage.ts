// The fields and accessors that hold the properties of a generated class.
import { clamp } from '../../aor/entities/entity.ts';
import { childOf, walk } from '../../scenario/element.ts';
import type { DeclaredProperty } from '../../scenario/types.ts';
import type { OwnerType } from './owner-type.ts';
import { key, literal, member, type Lines } from '../lines.ts';
import type { Field } from './members.ts';
import { hasColumn } from './columns.ts';
import type { Program } from '../program.ts';
import { boundsOf, declaredOf, settingsOf, type Bounds } from './properties.ts';

const PRIMITIVE_DEFAULTS = new Map(Object.entries({ Float: '0', Integer: '0', Boolean: 'false', String: '""' }));

function defaultValue(program: Program, { type, isList }: DeclaredProperty): string {
  if (isList) return `new ${program.use('List')}()`;
  const data = program.ownerTypes.data(type);
  const isFresh = data && childOf(declaredOf(data).element, 'ClassDef');
  return isFresh ? `new this.$run.shared.dataTypes.${data.className}()` : (PRIMITIVE_DEFAULTS.get(type) ?? 'null');
}

function accessorPair(field: string, read: string, write: string): Lines {
  return [`get ${key(field)}() { return ${read}; }`, `set ${key(field)}($value) { ${write}; }`];
}

/** Whether a synchronous loop runs code, whose writes to cells must then be noticed. */
function isWatched({ scenario }: Program, ownerType: OwnerType): boolean {
  if (ownerType.base !== 'Cell') return false;
  let hasLoop = false;
  walk(scenario.root, ({ kind, attributes, children }) => {
    const isSynchronous = kind === 'ForEachGridCell' && attributes.synchronous;
    hasLoop ||= isSynchronous === true && children.some((child) => child.kind !== 'Slot' && child.kind !== 'Selection');
  });
  return hasLoop;
}

function hiddenAccessors(program: Program, ownerType: OwnerType, field: string, store: string, value: string): Lines {
  const notice = isWatched(program, ownerType) ? `this.$run.space.grid.watcher?.note(this, ${literal(field)}); ` : '';
  const copy = hasColumn(program, ownerType, field)
    ? `; this.$run.space.noteWrite(this.$state, ${program.columns.indexOf(field)}, ${store})`
    : '';
  return accessorPair(field, store, `${notice}${store} = ${value}${copy}`);
}

/** One that is watched, has a column, or has bounds anywhere in the family of the type that declares it, gets a hidden field. */
function isHidden(program: Program, ownerType: OwnerType, name: string): boolean {
  const isBounded = [ownerType, ...ownerType.subtypes].some((each) => boundsOf(each).has(name));
  return isBounded || isWatched(program, ownerType) || hasColumn(program, ownerType, name);
}

/** By name, the fields that store those properties, own and inherited, which are not stored under their names. */
export function storesOf(program: Program, ownerType: OwnerType): Record<string, string> {
  const stores = new Map<string, string>();
  for (const owner of ownerType.lineage()) {
    for (const name of owner.extras.fields.keys()) stores.set(name, owner.ownField(name)?.field ?? name);
    for (const { name } of declaredOf(owner).ownProperties.filter((each) => !owner.isBuiltIn(each.name)))
      stores.set(name, isHidden(program, owner, name) ? `${name}$value` : (owner.ownField(name) as Field).field);
  }
  return Object.fromEntries([...stores].filter(([name, store]) => name !== store));
}

function storage(program: Program, ownerType: OwnerType, property: DeclaredProperty): Lines {
  const { field, name } = ownerType.ownField(property.name) as Field;
  const initial = defaultValue(program, property);
  if (!isHidden(program, ownerType, name)) return [`${key(field)} = ${initial};`];
  const bounds = boundsOf(ownerType).get(name);
  if (bounds) return [`${name}$value = ${literal(clamp(0, ...bounds))};`];
  return [`${name}$value = ${initial};`, ...hiddenAccessors(program, ownerType, field, `this.${name}$value`, '$value')];
}

function clampedCode(program: Program, value: string, bounds: Bounds): string {
  return `${program.use('clamp')}(${value}, ${bounds.map(literal).join(', ')})`;
}

function clampingAccessors(program: Program, ownerType: OwnerType, field: Field, bounds: Bounds): Lines {
  const store = field.valueType ? member('super', field.name) : `this.${field.name}$value`;
  const clamped = clampedCode(program, '$value', bounds);
  return hiddenAccessors(program, ownerType, field.field, store, clamped);
}

/** A property with a hidden field is a pair of accessors; all others are plain fields, which V8 reads fastest. */
export function fields(program: Program, ownerType: OwnerType, isStaticSide: boolean): Lines {
  const declared = declaredOf(ownerType);
  const declarations = declared.ownProperties.flatMap((property) => {
    const { field, name } = ownerType.ownField(property.name) as Field;
    const isRepeated = declared.supertype?.properties.some((above) => above.name === name);
    if (ownerType.isBuiltIn(name) || isRepeated) return [];
    if (property.isStatic === isStaticSide) return storage(program, ownerType, property);
    const shared = member(`this.$run.shared.${ownerType.className}static`, field);
    return isStaticSide ? [] : accessorPair(field, shared, `${shared} = $value`);
  });
  const clamped = [...new Set(settingsOf(ownerType).map(([name]) => name))].flatMap((name) => {
    const [field, bounds] = [ownerType.ownField(name), boundsOf(ownerType).get(name)];
    const isOnThisSide = (declared.property(name)?.isStatic ?? false) === isStaticSide;
    if (!field || !bounds || !isOnThisSide) return [];
    const isInherited = !isStaticSide && !field.valueType && declared.supertype?.property(name) !== undefined;
    // The supertype has given it a first value, which knows nothing of these bounds.
    const first = isInherited ? [`${name}$value = ${clampedCode(program, `this.${name}$value`, bounds)};`] : [];
    return [...first, ...clampingAccessors(program, ownerType, field, bounds)];
  });
  return [...declarations, ...clamped];
}
