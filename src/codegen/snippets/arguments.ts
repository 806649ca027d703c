// Calls with more arguments than a function of the API or of the scenario takes, which JavaScript drops in silence.
import type { AnyNode, CallExpression, NewExpression } from 'acorn';
import { commaHint } from '../../diagnostics/commas.ts';
import { counted } from '../../diagnostics/counts.ts';
import { childOf, childrenOf } from '../../scenario/element.ts';
import { memberName, numberAround } from '../../syntax/tree.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { WORLD_FUNCTIONS } from '../worlds/names.ts';
import { NETWORK_FUNCTIONS } from './data-names.ts';
import { API_FUNCTIONS } from './free-names.ts';
import type { Receivers } from './receivers.ts';

const FILTER_HINT = "To choose among objects, filter them: Sim.all('Type').filter((each) => ...).length.";
const HINTS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ['Sim.all', 'Sim.count', 'Space.near', 'Space.nearest', 'Space.at'].map((name) => [name, FILTER_HINT]),
  ),
  'Random.uniformBoolean': 'For a chance of 1%, write Random.bernoulli(0.01).',
  'Math.random': 'For a range, write Random.uniform(a, b).',
  'Math.round': 'For two decimals, write Math.round(x * 100) / 100.',
  'Math.log': 'For another base, write Math.log(x) / Math.log(base).',
};

function arityOfApi(name: string): number | undefined {
  const [owner, member] = name.split('.');
  if (owner !== 'Math') return API_FUNCTIONS.get(owner)?.get(member);
  const builtIn: unknown = Reflect.get(Math, member);
  return typeof builtIn !== 'function' || ['max', 'min', 'hypot'].includes(member) ? undefined : builtIn.length;
}

function arityOfConstructor(ownerType: OwnerType | undefined): number | undefined {
  if (!ownerType?.declared || childOf(ownerType.declared.element, 'ClassDef')) return undefined;
  const constructors = childrenOf(ownerType.declared.element, 'Constructor');
  return Math.max(
    ownerType.declared.properties.length,
    ...constructors.map((each) => childrenOf(each, 'Parameter').length),
  );
}

/** The name of what is called, and the most arguments that it takes, where that is certain. */
function signatureOf(
  receivers: Receivers,
  { type, callee }: CallExpression | NewExpression,
): [string, number | undefined] {
  const { program, context } = receivers.scope;
  const { members, ownerTypes } = program;
  if (receivers.isFree(callee) && !receivers.variableOf(callee)) {
    const owners = context.owners?.flatMap(({ ownerType }) => ownerType ?? []) ?? [];
    const { name } = callee;
    return [
      name,
      type === 'NewExpression' ? arityOfConstructor(ownerTypes.data(name)) : members.mostArguments(name, owners),
    ];
  }
  const name = callee.type === 'MemberExpression' ? memberName(callee) : null;
  if (callee.type !== 'MemberExpression' || name === null) return ['', undefined];
  const [kind] = callee.object.type === 'MemberExpression' ? receivers.apiName(callee.object).split('.') : [];
  if (kind === 'Field' || kind === 'Route') return [name, new Map(Object.entries(WORLD_FUNCTIONS[kind])).get(name)];
  if (receivers.apiName(callee.object).startsWith('Network.'))
    return [name, new Map(Object.entries(NETWORK_FUNCTIONS)).get(name)];
  const dotted = receivers.apiName(callee);
  if (dotted !== '' && !dotted.startsWith('Global.')) return [dotted, arityOfApi(dotted)];
  const namedType = receivers.isFree(callee.object) ? ownerTypes.named(callee.object.name) : undefined;
  const known = receivers.typesOf(callee.object);
  return [dotted || name, members.mostArguments(name, known.length === 0 && namedType ? [namedType] : known)];
}

/** The first argument past `arity`. A spread one may be empty. */
export function surplusIn({ arguments: given }: CallExpression | NewExpression, arity = Infinity): AnyNode | undefined {
  return given.filter(({ type }) => type !== 'SpreadElement').at(arity);
}

export const tooManyArguments = (name: string, arity: number): string =>
  `${name} takes ${arity === 0 ? 'no arguments' : `at most ${counted(arity, 'argument')}`}`;

export function checkArguments(receivers: Receivers, call: CallExpression | NewExpression): void {
  const [name, arity = Infinity] = signatureOf(receivers, call);
  const surplus = surplusIn(call, arity);
  if (!surplus) return;
  const hint =
    commaHint(numberAround(receivers.syntax.source, surplus.start)) ?? new Map(Object.entries(HINTS)).get(name);
  receivers.scope.program.refuse(
    receivers.positionOf(surplus),
    'too-many-arguments',
    tooManyArguments(name, arity),
    hint,
  );
}
