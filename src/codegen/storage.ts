// The fields and accessors that hold the properties of a generated class.
import { clamp } from '../aor/entity.ts';
import { childOf, walk } from '../scenario/element.ts';
import type { DeclaredProperty } from '../scenario/types.ts';
import type { Holder } from './holder.ts';
import { key, literal, member, type Lines } from './lines.ts';
import type { Field } from './members.ts';
import { isMirrored } from './mirrored.ts';
import type { Program } from './program.ts';
import { boundsOf, declaredOf, settingsOf, type Bounds } from './properties.ts';

const PRIMITIVE_DEFAULTS = new Map(Object.entries({ Float: '0', Integer: '0', Boolean: 'false', String: '""' }));

function defaultValue(program: Program, { type, isList }: DeclaredProperty): string {
  if (isList) return `new ${program.use('List')}()`;
  const data = program.holders.data(type);
  const isFresh = data && childOf(declaredOf(data).element, 'ClassDef');
  return isFresh ? `new this.$run.shared.dataTypes.${data.className}()` : (PRIMITIVE_DEFAULTS.get(type) ?? 'null');
}

function accessorPair(field: string, read: string, write: string): Lines {
  return [`get ${key(field)}() { return ${read}; }`, `set ${key(field)}($value) { ${write}; }`];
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

function clampedCode(program: Program, value: string, bounds: Bounds): string {
  return `${program.use('clamp')}(${value}, ${bounds.map(literal).join(', ')})`;
}

function clampingAccessors(program: Program, holder: Holder, field: Field, bounds: Bounds): Lines {
  const store = field.valueType ? member('super', field.name) : `this.${field.name}$value`;
  const clamped = clampedCode(program, '$value', bounds);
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
    if (!field || !bounds || !isOnThisSide) return [];
    const isInherited = !isStaticSide && !field.valueType && declared.supertype?.property(name) !== undefined;
    // The supertype has given it a first value, which knows nothing of these bounds.
    const first = isInherited ? [`${name}$value = ${clampedCode(program, `this.${name}$value`, bounds)};`] : [];
    return [...first, ...clampingAccessors(program, holder, field, bounds)];
  });
  return [...declarations, ...clamped];
}
