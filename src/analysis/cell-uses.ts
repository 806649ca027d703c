// What code does with the cell of `Space.randomEmptyCell`. One that only tells its position need not be fetched.
import type { AnyNode, CallExpression } from 'acorn';
import { memberName } from '../syntax/tree.ts';
import { laterUses, readOf } from './searches.ts';
import type { Syntax } from './syntax.ts';

const isNull = (node: AnyNode): boolean => node.type === 'Literal' && node.raw === 'null';

/** Whether `use` only asks if there is a cell. */
function isTested({ parents }: Syntax, use: AnyNode): boolean {
  const user = parents.get(use);
  if (user?.type === 'IfStatement' || user?.type === 'ConditionalExpression') return user.test === use;
  if (user?.type === 'UnaryExpression') return user.operator === '!';
  return user?.type === 'BinaryExpression' && /^[!=]==?$/.test(user.operator) && [user.left, user.right].some(isNull);
}

function isCoordinateRead(syntax: Syntax, use: AnyNode): boolean {
  const read = readOf(syntax, use);
  return read !== null && ['x', 'y'].includes(memberName(read) ?? '');
}

/** With `isLasting`, the variables at the top level outlive the code. */
export function isOnlyLocated(syntax: Syntax, call: CallExpression, isLasting: boolean): boolean {
  const declarator = syntax.parents.get(call);
  if (declarator?.type !== 'VariableDeclarator' || declarator.id.type !== 'Identifier') return false;
  if (isLasting && syntax.topLevel.includes(declarator.id.name)) return false;
  const uses = laterUses(syntax, declarator.id);
  return uses.length > 0 && uses.every((use) => isCoordinateRead(syntax, use) || isTested(syntax, use));
}
