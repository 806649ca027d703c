// Compiles a list of neighbours that is only gone through into a `Scan`, and reads of their properties into reads of columns.
// A loop over `Sim.all` goes through the population's own list.
import type { AnyNode, CallExpression, ForOfStatement, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { isPlainLoop, propertyReadOf, searchAt, type Search, type Visit } from '../../analysis/searches.ts';
import type { Syntax } from '../../analysis/syntax.ts';
import { isAccessOf, memberName } from '../../syntax/tree.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import { hasColumnIn } from '../types/columns.ts';

const OUR_NAMES = /^\$(near|index|end|top|slots|owners|column(s|\d+)At\d+)$/;

const nameOf = (read: MemberExpression): string => memberName(read) as string;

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
    for (const item of search.items) this.planItem(search, item);
    for (const block of search.blocks) this.edit(block, 'release', () => this.releaseAfter(block));
  }

  /** `call` is one of `Sim.all`. The population only ever appends to a list, so its length at the start serves as a copy. */
  planAll(call: CallExpression): void {
    const loop = this.syntax.parents.get(call) as AnyNode;
    if (!isPlainLoop(this.syntax, loop) || loop.right !== call || this.hasOurNames()) return;
    this.edit(call, 'list', () => this.output.update(call.callee.start, call.callee.end, '$.population.ofType'));
    this.edit(loop, 'loop', () =>
      this.indexLoop(loop, '; for (let $index = 0, $end = $near.length; $index < $end; $index++)', '$near[$index]', ''),
    );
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

  /** Whether every body that the search can find has a column for each of these properties. */
  private hasColumns({ typeName }: Search, names: readonly string[] | null | undefined): names is readonly string[] {
    return typeName !== null && names != null && names.every((name) => hasColumnIn(this.program, typeName, name));
  }

  private planVisit(search: Search, { node, reads, unpacked }: Visit): void {
    const columnReads = this.hasColumns(search, reads?.map(nameOf)) ? reads : null;
    if (node.type === 'ForOfStatement')
      return this.planLoop(node, columnReads, this.hasColumns(search, unpacked) ? unpacked : null);
    if (columnReads === null) return;
    for (const read of columnReads) this.edit(read, 'column', () => this.readRow(read));
    this.edit(node, 'row', () => this.output.appendLeft((node.arguments.at(-1) as AnyNode).end, ', true'));
  }

  /**
   * V8 hoists nothing out of a loop, so all that it needs is put into locals first. No inner loop hides those of the columns.
   * With `reads`, the loop's variable holds the neighbour's slot.
   */
  private planLoop(loop: ForOfStatement, reads: Visit['reads'], unpacked: Visit['unpacked']): void {
    const columns = `$columnsAt${loop.start}`;
    const localOf = (name: string): string => `$column${this.columnOf(name)}At${loop.start}`;
    for (const read of reads ?? [])
      this.edit(read, 'column', () => this.readColumn(read, columns, localOf(nameOf(read)), ''));
    const names = [...new Set(reads?.map(nameOf) ?? unpacked)];
    const locals = names.map((name) => `, ${localOf(name)} = ${columns}.values[${this.columnOf(name)}]`).join('');
    const declared = `, $slots = $near.slots, ${columns} = $near.columns, $owners = ${columns}.owners${locals}`;
    const head = `${declared}; try { for (let $index = $near.first, $end = $index - $near.length; $index > $end; $index--)`;
    const [slot, owner] = ['$slots[$index]', '$owners[$slots[$index]]'];
    const values = names.map((name) => `${literal(name)}: ${localOf(name)}[${slot}]`).join(', ');
    const item = reads ? slot : unpacked ? `${columns}.isCurrent === true ? { ${values} } : ${owner}` : owner;
    this.edit(loop, 'loop', () => this.indexLoop(loop, head, item, '} finally { $near.end(); }'));
  }

  private planItem(search: Search, item: MemberExpression): void {
    const read = propertyReadOf(this.syntax, item);
    const isInColumn = read?.start === item.start && this.hasColumns(search, [nameOf(read)]);
    this.edit(isInColumn ? read : item, 'item', () => this.readItem(item, isInColumn ? read : null));
  }

  private columnOf(name: string): number {
    return this.program.columns.indexOf(name);
  }

  private scan({ callee, start, end }: CallExpression): void {
    const { property } = callee as MemberExpression;
    this.output
      .update(property.start, property.end, 'search')
      .prependRight(start, '$.space.scan(')
      .appendLeft(end, ')');
  }

  private readRow(read: MemberExpression): void {
    const columns = `${this.output.slice(read.object.start, read.object.end)}.columns`;
    this.readColumn(read, columns, `${columns}.values[${this.columnOf(nameOf(read))}]`, '.slot');
  }

  /** `toSlot` leads from the neighbour's variable to its slot. */
  private readColumn(read: MemberExpression, columns: string, column: string, toSlot: string): void {
    const { output } = this;
    const slot = output.slice(read.object.start, read.object.end) + toSlot;
    output.appendLeft(read.object.end, `${toSlot}]`);
    output.prependRight(read.object.start, `${columns}.owners[`);
    output.prependRight(read.start, `(${columns}.isCurrent === true ? ${column}[${slot}] : `);
    output.appendLeft(read.end, ')');
  }

  /** A list that is filtered only to be counted is not made. */
  private count({ object: list, property }: MemberExpression): void {
    const { callee } = list as CallExpression;
    if (isAccessOf(callee, 'filter')) this.output.update(callee.property.start, callee.property.end, 'countIf');
    else this.output.update(property.start, property.end, 'count()');
  }

  /** With `read`, of that property of the item. */
  private readItem({ object, property, end }: MemberExpression, read: MemberExpression | null): void {
    const bracket = this.syntax.source.lastIndexOf('[', property.start - 1);
    this.output.update(Math.max(bracket, object.end), bracket + 1, read ? '.valueAt(' : '.item(');
    if (read) this.output.update(end - 1, read.end, `, ${this.columnOf(nameOf(read))}, ${literal(nameOf(read))})`);
    else this.output.update(end - 1, end, ')');
  }

  /** `head` follows the list, which is known as `$near`, and `after` follows the loop. */
  private indexLoop(
    { left, right, body, start, end }: ForOfStatement,
    head: string,
    item: string,
    after: string,
  ): void {
    const { output } = this;
    const variable = `${output.slice(left.start, left.end)} = ${item};`;
    output.update(start, right.start, '{ const $near = ');
    output.update(right.end, body.start, `${head} { ${variable} `);
    output.appendLeft(end, ` } ${after} }`);
  }

  private releaseAfter(block: AnyNode): void {
    const statements = (block as { body: AnyNode[] }).body;
    this.output.prependRight(statements[0].start, 'const $top = $.space.scans.top; try { ');
    this.output.appendLeft((statements.at(-1) as AnyNode).end, ' } finally { $.space.scans.top = $top; }');
  }
}
