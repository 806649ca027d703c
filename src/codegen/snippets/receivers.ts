// What can be told of the object before a dot in a JavaScript snippet.
import type { AnyNode, CallExpression, Identifier, MemberExpression } from 'acorn';
import type { Syntax } from '../../analysis/syntax.ts';
import type { Position } from '../../diagnostics/source.ts';
import { HAS_OWN_THIS, isWithin, memberName } from '../../syntax/tree.ts';
import type { OwnerType } from '../types/owner-type.ts';
import type { Scope, Variable } from '../scope.ts';

const GIVES_OBJECT = ['Sim.get', 'Sim.create', 'Space.nearest'];
const GIVES_OBJECTS = ['Sim.all', 'Space.near', 'Space.at'];
/** Methods of an array whose callback takes an item first, and those that give items of the same array. */
const VISITS = ['filter', 'map', 'flatMap', 'forEach', 'some', 'every', 'find', 'findIndex', 'sort', 'toSorted'];
const KEEPS_ITEMS = ['filter', 'slice', 'sort', 'toSorted'];
/** How far a variable is followed back. It also ends a search among variables that are defined by each other. */
const MOST_HOPS = 20;

const nameOf = (node: AnyNode): string => (node.type === 'MemberExpression' && memberName(node)) || '';

export class Receivers {
  readonly scope: Scope;
  readonly syntax: Syntax;
  readonly positionOf: (node: AnyNode) => Position;
  private readonly free: ReadonlySet<AnyNode>;
  /** For each use of a local variable, its first mention. */
  private readonly firstMentions = new Map<AnyNode, AnyNode>();

  constructor(scope: Scope, syntax: Syntax, positionOf: Receivers['positionOf']) {
    this.scope = scope;
    this.syntax = syntax;
    this.positionOf = positionOf;
    this.free = new Set(syntax.free.map(({ identifier }) => identifier));
    for (const { identifiers } of syntax.locals)
      for (const each of identifiers) this.firstMentions.set(each, identifiers[0]);
  }

  isFree(node: AnyNode): node is Identifier {
    return this.free.has(node);
  }

  /** What `node` may be, if it is surely an entity: its declared type, or every type of object. Else none. */
  typesOf(node: AnyNode): OwnerType[] {
    const { program, context } = this.scope;
    if (this.isObject(node))
      return program.ownerTypes.allWithBuiltIn.filter(({ base }) => !/Event$|^(Entity|Message)$/.test(base));
    if (node.type === 'ThisExpression')
      return context.self && !isWithin(this.syntax, node, HAS_OWN_THIS) ? [context.self] : [];
    if (!this.isFree(node)) return [];
    const ownerType =
      this.variableOf(node)?.ownerType ??
      (node.name === 'Global' && !this.variableOf(node) && program.ownerTypes.globals);
    return ownerType ? [ownerType] : [];
  }

  /** The rule's variable that `node` names. */
  variableOf(node: AnyNode): Variable | undefined {
    return this.free.has(node) ? this.scope.lookUp((node as Identifier).name) : undefined;
  }

  /** Such as `Sim.count`; empty unless `node` is a member of a name that the scenario does not declare. */
  apiName(node: AnyNode): string {
    if (node.type !== 'MemberExpression' || !this.free.has(node.object) || this.variableOf(node.object)) return '';
    const { name } = node.object as Identifier;
    return this.scope.program.ownerTypes.named(name) ? '' : `${name}.${nameOf(node)}`;
  }

  isObject(node: AnyNode, hops = MOST_HOPS): boolean {
    if (node.type === 'CallExpression') return GIVES_OBJECT.includes(this.apiName(node.callee));
    if (node.type === 'MemberExpression') {
      const ownerType = this.variableOf(node.object)?.ownerType;
      return (
        ownerType?.declared === null &&
        ownerType.name.endsWith('Event') &&
        ['perceived', 'a', 'b'].includes(nameOf(node))
      );
    }
    const first = this.firstMentions.get(node);
    return first !== undefined && hops > 0 && this.declaresObject(first, hops - 1);
  }

  private declaresObject(name: AnyNode, hops: number): boolean {
    const { parents } = this.syntax;
    const parent = parents.get(name) as AnyNode;
    const above = parents.get(parent) as AnyNode;
    if (parent.type === 'ArrowFunctionExpression' && parent.params[0] === name && above.type === 'CallExpression')
      return this.isMethodOfObjects(above, VISITS, hops);
    if (parent.type !== 'VariableDeclarator' || above.type !== 'VariableDeclaration' || above.kind !== 'const')
      return false;
    const loop = parents.get(above);
    if (loop?.type === 'ForOfStatement' && loop.left === above) return this.areObjects(loop.right, hops);
    return parent.id === name && !!parent.init && this.isObject(parent.init, hops);
  }

  private areObjects(node: AnyNode, hops: number): boolean {
    if (node.type === 'MemberExpression')
      return nameOf(node) === 'perceived' && this.variableOf(node.object)?.ownerType?.base === 'PhysicalObject';
    if (node.type !== 'CallExpression' || hops === 0) return false;
    return GIVES_OBJECTS.includes(this.apiName(node.callee)) || this.isMethodOfObjects(node, KEEPS_ITEMS, hops - 1);
  }

  private isMethodOfObjects({ callee }: CallExpression, methods: readonly string[], hops: number): boolean {
    return methods.includes(nameOf(callee)) && this.areObjects((callee as MemberExpression).object, hops);
  }
}
