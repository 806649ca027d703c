// Functions that the language itself puts into properties: curves, and the methods of anonymous Java classes. One that
// uses no variable from around it can be made again anywhere, so a snapshot need only hold its place.
import { namesUsedBy } from '../analysis/syntax.ts';
import type { Position } from '../diagnostics/source.ts';
import type { Scope } from './scope.ts';

const EVERYWHERE = ['$', '$at', '$watchdog'];

/** `code` is a function expression. Returns the code to put in its place. */
export function remakable(scope: Scope, code: string, at: Position): string {
  const { program } = scope;
  const isOfModule = (name: string): boolean =>
    EVERYWHERE.includes(name) ||
    (name.startsWith('$') ? program.imports.has(name.slice(1)) : name !== 'this' && !scope.isTaken(name));
  if (namesUsedBy(code)?.every(isOfModule) !== true) return code;
  const place = program.place(at);
  const marked = `${program.use('madeAt')}(${place}, ${code})`;
  program.remakable.set(place, marked);
  return marked;
}
