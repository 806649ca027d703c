// What one piece of code reads, writes and calls, without regard to what its calls do in turn.
import { parser } from '@lezer/java';
import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import { HAS_OWN_THIS, entryName, isCalled, isWithin, isWritten, memberName } from '../syntax/tree.ts';
import { knownValueOf } from '../syntax/value-types.ts';
import { propertiesReadOfNeighbours } from './searches.ts';
import type { Syntax } from './syntax.ts';

export interface Use {
  /**
   * `name` hands on what a name means as a whole; `initialise` is a property that `Sim.create` is given; `list` goes through
   * the keys of an object; `scan` reads a property of each neighbour that a search has found.
   */
  readonly kind: 'read' | 'write' | 'call' | 'name' | 'initialise' | 'list' | 'scan';
  /** `this`, or a name that the code does not declare, such as `Sim` or `me`; the type that is created. Null for anything. */
  readonly owner: string | null;
  /** Null for any. */
  readonly member: string | null;
  /** The first argument of a call, where that is text in quotes. */
  readonly argument?: string;
}

const ACCESSOR = /^(get|is|set)(\p{Lu})(.*)$/u;

/** A call of `getX` or `setX` is also a use of `x`. */
function withAccessor(call: Use): Use[] {
  const [, verb, initial, rest] = ACCESSOR.exec(call.member ?? '') ?? [];
  if (!verb || call.owner === 'Input') return [call];
  return [call, { kind: verb === 'set' ? 'write' : 'read', owner: call.owner, member: initial.toLowerCase() + rest }];
}

function textOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0].value.cooked ?? undefined;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The names in an object literal; null stands for those that cannot be seen. */
const keysOf = (node: AnyNode): (string | null)[] =>
  node.type === 'ObjectExpression' ? node.properties.map(entryName) : [null];

class UseFinder {
  private readonly syntax: Syntax;
  private readonly free: ReadonlySet<AnyNode>;

  constructor(syntax: Syntax) {
    this.syntax = syntax;
    this.free = new Set(syntax.free.map(({ identifier }) => identifier));
  }

  usesAt(node: AnyNode): Use[] {
    if (node.type === 'MemberExpression') return this.ofMember(node);
    if (node.type === 'ObjectPattern')
      return node.properties.map((entry) => ({ kind: 'read', owner: null, member: entryName(entry) }));
    const parent = this.syntax.parents.get(node);
    const isListed =
      node.type === 'ForInStatement' || (/^(Spread|Rest)Element$/.test(node.type) && parent?.type.startsWith('Object'));
    if (isListed) return (['read', 'list'] as const).map((kind) => ({ kind, owner: null, member: null }));
    const name = this.ownerOf(node);
    if (name === null || (parent?.type === 'MemberExpression' && parent.object === node)) return [];
    // A bare name calls a function of whatever the code belongs to.
    if (isCalled(this.syntax, node)) return withAccessor({ kind: 'call', owner: 'this', member: name });
    return [{ kind: 'name', owner: name, member: null }];
  }

  private ownerOf(node: AnyNode): string | null {
    if (node.type === 'ThisExpression') return isWithin(this.syntax, node, HAS_OWN_THIS) ? null : 'this';
    return node.type === 'Identifier' && this.free.has(node) ? node.name : null;
  }

  private ofMember(node: MemberExpression): Use[] {
    const { syntax } = this;
    const [owner, member] = [this.ownerOf(node.object), memberName(node)];
    const parent = syntax.parents.get(node) as AnyNode;
    if (isCalled(syntax, node)) return this.ofCall(parent as CallExpression, owner, member);
    // An item of a list is no property.
    if (node.computed && knownValueOf(node.property).type === 'number') return [];
    if (!isWritten(syntax, node)) return [{ kind: 'read', owner, member }];
    const isAlsoRead = parent.type === 'UpdateExpression' || ('operator' in parent && parent.operator !== '=');
    return (isAlsoRead ? (['read', 'write'] as const) : (['write'] as const)).map((kind) => ({ kind, owner, member }));
  }

  private ofCall(
    { arguments: [first, ...others] }: CallExpression,
    owner: string | null,
    member: string | null,
  ): Use[] {
    const call: Use = { kind: 'call', owner, member, argument: textOf(first) };
    const given = (kind: Use['kind'], to: string | null): Use[] =>
      others.flatMap(keysOf).map((key) => ({ kind, owner: to, member: key }));
    if (owner === 'Sim' && member === 'create') return [call, ...given('initialise', call.argument ?? null)];
    if (owner === 'Object' && member === 'assign') return [call, ...given('write', null)];
    return withAccessor(call);
  }
}

export function usesInJavaScript(syntax: Syntax): Use[] {
  const finder = new UseFinder(syntax);
  const scans = propertiesReadOfNeighbours(syntax).map((member): Use => ({ kind: 'scan', owner: null, member }));
  return [...syntax.nodes.flatMap((node) => finder.usesAt(node)), ...scans];
}

/** Java reaches members by their bare names, so each name in it may be read, written or called, on anything. */
export function usesInJava(code: string): Use[] {
  const names = new Set<string>();
  parser.parse(code).iterate({
    enter({ name, from, to }) {
      if (name === 'Identifier') names.add(code.slice(from, to));
    },
  });
  return [...names].flatMap((member): Use[] => [
    { kind: 'name', owner: member, member: null },
    { kind: 'read', owner: null, member },
    { kind: 'write', owner: null, member },
    ...withAccessor({ kind: 'call', owner: null, member }),
  ]);
}
