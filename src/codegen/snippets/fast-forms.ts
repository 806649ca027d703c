// Rewrites the commonest uses of `Space.near`, `Sim.create` and `Math.max` into forms that mean the same and run several times faster.
import type { AnyNode, CallExpression, ForOfStatement, Identifier, IfStatement, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { creator } from '../creators.ts';
import { literal } from '../lines.ts';
import { isMirroredIn } from '../mirrored.ts';
import type { Program } from '../program.ts';
import { countIn, likenessIn, type Count, type Likeness } from './counting.ts';
import { isPlain, nodesWithin, type Syntax } from './javascript-syntax.ts';

const isAccessOf = (node: AnyNode, name: string): node is MemberExpression =>
  node.type === 'MemberExpression' &&
  !node.computed &&
  node.property.type === 'Identifier' &&
  node.property.name === name;

export class FastForms {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  private readonly searches = new Set<AnyNode>();
  /** The code of each side of a `===`, from before anything was put around it. */
  private readonly operands = new Map<AnyNode, string>();

  constructor(program: Program, syntax: Syntax, output: MagicString) {
    this.program = program;
    this.syntax = syntax;
    this.output = output;
  }

  /** `call` is one of `Space.near`. */
  noteSearch(call: CallExpression): void {
    this.searches.add(call);
  }

  /** `call` is one of `Sim.create`. */
  spellOutCreation({ callee, arguments: [type, properties] }: CallExpression): void {
    if (properties?.type !== 'ObjectExpression' || type.type === 'SpreadElement') return;
    const names = properties.properties.map((each) =>
      each.type === 'Property' && !each.computed && each.key.type === 'Identifier' ? each.key.name : '',
    );
    if (names.includes('') || names.includes('__proto__') || this.syntax.source[callee.end] !== '(') return;
    const name = creator(this.program, type.type === 'Literal' ? type.value : null, names);
    this.output.update(callee.start, callee.end + 1, `${name}($, `);
  }

  /** `call` is one of `Math.max`. */
  clampAtZero({ callee, arguments: operands }: CallExpression): void {
    const isZero = (node: AnyNode): boolean => node.type === 'Literal' && node.value === 0;
    if (operands.length === 2 && operands.some(isZero) && operands.every(({ type }) => type !== 'SpreadElement'))
      this.output.update(callee.start, callee.end, this.program.use('maxWithZero'));
  }

  /** Inner nodes come first, and a statement before it is marked. */
  rewrite(node: AnyNode): void {
    if (this.searches.size === 0) return;
    if (node.type === 'ForOfStatement' && this.isSearch(node.right)) this.rewriteLoop(node, node.right);
    else if (isAccessOf(node, 'length')) this.rewriteLength(node);
    else if (node.type === 'IfStatement') this.addTest(node);
    else if (node.type === 'BinaryExpression' && node.operator === '===')
      for (const side of [node.left, node.right]) this.operands.set(side, this.codeOf(side));
  }

  private isSearch(node: AnyNode): node is CallExpression {
    return this.searches.has(node);
  }

  private codeOf({ start, end }: AnyNode): string {
    return this.output.slice(start, end);
  }

  private rename({ callee }: CallExpression, method: string): void {
    const { property } = callee as MemberExpression;
    this.output.update(property.start, property.end, method);
  }

  /** Calls `method` instead, with `leading` before the arguments. False if anything stands before their bracket. */
  private redirect({ callee }: CallExpression, method: string, leading: string): boolean {
    const { start, end } = (callee as MemberExpression).property;
    if (this.syntax.source[end] !== '(') return false;
    this.output.update(start, end + 1, `${method}(${leading}, `);
    return true;
  }

  private rewriteLoop(loop: ForOfStatement, search: CallExpression): void {
    const { output, syntax } = this;
    const neighbour = loop.left.type === 'VariableDeclaration' ? loop.left.declarations[0].id : null;
    // A label must stay on its loop.
    if (neighbour?.type !== 'Identifier' || syntax.parents.get(loop)?.type === 'LabeledStatement' || loop.await) return;
    // A `var` outlives the loop, and so must get each neighbour.
    const count = 'kind' in loop.left && loop.left.kind === 'var' ? null : countIn(syntax, loop.body);
    const varying = [neighbour, count?.counter ?? neighbour].map(({ start, end }) => syntax.source.slice(start, end));
    if (
      count === null ||
      count.counter === neighbour ||
      !this.tally(search, likenessIn(syntax, count.test, search, varying))
    )
      return this.scan(loop, search);
    const [before, after] = this.aroundTally(count, neighbour);
    output.update(loop.start, search.start, before);
    output.overwrite(search.end, loop.end, after);
  }

  /** Adds the tally to the counter, or else repeats the counter's step so often. */
  private aroundTally({ counter, operator, isWhole }: Count, { name }: Identifier): [string, string] {
    const variable = this.codeOf(counter);
    if (isWhole) return [`${variable} ${operator[0]}= `, ';'];
    const left = `${name}$left`;
    return [
      `for (let ${left} = `,
      `; ${left} > 0; ${left}--) ${variable} ${operator}${operator[1] === '=' ? ' 1' : ''};`,
    ];
  }

  /** `for (const o of Space.near(...))` goes through the search's own table, and builds no array. */
  private scan(loop: ForOfStatement, search: CallExpression): void {
    const { output, syntax } = this;
    // A loop that is suspended would not end in its turn.
    const isSuspended = nodesWithin(syntax, loop).some(({ type }) => /^(Yield|Await)Expression$/.test(type));
    if (isSuspended || syntax.locals.some(({ name }) => name === '$near' || name === '$index')) return;
    const variable = this.codeOf(loop.left);
    const head = 'for (let $index = 0; $index < $near.length; $index++)';
    this.rename(search, 'scan');
    output.update(loop.start, search.start, '{ const $near = ');
    output.update(search.end, loop.body.start, `; try { ${head} { ${variable} = $near.at($index); `);
    output.appendLeft(loop.end, ' } } finally { $near.end(); } }');
  }

  /** `Space.near(...).length` and `Space.near(...).filter((o) => o.kind === kind).length` only count. */
  private rewriteLength(access: MemberExpression): void {
    const holder = this.syntax.parents.get(access) as AnyNode;
    const isAssigned = holder.type === 'AssignmentExpression' && holder.left === access;
    if (isAssigned || /Update|Unary|Pattern|Property|Rest|ForIn|ForOf|Chain/.test(holder.type)) return;
    const { object: list } = access;
    const isFilter = list.type === 'CallExpression' && isAccessOf(list.callee, 'filter') && list.arguments.length === 1;
    const search = isFilter ? (list.callee as MemberExpression).object : list;
    if (!this.isSearch(search) || search.start !== access.start) return;
    if (!isFilter) this.rename(search, 'count');
    else if (!this.tally(search, this.likenessOfFilter(list.arguments[0], search))) return;
    this.output.remove(search.end, access.end);
  }

  private likenessOfFilter(filter: AnyNode, search: CallExpression): Likeness | null {
    if (filter.type !== 'ArrowFunctionExpression' || filter.async || filter.params.length !== 1) return null;
    const [neighbour] = filter.params;
    return neighbour.type === 'Identifier' ? likenessIn(this.syntax, filter.body, search, [neighbour.name]) : null;
  }

  /** Turns the search into a count of those that are alike, if the space has a copy of their property. */
  private tally(search: CallExpression, likeness: Likeness | null): boolean {
    const type = search.arguments.at(2);
    const typeName = type === undefined ? 'Physical' : type.type === 'Literal' ? type.value : null;
    if (!likeness || typeof typeName !== 'string') return false;
    if (!search.arguments.every((each) => isPlain(this.syntax, each))) return false;
    if (!isMirroredIn(this.program, typeName, likeness.name)) return false;
    return this.redirect(search, 'tally', `${literal(likeness.name)}, ${this.operands.get(likeness.value)}`);
  }

  /** `if (a === b) n++` adds the test's value, since a processor cannot predict which neighbours pass it. */
  private addTest(choice: IfStatement): void {
    const count = countIn(this.syntax, choice);
    if (!count?.isWhole) return;
    this.output.update(choice.start, count.test.start, `${this.codeOf(count.counter)} ${count.operator[0]}= +(`);
    this.output.overwrite(count.test.end, choice.end, ');');
  }
}
