// Compiles a list of neighbours that is only gone through into a `Scan`, and reads of their properties into reads of columns.
// A loop over `Sim.all` goes through the population's own list.
import type { AnyNode, CallExpression, ForOfStatement, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { canInline, functionAround } from '../../analysis/callbacks.ts';
import { statementAfter } from '../../analysis/evaluation-order.ts';
import { isPlainLoop, propertyReadOf, searchAt, type Search, type Visit } from '../../analysis/searches.ts';
import type { Syntax } from '../../analysis/syntax.ts';
import { memberName, nodesWithin } from '../../syntax/tree.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import { hasColumnIn } from '../types/columns.ts';
import { countFiltered } from './counted-filters.ts';
import type { MemberForms } from './member-forms.ts';
import {
  SLOT,
  methodAsLoop,
  openScan,
  returnFrom,
  scanLoop,
  type Callback,
  type Method,
  type MethodCall,
  type Neighbour,
} from './scan-loops.ts';

const OUR_NAMES = /^\$(near|index|end|top|slots|owners|sum|kept|visit|value|(result|column\d+)At\d+)$/;
const AS_OBJECT: Neighbour = { value: `$owners[${SLOT}]`, locals: ['$owners = $near.columns.owners'] };

const nameOf = (read: MemberExpression): string => memberName(read) as string;
const isJump = (node: AnyNode): boolean =>
  node.type === 'ReturnStatement' || (/^(Break|Continue)Statement$/.test(node.type) && 'label' in node && !!node.label);

export class Scans {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  private readonly members: MemberForms;
  /** By node, what to do when its turn comes. */
  private readonly edits = new Map<AnyNode, Map<string, () => void>>();
  /** By statement, the loops that come just before it. */
  private readonly preludes = new Map<AnyNode, string>();

  constructor(program: Program, syntax: Syntax, output: MagicString, members: MemberForms) {
    this.program = program;
    this.syntax = syntax;
    this.output = output;
    this.members = members;
  }

  /** `call` is one of `Space.near`. With `isLasting`, the variables at the top level outlive the code. */
  plan(call: CallExpression, isLasting: boolean): void {
    const search = searchAt(this.syntax, call);
    if (!search || this.hasOurNames() || (isLasting && search.isInTopLevel)) return;
    this.edit(call, 'scan', () => this.scan(call));
    for (const visit of search.visits) this.planVisit(search, visit);
    for (const read of search.counts) if (read.object === call) this.edit(read, 'count', () => this.count(read));
    for (const item of search.items) this.planItem(search, item);
    for (const block of search.blocks) this.edit(block, 'release', () => this.releaseAfter(block));
  }

  /** `call` is one of `Sim.all`. The population only ever appends to a list, so its length at the start serves as a copy. */
  planAll(call: CallExpression): void {
    const loop = this.syntax.parents.get(call) as AnyNode;
    if (!isPlainLoop(this.syntax, loop) || loop.right !== call || this.hasOurNames()) return;
    this.edit(call, 'list', () => this.output.update(call.callee.start, call.callee.end, '$.population.ofType'));
    this.edit(loop, 'loop', () => {
      const head = 'for (let $index = 0, $end = $near.length; $index < $end; $index++)';
      const round = `${this.codeOf(loop.left)} = $near[$index]; ${this.codeOf(loop.body)}`;
      this.replace(loop, `{ const $near = (${this.codeOf(loop.right)}); ${head} { ${round} } }`);
    });
  }

  /** Inner nodes come first, and a statement before it is marked. */
  rewrite(node: AnyNode): void {
    for (const edit of this.edits.get(node)?.values() ?? []) edit();
    const prelude = this.preludes.get(node);
    if (prelude !== undefined) this.output.prependRight(node.start, prelude);
  }

  private hasOurNames(): boolean {
    return this.syntax.locals.some(({ name }) => OUR_NAMES.test(name));
  }

  /** Several searches may ask for one `kind` of edit, which is made once. */
  private edit(node: AnyNode, kind: string, edit: () => void): void {
    if (node.type === 'MemberExpression') this.members.noteReplaced(node);
    this.edits.set(node, (this.edits.get(node) ?? new Map<string, () => void>()).set(kind, edit));
  }

  /** Whether every body that the search can find has a column for each of these properties. */
  private hasColumns({ typeName }: Search, names: readonly string[] | null | undefined): names is readonly string[] {
    return typeName !== null && names != null && names.every((name) => hasColumnIn(this.program, typeName, name));
  }

  private codeOf({ start, end }: AnyNode): string {
    return this.output.slice(start, end);
  }

  private replace({ start, end }: AnyNode, code: string): void {
    this.output.overwrite(start, end, code);
  }

  private planVisit(search: Search, visit: Visit): void {
    const { node, isHeld } = visit;
    const neighbour = this.planNeighbour(search, visit);
    if (node.type === 'ForOfStatement') return this.edit(node, 'loop', () => this.writeLoop(node, neighbour, isHeld));
    const count = search.counts.find(({ object }) => object === node);
    const called = search.lengthOnly.includes(node)
      ? 'lengthOnly'
      : (nameOf(node.callee as MemberExpression) as Method);
    this.planMethod(node, count ?? node, { method: count ? 'count' : called, neighbour, isHeld });
    const length = called === 'map' ? countFiltered(this.syntax, this.output, node) : null;
    if (length !== null) this.members.noteReplaced(length);
  }

  /** Where only columns are read of a neighbour, its variable holds its slot. No inner loop hides their locals. */
  private planNeighbour(search: Search, { node, reads, unpacked }: Visit): Neighbour {
    const names = reads?.map(nameOf) ?? unpacked;
    if (!this.hasColumns(search, names)) return AS_OBJECT;
    const localOf = (name: string): string => `$column${this.columnOf(name)}At${node.end}`;
    for (const read of reads ?? [])
      this.edit(read, 'column', () => this.replace(read, `${localOf(nameOf(read))}[${this.codeOf(read.object)}]`));
    const distinct = [...new Set(names)];
    return {
      value: reads ? SLOT : `{ ${distinct.map((name) => `${literal(name)}: ${localOf(name)}[${SLOT}]`).join(', ')} }`,
      locals: distinct.map((name) => `${localOf(name)} = $near.columns.values[${this.columnOf(name)}]`),
    };
  }

  /** A fault leaves the scan open. If code catches that, the scan ends with the step. */
  private writeLoop(loop: ForOfStatement, neighbour: Neighbour, isHeld: boolean): void {
    const { syntax } = this;
    const rounds = scanLoop(
      syntax,
      loop.body,
      `${this.codeOf(loop.left)} = ${neighbour.value}; ${this.codeOf(loop.body)}`,
    );
    const mayLeave = nodesWithin(syntax, loop.body).some(isJump);
    const ended = mayLeave ? `try { ${rounds} } finally { $near.end(); }` : `${rounds} $near.end();`;
    this.replace(loop, `{ ${openScan(this.codeOf(loop.right), neighbour)} ${isHeld ? rounds : ended} }`);
  }

  /** The loop stands for `whole`, which is the call or the read of its length. */
  private planMethod(
    call: CallExpression,
    whole: AnyNode,
    plan: Pick<MethodCall, 'method' | 'neighbour' | 'isHeld'>,
  ): void {
    const callee = call.callee as MemberExpression;
    const [node, seed] = call.arguments as [AnyNode, AnyNode?];
    let callback: Callback;
    const inlined = canInline(this.syntax, node) ? node : null;
    if (inlined) this.planReturns(inlined);
    this.edit(node, 'callback', () => {
      const parts = inlined && {
        node: inlined,
        parameters: inlined.params.map((parameter) => this.codeOf(parameter)),
        body: this.codeOf(inlined.body),
      };
      callback = { node, whole: this.codeOf(node), parts };
    });
    this.edit(whole, 'loop', () => {
      const parts = { ...plan, list: this.codeOf(callee.object), callback, seed: seed && this.codeOf(seed) };
      this.putLoop(whole, ...methodAsLoop(this.syntax, parts));
    });
  }

  private planReturns(callback: AnyNode): void {
    for (const node of nodesWithin(this.syntax, callback)) {
      if (node.type !== 'ReturnStatement' || functionAround(this.syntax, node) !== callback) continue;
      const { argument } = node;
      this.edit(node, 'return', () =>
        this.replace(node, returnFrom(callback, argument ? this.codeOf(argument) : 'void 0')),
      );
    }
  }

  /** Ahead of the statement of `expression` where that means the same, and else in a function that is called at once. */
  private putLoop(expression: AnyNode, statements: string, result: string): void {
    const statement = statementAfter(this.syntax, expression);
    if (statement === null) return this.replace(expression, `(() => { ${statements} return ${result}; })()`);
    const variable = `$resultAt${expression.end}`;
    const earlier = this.preludes.get(statement) ?? '';
    this.preludes.set(statement, `${earlier}let ${variable}; { ${statements} ${variable} = ${result}; } `);
    this.replace(expression, variable);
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
      .update(property.start, property.end, 'index.search')
      .prependRight(start, '$.space.index.scan(')
      .appendLeft(end, ')');
  }

  private count({ property }: MemberExpression): void {
    this.output.update(property.start, property.end, 'count()');
  }

  /** With `read`, of that property of the item. */
  private readItem({ object, property, end }: MemberExpression, read: MemberExpression | null): void {
    const bracket = this.syntax.source.lastIndexOf('[', property.start - 1);
    this.output.update(Math.max(bracket, object.end), bracket + 1, read ? '.valueAt(' : '.item(');
    if (read) this.output.update(end - 1, read.end, `, ${this.columnOf(nameOf(read))}, ${literal(nameOf(read))})`);
    else this.output.update(end - 1, end, ')');
  }

  private releaseAfter(block: AnyNode): void {
    const statements = (block as { body: AnyNode[] }).body;
    this.output.prependRight(statements[0].start, 'const $top = $.space.index.stack.top; try { ');
    this.output.appendLeft((statements.at(-1) as AnyNode).end, ' } finally { $.space.index.stack.top = $top; }');
  }
}
