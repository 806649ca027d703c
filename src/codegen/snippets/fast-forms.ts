// Rewrites the commonest uses of `Space.near`, `Sim.create` and `Math.max` into forms that mean the same and run several times faster.
import type { AnyNode, CallExpression, ForOfStatement, IfStatement, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { creator } from '../creators.ts';
import type { Program } from '../program.ts';
import { countIn } from './counters.ts';
import { isLengthRead } from './counting.ts';
import { nodesWithin, type Syntax } from './javascript-syntax.ts';
import { Tallies } from './tallies.ts';

export class FastForms {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  private readonly searches = new Set<CallExpression>();
  private tallies: Tallies | null = null;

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

  /** Once all names are bound. */
  planTallies(): void {
    this.tallies = new Tallies(this.program, this.syntax, this.output, this.searches);
  }

  /** Inner nodes come first, and a statement before it is marked. */
  rewrite(node: AnyNode): void {
    if (this.searches.size === 0) return;
    if (node.type === 'ForOfStatement' && this.isSearch(node.right)) this.scan(node, node.right);
    else if (node.type === 'MemberExpression' && this.isSearch(node.object)) this.rewriteLength(node, node.object);
    else if (node.type === 'IfStatement') this.addTest(node);
    this.tallies?.rewrite(node);
  }

  private isSearch(node: AnyNode): node is CallExpression {
    return this.searches.has(node as CallExpression);
  }

  private codeOf({ start, end }: AnyNode): string {
    return this.output.slice(start, end);
  }

  private rename({ callee }: CallExpression, method: string): void {
    const { property } = callee as MemberExpression;
    this.output.update(property.start, property.end, method);
  }

  /** `for (const o of Space.near(...))` goes through the search's own table, and builds no array. */
  private scan(loop: ForOfStatement, search: CallExpression): void {
    const { output, syntax } = this;
    const neighbour = loop.left.type === 'VariableDeclaration' ? loop.left.declarations[0].id : null;
    // A label must stay on its loop.
    if (neighbour?.type !== 'Identifier' || syntax.parents.get(loop)?.type === 'LabeledStatement' || loop.await) return;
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

  /** `Space.near(...).length` only counts. */
  private rewriteLength(access: MemberExpression, search: CallExpression): void {
    if (!isLengthRead(this.syntax, access) || search.start !== access.start) return;
    this.rename(search, 'count');
    this.output.remove(search.end, access.end);
  }

  /** `if (a === b) n++` adds the test's value, since a processor cannot predict which neighbours pass it. */
  private addTest(choice: IfStatement): void {
    const count = countIn(this.syntax, choice);
    if (!count) return;
    this.output.update(choice.start, count.test.start, `${this.codeOf(count.counter)} ${count.operator[0]}= +(`);
    this.output.overwrite(count.test.end, choice.end, ');');
  }
}
