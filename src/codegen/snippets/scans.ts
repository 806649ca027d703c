// Compiles a list of neighbours that is only gone through into a `Scan`, and reads of their properties into reads of columns.
// A loop over `Sim.all` goes through the population's own list.
import type { AnyNode, CallExpression, ForOfStatement, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { isPlainLoop, searchAt, type Search, type Visit } from '../../analysis/searches.ts';
import type { Syntax } from '../../analysis/syntax.ts';
import { isAccessOf, memberName } from '../../syntax/tree.ts';
import type { Program } from '../program.ts';
import { hasColumnIn } from '../types/columns.ts';

const OUR_NAMES = /^\$(near|index|length|top|column\d+at\d+)$/;

export class Scans {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  /** By node, what to do when its turn comes. */
  private readonly edits = new Map<AnyNode, Map<string, () => void>>();

  constructor(program: Program, syntax: Syntax, output: MagicString) {
    this.program = program;
    this.syntax = syntax;
    this.output = output;
  }

  /** `call` is one of `Space.near`. With `isLasting`, the variables at the top level outlive the code. */
  plan(call: CallExpression, isLasting: boolean): void {
    const search = searchAt(this.syntax, call);
    if (!search || this.hasOurNames()) return;
    if (isLasting && search.blocks.includes(this.syntax.script)) return;
    const { output } = this;
    this.edit(call, 'scan', () => this.scan(call));
    for (const visit of search.visits) this.planVisit(search, visit);
    for (const read of search.counts) this.edit(read, 'count', () => this.count(read));
    for (const use of search.borrowings) this.edit(use, 'borrow', () => output.appendLeft(use.end, '.borrow()'));
    for (const read of search.items) this.edit(read, 'item', () => this.readItem(read));
    for (const block of search.blocks) this.edit(block, 'release', () => this.releaseAfter(block));
  }

  /** `call` is one of `Sim.all`. The population only ever appends to a list, so its length at the start serves as a copy. */
  planAll(call: CallExpression): void {
    const loop = this.syntax.parents.get(call) as AnyNode;
    if (!isPlainLoop(this.syntax, loop) || loop.right !== call || this.hasOurNames()) return;
    this.edit(call, 'list', () => this.output.update(call.callee.start, call.callee.end, '$.population.ofType'));
    this.edit(loop, 'loop', () => this.indexLoop(loop, '$near[$index]', ';', ''));
  }

  /** Inner nodes come first, and a statement before it is marked. */
  rewrite(node: AnyNode): void {
    for (const edit of this.edits.get(node)?.values() ?? []) edit();
  }

  private hasOurNames(): boolean {
    return this.syntax.locals.some(({ name }) => OUR_NAMES.test(name));
  }

  /** Several searches may ask for one `kind` of edit, which is made once. */
  private edit(node: AnyNode, kind: string, edit: () => void): void {
    this.edits.set(node, (this.edits.get(node) ?? new Map<string, () => void>()).set(kind, edit));
  }

  private planVisit({ typeName }: Search, { node, reads }: Visit): void {
    const isInColumn = (read: MemberExpression): boolean =>
      typeName !== null && hasColumnIn(this.program, typeName, memberName(read) as string);
    const asRow = reads !== null && reads.every(isInColumn);
    if (node.type === 'ForOfStatement') return this.planLoop(node, asRow ? reads : [], asRow);
    if (!asRow) return;
    const columnIn = (row: string, column: number): string => `${row}.columns.values[${column}]`;
    for (const read of reads) this.edit(read, 'column', () => this.readColumn(read, columnIn));
    this.edit(node, 'row', () => this.output.appendLeft((node.arguments.at(-1) as AnyNode).end, ', true'));
  }

  /** V8 hoists nothing out of a loop that stands in a `try`, so each column gets a local, which no inner loop hides. */
  private planLoop(loop: ForOfStatement, reads: readonly MemberExpression[], asRow: boolean): void {
    const localOf = (column: number): string => `$column${column}at${loop.start}`;
    const columns = new Set(reads.map((read) => this.columnOf(read)));
    const locals = [...columns].map((column) => `, ${localOf(column)} = $near.columns.values[${column}]`).join('');
    for (const read of reads) this.edit(read, 'column', () => this.readColumn(read, (_, column) => localOf(column)));
    const item = `$near.at($index, ${asRow})`;
    this.edit(loop, 'loop', () => this.indexLoop(loop, item, `${locals}; try {`, '} finally { $near.end(); }'));
  }

  private columnOf(read: MemberExpression): number {
    return this.program.columns.indexOf(memberName(read) as string);
  }

  private scan({ callee, start, end }: CallExpression): void {
    const { property } = callee as MemberExpression;
    this.output
      .update(property.start, property.end, 'search')
      .prependRight(start, '$.space.scan(')
      .appendLeft(end, ')');
  }

  private readColumn(read: MemberExpression, columnIn: (row: string, column: number) => string): void {
    const { output } = this;
    const row = output.slice(read.object.start, read.object.end);
    const column = columnIn(row, this.columnOf(read));
    output.appendLeft(read.object.end, `.columns.owners[${row}.slot]`);
    output.prependRight(read.start, `(${row}.columns.isCurrent === true ? ${column}[${row}.slot] : `);
    output.appendLeft(read.end, ')');
  }

  /** A list that is filtered only to be counted is not made. */
  private count({ object: list, property }: MemberExpression): void {
    const { callee } = list as CallExpression;
    if (isAccessOf(callee, 'filter')) this.output.update(callee.property.start, callee.property.end, 'countIf');
    else this.output.update(property.start, property.end, 'count()');
  }

  private readItem({ object, property, end }: MemberExpression): void {
    const bracket = this.syntax.source.lastIndexOf('[', property.start - 1);
    this.output.update(Math.max(bracket, object.end), bracket + 1, '.item(').update(end - 1, end, ')');
  }

  /** `before` follows the list, which is known as `$near`, and `after` follows the loop. */
  private indexLoop(
    { left, right, body, start, end }: ForOfStatement,
    item: string,
    before: string,
    after: string,
  ): void {
    const { output } = this;
    const head = 'for (let $index = 0, $length = $near.length; $index < $length; $index++)';
    const variable = `${output.slice(left.start, left.end)} = ${item};`;
    output.update(start, right.start, '{ const $near = ');
    output.update(right.end, body.start, `${before} ${head} { ${variable} `);
    output.appendLeft(end, ` } ${after} }`);
  }

  private releaseAfter(block: AnyNode): void {
    const statements = (block as { body: AnyNode[] }).body;
    this.output.prependRight(statements[0].start, 'const $top = $.space.scans.top; try { ');
    this.output.appendLeft((statements.at(-1) as AnyNode).end, ' } finally { $.space.scans.top = $top; }');
  }
}
