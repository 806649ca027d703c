// The functions that code hands to the methods of a list.
import type { AnyNode, ArrowFunctionExpression, FunctionExpression, VariableDeclaration } from 'acorn';
import { isGivenValue, nodesWithin } from '../syntax/tree.ts';
import { usesOfLocal, type Syntax } from './syntax.ts';

export type FunctionNode = Pick<FunctionExpression | ArrowFunctionExpression, 'params' | 'body'> & AnyNode;

export const isFunction = (node: AnyNode): node is FunctionNode => node.type.includes('Function');

export function functionAround({ parents }: Syntax, inner: AnyNode): AnyNode | undefined {
  let node = parents.get(inner);
  while (node && !/Function|^Class/.test(node.type)) node = parents.get(node);
  return node;
}

/** The one function that a local name ever stands for, or null. */
export function functionNamedBy(syntax: Syntax, name: AnyNode): FunctionNode | null {
  const [first, ...others] = usesOfLocal(syntax, name) ?? [];
  const definition = first && syntax.parents.get(first);
  if (!definition || !isGivenValue(syntax, first) || others.some((use) => isGivenValue(syntax, use))) return null;
  if (definition.type === 'FunctionDeclaration') return definition;
  if (definition.type !== 'VariableDeclarator' || !definition.init || !isFunction(definition.init)) return null;
  // A `var` can be read before it has its value.
  return (syntax.parents.get(definition) as VariableDeclaration).kind === 'var' ? null : definition.init;
}

/** Whether `callback` is a function, or names one, that looks at no more than its first `count` arguments. */
export function takesAtMost(syntax: Syntax, callback: AnyNode, count: number): boolean {
  const node = isFunction(callback) ? callback : functionNamedBy(syntax, callback);
  if (node === null || node.params.length > count || node.params.at(-1)?.type === 'RestElement') return false;
  return !nodesWithin(syntax, node).some((each) => each.type === 'Identifier' && each.name === 'arguments');
}

/** Whether the body of `callback` means the same where the function stands, given its parameters and a way to return. */
export function canInline(syntax: Syntax, callback: AnyNode): callback is FunctionNode {
  if (callback.type !== 'ArrowFunctionExpression' && callback.type !== 'FunctionExpression') return false;
  const { async, generator, id, params, body } = callback;
  if (async || generator || id || params.some(({ type }) => type === 'AssignmentPattern')) return false;
  const needsFunction = (node: AnyNode): boolean =>
    node.type === 'LabeledStatement' ||
    // It may call off a `return`.
    (node.type === 'TryStatement' && node.finalizer != null) ||
    (node.type === 'VariableDeclaration' && node.kind === 'var') ||
    (callback.type === 'FunctionExpression' && /^(ThisExpression|MetaProperty)$/.test(node.type));
  return ![...params, body].some((part) => nodesWithin(syntax, part).some(needsFunction));
}
