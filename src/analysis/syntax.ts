// Parses a JavaScript snippet, and finds the names that it declares and those that it leaves free.
import {
  parse,
  type AnyNode,
  type Identifier,
  type Literal,
  type MemberExpression,
  type Program as Script,
} from 'acorn';
import { analyze, type Scope } from 'eslint-scope';
import { commaHint } from '../diagnostics/commas.ts';
import type { Report } from '../diagnostics/report.ts';
import type { SourceText } from '../diagnostics/source.ts';
import { MAX_TREE_DEPTH, isTooDeep } from './nesting.ts';

export interface Syntax {
  /** What was parsed: the snippet, in brackets if it is an expression. */
  readonly source: string;
  /** Where the snippet starts in `source`. */
  readonly shift: number;
  readonly script: Script;
  /** Every node, each before its children. */
  readonly nodes: readonly AnyNode[];
  readonly parents: ReadonlyMap<AnyNode, AnyNode>;
  readonly free: readonly { readonly identifier: Identifier; readonly isWrite: boolean }[];
  readonly locals: readonly { readonly name: string; readonly identifiers: readonly Identifier[] }[];
  /** The names of those that it declares outside its functions and blocks, or there with `var`. */
  readonly topLevel: readonly string[];
  /** The names of other variables that hold changing state for the functions that it leaves behind. */
  readonly enclosed: () => string[];
}

/** What an expression may be made of, if it is to be free of effects. */
const PLAIN = ['BinaryExpression', 'MemberExpression', 'Identifier', 'Literal', 'ThisExpression', 'UnaryExpression'];
const IS_DATA = /^(Array|Object|New)Expression$/;

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';

const withoutPosition = (message: string): string => message.replace(/ \(\d+:\d+\)$/, '');

function flatten(script: Script): Pick<Syntax, 'nodes' | 'parents'> {
  const nodes: AnyNode[] = [];
  const parents = new Map<AnyNode, AnyNode>();
  const visit = (node: AnyNode, depth: number): void => {
    if (depth > MAX_TREE_DEPTH) throw new RangeError();
    nodes.push(node);
    for (const child of Object.values(node).flat().filter(isNode)) {
      parents.set(child, node);
      visit(child, depth + 1);
    }
  };
  visit(script, 0);
  return { nodes, parents };
}

export function nodesWithin({ nodes }: Syntax, outer: AnyNode): AnyNode[] {
  const first = nodes.indexOf(outer);
  let end = first + 1;
  while (end < nodes.length && nodes[end].start >= outer.start && nodes[end].end <= outer.end) end++;
  return nodes.slice(first, end);
}

export function isAccessOf(node: AnyNode, name: string): node is MemberExpression {
  return node.type === 'MemberExpression' && !node.computed && (node.property as Identifier).name === name;
}

/** The name of the member, unless code computes it. */
export function memberName({ computed, property }: MemberExpression): string | null {
  if (!computed) return property.type === 'Identifier' ? property.name : null;
  return property.type === 'Literal' && typeof property.value === 'string' ? property.value : null;
}

/** The name of an entry in an object literal or a pattern, unless code computes it. */
export function entryName(entry: AnyNode): string | null {
  if (entry.type !== 'Property' || entry.computed) return null;
  return entry.key.type === 'Identifier' ? entry.key.name : String((entry.key as Literal).value);
}

export function isCalled({ parents }: Syntax, node: AnyNode): boolean {
  const parent = parents.get(node);
  return parent?.type === 'CallExpression' && parent.callee === node;
}

/** Whether `node` is the target of an assignment, an update, a pattern or the head of a loop. */
export function isWritten({ parents }: Syntax, node: AnyNode): boolean {
  const parent = parents.get(node);
  if (!parent) return false;
  if (parent.type === 'Property') return parent.value === node && parents.get(parent)?.type === 'ObjectPattern';
  if (/^(Assignment|For(In|Of))/.test(parent.type)) return (parent as { left: AnyNode }).left === node;
  return ['UpdateExpression', 'ArrayPattern', 'RestElement'].includes(parent.type);
}

export function isWithin(syntax: Syntax, node: AnyNode, types: readonly string[]): boolean {
  const parent = syntax.parents.get(node);
  return parent !== undefined && (types.includes(parent.type) || isWithin(syntax, parent, types));
}

/** Inside these, `this` is not the snippet's. */
export const HAS_OWN_THIS = ['FunctionExpression', 'FunctionDeclaration', 'PropertyDefinition', 'StaticBlock'];

/** Where the local variable that `use` names is declared, then its other uses. Undefined for anything else. */
export function usesOfLocal({ locals }: Syntax, use: AnyNode): readonly AnyNode[] | undefined {
  return locals.find(({ identifiers }) => identifiers.some((each) => each === use))?.identifiers;
}

export function isPlain(syntax: Syntax, node: AnyNode): boolean {
  return nodesWithin(syntax, node).every(({ type }) => PLAIN.includes(type));
}

/** A semicolon after an expression is tolerated, also before a comment. */
function withoutFinalSemicolon(code: string): string {
  return code.replace(/;(?=(?:\s|\/\/[^\n"']*(?:\n|$)|\/\*(?:[^*]|\*(?!\/))*\*\/)*$)/, ' ');
}

/** Those of blocks and of functions that are called where they stand, if another function may change them. */
function enclosedVariables(scopes: readonly Scope[], parents: Syntax['parents']): string[] {
  const runsAtOnce = (scope: Scope): boolean => {
    const [block, parent] = [scope.block as AnyNode, parents.get(scope.block as AnyNode)];
    const isLeftBehind =
      block.type.includes('Function') && !(parent?.type === 'CallExpression' && parent.callee === block);
    return !isLeftBehind && (scope.upper === null || runsAtOnce(scope.upper));
  };
  const variables = scopes.slice(2).flatMap((scope) => (runsAtOnce(scope) ? scope.variables : []));
  const changing = variables.filter(({ references }) => {
    const holdsData = references.some(
      ({ init, writeExpr, partial }) => init && !partial && IS_DATA.test(writeExpr?.type ?? ''),
    );
    return references.some((use) => !runsAtOnce(use.from) && (holdsData || use.isWrite()));
  });
  return changing.map(({ name }) => name);
}

function analyse(source: string, shift: number, isStrict: boolean): Syntax {
  const script = parse(source, {
    ecmaVersion: 2022,
    ranges: true,
    allowReturnOutsideFunction: true,
    strict: isStrict,
  } as never);
  const tree = flatten(script);
  const { globalScope, scopes } = analyze(script as never, { ecmaVersion: 2022, nodejsScope: true, ignoreEval: true });
  const free = (globalScope?.through ?? []).map((use) => ({
    identifier: use.identifier as unknown as Identifier,
    isWrite: use.isWrite(),
  }));
  const locals = scopes
    .flatMap(({ variables }) => variables)
    .map(({ name, identifiers, references }) => ({
      name,
      identifiers: [
        ...new Set([...identifiers, ...references.map(({ identifier }) => identifier)]),
      ] as unknown as Identifier[],
    }));
  const topLevel = scopes[1].variables.filter(({ defs }) => defs.length > 0).map(({ name }) => name);
  return {
    source,
    shift,
    script,
    ...tree,
    free,
    locals,
    topLevel,
    enclosed: () => enclosedVariables(scopes, tree.parents),
  };
}

/** The names that a generated expression takes from around it, `this` among them. Null if it is faulty. */
export function namesUsedBy(expression: string): string[] | null {
  try {
    const { free, nodes } = analyse(`(${expression})`, 1, true);
    const usesThis = nodes.some(({ type }) => type === 'ThisExpression');
    return [...free.map(({ identifier }) => identifier.name), ...(usesThis ? ['this'] : [])];
  } catch {
    return null;
  }
}

/** Why `code` cannot stand in a method of the generated module, or null if it can. */
export function obstacleInModule(code: string): string | null {
  try {
    parse(`({ method() { ${code}\n} })`, { ecmaVersion: 2022, sourceType: 'module' });
    return null;
  } catch (error) {
    return withoutPosition((error as Error).message);
  }
}

/** The digits, points and commas around an offset. */
export function numberAround(code: string, offset: number): string {
  return `${/[\d.,]*$/.exec(code.slice(Math.max(0, offset - 40), offset))?.[0]}${/^[\d.,]*/.exec(code.slice(offset))?.[0]}`;
}

function syntaxHint(code: string, offset: number, message: string, isExpression: boolean): string | undefined {
  const comma = commaHint(numberAround(code, offset));
  if (comma) return comma;
  if (isExpression && /^\s*(return|if|for|let|const|var)\b|;\s*\S/.test(code))
    return 'One expression is needed here. Statements belong in <Code> or in a function.';
  if (message.startsWith('Assigning to rvalue')) return 'To compare, write ===.';
  if (/^(and|or)\b/i.test(code.slice(offset)) || /\bnot\s+$/i.test(code.slice(0, offset)))
    return 'Write &amp;&amp; for "and", || for "or", and ! for "not".';
  return undefined;
}

/** Null after reporting why it cannot be parsed. */
export function parseSnippet(
  text: SourceText,
  isExpression: boolean,
  isStrict: boolean,
  report: Report,
): Syntax | null {
  if (isTooDeep(text, report)) return null;
  const shift = isExpression ? 1 : 0;
  try {
    const syntax = analyse(isExpression ? `(${withoutFinalSemicolon(text.value)}\n)` : text.value, shift, isStrict);
    const [statement, ...others] = syntax.script.body;
    // The brackets were ours, so an expression such as `a) + (b` must not pass for having used them.
    const isWhole = statement?.type === 'ExpressionStatement' && statement.expression.start > 0 && others.length === 0;
    if (!isExpression || isWhole) return syntax;
    report.error(text.start, { code: 'syntax', message: 'The brackets of this expression do not match' });
  } catch (error) {
    const { pos, message } = error as SyntaxError & { pos?: number };
    if (pos === undefined || /stack/.test(message)) {
      report.error(text.start, { code: 'limit', message: 'This snippet is nested too deeply' });
      return null;
    }
    const end = text.value.trimEnd().length;
    const reason = pos - shift >= end ? 'The code ends too early' : withoutPosition(message);
    const hint = syntaxHint(text.value, pos - shift, message, isExpression);
    report.error(text.positionOf(Math.max(0, Math.min(pos - shift, end))), {
      code: 'syntax',
      message: `${reason} in this JavaScript`,
      hint,
    });
  }
  return null;
}
