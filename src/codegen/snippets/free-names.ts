// What a name means that a snippet does not declare itself. Both JavaScript and Java ask here.
import type { Dialect } from '../../analysis/dialect.ts';
import { portableMath } from '../../aor/code/script-math.ts';
import type { Problem } from '../../diagnostics/report.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { DISTRIBUTIONS } from '../../scenario/language/code.ts';
import { JAVASCRIPT_GLOBALS } from '../../syntax/globals.ts';
import { literal, member } from '../lines.ts';
import { hasMotion } from '../mechanics/bodies.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';
import { accessorNames } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { worldMeaning } from '../worlds/names.ts';
import { dataMeaning, dataNames } from './data-names.ts';
import { legacyName, skipPackage } from './legacy-names.ts';
import type { Meaning } from './meaning.ts';

const distributions = Object.values(DISTRIBUTIONS).map(([method, , ...parameters]) => [method, parameters.length]);

/** By name, the most arguments of each function. The kernel's classes have more, which are no part of the language. */
export const API_FUNCTIONS: ReadonlyMap<string, ReadonlyMap<string, number>> = new Map(
  Object.entries<Record<string, number>>({
    Sim: { get: 1, all: 1, count: 1, create: 2, destroy: 1, schedule: 3, stop: 0, log: Infinity },
    Space: {
      dx: 2,
      dy: 2,
      distance: 2,
      near: 3,
      nearest: 2,
      cell: 2,
      cells: 0,
      at: 3,
      randomEmptyCell: 0,
      raycast: 4,
      path: 3,
      nearestPoint: 2,
    },
    Random: {
      ...(Object.fromEntries(distributions) as object),
      studentT: 1,
      chisquare: 1,
      uniformBoolean: 0,
      shuffle: 1,
      bernoulli: 1,
      pick: 2,
    },
    Input: { isDown: 1 },
  }).map(([name, functions]) => [name, new Map(Object.entries(functions))]),
);
const functionsOf = (name: string): string[] => [...(API_FUNCTIONS.get(name)?.keys() ?? [])];
const SIM = ['step', 'time', 'dt', 'energy', ...functionsOf('Sim')];
const SPACE = ['xMax', 'yMax', ...functionsOf('Space')];
const RANDOM = functionsOf('Random');
const BUILT_IN_PARAMETERS = ['SIMULATION_STEPS', 'STEP_DURATION', 'TIME_UNIT', 'STEP_TIME_DELAY', 'RANDOM_SEED'];
export const API = ['Global', 'Sim', 'Space', 'Random', 'Math', 'SimStatistics', 'SimParameter', 'Input'];

function mathMeaning(program: Program, next: string | undefined): Meaning {
  if (next === 'random') return { code: '$.draw', callee: '$.random.next', parts: 2 };
  if (next === undefined) return { code: program.share('Math', `${program.use('mathOf')}($.draw)`), parts: 1 };
  // What every engine gives alike is called directly, so that it is compiled to one instruction.
  const isExact = portableMath[next] === Reflect.get(Math, next);
  return { code: isExact ? 'Math' : program.use('portableMath'), parts: 1, members: Object.keys(portableMath) };
}

function apiMeaning(program: Program, [name, next]: readonly string[]): Meaning | null {
  const { ownerTypes, scenario } = program;
  const castsRays = scenario.space.model.kind === 'plane' || scenario.space.model.kind === 'grid';
  const api = (code: string, members: readonly string[], ownerType?: OwnerType): Meaning => ({
    code,
    parts: 1,
    members,
    ownerType,
  });
  switch (name) {
    case 'Global':
      return api('$.globals', ownerTypes.globals.possibleMembers(), ownerTypes.globals);
    case 'SimParameter':
      return api(
        '$.parameters',
        [...BUILT_IN_PARAMETERS, ...ownerTypes.parameters.possibleMembers()],
        ownerTypes.parameters,
      );
    case 'SimStatistics':
      return api(
        '$.statistics.byName',
        scenario.statistics.map(({ attributes }) => attributes.name),
      );
    case 'Sim':
      return next === 'energy' && hasMotion(program)
        ? { code: '$.sim.energy', parts: 2, members: ['kinetic', 'potential', 'total'] }
        : api(
            '$.sim',
            SIM.filter((member) => member !== 'energy' || hasMotion(program)),
          );
    case 'Space':
      return next === 'raycast' && castsRays
        ? {
            code: program.share(
              'raycast',
              `${program.use('createRaycast', 'physics2d')}($, ${program.colliderIndex()})`,
            ),
            parts: 2,
          }
        : api(
            '$.space',
            castsRays ? SPACE : SPACE.filter((member) => !['raycast', 'path', 'nearestPoint'].includes(member)),
          );
    case 'Input':
      return api('$.input', ['isDown', 'pointer']);
    case 'Random':
      return api('$.random', RANDOM);
    case 'Math':
      return mathMeaning(program, next);
    case 'Date':
      return { code: program.share('Date', `${program.use('dateOf')}($.clock)`), parts: 1 };
    case 'console':
      return next === undefined ? null : { code: '$.sim.log', parts: 2, receiver: '$.sim' };
    default:
      return null;
  }
}

/** The members of a type that belong to the type itself. */
function staticMembers({ declared }: OwnerType): string[] {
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
  const ownerType = program.ownerTypes.named(name);
  if (!ownerType?.declared) return null;
  for (let owner: OwnerType | null = ownerType; owner; owner = owner.supertype) {
    if (staticMembers(owner).includes(next)) return { code: `$.shared.${owner.className}static`, parts: 1, ownerType };
  }
  if (program.ownerTypes.data(name)) return { code: `$.shared.dataTypes.${ownerType.className}`, parts: 1, ownerType };
  return { code: ownerType.className, parts: 1, members: staticMembers(ownerType), isOnlyAType: true };
}

/** Only Java reaches an owner's fields by their bare names. */
function ownersMember(scope: Scope, name: string, dialect: Dialect, isCall: boolean): Meaning | null {
  const kind = dialect === 'Java' && !isCall ? 'fields' : 'functions';
  const owner = scope.context.owners?.find(({ ownerType }) => ownerType?.members(kind).includes(name));
  if (!owner) return null;
  const field = kind === 'fields' ? owner.ownerType?.field(name) : undefined;
  const code = member(owner.ownerType?.ownerOfStatic(name, kind) ?? owner.code, field?.field ?? name);
  const receiver = kind === 'functions' ? owner.code : undefined;
  return { code, parts: 1, owner: owner.ownerType, receiver, isAssignable: kind === 'fields' };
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
    dataMeaning(program, rest) ??
    (dialect === 'modern' ? null : legacyName(scope, rest, dialect, (modern) => apiMeaning(program, modern))) ??
    worldMeaning(program, rest) ??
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
  if (program.ownerTypes.globals.ownField(name)?.name === name) return { ...problem, hint: `Write Global.${name}.` };
  if (program.scenario.statistics.some(({ attributes }) => attributes.name === name))
    return { ...problem, hint: `Write SimStatistics.${name}.value.` };
  const owner = context.owners?.find(({ ownerType }) => ownerType?.members('fields').includes(name));
  if (owner && !owner.code.includes('$')) return { ...problem, hint: `Write ${owner.code}.${name}.` };
  if (context.agent?.variable.code.includes('$') && ['me', 'self', 'agent'].includes(name))
    return { ...problem, hint: `Give the rule agentVariable="${name}".` };
  const owned = context.owners?.flatMap(({ ownerType }) => ownerType?.members('functions') ?? []) ?? [];
  const declared = [...program.scenario.enumerations.keys(), ...program.scenario.dataTypes.keys()];
  const candidates = [
    ...locals,
    ...scope.names(),
    ...API,
    ...dataNames(program),
    ...declared,
    ...owned,
    ...JAVASCRIPT_GLOBALS,
  ];
  return { ...problem, hint: suggest(name, candidates) };
}

/** What is wrong with following `meaning` by `next`, if anything. */
export function unknownMember(meaning: Meaning, written: string, next: string): Problem | null {
  const members =
    meaning.members ??
    (meaning.isAssignable && !meaning.ownerType?.isOpen ? meaning.ownerType?.possibleMembers() : undefined);
  if (!members || members.includes(next) || next in Object.prototype) return null;
  if (meaning.code === '$.space' && next === 'raycast')
    return { code: 'unsupported', message: 'Rays need a two-dimensional space' };
  if (meaning.code === '$.sim' && next === 'energy')
    return { code: 'no-physics', message: 'Sim.energy needs a two-dimensional space with physics="true"' };
  if (meaning.code === '$.space' && SPACE.includes(next))
    return { code: 'unsupported', message: `Space.${next} needs a plane or a grid` };
  if (next === 'executeQuery') return { code: 'unsupported', message: 'SPARQL queries are not supported' };
  const owner = meaning.isAssignable && meaning.ownerType ? `${written}, a ${meaning.ownerType.name},` : written;
  const message = `${owner} has no member ${next}`;
  return { code: 'unknown-member', message, hint: memberHint(meaning, members, written, next) };
}

function memberHint(
  { code, ownerType }: Meaning,
  members: readonly string[],
  written: string,
  next: string,
): string | undefined {
  if (code === '$.random' && ['random', 'next'].includes(next)) return 'Write Random.uniform(0, 1).';
  if (ownerType?.base.endsWith('Object') && ['destroy', 'die', 'remove'].includes(next))
    return `Write Sim.destroy(${written}).`;
  if (ownerType?.base === 'PhysicalObject' && next === 'drive')
    return 'Give the type wheels, as with <Drive track="0.3"/>.';
  const isAccessor = (name: string): boolean => /^(get|set|is)[A-Z_]/.test(name);
  const hidden = code === '$.globals' ? ['type', '__typeName', 'toString', 'equals'] : [];
  const plain = members.filter((name) => isAccessor(name) === isAccessor(next) && !hidden.includes(name));
  const isSight =
    ownerType?.declared === null && ownerType.name.includes('Perception') && members.includes('perceived');
  return suggest(next, plain) ?? (isSight ? `What is seen is ${written}.perceived.` : undefined);
}
