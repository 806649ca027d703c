// Fits a JavaScript snippet into generated code: binds its free names, and marks each statement with its place.
import type { AnyNode, Identifier, MemberExpression } from 'acorn';
import MagicString from 'magic-string';
import type { Position, SourceText } from '../../diagnostics/source.ts';
import { identifier as safeIdentifier, literal, member } from '../lines.ts';
import type { Scope } from '../scope.ts';
import { FastForms } from './fast-forms.ts';
import { API_FIELDS, meaningOf, unknownName, type Meaning } from './free-names.ts';
import { guard } from './guards.ts';
import { parseSnippet, type Syntax } from './javascript-syntax.ts';
import { isRoundedPower, rewritePower } from './power.ts';
import { Slips } from './slips.ts';
import { Uses } from './uses.ts';

export interface Translation {
  readonly code: string;
  /** It has a `return` or a `var`, which must not reach the function around it. */
  readonly needsOwnFunction?: boolean;
  /** Those at its top level, each with its name in `code`. Only of a lasting script. */
  readonly variables?: readonly (readonly [name: string, local: string])[];
}

const UNMARKED = ['BlockStatement', 'EmptyStatement', 'FunctionDeclaration', 'BreakStatement', 'ContinueStatement'];
const HAS_OWN_THIS = ['FunctionExpression', 'FunctionDeclaration', 'PropertyDefinition', 'StaticBlock'];
const IS_FUNCTION = ['FunctionExpression', 'FunctionDeclaration', 'ArrowFunctionExpression'];

class Binder {
  private readonly scope: Scope;
  private readonly text: SourceText;
  private readonly syntax: Syntax;
  private readonly dialect: 'modern' | 'JavaScript';
  private readonly output: MagicString;
  private readonly fastForms: FastForms;
  private readonly uses: Uses;

  constructor(scope: Scope, text: SourceText, syntax: Syntax, dialect: Binder['dialect']) {
    this.scope = scope;
    this.text = text;
    this.syntax = syntax;
    this.dialect = dialect;
    this.output = new MagicString(syntax.source);
    this.fastForms = new FastForms(scope.program, syntax, this.output);
    this.uses = new Uses(scope.program, syntax, this.fastForms, dialect === 'modern', (node) => this.positionOf(node));
  }

  translate(): MagicString {
    if (this.dialect === 'modern') new Slips(this.scope, this.syntax, (node) => this.positionOf(node)).report();
    this.renameLocals();
    this.bindArguments();
    const writes = new Set(this.syntax.free.filter(({ isWrite }) => isWrite).map(({ identifier }) => identifier));
    for (const identifier of new Set(this.syntax.free.map((use) => use.identifier))) {
      this.bind(identifier, identifier.name, writes.has(identifier));
    }
    for (const node of this.syntax.nodes) if (node.type === 'ThisExpression') this.bindThis(node);
    this.fastForms.planTallies();
    // Inner nodes first, so that what is put around a node goes around what was put into it.
    for (const node of this.syntax.nodes.toReversed()) {
      guard(node, this.output, () => this.scope.program.guard(this.positionOf(node)));
      this.adapt(node);
    }
    return this.output;
  }

  private positionOf(node: AnyNode): Position {
    return this.text.positionOf(node.start - this.syntax.shift);
  }

  private replace(node: AnyNode, code: string): void {
    const { parents, source } = this.syntax;
    const written = source.slice(node.start, node.end);
    if (written === code) return;
    const holder =
      parents.get(node)?.type === 'AssignmentPattern' ? parents.get(parents.get(node) as AnyNode) : parents.get(node);
    const isShorthand = holder?.type === 'Property' && holder.shorthand && holder.start === node.start;
    this.output.update(node.start, node.end, isShorthand ? `${written}: ${code}` : code);
  }

  /** `var e = this.e` must not become `var e = e`, and old code may use words that strict mode reserves. */
  private renameLocals(): void {
    for (const { name, identifiers } of this.syntax.locals) {
      const local = this.localName(name);
      if (local !== name) for (const identifier of identifiers) this.replace(identifier, local);
    }
  }

  private localName(name: string): string {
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
    for (const use of uses) if (!this.isWithin(use, HAS_OWN_THIS)) this.bind(use, 'arguments', false);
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
      const holder = this.syntax.parents.get(use);
      const isCalled = holder?.type === 'CallExpression' && holder.callee === use;
      this.replace(use, (isCalled ? meaning.callee : undefined) ?? meaning.code);
      this.uses.check(meaning, path, chain);
      this.keepOwner(meaning, path, chain);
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

  /** A function of the API needs its `this` also where it is handed on, as in `forEach(Sim.destroy)`. */
  private keepOwner({ code, parts }: Meaning, path: readonly string[], chain: readonly AnyNode[]): void {
    const [, owner, named] = /^(\$\.(?:sim|space|random))(?:\.(\w+))?$/.exec(code) ?? [];
    const [name, use] = named ? [named, chain[parts - 1]] : [path[parts], chain.at(parts)];
    if (!owner || API_FIELDS.includes(name)) return;
    if (!use) return this.bindIfTakenApart(chain[parts - 1], owner);
    const parent = this.syntax.parents.get(use);
    const isArgument = parent?.type === 'CallExpression' && parent.callee !== use;
    if (isArgument || parent?.type === 'VariableDeclarator') this.output.appendLeft(use.end, `?.bind(${owner})`);
  }

  /** As in `const { uniform } = Random`. */
  private bindIfTakenApart(node: AnyNode, owner: string): void {
    const parent = this.syntax.parents.get(node);
    const target = parent && ('id' in parent ? parent.id : 'left' in parent ? parent.left : null);
    if (target?.type === 'ObjectPattern')
      this.replace(node, `${this.scope.program.use('withBoundFunctions')}(${owner})`);
  }

  private bindThis(node: AnyNode): void {
    const { context, program } = this.scope;
    if (this.isWithin(node, HAS_OWN_THIS)) return;
    const chain = this.chainFrom(node);
    const name = chain.length > 1 ? ((chain[1] as MemberExpression).property as Identifier).name : undefined;
    if (context.self) {
      const self = { code: 'this', holder: context.self, parts: 1, isAssignable: true };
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

  isWithin(node: AnyNode, types: readonly string[]): boolean {
    const parent = this.syntax.parents.get(node);
    return parent !== undefined && (types.includes(parent.type) || this.isWithin(parent, types));
  }

  private adapt(node: AnyNode): void {
    const { output, scope, syntax } = this;
    const written = (): string => syntax.source.slice(node.start, node.end);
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
  isExpression: boolean,
  dialect: Binder['dialect'],
  isLasting = false,
): Translation {
  const syntax = parseSnippet(text, isExpression, dialect === 'modern', scope.program.report);
  if (!syntax) return { code: isExpression ? 'null' : '' };
  scope.program.hasOldJavaScript ||= dialect === 'JavaScript';
  const binder = new Binder(scope, text, syntax, dialect);
  if (isLasting) scope.program.unreachable.push(...syntax.enclosed());
  const variables = isLasting ? binder.openVariables() : undefined;
  const output = binder.translate();
  const [first] = syntax.script.body;
  if (isExpression && first.type === 'ExpressionStatement') {
    const { start, end, type } = first.expression;
    const code = dedent(output.slice(start, end));
    return { code: ['SequenceExpression', 'ObjectExpression'].includes(type) ? `(${code})` : code };
  }
  const escapes = (node: AnyNode): boolean =>
    (node.type === 'ReturnStatement' || (node.type === 'VariableDeclaration' && node.kind === 'var')) &&
    !binder.isWithin(node, IS_FUNCTION);
  return { code: dedent(output.toString()), needsOwnFunction: syntax.nodes.some(escapes), variables };
}
