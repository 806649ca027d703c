// Fits a JavaScript snippet into generated code: binds its free names, and marks each statement with its place.
import type { AnyNode, Identifier, MemberExpression } from 'acorn';
import MagicString from 'magic-string';
import { parseSnippet, type Syntax } from '../../analysis/syntax.ts';
import type { Position, SourceText } from '../../diagnostics/source.ts';
import { guard } from '../../syntax/guards.ts';
import { isRoundedPower, rewritePower } from '../../syntax/power.ts';
import { spaceKeywords } from '../../syntax/spacing.ts';
import { HAS_OWN_THIS, isCalled, isWithin } from '../../syntax/tree.ts';
import { knownValueOf } from '../../syntax/value-types.ts';
import { identifier as safeIdentifier, literal, member } from '../lines.ts';
import type { Scope } from '../scope.ts';
import { CursorReport } from './completion.ts';
import { FastForms } from './fast-forms.ts';
import { meaningOf, unknownName } from './free-names.ts';
import { MemberForms } from './member-forms.ts';
import { Receivers } from './receivers.ts';
import { reportSlips } from './slips.ts';
import { givesValue, type Role, type Translation } from './translation.ts';
import { Uses } from './uses.ts';

const UNMARKED = ['BlockStatement', 'EmptyStatement', 'FunctionDeclaration', 'BreakStatement', 'ContinueStatement'];

const IS_FUNCTION = ['FunctionExpression', 'FunctionDeclaration', 'ArrowFunctionExpression'];

export class Binder {
  private readonly scope: Scope;
  private readonly text: SourceText;
  private readonly syntax: Syntax;
  private readonly dialect: 'modern' | 'JavaScript';
  private readonly output: MagicString;
  private readonly fastForms: FastForms;
  private readonly uses: Uses;
  private readonly receivers: Receivers;
  private readonly members: MemberForms;

  constructor(scope: Scope, text: SourceText, syntax: Syntax, dialect: Binder['dialect'], isLasting: boolean) {
    this.scope = scope;
    this.text = text;
    this.syntax = syntax;
    this.dialect = dialect;
    this.output = new MagicString(syntax.source);
    this.receivers = new Receivers(scope, syntax, (node) => this.positionOf(node));
    if (scope.program.report instanceof CursorReport) scope.program.report.search(this.receivers);
    this.members = new MemberForms(this.receivers, this.output, dialect === 'modern');
    this.fastForms = new FastForms(scope.program, syntax, this.output, this.members, isLasting);
    this.uses = new Uses(scope.program, syntax, this.fastForms, dialect === 'modern', (node) => this.positionOf(node));
  }

  /** `finish` may add to each node, inner ones first. */
  translate(role: Role, finish?: (node: AnyNode, output: MagicString) => void): MagicString {
    if (this.dialect === 'modern') reportSlips(this.receivers, role === 'value');
    spaceKeywords(this.syntax, this.output);
    this.renameLocals();
    this.bindArguments();
    const writes = new Set(this.syntax.free.filter(({ isWrite }) => isWrite).map(({ identifier }) => identifier));
    for (const identifier of new Set(this.syntax.free.map((use) => use.identifier))) {
      this.bind(identifier, identifier.name, writes.has(identifier));
    }
    for (const node of this.syntax.nodes) if (node.type === 'ThisExpression') this.bindThis(node);

    // Inner nodes first, so that what is put around a node goes around what was put into it.
    for (const node of this.syntax.nodes.toReversed()) {
      guard(node, this.output, () => this.scope.program.guard(this.positionOf(node)));
      this.adapt(node);
      finish?.(node, this.output);
    }
    return this.output;
  }

  private positionOf(node: AnyNode): Position {
    return this.text.positionOf(node.start - this.syntax.shift);
  }

  private replace(node: AnyNode, code: string): void {
    const { parents, source } = this.syntax;
    const written = source.slice(node.start, node.end);
    this.members.noteReplaced(node);
    if (written === code) return;
    const entry =
      parents.get(node)?.type === 'AssignmentPattern' ? parents.get(parents.get(node) as AnyNode) : parents.get(node);
    const isShorthand = entry?.type === 'Property' && entry.shorthand && entry.start === node.start;
    this.output.update(node.start, node.end, isShorthand ? `${written}: ${code}` : code);
  }

  /** `var e = this.e` must not become `var e = e`, and old code may use words that strict mode reserves. */
  private renameLocals(): void {
    for (const { name, identifiers } of this.syntax.locals) {
      const local = this.localName(name);
      if (local !== name) for (const identifier of identifiers) this.replace(identifier, local);
    }
  }

  localName(name: string): string {
    const isOurs = name === '$' || name === '$at' || (!this.scope.context.self && this.scope.isTaken(name));
    return name !== 'arguments' && (isOurs || safeIdentifier(name) !== name) ? `${name}$local` : name;
  }

  /** The variables at the top level. Each becomes a `var`, which a snapshot can read and write at any time. */
  openVariables(): Translation['variables'] {
    for (const node of this.syntax.script.body)
      if (node.type === 'VariableDeclaration' && node.kind !== 'var')
        this.output.update(node.start, node.start + node.kind.length, 'var');
    return this.syntax.topLevel.map((name) => [name, this.localName(name)]);
  }

  /** To the parser it is the snippet's own, even where the scenario has given a variable that name. */
  private bindArguments(): void {
    if (!this.scope.lookUp('arguments')) return;
    const uses = this.syntax.locals.flatMap(({ name, identifiers }) => (name === 'arguments' ? identifiers : []));
    for (const use of uses) if (!isWithin(this.syntax, use, HAS_OWN_THIS)) this.bind(use, 'arguments', false);
  }

  /** `start`, then each plain member access around it. */
  private chainFrom(start: AnyNode): AnyNode[] {
    const parent = this.syntax.parents.get(start);
    const goesOn = parent?.type === 'MemberExpression' && parent.object === start && !parent.computed;
    return [start, ...(goesOn ? this.chainFrom(parent) : [])];
  }

  private bind(start: AnyNode, name: string, isWrite: boolean): void {
    const { program } = this.scope;
    const chain = this.chainFrom(start);
    const path = [name, ...chain.slice(1).map((node) => ((node as MemberExpression).property as Identifier).name)];
    const meaning = meaningOf(this.scope, path, this.dialect);
    if (meaning && (!isWrite || meaning.isAssignable)) {
      const use = chain[meaning.parts - 1];
      this.replace(use, (isCalled(this.syntax, use) ? meaning.callee : undefined) ?? meaning.code);
      this.uses.check(meaning, path, chain);
      this.members.noteMeaning(use, meaning);
      return;
    }
    const at = this.positionOf(start);
    const problem = meaning
      ? { code: 'read-only', message: `${name} cannot be assigned` }
      : unknownName(
          this.scope,
          name,
          this.syntax.locals.map((local) => local.name),
        );
    if (this.dialect === 'modern') {
      program.report.error(
        at,
        isWrite && !problem.hint ? { ...problem, hint: `Declare it: let ${name} = ...` } : problem,
      );
      return;
    }
    if (isWrite) program.strays.assigned.add(name);
    else program.strays.uses.push({ name, at, problem });
    this.replace(start, member(program.share('strays', '{ __proto__: null }'), name));
  }

  private bindThis(node: AnyNode): void {
    const { context, program } = this.scope;
    if (isWithin(this.syntax, node, HAS_OWN_THIS)) return;
    const chain = this.chainFrom(node);
    const name = chain.length > 1 ? ((chain[1] as MemberExpression).property as Identifier).name : undefined;
    if (context.self) {
      const self = { code: 'this', ownerType: context.self, parts: 1, isAssignable: true };
      if (name !== undefined) this.uses.check(self, ['this', name], chain);
    } else if (name !== undefined && (this.dialect !== 'modern' || this.scope.lookUp(name))) {
      const parent = this.syntax.parents.get(chain[1]);
      this.bind(chain[1], name, parent?.type === 'AssignmentExpression' && parent.left === chain[1]);
    } else if (this.dialect === 'modern') {
      const hint = context.agent
        ? 'Name the agent with agentVariable on the rule.'
        : 'Name the object with a variable.';
      program.refuse(this.positionOf(node), 'unknown-name', '"this" is no object here', hint);
    } else this.replace(node, this.scope.asObject());
  }

  private adapt(node: AnyNode): void {
    const { output, scope, syntax } = this;
    const written = (): string => syntax.source.slice(node.start, node.end);
    this.members.rewrite(node);
    this.fastForms.rewrite(node);
    if (node.type === 'ImportExpression') {
      scope.program.refuse(this.positionOf(node), 'unsupported', '"import" is not supported');
    } else if (isRoundedPower(node)) {
      rewritePower(syntax, output, node, `${scope.program.use('portableMath')}.pow`);
    } else if (node.type === 'TemplateElement' && written().includes('\n')) {
      // Generated code is indented, which must not reach into text.
      output.update(
        node.start,
        node.end,
        written().replace(/\\[^]|\n/g, (part) => (part === '\n' ? '\\n' : part === '\\\n' ? '' : part)),
      );
    } else if (node.type === 'Literal' && !('regex' in node) && /^0\d|\\[\d\n]/.test(written())) {
      // Old octal forms are not allowed in a module.
      output.update(node.start, node.end, literal(node.value));
    } else if (/(Statement|Declaration)$/.test(node.type)) {
      this.mark(node);
    }
  }

  private mark(statement: AnyNode): void {
    const parent = this.syntax.parents.get(statement) as AnyNode;
    const isOurBracket = parent.type === 'Program' && this.syntax.shift > 0;
    const isLoopHead = parent.type.startsWith('For') && (parent as { body?: AnyNode }).body !== statement;
    if (UNMARKED.includes(statement.type) || parent.type === 'LabeledStatement' || isLoopHead || isOurBracket) return;
    const mark = this.scope.program.mark(this.positionOf(statement));
    // Without its own semicolon, a statement could run on into what we put after it.
    const lacksSemicolon =
      !/[;}]/.test(this.syntax.source[statement.end - 1]) ||
      (statement.type === 'ExpressionStatement' && this.syntax.source[statement.end - 1] === '}');
    const isInList = ['Program', 'BlockStatement', 'SwitchCase', 'StaticBlock'].includes(parent.type);
    const isSimple = !('body' in statement || 'consequent' in statement);
    this.output.prependRight(statement.start, isInList ? `${mark} ` : `{ ${mark} `);
    this.output.appendLeft(statement.end, `${lacksSemicolon && isSimple ? ';' : ''}${isInList ? '' : ' }'}`);
  }
}

/** Takes away the indentation that the XML gave it. */
function dedent(code: string): string {
  const [first, ...others] = code.trimEnd().split('\n');
  const margins = others.filter((line) => line.trim() !== '').map((line) => line.length - line.trimStart().length);
  const margin = margins.reduce((a, b) => Math.min(a, b), Infinity);
  return [first.trim(), ...others.map((line) => line.slice(margin))].join('\n').trim();
}

export function translateJavaScript(
  scope: Scope,
  text: SourceText,
  role: Role,
  dialect: Binder['dialect'],
): Translation {
  const [isExpression, isLasting] = [givesValue(role), role === 'script'];
  const syntax = parseSnippet(text, isExpression, dialect === 'modern', scope.program.report);
  if (!syntax) return { code: isExpression ? 'null' : '' };

  const binder = new Binder(scope, text, syntax, dialect, isLasting);
  if (isLasting) scope.program.unreachable.push(...syntax.enclosed());
  const variables = isLasting ? binder.openVariables() : undefined;
  const output = binder.translate(role);
  const [first] = syntax.script.body;
  if (isExpression && first.type === 'ExpressionStatement') {
    const { start, end, type } = first.expression;
    const code = dedent(output.slice(start, end));
    const known = dialect === 'modern' ? knownValueOf(first.expression) : undefined;
    return { code: ['SequenceExpression', 'ObjectExpression'].includes(type) ? `(${code})` : code, known };
  }
  const escapes = (node: AnyNode): boolean =>
    (node.type === 'ReturnStatement' || (node.type === 'VariableDeclaration' && node.kind === 'var')) &&
    !isWithin(syntax, node, IS_FUNCTION);
  return { code: dedent(output.toString()), needsOwnFunction: syntax.nodes.some(escapes), variables };
}
