// A filtered array of which only the length is read is never made: its tests are added up.
import type { AnyNode, CallExpression } from 'acorn';
import type MagicString from 'magic-string';
import { readOf } from '../../analysis/searches.ts';
import type { Syntax } from '../../analysis/syntax.ts';

const COUNT = '$count';

/** `list` gives an array. Rewrites `list.filter((item) => test).length`, and returns that node if it has. */
export function countFiltered(syntax: Syntax, output: MagicString, list: CallExpression): AnyNode | null {
  const { parents, source } = syntax;
  const method = parents.get(list);
  const call = method && parents.get(method);
  if (method?.type !== 'MemberExpression' || call?.type !== 'CallExpression' || call.callee !== method) return null;
  const [callback, ...others] = call.arguments;
  if (
    callback?.type !== 'ArrowFunctionExpression' ||
    others.length > 0 ||
    syntax.locals.some(({ name }) => name === COUNT)
  )
    return null;
  const { params, body } = callback;
  const isPlainTest = callback.expression && !callback.async && params.length === 1 && params[0].type === 'Identifier';
  const isFilter = /^\s*\.filter\(\s*$/.test(source.slice(list.end, callback.start));
  const length = readOf(syntax, call);
  if (!isPlainTest || !isFilter || length === null || !/^\s*\.length$/.test(source.slice(call.end, length.end)))
    return null;
  output.update(list.end, params[0].start, `.reduce((${COUNT}, `);
  output.update(params[0].end, body.start, `) => ${COUNT} + +!!(`);
  output.update(body.end, length.end, '), 0)');
  return length;
}
