// What the compiler knows of a type that owns members: its class, its properties and its functions.
import { childrenOf } from '../../scenario/element.ts';
import type { DeclaredType, FunctionElement } from '../../scenario/types.ts';
import {
  BASES,
  MEMORY_FUNCTIONS,
  accessorNames,
  builtInArity,
  builtInField,
  isBuiltIn,
  membersOf,
  type Base,
  type Field,
} from './members.ts';

export class OwnerType {
  readonly name: string;
  readonly className: string;
  readonly base: Base;
  readonly declared: DeclaredType | null;
  /** For an agent's subject, its object, which answers to every name that the subject lacks. */
  fallback: OwnerType | null = null;
  /** For an agent's object, the other way round. */
  subject: OwnerType | null = null;
  /** What else a variable of this type may hold. */
  readonly subtypes: OwnerType[] = [];
  supertype: OwnerType | null = null;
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

  isBuiltIn(name: string): boolean {
    return isBuiltIn(this.base, name);
  }

  /** Declared or built in, without regard to the subject's object. */
  ownField(wanted: string): Field | undefined {
    const property = this.declared?.property(wanted);
    const uncapitalised = wanted.charAt(0).toLowerCase() + wanted.slice(1);
    const builtIn = builtInField(this.base, property?.name ?? uncapitalised);
    if (builtIn && (!property || this.isBuiltIn(property.name))) return builtIn;
    const found = property ?? this.extraField(wanted);
    if (!found) return undefined;
    const { name, type, isList } = found;
    const isTaken = this.declares(name) || this.relatives().some((ownerType) => ownerType.declaresItself(name));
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
  lineage(): OwnerType[] {
    const lineage: OwnerType[] = [this];
    for (let ownerType = this.supertype; ownerType; ownerType = ownerType.supertype) lineage.push(ownerType);
    return lineage;
  }

  /** With `isExact`, a property that only a subtype has does not count. */
  field(name: string, isExact = false): Field | undefined {
    const own = this.ownField(name) ?? this.fallback?.field(name, isExact);
    return own ?? (isExact ? undefined : this.subtypes.map((each) => each.ownField(name)).find(Boolean));
  }

  /** The nearest first. */
  functions(name: string): FunctionElement[] {
    const named = ({ declared }: OwnerType): FunctionElement[] =>
      declared?.functions.filter(({ attributes }) => attributes.name === name) ?? [];
    return [...named(this), ...(this.fallback?.functions(name) ?? []), ...this.subtypes.flatMap(named)];
  }

  /** How many arguments each function of that name takes, in this type and its subtypes. Infinite where that is not known. */
  arities(name: string): number[] {
    if (!this.possibleMembers().includes(name)) return [];
    const declared = this.functions(name).map((each) => childrenOf(each, 'Parameter').length);
    const isOpaque = [...this.lineage(), ...this.subtypes].some(
      (each) => each.isOpen || each.extras.functions.has(name),
    );
    if (isOpaque || MEMORY_FUNCTIONS.includes(name)) return [Infinity];
    if (declared.length > 0) return declared;
    if (
      name === 'drive' &&
      [this, this.fallback, ...this.subtypes].some((each) => each?.members('functions').includes(name))
    )
      return [2];
    const builtIn = [this, this.fallback, ...this.subtypes].map((each) => each && builtInArity(each.base, name));
    const known = builtIn.filter((arity) => typeof arity === 'number');
    if (known.length > 0) return known;
    // What is left are properties, which may hold any function, and their accessors, which take an index or a value.
    return [this, ...this.subtypes].some((each) => each.members('functions').includes(name)) ? [1] : [Infinity];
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
    return [this, ...this.subtypes].flatMap((ownerType) => [
      ...ownerType.members('fields'),
      ...ownerType.members('functions'),
    ]);
  }

  private extraField(name: string): Omit<Field, 'field'> | undefined {
    const type = this.lineage()
      .find(({ extras }) => extras.fields.has(name))
      ?.extras.fields.get(name);
    return type === undefined ? undefined : { name, type, isList: false };
  }

  /** All that share its topmost supertype, which must agree on where a property is stored. */
  private relatives(): OwnerType[] {
    return this.supertype ? this.supertype.relatives() : [this, ...this.subtypes];
  }

  private gatherMembers(): { functions: Set<string>; fields: Set<string> } {
    const builtIn = membersOf(BASES[this.base]);
    const properties = this.declared?.ownProperties ?? [];
    const functions = this.declared?.ownFunctions.map(({ attributes }) => attributes.name) ?? [];
    const legacy = this.declared?.element.kind.endsWith('AgentType') ? MEMORY_FUNCTIONS : [];
    const element = this.base === 'PhysicalObject' ? this.declared?.element : undefined;
    const sensors = childrenOf(element, 'RangeSensor').map(({ attributes }) => attributes.name);
    const drive = childrenOf(element, 'Drive').map(() => 'drive');
    return {
      functions: new Set([
        ...builtIn.functions,
        ...legacy,
        ...drive,
        ...functions,
        ...properties.flatMap(accessorNames),
      ]),
      fields: new Set([...builtIn.fields, ...sensors, ...properties.map(({ name }) => name)]),
    };
  }
}
