// As much of Java's typing as division, casts and compound assignment need. A type is `long`, `double`, `boolean`,
// `String`, `List<T>`, `T[]`, a declared name, or empty if it is not known.
import { childrenOf } from '../../scenario/element.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { accessorNames } from '../types/members.ts';
import type { Program } from '../program.ts';

/** The type of a name that is a whole number in one declared type, and something else in another. */
export const DISPUTED = 'long?';

const WHOLE = ['int', 'long', 'short', 'byte', 'Integer', 'Long', 'Short', 'Byte'];
const REAL = ['double', 'float', 'Double', 'Float'];
const LISTS = /^(ArrayList|LinkedList|Vector|ArrayListInterface|List|Collection|Iterator|Queue)\b/;

const BUILT_IN_RESULTS: readonly (readonly [RegExp, string])[] = [
  [/^(size|length|indexOf|lastIndexOf|compareTo|intValue|longValue|round|floorDiv|floorMod|binarySearch)$/, 'long'],
  [
    /^(getId|get\w+IdRef|get(Next)?OccurrenceTime|get[XYZ]Max|getPos[XY]|getDuration|getCurrentSimulationStep)$/,
    'long',
  ],
  [/^(\w+Int|parseLong|binomial|negBinomial|poisson|hyperGeometric|logarithmic|currentTimeMillis|nanoTime)$/, 'long'],
  [
    /^(SIMULATION_STEPS|STEP_DURATION|STEP_TIME_DELAY|RANDOM_SEED|getInstancesNumberForType|getFirstIndexWith)$/,
    'long',
  ],
  [
    /^(getName|getType|getReminderMsg|toString|substring|trim|toLowerCase|toUpperCase|format|concat|replace(All)?)$/,
    'String',
  ],
  [/^charAt$/, 'char'],
  [/^(equals|equalsIgnoreCase|isEmpty|contains|containsKey|hasNext|startsWith|endsWith|uniformBoolean)$/, 'boolean'],
  [/^(getGridCell)$/, 'GridCell'],
];

/** A type as the scenario or the Java writes it. */
export function javaType(written: string | undefined): string {
  const name = (written ?? '').replace(/\s+|\b(?:\w+\.)+(?=\w)/g, '');
  if (name.endsWith('[]')) return `${javaType(name.slice(0, -2))}[]`;
  if (LISTS.test(name)) return `List<${javaType(/<(.*)>/.exec(name)?.[1])}>`;
  // Of a map, only the type of the values matters, and it is found as a list's items are.
  if (/^(Hash|Tree|LinkedHash)?Map</.test(name)) return `List<${javaType(/,(.*)>/.exec(name)?.[1])}>`;
  if (WHOLE.includes(name)) return 'long';
  if (REAL.includes(name)) return 'double';
  return name === 'Boolean' ? 'boolean' : name === 'Character' ? 'char' : name;
}

export function itemType(type: string): string {
  return type.endsWith('[]') ? type.slice(0, -2) : (/^List<(.*)>$/.exec(type)?.[1] ?? '');
}

export function arithmeticType(a: string, b: string): string {
  if (![a, b].every((type) => type === 'long' || type === DISPUTED)) return 'double';
  return a === b ? a : DISPUTED;
}

function declaredType(ownerType: OwnerType, name: string, isCall: boolean, arity: number): string | undefined {
  const kind = isCall ? 'functions' : 'fields';
  const owner = ownerType.lineage().find(({ extras }) => extras[kind].has(name));
  if (owner) return owner.extras[kind].get(name);
  const overloads = isCall
    ? (ownerType.declared?.functions.filter(({ attributes }) => attributes.name === name) ?? [])
    : [];
  const declaration = overloads.find((each) => childrenOf(each, 'Parameter').length === arity) ?? overloads.at(0);
  if (declaration) return javaType(declaration.attributes.resultType);
  const property = ownerType.declared?.properties.find((each) =>
    isCall ? accessorNames(each).includes(name) : each.name === name,
  );
  if (!property) return ownerType.fallback ? declaredType(ownerType.fallback, name, isCall, arity) : undefined;
  const type = javaType(property.type);
  return property.isList && arity === 0 ? `List<${type}>` : type;
}

/**
 * The type of a field, or of a call's result. Where the receiver's type is not known, the name is looked up across
 * the model, and counts as a whole number only if it is one everywhere.
 */
export function memberType(
  program: Program,
  receiver: OwnerType | undefined,
  name: string,
  isCall: boolean,
  arity = 0,
): string {
  const typesIn = (ownerTypes: readonly OwnerType[]): string[] =>
    ownerTypes.flatMap((ownerType) => declaredType(ownerType, name, isCall, arity) ?? []);
  const builtIn = BUILT_IN_RESULTS.find(([pattern]) => pattern.test(name))?.[1];
  const [own] = receiver ? typesIn([receiver, ...receiver.subtypes]) : [];
  if (own !== undefined) return own;
  if (receiver && name === 'getAgentObject') return receiver.name;
  if (builtIn !== undefined) {
    const isDisputed = !receiver && builtIn === 'long' && typesIn(program.ownerTypes.all).includes('double');
    return isDisputed ? DISPUTED : builtIn;
  }
  // The built-in attributes of bodies are real numbers, whatever some other type declares under their names.
  const isBuiltIn = (receiver ?? program.ownerTypes.object('Physical'))
    ?.members(isCall ? 'functions' : 'fields')
    .includes(name);
  const candidates = new Set(isBuiltIn ? [] : typesIn(program.ownerTypes.all));
  if (candidates.size === 1) return [...candidates][0];
  return candidates.has('long') ? DISPUTED : '';
}

export function statisticType({ scenario }: Program, name: string): string {
  const variable = scenario.statistics.find(({ attributes }) => attributes.name === name);
  return variable?.attributes.dataType === 'Integer' ? 'long' : 'double';
}
