// Parses a JavaScript snippet, and finds the names that it declares and those that it leaves free.
import { parse, type AnyNode, type Identifier } from 'acorn';
import { analyze, type Scope } from 'eslint-scope';
import { commaHint } from '../diagnostics/commas.ts';
import type { Report } from '../diagnostics/report.ts';
import type { SourceText } from '../diagnostics/source.ts';
import { numberAround, treeOf, type Tree } from '../syntax/tree.ts';
import { isTooDeep } from './nesting.ts';

/** Its `source` is the snippet, in brackets if it is an expression. */
export interface Syntax extends Tree {
  /** Where the snippet starts in `source`. */
  readonly shift: number;
  readonly free: readonly { readonly identifier: Identifier; readonly isWrite: boolean }[];
  readonly locals: readonly { readonly name: string; readonly identifiers: readonly Identifier[] }[];
  /** The names of those that it declares outside its functions and blocks, or there with `var`. */
  readonly topLevel: readonly string[];
  /** The names of other variables that hold changing state for the functions that it leaves behind. */
  readonly enclosed: () => string[];
}

const IS_DATA = /^(Array|Object|New)Expression$/;

const withoutPosition = (message: string): string => message.replace(/ \(\d+:\d+\)$/, '');

const usesByIdentifier = new WeakMap<Syntax['locals'], ReadonlyMap<AnyNode, readonly AnyNode[]>>();

/** Where the local variable that `use` names is declared, then its other uses. Undefined for anything else. */
export function usesOfLocal({ locals }: Syntax, use: AnyNode): readonly AnyNode[] | undefined {
  let uses = usesByIdentifier.get(locals);
  if (uses === undefined) {
    // An identifier that declares two variables, as the name of a class does, stands for the first.
    uses = new Map(
      locals.flatMap(({ identifiers }) => identifiers.map((each) => [each, identifiers] as const)).reverse(),
    );
    usesByIdentifier.set(locals, uses);
  }
  return uses.get(use);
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
  const tree = treeOf(source, script);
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
    shift,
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
