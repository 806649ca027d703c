// Recognises the ways in which JavaScript counts.
import type { AnyNode, BinaryExpression, CallExpression, Expression } from 'acorn';
import { isPlain, type Syntax } from './javascript-syntax.ts';

const COMPARISONS = ['===', '!==', '==', '!=', '<', '<=', '>', '>='];

/** `if (test) counter++` */
export interface Count {
  readonly test: BinaryExpression;
  /** Where the variable is declared. */
  readonly counter: AnyNode;
  readonly operator: '++' | '--' | '+=' | '-=';
  /** Whether the ones may be added all at once. To any other value that could give another result. */
  readonly isWhole: boolean;
}

/** `neighbour.name === value`, with a value that is the same for every neighbour. */
export interface Likeness {
  readonly name: string;
  readonly value: Expression;
}

function unwrapped(statement: AnyNode): AnyNode {
  return statement.type === 'BlockStatement' && statement.body.length === 1 ? statement.body[0] : statement;
}

/** The variable of `n++`, `n--`, `n += 1` or `n -= 1`. */
function steppedIn(node: AnyNode): AnyNode | null {
  if (node.type === 'UpdateExpression') return node.argument;
  const isSum = node.type === 'AssignmentExpression' && (node.operator === '+=' || node.operator === '-=');
  return isSum && node.right.type === 'Literal' && node.right.value === 1 ? node.left : null;
}

/** Whether the variable with these uses starts as a whole number, and is then only counted up or down. */
function isAlwaysWhole({ parents }: Syntax, uses: readonly AnyNode[]): boolean {
  const declarator = parents.get(uses[0]);
  if (declarator?.type !== 'VariableDeclarator' || declarator.init?.type !== 'Literal') return false;
  const declaration = parents.get(declarator);
  const isLet = declaration?.type === 'VariableDeclaration' && declaration.kind === 'let';
  const isOnlyCounted = (use: AnyNode): boolean => {
    const holder = parents.get(use) as AnyNode;
    const isAssigned = holder.type === 'AssignmentExpression' && holder.left === use && steppedIn(holder) === null;
    return !isAssigned && !/Pattern|Property|Rest|ForIn|ForOf/.test(holder.type);
  };
  const { value } = declarator.init;
  return isLet && typeof value === 'number' && value === (value | 0) && uses.every(isOnlyCounted);
}

export function countIn(syntax: Syntax, statement: AnyNode): Count | null {
  const choice = unwrapped(statement);
  if (choice.type !== 'IfStatement' || choice.alternate) return null;
  const { test } = choice;
  const effect = unwrapped(choice.consequent);
  if (effect.type !== 'ExpressionStatement') return null;
  if (test.type !== 'BinaryExpression' || !COMPARISONS.includes(test.operator) || !isPlain(syntax, test)) return null;
  const name = steppedIn(effect.expression);
  const uses = syntax.locals.find(({ identifiers }) => identifiers.some((each) => each === name))?.identifiers;
  if (uses === undefined) return null;
  const { operator } = effect.expression as { operator: Count['operator'] };
  return { test, counter: uses[0], operator, isWhole: isAlwaysWhole(syntax, uses) };
}

/** `varying` names the neighbour, and then whatever else changes from one to the next. */
export function likenessIn(syntax: Syntax, test: AnyNode, search: CallExpression, varying: string[]): Likeness | null {
  if (test.type !== 'BinaryExpression' || test.operator !== '===') return null;
  const textOf = ({ start, end }: AnyNode): string => syntax.source.slice(start, end);
  const isPropertyOf = (node: AnyNode, owner: string): boolean =>
    node.type === 'MemberExpression' && !node.computed && textOf(node.object) === owner;
  const [read, value] = isPropertyOf(test.left, varying[0]) ? [test.left, test.right] : [test.right, test.left];
  if (search.arguments.length === 0 || read.type !== 'MemberExpression' || !isPropertyOf(read, varying[0])) return null;
  // The value is then read even where there is no neighbour, so it must be one that cannot fail.
  const owner = value.type === 'MemberExpression' && !value.computed ? value.object : value;
  const isName = owner.type === 'Identifier' || owner.type === 'ThisExpression';
  const isSafe = owner === value || textOf(owner) === 'Global' || textOf(owner) === textOf(search.arguments[0]);
  const isConstant = value.type === 'Literal' || (isName && isSafe && !varying.includes(textOf(owner)));
  return isConstant ? { name: textOf(read.property), value: value as Expression } : null;
}
