// Rewrites the uses of members that JavaScript would get wrong: a function that is handed on loses its object, a property
// takes a value of any type, and a call takes any number of arguments.
import type { AnyNode, AssignmentExpression, CallExpression, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import type { Syntax } from '../../analysis/syntax.ts';
import { entryName, isAccessOf, isCalled, isWritten, memberName } from '../../syntax/tree.ts';
import { UNKNOWN, knownValueOf, type KnownValue } from '../../syntax/value-types.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import { checkFor } from '../values/vetting.ts';
import { surplusIn, tooManyArguments } from './arguments.ts';
import { API_FUNCTIONS } from './free-names.ts';
import type { Meaning } from './meaning.ts';
import type { Receivers } from './receivers.ts';

/** By the code that their names are bound to. */
const API_OWNERS = new Map(Object.entries({ '$.sim': 'Sim', '$.space': 'Space', '$.random': 'Random' }));
/** The assignments that may store their right side, or text that it is part of. The others store a number. */
const STORING = ['=', '+=', '&&=', '||=', '??='];
/** A member that is used in one of these ways is not handed on. */
const NOT_HANDED_ON = ['MemberExpression', 'NewExpression', 'TaggedTemplateExpression', 'UnaryExpression'];

export class MemberForms {
  private readonly receivers: Receivers;
  private readonly program: Program;
  private readonly syntax: Syntax;
  private readonly output: MagicString;
  private readonly isModern: boolean;
  /** The names and dotted paths that have been bound, and the meaning of each. */
  private readonly meanings = new Map<AnyNode, Meaning | null>();

  constructor(receivers: Receivers, output: MagicString, isModern: boolean) {
    this.receivers = receivers;
    this.program = receivers.scope.program;
    this.syntax = receivers.syntax;
    this.output = output;
    this.isModern = isModern;
  }

  noteReplaced(node: AnyNode): void {
    this.meanings.set(node, null);
  }

  noteMeaning(node: AnyNode, meaning: Meaning): void {
    this.meanings.set(node, meaning);
  }

  /** Once names are bound. Inner nodes come first. */
  rewrite(node: AnyNode): void {
    const meaning = this.meanings.get(node);
    if (meaning) return this.bindName(node, meaning);
    if (this.isModern && node.type === 'AssignmentExpression') return this.vetAssignment(node);
    if (this.isModern && node.type === 'CallExpression') return this.vetCall(node);
    if (!this.isPlainMember(node)) return;
    if (!isWritten(this.syntax, node)) this.bindMember(node);
    else if (this.isModern) this.vetTarget(node);
  }

  /** Not one that a name was bound as, nor one that only a class can reach. */
  private isPlainMember(node: AnyNode): node is MemberExpression {
    if (node.type !== 'MemberExpression' || this.meanings.has(node)) return false;
    return node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';
  }

  private wrap({ start, end }: AnyNode, before: string, after: string): void {
    this.output.prependRight(start, before).appendLeft(end, after);
  }

  /** Code that gives the value of `node` again, once that has been evaluated. */
  private repeat(node: AnyNode): string {
    if (['Identifier', 'ThisExpression', 'Literal'].includes(node.type) && !this.meanings.get(node)?.receiver)
      return this.output.slice(node.start, node.end);
    const name = this.receivers.scope.scratch('held');
    this.wrap(node, `(${name} = (`, '))');
    return name;
  }

  private isHandedOn(node: AnyNode): boolean {
    const parent = this.syntax.parents.get(node) as AnyNode;
    const isOperand =
      NOT_HANDED_ON.includes(parent.type) && !(parent.type === 'NewExpression' && parent.callee !== node);
    return !isOperand && !isCalled(this.syntax, node);
  }

  /** As in `items.map(square)`, or `const { uniform } = Random`. */
  private bindName(node: AnyNode, { receiver, code, ownerType }: Meaning): void {
    const parent = this.syntax.parents.get(node) as AnyNode;
    const target = parent.type === 'VariableDeclarator' ? parent.id : 'left' in parent ? parent.left : null;
    const isShorthand = parent.type === 'Property' && parent.shorthand;
    if (receiver && this.isHandedOn(node)) {
      const call = `${this.program.use('bound')}(${code}, ${receiver})`;
      this.output.update(node.start, node.end, isShorthand ? `${entryName(parent)}: ${call}` : call);
    } else if (target?.type === 'ObjectPattern' && (API_OWNERS.has(code) || ownerType)) {
      const takesFunction = target.properties.some((entry) => this.program.members.isFunction(entryName(entry) ?? ''));
      if (takesFunction || !ownerType) this.wrap(node, `${this.program.use('withBoundFunctions')}(`, ')');
    }
  }

  /** As in `forEach(Sim.destroy)`. Old code has the habits of prototypes, so only the API and `Global` are bound in it. */
  private bindMember(node: MemberExpression): void {
    const [name, { object }] = [memberName(node) ?? '', node];
    const { code = '' } = this.meanings.get(object) ?? {};
    const isOfNetwork = this.receivers.apiName(object).startsWith('Network.') && name !== 'size';
    const isOfApi = isOfNetwork || API_FUNCTIONS.get(API_OWNERS.get(code) ?? '')?.has(name) === true;
    const isDeclared = this.program.members.isFunction(name) && (this.isModern || code === '$.globals');
    if (!(isOfApi || isDeclared) || !this.isHandedOn(node) || isAccessOf(object, 'prototype') || isCutShort(object))
      return;
    this.wrap(node, `${this.program.use('bound')}(`, `, ${this.repeat(object)})`);
  }

  private checkOf(target: MemberExpression, value: KnownValue): string | null {
    const isItem = target.computed && knownValueOf(target.property).type === 'number';
    return isItem ? null : checkFor(this.program, memberName(target), value);
  }

  private vetAssignment({ left, operator, right }: AssignmentExpression): void {
    if (!this.isPlainMember(left) || !STORING.includes(operator)) return;
    const check = this.checkOf(left, this.knownValueOf(right));
    if (check === null) return;
    const [owner, name] = [this.repeat(left.object), memberName(left)];
    const key = name === null ? this.repeat(left.property) : literal(name);
    this.wrap(right, `${this.program.use(check)}(${owner}, ${key}, (`, '))');
  }

  /** With `Health.SICK` as the text that it is. */
  private knownValueOf(node: AnyNode): KnownValue {
    const isLiteral =
      node.type === 'MemberExpression' && this.program.scenario.enumerations.has(this.meanings.get(node)?.type ?? '');
    return isLiteral && this.meanings.get(node)?.parts === 2
      ? { type: 'string', constant: memberName(node) }
      : knownValueOf(node);
  }

  /** A target whose value is not at hand: in a pattern, in the head of a loop, or of an operator that computes it. */
  private vetTarget(node: MemberExpression): void {
    const parent = this.syntax.parents.get(node) as AnyNode;
    if (parent.type === 'AssignmentExpression' && STORING.includes(parent.operator)) return;
    const isArithmetic = parent.type === 'AssignmentExpression' || parent.type === 'UpdateExpression';
    // A number is wrong only for a property that is known to be none, or that is not declared at all.
    if (isArithmetic && node.computed && !this.program.analysis.hasOldJavaScript) return;
    if (this.checkOf(node, isArithmetic ? { type: 'number' } : UNKNOWN) === null) return;
    const codeOf = ({ start, end }: AnyNode): string => `(${this.output.slice(start, end)})`;
    const key = node.computed ? codeOf(node.property) : literal(memberName(node));
    this.output.overwrite(
      node.start,
      node.end,
      `new ${this.program.use('VettedMember')}(${codeOf(node.object)}, ${key}).value`,
    );
  }

  private vetCall(call: CallExpression): void {
    const {
      callee,
      arguments: [first],
    } = call;
    if (!this.isPlainMember(callee) || isCutShort(callee.object)) return;
    const name = memberName(callee) ?? '';
    if (this.receivers.apiName(callee) === 'Object.assign')
      return void this.output.overwrite(callee.start, callee.end, this.program.use('assignVetted'));
    if (this.meanings.get(callee.object)?.members && this.receivers.apiName(callee) !== `Global.${name}`) return;
    const arity = this.program.members.mostArguments(name);
    if (arity !== undefined && surplusIn(call, arity))
      return this.wrap(
        callee.object,
        `${this.program.use('refuseIfEntity')}((`,
        `), ${literal(tooManyArguments(name, arity))})`,
      );
    if (arity !== undefined && first && first.type !== 'SpreadElement') this.vetSetter(callee, name, first);
  }

  private vetSetter({ object }: MemberExpression, name: string, value: AnyNode): void {
    const { members, ownerTypes } = this.program;
    const rest = /^set(\p{Lu}.*)/u.exec(name)?.[1] ?? '';
    const property = [rest.charAt(0).toLowerCase() + rest.slice(1), rest].find(
      (each) => members.declarationsOf(each).length > 0,
    );
    // A function that the scenario declares under that name may take what it likes.
    if (!property || ownerTypes.all.some((ownerType) => ownerType.declares(name))) return;
    const check = checkFor(this.program, property, this.knownValueOf(value));
    if (check) this.wrap(value, `${this.program.use(check)}(${this.repeat(object)}, ${literal(property)}, (`, '))');
  }
}

/** Whether a `?.` in it may skip what follows, which brackets around it would prevent. */
function isCutShort(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isCutShort(node.object);
  return node.type === 'CallExpression' && (node.optional || isCutShort(node.callee));
}
