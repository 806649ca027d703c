// The names that may stand at a place in a snippet, for an editor.
import type { AnyNode } from 'acorn';
import { Report } from '../../diagnostics/report.ts';
import { CURSOR, type Name } from '../../syntax/cursor.ts';
import { JAVASCRIPT_GLOBALS } from '../../syntax/globals.ts';
import { memberName } from '../../syntax/tree.ts';
import type { Scope } from '../scope.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { WORLD_FUNCTIONS } from '../worlds/names.ts';
import { NETWORK_FUNCTIONS, dataNames } from './data-names.ts';
import { API, API_FUNCTIONS, meaningOf } from './free-names.ts';
import type { Receivers } from './receivers.ts';

/** What only old code has a use for. */
const DATED = /^(get|set|is|add|remove)[A-Z_]|^(toString|equals|existsEventMemory|_.*)$/;

const plain = (name: string): Name => ({ name, isFunction: false });

function membersOf(types: readonly OwnerType[]): Name[] {
  return types
    .flatMap((type) => [type, ...type.subtypes])
    .flatMap((type) => [
      ...type
        .members('fields')
        .filter((name) => !name.startsWith('_'))
        .map(plain),
      ...type
        .members('functions')
        .filter((name) => !DATED.test(name) || type.functions(name).length > 0)
        .map((name) => ({ name, isFunction: true })),
    ]);
}

/** The type that is reached from `type` through properties. */
function typeAfter(
  scope: Scope,
  type: OwnerType | undefined,
  [first, ...rest]: readonly string[],
): OwnerType | undefined {
  if (first === undefined) return type;
  const field = type?.field(first);
  return field && !field.isList ? typeAfter(scope, scope.program.ownerTypes.named(field.type), rest) : undefined;
}

function isApiFunction([head, ...rest]: readonly string[], name: string): boolean {
  if (head === 'Math') return typeof Reflect.get(Math, name) === 'function';
  const ofMembers: Record<string, object | undefined> = { ...WORLD_FUNCTIONS, Network: NETWORK_FUNCTIONS };
  return rest.length === 0 ? (API_FUNCTIONS.get(head)?.has(name) ?? false) : name in (ofMembers[head] ?? {});
}

function freeNames(scope: Scope): Name[] {
  const { program, context } = scope;
  const declared = [...program.scenario.enumerations.keys(), ...dataNames(program)];
  const api = [...API, 'Field', 'Route'].filter((name) => meaningOf(scope, [name], 'modern'));
  return [...scope.names(), ...(context.self ? ['this'] : []), ...api, ...declared, ...JAVASCRIPT_GLOBALS].map(plain);
}

/** What may follow a chain of names whose first the snippet does not declare. After none, what may begin one. */
export function namesAfter(scope: Scope, chain: readonly string[]): Name[] {
  if (chain.length === 0) return freeNames(scope);
  if (chain[0] === 'SimStatistics' && chain.length === 2) return [plain('value')];
  const meaning =
    chain[0] === 'this'
      ? { ownerType: scope.context.self, parts: 1, members: undefined }
      : meaningOf(scope, [...chain, CURSOR], 'modern');
  if (!meaning) return [];
  const type = typeAfter(scope, meaning.ownerType, chain.slice(meaning.parts));
  if (type)
    return membersOf([type]).filter(({ name }) => name !== 'type' || !['Global', 'SimParameter'].includes(chain[0]));
  const members = meaning.parts === chain.length ? (meaning.members ?? []) : [];
  return members.map((name) => ({ name, isFunction: isApiFunction(chain, name) }));
}

/** Null unless `node` is a chain of names that begins with one from outside the snippet. */
function chainOf(receivers: Receivers, node: AnyNode): string[] | null {
  if (node.type === 'ThisExpression') return ['this'];
  if (node.type !== 'MemberExpression') return receivers.isFree(node) ? [node.name] : null;
  const [start, name] = [chainOf(receivers, node.object), memberName(node)];
  return start && name !== null ? [...start, name] : null;
}

/** After `Table.people[0]`, `Sim.all('Fox')[0]` and their like. */
function namesOfItem(receivers: Receivers, item: AnyNode): Name[] {
  if (item.type !== 'MemberExpression' || !item.computed) return [];
  const { scenario, ownerTypes } = receivers.scope.program;
  const list = item.object;
  const [head, name = ''] = chainOf(receivers, list) ?? [];
  if (head === 'Table') return scenario.tables.get(name)?.columns.map((column) => plain(column.name)) ?? [];
  if (list.type !== 'CallExpression' || !/^(Sim\.all|Space\.(near|at))$/.test(receivers.apiName(list.callee)))
    return [];
  const stated = list.arguments.at(-1);
  const type = ownerTypes.named(stated?.type === 'Literal' ? String(stated.value) : undefined);
  return type ? membersOf([type]) : [];
}

/** Null if the snippet has no `CURSOR`. */
function namesAtCursor(receivers: Receivers): Name[] | null {
  const { scope, syntax } = receivers;
  const cursor = syntax.nodes.find((node) => node.type === 'Identifier' && node.name === CURSOR);
  if (!cursor) return null;
  const access = syntax.parents.get(cursor);
  if (access?.type !== 'MemberExpression' || access.property !== cursor || access.computed) {
    const locals = syntax.locals.map(({ name }) => name).filter((name) => name !== 'arguments');
    // Anything else is a name that is being declared.
    return receivers.isFree(cursor) ? [...locals.map(plain), ...freeNames(scope)] : [];
  }
  const chain = chainOf(receivers, access.object);
  const names = chain ? namesAfter(scope, chain) : namesOfItem(receivers, access.object);
  return names.length > 0 ? names : membersOf(receivers.typesOf(access.object));
}

/** Beside the problems of a compilation, it collects what may stand at the `CURSOR`. */
export class CursorReport extends Report {
  /** Null until the cursor has been met. */
  names: Name[] | null = null;

  search(snippet: Receivers): void {
    this.names ??= namesAtCursor(snippet);
  }
}
