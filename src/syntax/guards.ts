// Lets the watchdog into the loops and functions of a JavaScript snippet.
import type { AnyNode } from 'acorn';
import type MagicString from 'magic-string';

/** What can make code run again. */
const REPEATING =
  /^((While|DoWhile|For|ForIn|ForOf)Statement|Function(Declaration|Expression)|ArrowFunctionExpression)$/;

/** `callOf` gives the guard's call, or null if the model has no watchdog. */
export function guard(node: AnyNode, output: MagicString, callOf: () => string | null): void {
  const call = REPEATING.test(node.type) ? callOf() : null;
  if (call === null) return;
  const { start, end, type } = (node as { body: AnyNode }).body;
  if (type === 'BlockStatement') output.appendLeft(start + 1, ` ${call};`);
  else if (node.type === 'ArrowFunctionExpression') output.prependRight(start, `(${call}, `).appendLeft(end, ')');
  else output.prependRight(start, `{ ${call}; `).appendLeft(end, ' }');
}
