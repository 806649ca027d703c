// The functions that code hands to the methods of a list.
import type { AnyNode, Function as AnyFunction, VariableDeclaration } from 'acorn';
import { isGivenValue, nodesWithin } from '../syntax/tree.ts';
import { usesOfLocal, type Syntax } from './syntax.ts';

export type FunctionNode = AnyFunction & AnyNode;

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

/** Whether `callback` is or names a function that cannot see more than `count` arguments, by `arguments` either. */
export function takesAtMost(syntax: Syntax, callback: AnyNode, count: number): boolean {
  const node = isFunction(callback) ? callback : functionNamedBy(syntax, callback);
  if (node === null || node.params.length > count || node.params.at(-1)?.type === 'RestElement') return false;
  return !nodesWithin(syntax, node).some((each) => each.type === 'Identifier' && each.name === 'arguments');
}

/** Whether it is a function that nothing else can call, for want of a name. */
export const isAnonymous = (callback: AnyNode): callback is FunctionNode =>
  callback.type === 'ArrowFunctionExpression' || (callback.type === 'FunctionExpression' && !callback.id);

/** Whether a part of `callback` would mean something else, or be refused, in a block of the code around it. */
function needsFunction(callback: AnyNode, part: AnyNode): boolean {
  switch (part.type) {
    case 'VariableDeclaration':
      return part.kind === 'var';
    case 'ThisExpression':
    case 'MetaProperty':
      return callback.type === 'FunctionExpression';
    case 'TryStatement':
      // A `finally` can cancel a `return`.
      return part.finalizer != null;
    default:
      // A label may repeat one from outside, and two functions may have one name.
      return part.type === 'LabeledStatement' || part.type === 'FunctionDeclaration';
  }
}

/** Whether the body of `callback` means the same in its place, with each parameter as a `let`, which can have no default. */
export function canInline(syntax: Syntax, callback: AnyNode): callback is FunctionNode {
  if (!isAnonymous(callback)) return false;
  const { async, generator, params } = callback;
  if (async || generator || params.some(({ type }) => type === 'AssignmentPattern')) return false;
  return !nodesWithin(syntax, callback).some((part) => needsFunction(callback, part));
}
