// Turns code that only counts what `Space.near` finds into questions that the space answers without a list.
import type { AnyNode, CallExpression, Expression } from 'acorn';
import type MagicString from 'magic-string';
import { literal } from '../lines.ts';
import { isMirroredIn } from '../mirrored.ts';
import type { Program } from '../program.ts';
import { countingOf, type Counting, type Gain } from './counting.ts';
import { heldList } from './held-lists.ts';
import { isPlain, type Syntax } from './javascript-syntax.ts';

/** Code for a search's arguments, and for the counts of all that it finds and of those that are alike. */
interface Questions {
  readonly operands: string;
  readonly all: string;
  readonly alike: string;
}

function sumOf({ alike, unlike }: Gain, questions: Pick<Questions, 'all' | 'alike'>): string {
  const term = (factor: number, count: string): string[] =>
    factor === 0 ? [] : [factor === 1 ? count : `${factor} * ${count}`];
  // A product can be -0, which no count is.
  const start = alike < unlike || unlike < 0 ? ['0'] : [];
  return [...start, ...term(alike - unlike, questions.alike), ...term(unlike, questions.all)].join(' + ') || '0';
}

export class Tallies {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  /** By node, what to do when its turn comes. */
  private readonly edits = new Map<AnyNode, () => void>();

  /** Names must be bound already, and nothing else rewritten yet. */
  constructor(program: Program, syntax: Syntax, output: MagicString, searches: Iterable<CallExpression>) {
    this.program = program;
    this.syntax = syntax;
    this.output = output;
    if (syntax.locals.some(({ name }) => name === '$found' || name === '$alike')) return;
    for (const search of searches) {
      if (syntax.parents.get(search)?.type === 'VariableDeclarator') this.planHeld(search);
      else this.plan(search, search)?.();
    }
  }

  rewrite(node: AnyNode): void {
    this.edits.get(node)?.();
  }

  private codeOf({ start, end }: AnyNode): string {
    return this.output.slice(start, end);
  }

  private textOf({ start, end }: AnyNode): string {
    return this.syntax.source.slice(start, end);
  }

  /** `list` stands for what `search` finds. Returns what puts the plan into effect, if it is only counted. */
  private plan(list: AnyNode, search: CallExpression): (() => void) | null {
    const [node, counting] = countingOf(this.syntax, list) ?? [];
    const questions = counting && this.questionsFor(counting, search);
    if (!node || !questions) return null;
    if (!node.type.endsWith('Statement')) {
      const code = `(${sumOf(counting.gains.get(0) as Gain, questions)})`;
      return () => this.edits.set(node, () => this.output.overwrite(node.start, node.end, code));
    }
    const shortcut = this.shortcut(counting, questions);
    return () => {
      if (list !== search) this.output.update(list.start, list.end, `$.space.near(${questions.operands})`);
      this.edits.set(node, () => this.output.prependRight(node.start, shortcut));
    };
  }

  /** The loop stays, for counters to which adding all the steps at once could give another result. */
  private shortcut({ gains }: Counting, { all, alike }: Questions): string {
    const counters = [...gains].map(([counter, gain]) => [this.codeOf(counter as AnyNode), gain] as const);
    const sums = counters.map(([name, gain]) => `${name} += ${sumOf(gain, { all: '$found', alike: '$alike' })};`);
    const counts = [
      ...(counters.some(([, gain]) => gain.unlike !== 0) || alike === '' ? [`$found = ${all}`] : []),
      ...(alike === '' ? [] : [`$alike = ${alike}`]),
    ];
    const areWhole = counters
      .map(([name]) => `typeof ${name} === 'number' && Object.is(${name}, ${name} | 0)`)
      .join(' && ');
    return `if (${areWhole}) { const ${counts.join(', ')}; ${sums.join(' ')} } else `;
  }

  /** Null unless the space has a copy of the property, and the arguments can be evaluated more than once. */
  private questionsFor({ likeness }: Counting, search: CallExpression): Questions | null {
    const [centre, , type] = search.arguments;
    const typeName = search.arguments.length < 3 ? 'Physical' : type.type === 'Literal' ? type.value : null;
    if (typeof typeName !== 'string' || search.arguments.length < 2) return null;
    if (!search.arguments.every((each) => this.isRepeatable(each))) return null;
    const operands = search.arguments.map((each) => this.codeOf(each)).join(', ');
    const all = `$.space.count(${operands})`;
    if (!likeness) return { operands, all, alike: '' };
    const { name, value } = likeness;
    if (!isMirroredIn(this.program, typeName, name) || !this.cannotFail(value, centre)) return null;
    return { operands, all, alike: `$.space.tally(${literal(name)}, ${this.codeOf(value)}, ${operands})` };
  }

  /** Its code is copied before powers, old escapes, octal numbers and the lengths of held lists are rewritten. */
  private isRepeatable(node: AnyNode): boolean {
    return isPlain(this.syntax, node) && !/\*\*|\\|(?<![\w.])0\d|\b(delete|length)\b/.test(this.textOf(node));
  }

  /** The value is read even where there is no neighbour. */
  private cannotFail(value: Expression, centre: AnyNode): boolean {
    const owner = value.type === 'MemberExpression' && !value.computed ? value.object : value;
    const isSimple = ['Identifier', 'ThisExpression', 'Literal'].includes(owner.type) && this.isRepeatable(value);
    return isSimple && (owner === value || ['Global', this.textOf(centre)].includes(this.textOf(owner)));
  }

  /** `const found = Space.near(...)` becomes its length, which is all that is needed of it besides its counts. */
  private planHeld(search: CallExpression): void {
    const { output } = this;
    const held = search.arguments.every((each) => this.isRepeatable(each)) ? heldList(this.syntax, search) : null;
    const plans = held?.counted.map((use) => this.plan(use, search)) ?? [];
    if (!held || plans.includes(null)) return;
    for (const carryOut of plans) carryOut?.();
    for (const { object, start, end } of held.lengths) output.update(start, end, this.codeOf(object));
    const operands = search.arguments.map((each) => this.codeOf(each)).join(', ');
    output.update(search.start, search.end, `$.space.${held.lengths.length > 0 ? 'count' : 'vet'}(${operands})`);
  }
}
