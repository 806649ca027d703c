// Rewrites the commonest uses of `Space`, `Sim` and `Math` into forms that mean the same and run faster.
import type { AnyNode, CallExpression, MemberExpression, Property } from 'acorn';
import type MagicString from 'magic-string';
import { coordinateReadsOf } from '../../analysis/cell-uses.ts';
import { readOf } from '../../analysis/searches.ts';
import type { Syntax } from '../../analysis/syntax.ts';
import { memberName } from '../../syntax/tree.ts';
import { knownValueOf } from '../../syntax/value-types.ts';
import { creator } from '../instances/creators.ts';
import type { Program } from '../program.ts';
import { removeBranch } from './branch-free.ts';
import { countFiltered } from './counted-filters.ts';
import type { MemberForms } from './member-forms.ts';
import { Scans } from './scans.ts';

export class FastForms {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  /** It must leave alone the members that are rewritten here, even where some type has a function of the same name. */
  private readonly members: MemberForms;
  private readonly isLasting: boolean;
  /** Null unless the code searches, or lists all objects of a type. */
  private scans: Scans | null = null;
  /** The reads of x and y from what may be the number of a cell. */
  private readonly coordinateReads = new Set<AnyNode>();

  /** With `isLasting`, the variables at the top level outlive the code. */
  constructor(program: Program, syntax: Syntax, output: MagicString, members: MemberForms, isLasting: boolean) {
    this.isLasting = isLasting;
    this.program = program;
    this.syntax = syntax;
    this.output = output;
    this.members = members;
  }

  /** `call` is one of `Space.near`. */
  noteSearch(call: CallExpression): void {
    (this.scans ??= new Scans(this.program, this.syntax, this.output, this.members)).plan(call, this.isLasting);
  }

  /** `call` is one of `Sim.all`. */
  noteAll(call: CallExpression): void {
    (this.scans ??= new Scans(this.program, this.syntax, this.output, this.members)).planAll(call);
  }

  /** `call` gives a new array. */
  noteList(call: CallExpression): void {
    const length = countFiltered(this.syntax, this.output, call);
    if (length !== null) this.members.noteReplaced(length);
  }

  /** `call` gives a cell, and `method` the number of that cell. */
  noteCell(call: CallExpression, method: string): void {
    const { analysis, ownerTypes } = this.program;
    const { property, computed } = call.callee as MemberExpression;
    // Old code may store anything on a cell, so a checkpoint lists those that have been met.
    const cellsMatter =
      analysis.hasOldJavaScript || ['x', 'y'].some((name) => ownerTypes.cell?.declared?.property(name));
    const reads = computed || cellsMatter ? null : coordinateReadsOf(this.syntax, call, this.isLasting);
    if (reads === null) return;
    this.output.update(property.start, property.end, method);
    for (const read of reads) {
      this.coordinateReads.add(read);
      this.members.noteReplaced(read);
    }
  }

  /** `call` is one of `Space.at`. A list that is only counted is not made. */
  noteOccupants(call: CallExpression): void {
    const { property, computed } = call.callee as MemberExpression;
    const read = readOf(this.syntax, call);
    if (computed || read === null || this.syntax.source.slice(call.end, read.end) !== '.length') return;
    this.output.update(property.start, property.end, 'countAt').update(call.end, read.end, '');
    this.members.noteReplaced(read);
  }

  /** `call` is one of `Sim.create`. */
  spellOutCreation({ callee, arguments: [type, properties] }: CallExpression): void {
    if (properties?.type !== 'ObjectExpression' || type.type === 'SpreadElement') return;
    const names = properties.properties.map((each) =>
      each.type === 'Property' && !each.computed && each.key.type === 'Identifier' ? each.key.name : '',
    );
    if (names.includes('') || names.includes('__proto__') || this.syntax.source[callee.end] !== '(') return;
    // Whether that is a property or an option is left to the run.
    if (names.includes('region') && names.includes('hasRandomPosition')) return;
    const values = properties.properties.map((each) => knownValueOf((each as Property).value));
    const given = new Map(names.map((name, index) => [name, values[index]]));
    const name = creator(this.program, type.type === 'Literal' ? type.value : null, given);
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
    if (this.coordinateReads.has(node)) this.readCoordinate(node as MemberExpression);
    if (this.scans === null) return;
    this.scans.rewrite(node);
    removeBranch(this.syntax, this.output, node);
  }

  private readCoordinate(read: MemberExpression): void {
    const cell = this.output.slice(read.object.start, read.object.end);
    this.output.overwrite(read.start, read.end, `$.space.${memberName(read)}Of(${cell})`);
  }
}
