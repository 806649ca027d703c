// The declared types of a scenario, with their inheritance resolved.
import type { Report } from '../diagnostics/report.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, type Element } from './element.ts';
import { CONNECTOR_KINDS } from './language/mechanics.ts';

export const OBJECT_TYPE_KINDS = ['ObjectType', 'PhysicalObjectType', 'AgentType', 'PhysicalAgentType'] as const;
export const EVENT_TYPE_KINDS = [
  'ExogenousEventType',
  'CausedEventType',
  'ActionEventType',
  'PerceptionEventType',
] as const;
export const INTERNAL_EVENT_KINDS = ['TimeEventType', 'PeriodicTimeEventType', 'ActualPerceptionEventType'] as const;
const PROPERTY_KINDS = [
  ...['Attribute', 'ReferenceProperty', 'ComplexDataProperty', 'EnumerationProperty', 'GridCellProperty'],
  ...['BeliefAttribute', 'BeliefReferenceProperty', 'GlobalVariable', 'SimulationParameterDeclaration'],
] as const;
const SELF_BELIEF_KINDS = ['SelfBeliefAttribute', 'SelfBeliefReferenceProperty'] as const;
const FUNCTION_KINDS = ['Function', 'GridCellFunction', 'GlobalFunction'] as const;
const MAX_SUPERTYPES = 256;

export const CONNECTOR_TYPES: readonly string[] = ['Connector', ...CONNECTOR_KINDS];
export const BUILT_IN_OBJECT_TYPES = [
  'Objekt',
  'Agent',
  'PhysicalObject',
  'PhysicalAgent',
  'Physical',
  ...CONNECTOR_TYPES,
];
export const COLLISION_EVENTS = ['CollisionEvent', 'CollisionStartEvent', 'CollisionEndEvent'];
export const SIGHT_EVENTS = ['PhysicalObjectPerceptionEvent', 'PerceptionStartEvent', 'PerceptionEndEvent'];
export const ACTIVITY_EVENTS = ['ActivityStartEvent', 'ActivityEndEvent'];
export const BUILT_IN_EVENTS = [
  ...[...COLLISION_EVENTS, ...SIGHT_EVENTS, ...ACTIVITY_EVENTS],
  ...['BorderEvent', 'InMessageEvent', 'OutMessageEvent', 'ReminderEvent', 'StopSimulationEvent'],
];
/** A built-in supertype whose agents believe what they are told. */
export const TRUSTFUL = 'TrustfulAndSincere';

export type PropertyElement = Element<(typeof PROPERTY_KINDS)[number] | (typeof SELF_BELIEF_KINDS)[number]>;
export type FunctionElement = Element<(typeof FUNCTION_KINDS)[number] | 'SubjectiveFunction'>;

export interface DeclaredProperty {
  readonly name: string;
  readonly type: string;
  readonly isList: boolean;
  readonly isStatic: boolean;
  readonly element: PropertyElement;
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

function propertyOf(element: PropertyElement): DeclaredProperty {
  const stated: { name: string; type?: string; dataType?: string; refDataType?: string } = element.attributes;
  const { upperMultiplicity = 1, isStatic = false } = element.attributes as Element<'Attribute'>['attributes'];
  const type = stated.type ?? stated.refDataType ?? stated.dataType ?? 'Float';
  return { name: stated.name, type, isList: upperMultiplicity === -1 || upperMultiplicity > 1, isStatic, element };
}

/** Anything with properties and functions: a declared type, the globals, the cells, an agent's subject. */
export class DeclaredType<E extends Element = Element> {
  readonly name: string;
  readonly element: E;
  supertype: DeclaredType<E> | null = null;
  readonly ownProperties: readonly DeclaredProperty[];
  readonly ownFunctions: readonly FunctionElement[];
  private known: ReadonlyMap<string, DeclaredProperty> | undefined;

  constructor(name: string, element: E, side: 'objective' | 'subjective' = 'objective') {
    const isSubject = side === 'subjective';
    this.name = name;
    this.element = element;
    this.ownProperties = childrenOf(element, ...(isSubject ? SELF_BELIEF_KINDS : PROPERTY_KINDS)).map(propertyOf);
    this.ownFunctions = childrenOf(element, ...(isSubject ? ['SubjectiveFunction' as const] : FUNCTION_KINDS));
  }

  /** Itself, then its supertypes, nearest first. */
  get lineage(): DeclaredType<E>[] {
    const lineage: DeclaredType<E>[] = [this];
    for (let type = this.supertype; type; type = type.supertype) lineage.push(type);
    return lineage;
  }

  /** Inherited ones first; a property declared again keeps its place. */
  get properties(): DeclaredProperty[] {
    return [...this.byName.values()];
  }

  /** Made when first asked for, which is after the supertypes have been linked. */
  private get byName(): ReadonlyMap<string, DeclaredProperty> {
    const own = (): [string, DeclaredProperty][] => this.ownProperties.map((property) => [property.name, property]);
    return (this.known ??= new Map([...(this.supertype?.byName ?? []), ...own()]));
  }

  /** Own ones first. */
  get functions(): FunctionElement[] {
    return this.lineage.flatMap((type) => type.ownFunctions);
  }

  /** The case of the first letter does not matter, as it is lost in `getP` and `setP`. */
  property(name: string): DeclaredProperty | undefined {
    return (
      this.byName.get(name) ?? this.properties.find((property) => capitalised(property.name) === capitalised(name))
    );
  }

  function(name: string): FunctionElement | undefined {
    return this.functions.find((each) => each.attributes.name === name);
  }
}

type TypeElement = Element & { readonly attributes: { readonly name: string; readonly superType?: string } };
export type TypeTable<E extends Element = Element> = ReadonlyMap<string, DeclaredType<E>>;

/** Reports each name that was taken before, and leaves its element out. */
export function uniquelyNamed<E extends TypeElement>(elements: readonly E[], what: string, report: Report): E[] {
  const byName = new Map<string, E>();
  for (const element of elements) {
    const { name } = element.attributes;
    const first = byName.get(name);
    if (!first) byName.set(name, element);
    else {
      const hint = `The first is on line ${first.at.file.lineAndColumn(first.at.offset).line}.`;
      report.error(positionOf(element, 'name'), {
        code: 'declared-twice',
        message: `There is already ${what} ${name}`,
        hint,
      });
    }
  }
  return [...byName.values()];
}

function linkSupertype<E extends TypeElement>(type: DeclaredType<E>, table: TypeTable<E>, report: Report): void {
  const name = type.element.attributes.superType;
  if (name === undefined || (name === TRUSTFUL && !table.has(name))) return;
  const at = positionOf(type.element, 'superType');
  const supertype = table.get(name);
  const above = supertype?.lineage ?? [];
  if (!supertype) {
    const hint = suggest(
      name,
      [...table.keys()].filter((other) => other !== type.name),
    );
    report.error(at, { code: 'unknown-type', message: `There is no type ${name} of this kind to inherit from`, hint });
  } else if (above.includes(type)) {
    report.error(at, { code: 'inheritance-cycle', message: `${type.name} is its own supertype` });
  } else type.supertype = supertype;
}

/** Cuts chains that are too long, before anything recurses along them. */
function limitDepth<E extends TypeElement>(elements: readonly E[], report: Report): boolean {
  const supertypes = new Map(elements.map(({ attributes }) => [attributes.name, attributes.superType]));
  for (const element of elements) {
    const seen = new Set<string | undefined>();
    for (let name = element.attributes.superType; name && !seen.has(name); name = supertypes.get(name)) {
      if (seen.add(name).size <= MAX_SUPERTYPES) continue;
      report.error(element.at, { code: 'limit', message: `A type may have at most ${MAX_SUPERTYPES} supertypes` });
      return false;
    }
  }
  return true;
}

export function checkMembers(type: DeclaredType, report: Report): void {
  const properties = type.ownProperties.map(({ element }) => element);
  uniquelyNamed(properties, 'a property', report);
  for (const element of properties) {
    const { minValue = -Infinity, maxValue = Infinity } = element.attributes as Element<'Attribute'>['attributes'];
    if (minValue > maxValue)
      report.error(positionOf(element, 'minValue'), { code: 'wrong-value', message: 'minValue is above maxValue' });
  }
  // Java tells functions of one name apart by their parameters.
  const arities = new Map<number, FunctionElement[]>();
  for (const each of type.ownFunctions) {
    const arity = childrenOf(each, 'Parameter').length;
    arities.set(arity, [...(arities.get(arity) ?? []), each]);
    uniquelyNamed(childrenOf(each, 'Parameter'), 'a parameter', report);
  }
  for (const functions of arities.values()) uniquelyNamed(functions, 'a function', report);
  const component = childOf(type.element, 'ComponentType');
  if (component)
    report.warning(component.at, { code: 'no-effect', message: '<ComponentType> has no behaviour, and is left out' });
}

/** By name, each supertype before its subtypes. `inherited` may be inherited from, and is part of the result. */
export function typeTable<E extends TypeElement>(
  elements: readonly E[],
  report: Report,
  inherited: TypeTable<E> = new Map(),
): TypeTable<E> {
  const own = uniquelyNamed(elements, 'a type', report).map(
    (element) => new DeclaredType(element.attributes.name, element),
  );
  const table = new Map([...inherited, ...own.map((type) => [type.name, type] as const)]);
  if (limitDepth(elements, report)) for (const type of own) linkSupertype(type, table, report);
  for (const type of own) checkMembers(type, report);
  const ordered = [...table.values()].flatMap((type) => type.lineage.reverse());
  return new Map(ordered.map((type) => [type.name, type]));
}
