// Recognises `if (test) counter++` where the counter is always a whole number.
import type { AnyNode, BinaryExpression } from 'acorn';
import { isPlain, usesOfLocal, type Syntax } from './javascript-syntax.ts';

const COMPARISONS = ['===', '!==', '==', '!=', '<', '<=', '>', '>='];

/** `if (test) counter++` */
export interface Count {
  readonly test: BinaryExpression;
  /** Where the variable is declared. */
  readonly counter: AnyNode;
  readonly operator: '++' | '--' | '+=' | '-=';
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
  const uses = name ? usesOfLocal(syntax, name) : undefined;
  if (uses === undefined || !isAlwaysWhole(syntax, uses)) return null;
  const { operator } = effect.expression as { operator: Count['operator'] };
  return { test, counter: uses[0], operator };
}
