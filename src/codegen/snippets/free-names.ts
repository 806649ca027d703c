// What a name means that a snippet does not declare itself. Both JavaScript and Java ask here.
import { portableMath } from '../../aor/script-math.ts';
import type { Problem } from '../../diagnostics/report.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { DISTRIBUTIONS } from '../../scenario/language/code.ts';
import type { Holder } from '../holder.ts';
import { literal, member } from '../lines.ts';
import { accessorNames } from '../members.ts';
import type { Program } from '../program.ts';
import type { Scope, Variable } from '../scope.ts';
import { legacyName, skipPackage } from './legacy-names.ts';

export type Dialect = 'modern' | 'JavaScript' | 'Java';

export interface Meaning extends Variable {
  /** How many parts of the dotted path it stands for. */
  readonly parts: number;
  /** A quicker `code` for where it is called at once. */
  readonly callee?: string;
  /** What may follow it, if that is known for certain. */
  readonly members?: readonly string[];
  /** What it is a member of, if it was reached by its bare name. */
  readonly owner?: Holder;
  /** It is the class of an entity type, of use only to `instanceof`. */
  readonly isOnlyAType?: boolean;
  /** It can be the target of an assignment. */
  readonly isAssignable?: boolean;
}

// The kernel's classes have more members than these, which are no part of the language.
const SIM = 'step time dt get all count create destroy schedule stop log'.split(' ');
const SPACE = 'xMax yMax dx dy distance near nearest cell cells at randomEmptyCell'.split(' ');
const RANDOM = [
  ...Object.values(DISTRIBUTIONS).map(([method]) => method),
  ...['studentT', 'chisquare', 'uniformBoolean', 'shuffle'],
];
/** Those of them that are no functions. */
export const API_FIELDS = ['step', 'time', 'dt', 'xMax', 'yMax'];
const BUILT_IN_PARAMETERS = ['SIMULATION_STEPS', 'STEP_DURATION', 'TIME_UNIT', 'STEP_TIME_DELAY', 'RANDOM_SEED'];
/** The part of JavaScript's library that is the same everywhere and reaches nothing outside the run. */
const JAVASCRIPT_GLOBALS = `undefined NaN Infinity parseInt parseFloat isNaN isFinite Object Array Number String Boolean
  Symbol BigInt Map Set WeakMap WeakSet JSON RegExp Error TypeError RangeError Float32Array Float64Array Int8Array
  Int16Array Int32Array Uint8Array Uint16Array Uint32Array`.split(/\s+/);
const API = ['Global', 'Sim', 'Space', 'Random', 'Math', 'SimStatistics', 'SimParameter', 'Input'];

function mathMeaning(program: Program, next: string | undefined): Meaning {
  if (next === 'random') return { code: '$.draw', callee: '$.random.next', parts: 2 };
  if (next === undefined) return { code: program.share('Math', `${program.use('mathOf')}($)`), parts: 1 };
  // What every engine gives alike is called directly, so that it is compiled to one instruction.
  const isExact = portableMath[next] === Reflect.get(Math, next);
  return { code: isExact ? 'Math' : program.use('portableMath'), parts: 1, members: Object.keys(portableMath) };
}

function apiMeaning(program: Program, [name, next]: readonly string[]): Meaning | null {
  const { holders, scenario } = program;
  const castsRays = scenario.space.model.kind === 'plane' || scenario.space.model.kind === 'grid';
  const api = (code: string, members: readonly string[], holder?: Holder): Meaning => ({
    code,
    parts: 1,
    members,
    holder,
  });
  switch (name) {
    case 'Global':
      return api('$.globals', holders.globals.possibleMembers(), holders.globals);
    case 'SimParameter':
      return api('$.parameters', [...BUILT_IN_PARAMETERS, ...holders.parameters.possibleMembers()], holders.parameters);
    case 'SimStatistics':
      return api(
        '$.statistics.byName',
        scenario.statistics.map(({ attributes }) => attributes.name),
      );
    case 'Sim':
      return api('$.sim', SIM);
    case 'Space':
      return next === 'raycast' && castsRays
        ? { code: program.share('raycast', `${program.use('createRaycast', 'physics2d')}($)`), parts: 2 }
        : api('$.space', castsRays ? [...SPACE, 'raycast'] : SPACE);
    case 'Input':
      return api('$.input', ['isDown', 'pointer']);
    case 'Random':
      return api('$.random', RANDOM);
    case 'Math':
      return mathMeaning(program, next);
    case 'Date':
      return { code: program.share('Date', `${program.use('dateOf')}($)`), parts: 1 };
    case 'console':
      return next === undefined ? null : { code: '$.sim.log', parts: 2 };
    default:
      return null;
  }
}

/** The members of a type that belong to the type itself. */
function staticMembers({ declared }: Holder): string[] {
  const properties = declared?.ownProperties.filter(({ isStatic }) => isStatic) ?? [];
  const functions = declared?.ownFunctions.filter(({ attributes }) => attributes.isStatic) ?? [];
  return [
    ...properties.flatMap((each) => [each.name, ...accessorNames(each)]),
    ...functions.map((each) => each.attributes.name),
  ];
}

function declaredMeaning(program: Program, [name, next]: readonly string[]): Meaning | null {
  const literals = program.scenario.enumerations.get(name);
  if (literals?.includes(next)) return { code: literal(next), parts: 2, type: name };
  if (literals)
    return {
      code: `(${literal(Object.fromEntries(literals.map((each) => [each, each])))})`,
      parts: 1,
      members: literals,
    };
  const holder = program.holders.named(name);
  if (!holder?.declared) return null;
  for (let owner: Holder | null = holder; owner; owner = owner.supertype) {
    if (staticMembers(owner).includes(next)) return { code: `$.shared.${owner.className}static`, parts: 1, holder };
  }
  if (program.holders.data(name)) return { code: `$.shared.dataTypes.${holder.className}`, parts: 1, holder };
  return { code: holder.className, parts: 1, members: staticMembers(holder), isOnlyAType: true };
}

/** Only Java reaches an owner's fields by their bare names. */
function ownersMember(scope: Scope, name: string, dialect: Dialect, isCall: boolean): Meaning | null {
  const kind = dialect === 'Java' && !isCall ? 'fields' : 'functions';
  const owner = scope.context.owners?.find(({ holder }) => holder?.members(kind).includes(name));
  if (!owner) return null;
  const field = kind === 'fields' ? owner.holder?.field(name) : undefined;
  const code = member(owner.holder?.ownerOfStatic(name, kind) ?? owner.code, field?.field ?? name);
  return { code, parts: 1, owner: owner.holder, isAssignable: kind === 'fields' };
}

/** `path` is the name with the plain member names that follow it. */
export function meaningOf(scope: Scope, path: readonly string[], dialect: Dialect, isCall = false): Meaning | null {
  const { program } = scope;
  const [name] = path;
  // In Java, variables and functions do not hide each other.
  const variable = dialect === 'Java' && isCall ? undefined : scope.lookUp(name);
  if (variable) return { ...variable, parts: 1, isAssignable: true };
  const owned = ownersMember(scope, name, dialect, isCall);
  if (owned) return owned;
  const skipped = dialect === 'modern' ? 0 : skipPackage(program, path);
  const rest = path.slice(skipped);
  // An object type called Math or Map does not take that name from code which has no use for the type's class.
  const givesWay = rest.length > 1 && declaredMeaning(program, rest)?.members?.length === 0;
  const meaning =
    (givesWay ? null : declaredMeaning(program, rest)) ??
    (dialect === 'modern' ? null : legacyName(scope, rest, dialect, (modern) => apiMeaning(program, modern))) ??
    apiMeaning(program, rest) ??
    (dialect !== 'Java' && JAVASCRIPT_GLOBALS.includes(rest[0]) ? { code: rest[0], parts: 1 } : null) ??
    declaredMeaning(program, rest);
  if (meaning) return { ...meaning, parts: meaning.parts + skipped };
  const alias = dialect === 'Java' && isCall ? undefined : scope.lookUpAlias(name);
  return alias ? { ...alias, parts: 1, isAssignable: true } : null;
}

export function unknownName(scope: Scope, name: string, locals: readonly string[] = []): Problem {
  const { context, program } = scope;
  const problem = { code: 'unknown-name', message: `There is nothing named ${name} here` };
  if (program.holders.globals.ownField(name)?.name === name) return { ...problem, hint: `Write Global.${name}.` };
  if (program.scenario.statistics.some(({ attributes }) => attributes.name === name))
    return { ...problem, hint: `Write SimStatistics.${name}.value.` };
  const owner = context.owners?.find(({ holder }) => holder?.members('fields').includes(name));
  if (owner && !owner.code.includes('$')) return { ...problem, hint: `Write ${owner.code}.${name}.` };
  if (context.agent?.variable.code.includes('$') && ['me', 'self', 'agent'].includes(name))
    return { ...problem, hint: `Give the rule agentVariable="${name}".` };
  const owned = context.owners?.flatMap(({ holder }) => holder?.members('functions') ?? []) ?? [];
  const declared = [...program.scenario.enumerations.keys(), ...program.scenario.dataTypes.keys()];
  const candidates = [...locals, ...scope.names(), ...API, ...declared, ...owned, ...JAVASCRIPT_GLOBALS];
  return { ...problem, hint: suggest(name, candidates) };
}

/** What is wrong with following `meaning` by `next`, if anything. */
export function unknownMember(meaning: Meaning, written: string, next: string): Problem | null {
  const members =
    meaning.members ??
    (meaning.isAssignable && !meaning.holder?.isOpen ? meaning.holder?.possibleMembers() : undefined);
  if (!members || members.includes(next) || next in Object.prototype) return null;
  if (meaning.code === '$.space' && next === 'raycast')
    return { code: 'unsupported', message: 'Rays need a two-dimensional space' };
  if (next === 'executeQuery') return { code: 'unsupported', message: 'SPARQL queries are not supported' };
  const owner = meaning.isAssignable ? `${written}, a ${meaning.holder?.name},` : written;
  const message = `${owner} has no member ${next}`;
  return { code: 'unknown-member', message, hint: memberHint(meaning, members, written, next) };
}

function memberHint(
  { code, holder }: Meaning,
  members: readonly string[],
  written: string,
  next: string,
): string | undefined {
  if (code === '$.random' && ['random', 'next'].includes(next)) return 'Write Random.uniform(0, 1).';
  if (holder?.base.endsWith('Object') && ['destroy', 'die', 'remove'].includes(next))
    return `Write Sim.destroy(${written}).`;
  const isAccessor = (name: string): boolean => /^(get|set|is)[A-Z_]/.test(name);
  const hidden = code === '$.globals' ? ['type', '__typeName', 'toString', 'equals'] : [];
  const plain = members.filter((name) => isAccessor(name) === isAccessor(next) && !hidden.includes(name));
  const isSight = holder?.declared === null && holder.name.includes('Perception') && members.includes('perceived');
  return suggest(next, plain) ?? (isSight ? `What is seen is ${written}.perceived.` : undefined);
}
