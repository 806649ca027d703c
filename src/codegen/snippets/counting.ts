// Recognises code that only counts the members of a list, by whether one of their properties has some value.
// What it does with a member is worked out twice: supposing that the member is alike, and that it is not.
import type { AnyNode, BinaryExpression, CallExpression, Expression, ForOfStatement, Identifier } from 'acorn';
import { isAccessOf, usesOfLocal, type Syntax } from './javascript-syntax.ts';

/** `member.name === value` */
export interface Likeness {
  readonly name: string;
  readonly value: Expression;
}

/** What each member adds. */
export interface Gain {
  alike: number;
  unlike: number;
}

export interface Counting {
  readonly list: AnyNode;
  /** Null if all members count the same. */
  readonly likeness: Likeness | null;
  /** By the declaration of each counter; for an expression, by the number that it starts from. */
  readonly gains: ReadonlyMap<AnyNode | number, Gain>;
}

/** Sums of steps up to this size are exact in any order. */
const LARGEST_STEP = 1000;

/** Whether this name is declared by itself, with `let` or `var`. */
function isPlainVariable({ parents }: Syntax, name: AnyNode): boolean {
  const declaration = parents.get(parents.get(name) as AnyNode);
  return declaration?.type === 'VariableDeclaration' && declaration.kind !== 'const';
}

/** Each method gives NaN for code that does anything else. */
class Reading {
  likeness: Likeness | null = null;
  readonly gains = new Map<AnyNode | number, Gain>();
  private supposed: keyof Gain = 'alike';
  private readonly syntax: Syntax;
  /** The member's name, then those of whatever else changes from one member to the next. */
  private readonly varying: string[];

  constructor(syntax: Syntax, varying: readonly Identifier[]) {
    this.syntax = syntax;
    this.varying = varying.map(({ name }) => name);
  }

  /** `read` is called under each supposition. */
  counting(list: AnyNode, read: () => number): Counting | null {
    const ifAlike = read();
    this.supposed = 'unlike';
    if (Number.isNaN(ifAlike + read()) || this.gains.size === 0) return null;
    const { likeness, gains } = this;
    const owner = likeness?.value.type === 'MemberExpression' ? likeness.value.object : likeness?.value;
    return owner?.type === 'Identifier' && this.varying.includes(owner.name) ? null : { list, likeness, gains };
  }

  /** Returns the amount. */
  add(counter: AnyNode | number, amount: number): number {
    const gain = this.gains.get(counter) ?? { alike: 0, unlike: 0 };
    this.gains.set(counter, gain);
    gain[this.supposed] += amount;
    return amount;
  }

  /** 1 if it ends the member's turn by a statement of the type `exit`, else 0. */
  run(node: AnyNode | null | undefined, exit: 'ContinueStatement' | 'ReturnStatement'): number {
    if (!node || node.type === 'EmptyStatement') return 0;
    if (node.type === exit) return (node.type === 'ReturnStatement' ? node.argument : node.label) ? NaN : 1;
    if (node.type === 'BlockStatement')
      return node.body.reduce((ended, each) => (ended === 0 ? this.run(each, exit) : ended), 0);
    if (node.type === 'IfStatement')
      return this.choose(node.test, (holds) => this.run(holds ? node.consequent : node.alternate, exit));
    return 0 * this.step(node.type === 'ExpressionStatement' ? node.expression : node);
  }

  /** True counts as 1. */
  valueOf(node: AnyNode): number {
    if (node.type === 'Literal')
      return Number.isInteger(node.value) && Number(node.value) <= LARGEST_STEP ? Number(node.value) : NaN;
    if (node.type === 'BinaryExpression') return this.compare(node);
    if (node.type === 'ConditionalExpression')
      return this.choose(node.test, (holds) => this.valueOf(holds ? node.consequent : node.alternate));
    if (node.type === 'UnaryExpression' && node.operator === '!') return this.choose(node.argument, (holds) => +!holds);
    if (node.type === 'UnaryExpression' && '+-'.includes(node.operator))
      return (node.operator === '-' ? -1 : 1) * this.valueOf(node.argument);
    return node.type === 'CallExpression' && this.isConversion(node) ? this.valueOf(node.arguments[0]) : NaN;
  }

  /** By how much it exceeds the variable `name`. */
  excessOf(node: AnyNode, name: string): number {
    if (node.type === 'Identifier') return node.name === name ? 0 : NaN;
    if (node.type === 'ConditionalExpression')
      return this.choose(node.test, (holds) => this.excessOf(holds ? node.consequent : node.alternate, name));
    if (node.type !== 'BinaryExpression' || !'+-'.includes(node.operator)) return NaN;
    return this.excessOf(node.left, name) + (node.operator === '-' ? -1 : 1) * this.valueOf(node.right);
  }

  choose(test: AnyNode, follow: (holds: boolean) => number): number {
    const value = this.valueOf(test);
    return Number.isNaN(value) ? NaN : follow(value !== 0);
  }

  private step(node: AnyNode): number {
    if (node.type === 'UpdateExpression') return this.change(node.argument, node.operator === '++' ? 1 : -1);
    if (node.type !== 'AssignmentExpression') return NaN;
    const { left, operator, right } = node;
    if (operator === '=') return this.change(left, this.excessOf(right, this.textOf(left)));
    return this.change(left, (operator === '+=' ? 1 : operator === '-=' ? -1 : NaN) * this.valueOf(right));
  }

  private change(counter: AnyNode, amount: number): number {
    const declaration = usesOfLocal(this.syntax, counter)?.[0];
    if (
      declaration === undefined ||
      !isPlainVariable(this.syntax, declaration) ||
      this.textOf(counter) === this.varying[0]
    )
      return NaN;
    this.varying.push(this.textOf(counter));
    return this.add(declaration, amount);
  }

  private compare({ left, operator, right }: BinaryExpression): number {
    const isOfMember = (node: AnyNode): boolean =>
      node.type === 'MemberExpression' && !node.computed && this.textOf(node.object) === this.varying[0];
    const [read, value] = isOfMember(left) ? [left, right] : [right, left as Expression];
    if ((operator !== '===' && operator !== '!==') || read.type !== 'MemberExpression' || !isOfMember(read)) return NaN;
    const name = this.textOf(read.property);
    const first = (this.likeness ??= { name, value });
    if (first.name !== name || this.textOf(first.value) !== this.textOf(value)) return NaN;
    return Number((operator === '===') === (this.supposed === 'alike'));
  }

  private isConversion({ callee, arguments: operands }: CallExpression): boolean {
    const isBuiltIn = this.textOf(callee) === 'Number' && usesOfLocal(this.syntax, callee) === undefined;
    return isBuiltIn && operands.length === 1;
  }

  private textOf({ start, end }: AnyNode): string {
    return this.syntax.source.slice(start, end);
  }
}

/** Of `list.method((parameters) => body, more)`. */
interface Callback {
  readonly list: AnyNode;
  readonly parameters: readonly Identifier[];
  readonly body: AnyNode;
  readonly more: readonly AnyNode[];
}

function callbackIn(call: AnyNode, method: string, arity: number): Callback | null {
  if (call.type !== 'CallExpression' || !isAccessOf(call.callee, method) || call.arguments.length !== arity)
    return null;
  const [callback, ...more] = call.arguments;
  if (callback.type !== 'ArrowFunctionExpression' || callback.async || callback.params.length !== arity) return null;
  const parameters = callback.params.filter((each) => each.type === 'Identifier');
  return parameters.length === arity ? { list: call.callee.object, parameters, body: callback.body, more } : null;
}

function inLoop(syntax: Syntax, { left, right, body, await: waits }: ForOfStatement): Counting | null {
  // A `var` outlives the loop, and so must get each member.
  const member = left.type === 'VariableDeclaration' && left.kind !== 'var' ? left.declarations[0].id : null;
  if (member?.type !== 'Identifier' || waits) return null;
  const reading = new Reading(syntax, [member]);
  return reading.counting(right, () => reading.run(body, 'ContinueStatement'));
}

function inForEach(syntax: Syntax, call: AnyNode): Counting | null {
  const callback = callbackIn(call, 'forEach', 1);
  if (!callback) return null;
  const reading = new Reading(syntax, callback.parameters);
  return reading.counting(callback.list, () => reading.run(callback.body, 'ReturnStatement'));
}

function inFilter(syntax: Syntax, call: AnyNode): Counting | null {
  const callback = callbackIn(call, 'filter', 1);
  if (!callback) return null;
  const reading = new Reading(syntax, callback.parameters);
  return reading.counting(callback.list, () => reading.choose(callback.body, (holds) => reading.add(0, +holds)));
}

function inReduce(syntax: Syntax, call: AnyNode): Counting | null {
  const callback = callbackIn(call, 'reduce', 2);
  const start = callback?.more[0];
  if (!callback || start?.type !== 'Literal' || start.value !== 0) return null;
  const [sum, member] = callback.parameters;
  const reading = new Reading(syntax, [member, sum]);
  return reading.counting(callback.list, () => reading.add(0, reading.excessOf(callback.body, sum.name)));
}

/** Whether this is a `.length` that is only read. */
export function isLengthRead({ parents }: Syntax, node: AnyNode): boolean {
  const holder = parents.get(node);
  if (!holder || !isAccessOf(node, 'length')) return false;
  const isAssigned = holder.type === 'AssignmentExpression' && holder.left === node;
  return !isAssigned && !/Update|Unary|Pattern|Property|Rest|ForIn|ForOf|Chain/.test(holder.type);
}

/** `node` may be a loop, a statement of `forEach`, the `length` of a `filter`, or a `reduce`. */
export function countingIn(syntax: Syntax, node: AnyNode): Counting | null {
  // A label must stay on its loop.
  if (syntax.parents.get(node)?.type === 'LabeledStatement') return null;
  if (node.type === 'ForOfStatement') return inLoop(syntax, node);
  if (node.type === 'ExpressionStatement') return inForEach(syntax, node.expression);
  if (node.type === 'MemberExpression') return isLengthRead(syntax, node) ? inFilter(syntax, node.object) : null;
  return inReduce(syntax, node);
}

/** The node that counts `list`: the loop that is its parent, or what holds a call of one of its methods. */
export function countingOf(syntax: Syntax, list: AnyNode): [AnyNode, Counting] | null {
  let node = syntax.parents.get(list);
  for (let height = 0; node && height < 3; height++, node = syntax.parents.get(node)) {
    const counting = countingIn(syntax, node);
    if (counting?.list === list) return [node, counting];
  }
  return null;
}
