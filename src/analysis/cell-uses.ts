// What code does with a cell that it asks `Space` for. One that only tells its position need not be fetched.
import type { AnyNode, CallExpression } from 'acorn';
import { memberName } from '../syntax/tree.ts';
import { readOf } from './searches.ts';
import { usesOfLocal, type Syntax } from './syntax.ts';

const isNull = (node: AnyNode): boolean => node.type === 'Literal' && node.raw === 'null';

/** Whether `use` only asks if there is a cell. */
function isTested({ parents }: Syntax, use: AnyNode): boolean {
  const user = parents.get(use) as AnyNode;
  if ('test' in user && user.type !== 'SwitchCase') return user.test === use;
  if (user.type === 'UnaryExpression') return user.operator === '!';
  return user.type === 'BinaryExpression' && /^[!=]==?$/.test(user.operator) && [user.left, user.right].some(isNull);
}

function isCoordinateRead(syntax: Syntax, use: AnyNode): boolean {
  const read = readOf(syntax, use);
  return read !== null && ['x', 'y'].includes(memberName(read) ?? '');
}

/** What is given a value by `node`, if that is a declarator, or an assignment whose own value goes unused. */
function targetOf({ parents }: Syntax, node: AnyNode): AnyNode | null {
  if (node.type === 'VariableDeclarator') return node.id;
  const isStatement = parents.get(node)?.type === 'ExpressionStatement';
  return node.type === 'AssignmentExpression' && node.operator === '=' && isStatement ? node.left : null;
}

/** Whether the value of `node` is only tested and located, wherever it goes. */
function staysLocated(syntax: Syntax, node: AnyNode, lasting: readonly string[]): boolean {
  const isLocated = (use: AnyNode): boolean => isTested(syntax, use) || isCoordinateRead(syntax, use);
  if (isLocated(node)) return true;
  const user = syntax.parents.get(node) as AnyNode;
  if (user.type === 'ConditionalExpression') return staysLocated(syntax, user, lasting);
  const variable = targetOf(syntax, user);
  if (variable?.type !== 'Identifier' || lasting.includes(variable.name)) return false;
  const isGiven = (use: AnyNode): boolean => targetOf(syntax, syntax.parents.get(use) as AnyNode) === use;
  const uses = usesOfLocal(syntax, variable)?.filter((use) => !isGiven(use)) ?? [];
  return uses.length > 0 && uses.every(isLocated);
}

/** With `isLasting`, the variables at the top level outlive the code. */
export function isOnlyLocated(syntax: Syntax, call: CallExpression, isLasting: boolean): boolean {
  return staysLocated(syntax, call, isLasting ? syntax.topLevel : []);
}
