// Whether an expression may be worked out ahead of its statement, where a loop can stand for it.
import type { AnyNode } from 'acorn';
import { isPlain, nodesWithin } from '../syntax/tree.ts';
import { functionNamedBy } from './callbacks.ts';
import type { Syntax } from './syntax.ts';

const STATEMENTS = ['ExpressionStatement', 'ReturnStatement', 'IfStatement', 'VariableDeclaration'];
const OPERATIONS = ['BinaryExpression', 'UnaryExpression', 'MemberExpression', 'CallExpression'];
const HAS_EFFECT = /^((Assignment|Update|Call|New|TaggedTemplate)Expression|For(In|Of)Statement|SpreadElement)$/;

/** Whether `part` is worked out exactly once each time that `whole` is. */
function isUnconditional(whole: AnyNode, part: AnyNode): boolean {
  switch (whole.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return whole.test === part;
    case 'LogicalExpression':
      return whole.left === part;
    case 'AssignmentExpression':
      return whole.right === part && !/^(&&|\|\||\?\?)=$/.test(whole.operator);
    case 'VariableDeclarator':
      return whole.init === part && whole.id.type === 'Identifier';
    case 'VariableDeclaration':
      return whole.declarations[0] === part;
    default:
      return OPERATIONS.includes(whole.type) || STATEMENTS.includes(whole.type);
  }
}

function statementOf({ parents, shift }: Syntax, expression: AnyNode): AnyNode | null {
  let node = expression;
  while (!STATEMENTS.includes(node.type)) {
    const whole = parents.get(node) as AnyNode;
    if (!isUnconditional(whole, node)) return null;
    node = whole;
  }
  // A snippet that is an expression has no room for a statement, and nor has the head of a loop.
  const around = (parents.get(node) as AnyNode).type;
  const hasRoom = around === 'Program' ? shift === 0 : !/^(For|Labeled)/.test(around);
  return hasRoom ? node : null;
}

/**
 * `chain` is a search with the methods that are called on it. Those calls start where it does, and have no effect. The
 * name of a local function counts as one, since a method may call it.
 */
function hasEffect(syntax: Syntax, chain: AnyNode): boolean {
  return nodesWithin(syntax, chain).some((node) =>
    node.type === 'UnaryExpression'
      ? node.operator === 'delete'
      : (HAS_EFFECT.test(node.type) && node.start > chain.start) || functionNamedBy(syntax, node) !== null,
  );
}

/** The statement just before which `chain` may be worked out, or null. */
export function statementAfter(syntax: Syntax, chain: AnyNode): AnyNode | null {
  const statement = statementOf(syntax, chain);
  if (statement === null) return null;
  const isDeclared = (node: AnyNode): boolean => syntax.parents.get(node)?.type === 'VariableDeclarator';
  const earlier = nodesWithin(syntax, statement).filter((node) => node.end <= chain.start && !isDeclared(node));
  const isUnaffected = earlier.length === 0 || !hasEffect(syntax, chain);
  return isUnaffected && earlier.every((node) => isPlain(syntax, node)) ? statement : null;
}
