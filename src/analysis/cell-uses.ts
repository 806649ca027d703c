// What code does with a cell that it asks `Space` for. One that only tells its position need not be fetched.
import type { AnyNode, AssignmentExpression, CallExpression, MemberExpression } from 'acorn';
import { memberName } from '../syntax/tree.ts';
import { readOf } from './searches.ts';
import { usesOfLocal, type Syntax } from './syntax.ts';

const CELL_METHODS: readonly unknown[] = ['cell', 'randomEmptyCell'];

const isNull = (node: AnyNode): boolean => node.type === 'Literal' && node.raw === 'null';

/** Whether `use` only asks if there is a cell. */
function isTested({ parents }: Syntax, use: AnyNode): boolean {
  const user = parents.get(use) as AnyNode;
  if ('test' in user && user.type !== 'SwitchCase') return user.test === use;
  if (user.type === 'UnaryExpression') return user.operator === '!';
  return user.type === 'BinaryExpression' && /^[!=]==?$/.test(user.operator) && [user.left, user.right].some(isNull);
}

function coordinateReadOf(syntax: Syntax, use: AnyNode): MemberExpression | null {
  const read = readOf(syntax, use);
  // A fault in what follows a dot would quote the compiled form.
  const isLast = read !== null && (syntax.parents.get(read) as Partial<MemberExpression>).object !== read;
  return isLast && ['x', 'y'].includes(memberName(read) ?? '') ? read : null;
}

/** What is given a value by `node`, if that is a declarator, or an assignment whose own value goes unused. */
function targetOf({ parents }: Syntax, node: AnyNode): AnyNode | null {
  if (node.type === 'VariableDeclarator') return node.id;
  const isStatement = parents.get(node)?.type === 'ExpressionStatement';
  return node.type === 'AssignmentExpression' && node.operator === '=' && isStatement ? node.left : null;
}

function givesCell(syntax: Syntax, value: AnyNode): boolean {
  if (value.type === 'ConditionalExpression')
    return givesCell(syntax, value.consequent) && givesCell(syntax, value.alternate);
  if (value.type !== 'CallExpression' || value.callee.type !== 'MemberExpression') return isNull(value);
  const { object } = value.callee;
  const isSpace = object.type === 'Identifier' && object.name === 'Space' && !usesOfLocal(syntax, object);
  return isSpace && CELL_METHODS.includes(memberName(value.callee));
}

/** Whether the declarator or assignment `giver` leaves its variable with a cell or with nothing. */
function leavesCell(syntax: Syntax, giver: AnyNode): boolean {
  const { parents } = syntax;
  const value = giver.type === 'VariableDeclarator' ? giver.init : (giver as AssignmentExpression).right;
  return value ? givesCell(syntax, value) : !/^For(In|Of)/.test(parents.get(parents.get(giver) as AnyNode)?.type ?? '');
}

/** Where the value of `node` is used. Null if it meets anything but cells on its way there, or may outlive the code. */
function usesOf(syntax: Syntax, node: AnyNode, lasting: readonly string[]): AnyNode[] | null {
  const parentOf = (inner: AnyNode): AnyNode => syntax.parents.get(inner) as AnyNode;
  const user = parentOf(node);
  if (user.type === 'ConditionalExpression' && user.test !== node)
    return givesCell(syntax, user) ? usesOf(syntax, user, lasting) : null;
  const variable = targetOf(syntax, user);
  if (variable === null) return [node];
  const uses = variable.type === 'Identifier' && !lasting.includes(variable.name) && usesOfLocal(syntax, variable);
  if (!uses) return null;
  const isGiven = (use: AnyNode): boolean => targetOf(syntax, parentOf(use)) === use;
  const holdsCells = uses.filter(isGiven).every((use) => leavesCell(syntax, parentOf(use)));
  return holdsCells ? uses.filter((use) => !isGiven(use)) : null;
}

/**
 * The reads of x and y of the cell that `call` gives, if it is otherwise only tested. Else null. With `isLasting`, the
 * variables at the top level outlive the code.
 */
export function coordinateReadsOf(syntax: Syntax, call: CallExpression, isLasting: boolean): MemberExpression[] | null {
  const uses = usesOf(syntax, call, isLasting ? syntax.topLevel : [])?.filter((use) => !isTested(syntax, use));
  const reads = uses?.map((use) => coordinateReadOf(syntax, use));
  return reads?.every((read) => read !== null) ? reads : null;
}
