// A line of the console as the text of a function, in which it means what it would in a rule.
import { parse, type AnyNode, type VariableDeclaration } from 'acorn';
import MagicString from 'magic-string';
import { Fault } from '../../aor/common/fault.ts';
import { guard } from '../../syntax/guards.ts';
import { caretSlip, commaSlip } from '../../syntax/operators.ts';
import { isRoundedPower, rewritePower } from '../../syntax/power.ts';
import { spaceKeywords } from '../../syntax/spacing.ts';
import { isWritten, nodesWithin, treeOf, type Tree } from '../../syntax/tree.ts';

export interface Translated {
  /** An expression for a `Compiled`. */
  readonly code: string;
  /** The variables that it declares at its top level, which are to outlast it. */
  readonly declared: readonly string[];
  /** The functions and classes that it declares there, which cannot. */
  readonly functions: readonly string[];
  /** It ends with an expression. */
  readonly givesValue: boolean;
}

export interface Helpers {
  /** Called in each turn of a loop and each call of a function. */
  readonly $pass: () => void;
  /** Stands for an object that is written to. */
  readonly $vetted: (target: unknown) => unknown;
  readonly $pow: (base: number, exponent: number) => number;
}

/** `scope` has every free name. */
export type Compiled = (scope: object) => (helpers: Helpers) => unknown;

function parsed(source: string): Tree {
  try {
    return treeOf(source, parse(source, { ecmaVersion: 2022, strict: true } as never));
  } catch (error) {
    const { pos, message } = error as SyntaxError & { pos?: number };
    if (pos === undefined) throw new Fault('limit', 'This line is nested too deeply');
    const reason = message.replace(/ \(\d+:\d+\)$/, '');
    throw new Fault(
      'syntax',
      pos >= source.trimEnd().length ? 'The line ends too early' : `${reason} at character ${pos + 1}`,
    );
  }
}

function check(tree: Tree, node: AnyNode): void {
  const slip =
    node.type === 'SequenceExpression'
      ? commaSlip(tree, node, false)
      : node.type === 'BinaryExpression' && caretSlip(tree, node);
  if (slip) throw new Fault(slip.code, slip.message, slip);
  if (node.type === 'ImportExpression' || ('async' in node && node.async))
    throw new Fault('unsupported', 'A line runs whole between two steps, so it can neither wait nor import');
}

function rewrite(tree: Tree, output: MagicString, node: AnyNode): void {
  guard(node, output, () => '$pass()');
  if (isRoundedPower(node)) rewritePower(tree, output, node, '$pow');
  const isPublic =
    node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';
  if (isPublic && isWritten(tree, node))
    output.prependRight(node.object.start, '$vetted((').appendLeft(node.object.end, '))');
}

/** Makes assignments of it, which the scope takes. Returns the names. */
function openDeclaration(
  tree: Tree,
  output: MagicString,
  { start, kind, declarations }: VariableDeclaration,
): string[] {
  for (const { init, end } of declarations) if (!init) output.appendLeft(end, ' = undefined');
  output.update(start, start + kind.length, ';(').appendLeft(declarations[declarations.length - 1].end, ');');
  return declarations.flatMap(({ id }) =>
    nodesWithin(tree, id).flatMap((node) =>
      node.type === 'Identifier' && (node === id || isWritten(tree, node)) ? node.name : [],
    ),
  );
}

/** Throws a `Fault` if it cannot be run. Its value is that of its last statement. */
export function translateLine(typed: string): Translated {
  // A line that looks like a record is meant as one, and not as a block.
  const source = /^\{\s*[\w'"]+\s*:[^]*\}$/.test(typed) ? `(${typed})` : typed;
  const tree = parsed(source);
  const [output, statements] = [new MagicString(source), tree.script.body];
  for (const node of tree.nodes) check(tree, node);
  spaceKeywords(tree, output);
  // Inner nodes first, so that what is put around a node goes around what was put into it.
  for (const node of tree.nodes.toReversed()) rewrite(tree, output, node);
  const declared = statements.flatMap((each) =>
    each.type === 'VariableDeclaration' ? openDeclaration(tree, output, each) : [],
  );
  const functions = statements.flatMap((each) =>
    each.type === 'FunctionDeclaration' || each.type === 'ClassDeclaration' ? each.id.name : [],
  );
  const last = statements.at(-1);
  const givesValue = last?.type === 'ExpressionStatement';
  if (givesValue) output.prependRight(last.start, ';return ');
  // Only code that is not strict may use `with`, and the line itself is strict.
  const line = `function ({ $pass, $vetted, $pow }) { return function () { 'use strict'; ${output.toString()}\n}(); }`;
  return { code: `(function ($scope) { with ($scope) return ${line}; })`, declared, functions, givesValue };
}
