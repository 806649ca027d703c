// If-conversion: a comparison that decides whether to add 1 is added itself. A processor cannot predict which of many
// neighbours pass a test, and each miss costs as much as a dozen neighbours.
import type {
  AnyNode,
  ConditionalExpression,
  Identifier,
  IfStatement,
  LogicalExpression,
  VariableDeclaration,
} from 'acorn';
import type MagicString from 'magic-string';
import { usesOfLocal, type Syntax } from '../../analysis/syntax.ts';
import { isGivenValue, isPlain } from '../../syntax/tree.ts';

const PASSED = '$passed';

const isComparison = (node: AnyNode): boolean =>
  node.type === 'BinaryExpression' && /^([!=]==?|[<>]=?)$/.test(node.operator);
const isPlainComparison = (syntax: Syntax, node: AnyNode): boolean => isComparison(node) && isPlain(syntax, node);
const isNumber = (node: AnyNode, value: number): boolean => node.type === 'Literal' && node.value === value;
const alone = (node: AnyNode): AnyNode =>
  node.type === 'BlockStatement' && node.body.length === 1 ? node.body[0] : node;

/** Of `n + 1` or `n - 1`. */
function signOfStep(sum: AnyNode, { name }: Identifier): string | null {
  if (sum.type !== 'BinaryExpression' || !/^[+-]$/.test(sum.operator)) return null;
  return sum.left.type === 'Identifier' && sum.left.name === name && isNumber(sum.right, 1) ? sum.operator : null;
}

/** `n++`, `n += 1` or `n = n + 1`, or the same with a minus. */
function stepAt(node: AnyNode): { variable: AnyNode; sign: string } | null {
  if (node.type === 'UpdateExpression') return { variable: node.argument, sign: node.operator[0] };
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier') return null;
  const { left: variable, operator, right } = node;
  if (/^[+-]=$/.test(operator)) return isNumber(right, 1) ? { variable, sign: operator[0] } : null;
  const sign = operator === '=' ? signOfStep(right, variable) : null;
  return sign === null ? null : { variable, sign };
}

/** Whether `declaration` has run whenever `use` is reached. A `case` may be skipped, and a function may be hoisted. */
function isPast({ parents }: Syntax, declaration: AnyNode, use: AnyNode): boolean {
  const scope = parents.get(declaration) as AnyNode;
  for (let node = parents.get(use); node !== scope; node = parents.get(node))
    if (node === undefined || node.type === 'FunctionDeclaration') return false;
  return declaration.end <= use.start && /^(Program|BlockStatement|ForStatement)$/.test(scope.type);
}

/** Adding 0 changes no variable that starts as a number and is only stepped: it is never text, and never -0. */
function isCounter(syntax: Syntax, variable: AnyNode): boolean {
  const [first, ...others] = usesOfLocal(syntax, variable) ?? [];
  const declarator = first && syntax.parents.get(first);
  if (declarator?.type !== 'VariableDeclarator' || declarator.init?.type !== 'Literal') return false;
  const declaration = syntax.parents.get(declarator) as VariableDeclaration;
  if (declaration.kind === 'const' || !isPast(syntax, declaration, variable)) return false;
  const isStepped = (use: AnyNode): boolean =>
    !isGivenValue(syntax, use) || stepAt(syntax.parents.get(use) as AnyNode)?.variable === use;
  return typeof declarator.init.value === 'number' && others.every(isStepped);
}

/** The start of an assignment that adds to the counter which `statement` steps. */
function sumFor(syntax: Syntax, output: MagicString, statement: AnyNode | undefined): string | null {
  const step = statement?.type === 'ExpressionStatement' ? stepAt(statement.expression) : null;
  if (!step || !isCounter(syntax, step.variable)) return null;
  const [declared] = usesOfLocal(syntax, step.variable) as readonly AnyNode[];
  return `${output.slice(declared.start, declared.end)} ${step.sign}=`;
}

/** Whether `jump` only skips the rest of the block that is the body of `owner`. */
function skipsBody(jump: AnyNode, owner: AnyNode | undefined): boolean {
  if (jump.type === 'ContinueStatement') return !jump.label && /^For/.test(owner?.type ?? '');
  return jump.type === 'ReturnStatement' && !jump.argument && /Function/.test(owner?.type ?? '');
}

/** `if (test) n++`, and `if (test) continue; n++` at the end of a loop, or with `return` at that of a function. */
function convertIf(syntax: Syntax, output: MagicString, choice: IfStatement): void {
  const { test } = choice;
  const effect = alone(choice.consequent);
  const block = syntax.parents.get(choice) as AnyNode;
  const [before, last] = block.type === 'BlockStatement' ? block.body.slice(-2) : [];
  const skips = before === choice && last !== undefined && skipsBody(effect, syntax.parents.get(block));
  const sum = sumFor(syntax, output, skips ? last : effect);
  if (sum === null) return;
  output.update(choice.start, test.start, `${sum} +${skips ? '!' : ''}(`);
  output.overwrite(test.end, choice.end, ');');
  if (skips) output.overwrite(last.start, last.end, ';');
}

/** `if (test) n++; else m++`. */
function convertIfElse(syntax: Syntax, output: MagicString, choice: IfStatement, alternate: AnyNode): void {
  const [yes, no] = [choice.consequent, alternate].map((branch) => sumFor(syntax, output, alone(branch)));
  if (yes === null || no === null || syntax.locals.some(({ name }) => name === PASSED)) return;
  output.update(choice.start, choice.test.start, `{ const ${PASSED} = +(`);
  output.overwrite(choice.test.end, choice.end, `); ${yes} ${PASSED}; ${no} 1 - ${PASSED}; }`);
}

/** `if (first && test) n++`. The first test keeps its branch, since it may guard the second. */
function convertLastTest(syntax: Syntax, output: MagicString, choice: IfStatement, both: LogicalExpression): void {
  const sum = both.operator === '&&' ? sumFor(syntax, output, alone(choice.consequent)) : null;
  if (sum === null || choice.alternate || !isPlainComparison(syntax, both.right)) return;
  const [first, test] = [both.left, both.right].map(({ start, end }) => output.slice(start, end));
  output.overwrite(choice.start + 'if'.length, choice.end, ` (${first}) ${sum} +(${test});`);
}

/** `test ? 1 : 0`, and the reverse. */
function convertChoice(output: MagicString, { test, consequent, alternate, start, end }: ConditionalExpression): void {
  const gives = (yes: number, no: number): boolean => isNumber(consequent, yes) && isNumber(alternate, no);
  if (!isComparison(test) || test.start !== start || !(gives(1, 0) || gives(0, 1))) return;
  output.prependRight(start, gives(1, 0) ? '(+(' : '(+!(').overwrite(test.end, end, '))');
}

/**
 * `test ? n + 1 : n`, as in a `reduce`. Where `n` turns out to be no number, the choice is made as written. It subtracts
 * -1 or 0, since adding 0 would turn -0 into 0.
 */
function convertStep(syntax: Syntax, output: MagicString, choice: ConditionalExpression): void {
  const { test, consequent: sum, alternate: variable } = choice;
  if (variable.type !== 'Identifier' || signOfStep(sum, variable) !== '+' || !isPlainComparison(syntax, test)) return;
  const [passes, n] = [test, variable].map(({ start, end }) => output.slice(start, end));
  output.prependRight(choice.start, `typeof ${n} === 'number' ? ${n} - (0 - +(${passes})) : `);
}

/** Inner nodes come first, and a statement before it is marked. Overwriting its start would drop a loop that was put there. */
export function removeBranch(syntax: Syntax, output: MagicString, node: AnyNode): void {
  if (node.type === 'ConditionalExpression') {
    convertChoice(output, node);
    convertStep(syntax, output, node);
  }
  if (node.type !== 'IfStatement') return;
  if (node.test.type === 'LogicalExpression') return convertLastTest(syntax, output, node, node.test);
  if (!isPlainComparison(syntax, node.test)) return;
  if (node.alternate) convertIfElse(syntax, output, node, node.alternate);
  else convertIf(syntax, output, node);
}
