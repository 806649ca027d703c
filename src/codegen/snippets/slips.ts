// Slips in modern code that JavaScript lets pass in silence, or reports in words that say nothing of the scenario.
import type { AnyNode, CallExpression, Identifier, MemberExpression } from 'acorn';
import type { Position } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import type { Scope, Variable } from '../scope.ts';
import type { Syntax } from './javascript-syntax.ts';

/** The searches, with the most arguments that each takes. */
const SEARCHES = new Map(
  Object.entries({ 'Sim.all': 1, 'Sim.count': 1, 'Space.near': 3, 'Space.nearest': 2, 'Space.at': 3 }),
);
const GIVES_OBJECT = ['Sim.get', 'Sim.create', 'Space.nearest'];
const GIVES_OBJECTS = ['Sim.all', 'Space.near', 'Space.at'];
/** Methods of an array whose callback takes an item first, and those that give items of the same array. */
const VISITS = ['filter', 'map', 'flatMap', 'forEach', 'some', 'every', 'find', 'findIndex', 'sort', 'toSorted'];
const KEEPS_ITEMS = ['filter', 'slice', 'sort', 'toSorted'];
const COMPUTED = ['speed', 'kineticEnergy'];
/** How far a variable is followed back. It also ends a search among variables that are defined by each other. */
const MOST_HOPS = 20;

function memberName(node: AnyNode): string {
  return node.type === 'MemberExpression' && !node.computed ? (node.property as Identifier).name : '';
}

export class Slips {
  private readonly scope: Scope;
  private readonly syntax: Syntax;
  private readonly positionOf: (node: AnyNode) => Position;
  private readonly free: ReadonlySet<AnyNode>;
  /** For each use of a local variable, its first mention. */
  private readonly firstMentions = new Map<AnyNode, AnyNode>();

  constructor(scope: Scope, syntax: Syntax, positionOf: Slips['positionOf']) {
    this.scope = scope;
    this.syntax = syntax;
    this.positionOf = positionOf;
    this.free = new Set(syntax.free.map(({ identifier }) => identifier));
    for (const { identifiers } of syntax.locals)
      for (const each of identifiers) this.firstMentions.set(each, identifiers[0]);
  }

  report(): void {
    for (const node of this.syntax.nodes) {
      if (node.type === 'CallExpression') this.checkSearch(node);
      if (node.type !== 'MemberExpression' || node.computed) continue;
      this.checkApiMember(node);
      this.checkComputed(node);
      if (this.isObject(node.object, MOST_HOPS)) this.checkProperty(node);
    }
  }

  private checkSearch(call: CallExpression): void {
    const name = this.apiName(call.callee);
    const surplus = call.arguments.at(SEARCHES.get(name) ?? Infinity);
    if (!surplus) return;
    const hint = "To choose among objects, filter them: Sim.all('Type').filter((each) => ...).length.";
    this.scope.program.warn(this.positionOf(surplus), 'no-effect', `${name} has no use for this argument`, hint);
  }

  private checkApiMember(node: MemberExpression): void {
    const { program } = this.scope;
    const [name, at] = [this.apiName(node), this.positionOf(node)];
    const isOperand = this.syntax.parents.get(node)?.type === 'BinaryExpression';
    if (name.startsWith('SimStatistics.') && this.isWritten(node))
      program.refuse(at, 'read-only', `${name} cannot be assigned`, `Write ${name}.value.`);
    else if (isOperand && (name.startsWith('Random.') || name === 'Math.random'))
      program.warn(at, 'wrong-kind', `${name} is a function, and is not called`, `Write ${name}().`);
  }

  private checkComputed(node: MemberExpression): void {
    const { program } = this.scope;
    const name = memberName(node);
    if (!COMPUTED.includes(name) || !this.isWritten(node)) return;
    if (program.holders.all.some((holder) => holder.ownField(name))) return;
    if (this.variableOf(node.object)?.holder?.base !== 'PhysicalObject' && !this.isObject(node.object, MOST_HOPS))
      return;
    const message = `${name} follows from the motion, and cannot be assigned`;
    program.refuse(this.positionOf(node.property), 'read-only', message, 'Set vx and vy, or maxSpeed.');
  }

  /** The object's type is not known, so any object's member will do. */
  private checkProperty(node: MemberExpression): void {
    const { program } = this.scope;
    const name = memberName(node);
    const holders = program.holders.allWithBuiltIn.filter(({ base }) => !/Event$|^(Entity|Message)$/.test(base));
    // A faulty declaration has been dropped, and its uses are no further mistakes.
    if (program.report.hasErrors) return;
    // Old code may keep anything on an object.
    if (program.hasOldJavaScript || holders.some(({ isOpen }) => isOpen) || name in Object.prototype) return;
    if (holders.some((each) => each.members('fields').includes(name) || each.members('functions').includes(name)))
      return;
    const declared = holders.flatMap((each) => each.declared?.ownProperties.map((property) => property.name) ?? []);
    const message = `No object has a property ${name}`;
    program.warn(this.positionOf(node.property), 'unknown-member', message, suggest(name, declared));
  }

  private isWritten(node: AnyNode): boolean {
    const parent = this.syntax.parents.get(node);
    return parent?.type === 'UpdateExpression' || (parent?.type === 'AssignmentExpression' && parent.left === node);
  }

  /** The rule's variable that `node` names. */
  private variableOf(node: AnyNode): Variable | undefined {
    return this.free.has(node) ? this.scope.lookUp((node as Identifier).name) : undefined;
  }

  /** Such as `Sim.count`; empty unless `node` is a member of a name that the scenario does not declare. */
  private apiName(node: AnyNode): string {
    if (node.type !== 'MemberExpression' || !this.free.has(node.object) || this.variableOf(node.object)) return '';
    const { name } = node.object as Identifier;
    return this.scope.program.holders.named(name) ? '' : `${name}.${memberName(node)}`;
  }

  private isObject(node: AnyNode, hops: number): boolean {
    if (node.type === 'CallExpression') return GIVES_OBJECT.includes(this.apiName(node.callee));
    if (node.type === 'MemberExpression') {
      const holder = this.variableOf(node.object)?.holder;
      return (
        holder?.declared === null && holder.name.endsWith('Event') && ['perceived', 'a', 'b'].includes(memberName(node))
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
      return memberName(node) === 'perceived' && this.variableOf(node.object)?.holder?.base === 'PhysicalObject';
    if (node.type !== 'CallExpression' || hops === 0) return false;
    return GIVES_OBJECTS.includes(this.apiName(node.callee)) || this.isMethodOfObjects(node, KEEPS_ITEMS, hops - 1);
  }

  private isMethodOfObjects({ callee }: CallExpression, methods: readonly string[], hops: number): boolean {
    return methods.includes(memberName(callee)) && this.areObjects((callee as MemberExpression).object, hops);
  }
}
