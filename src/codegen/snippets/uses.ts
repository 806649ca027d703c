// What a JavaScript snippet does with a name once that is bound: the members that it reads, and its calls of the API.
import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import type { Syntax } from '../../analysis/syntax.ts';
import type { Position } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { BUILT_IN_OBJECT_TYPES } from '../../scenario/types.ts';
import type { Program } from '../program.ts';
import type { FastForms } from './fast-forms.ts';
import { unknownMember } from './free-names.ts';
import type { Meaning } from './meaning.ts';

/** Which argument of a call names an object type. */
const TYPE_ARGUMENTS = new Map(
  Object.entries({
    'Sim.all': 0,
    'Sim.count': 0,
    'Sim.create': 0,
    'Space.near': 2,
    'Space.nearest': 1,
    'Space.at': 2,
    'Space.nearestPoint': 1,
  }),
);

export class Uses {
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly fastForms: FastForms;
  private readonly isModern: boolean;
  private readonly positionOf: (node: AnyNode) => Position;

  constructor(
    program: Program,
    syntax: Syntax,
    fastForms: FastForms,
    isModern: boolean,
    positionOf: Uses['positionOf'],
  ) {
    this.program = program;
    this.syntax = syntax;
    this.fastForms = fastForms;
    this.isModern = isModern;
    this.positionOf = positionOf;
  }

  private checkBareUse({ isOnlyAType }: Meaning, name: string, node: AnyNode): void {
    const parent = this.syntax.parents.get(node);
    if (!isOnlyAType || (parent?.type === 'BinaryExpression' && parent.operator === 'instanceof')) return;
    const message = `${name} is a type, which is no value`;
    this.program.disapprove(this.positionOf(node), 'wrong-kind', message, `For its name, write "${name}".`);
  }

  /** `chain` has the node of each part of the dotted `path`. */
  check(meaning: Meaning, path: readonly string[], chain: readonly AnyNode[]): void {
    const { report } = this.program;
    const next = chain.at(meaning.parts) as MemberExpression | undefined;
    const user = this.syntax.parents.get(chain[meaning.parts - 1]);
    if (meaning.code === '$.shared.nearestPoint' && user?.type === 'CallExpression')
      this.noteCall(path.join('.'), user);
    if (!next) return this.checkBareUse(meaning, path[0], chain[meaning.parts - 1]);
    const problem = unknownMember(meaning, path[meaning.parts - 1], path[meaning.parts]);
    // The older dialect may keep anything on an object, and may have faults in code that never runs.
    const isSuspect = this.isModern || meaning.members !== undefined || problem?.code === 'unsupported';
    if (problem && isSuspect) report.add(this.isModern ? 'error' : 'warning', this.positionOf(next.property), problem);

    const call = this.syntax.parents.get(next);
    const isOfApi = ['$.sim', '$.space', 'Math'].includes(meaning.code);
    if (isOfApi && call?.type === 'CallExpression' && call.callee === next) this.noteCall(path.join('.'), call);
  }

  /** Of a function of the API, by its dotted name. */
  private noteCall(name: string, call: CallExpression): void {
    const { report, scenario } = this.program;
    if (name === 'Sim.create') this.fastForms.spellOutCreation(call);
    if (name === 'Math.max') this.fastForms.clampAtZero(call);
    if (name === 'Space.near') this.fastForms.noteSearch(call);
    if (name === 'Space.randomEmptyCell') this.fastForms.noteCell(call, 'randomEmptyNumber');
    if (name === 'Space.cell') this.fastForms.noteCell(call, 'cellNumber');
    if (name === 'Space.at') this.fastForms.noteOccupants(call);
    if (name === 'Sim.all') this.fastForms.noteAll(call);
    if (['Sim.all', 'Space.cells', 'Space.at'].includes(name)) this.fastForms.noteList(call);
    const index = TYPE_ARGUMENTS.get(name);
    const argument = index === undefined ? undefined : call.arguments.at(index);
    if (argument?.type !== 'Literal' || typeof argument.value !== 'string') return;
    const known = [...scenario.objectTypes.keys(), ...BUILT_IN_OBJECT_TYPES];
    if (known.includes(argument.value)) return;
    const message = `There is no object type ${argument.value}`;
    report.error(this.positionOf(argument), { code: 'unknown-type', message, hint: suggest(argument.value, known) });
  }
}
