// How deep and how long a snippet may be, so that no parser runs out of stack or heap.
import { lackOfMemoryFor } from '../diagnostics/memory.ts';
import type { Report } from '../diagnostics/report.ts';
import type { SourceText } from '../diagnostics/source.ts';

export const MAX_NESTING = 256;
/** Of the heap, for the syntax tree of dense code and what is made from it. */
const BYTES_PER_CHARACTER = 600;

/** Reports brackets that are nested deeper than a parser could follow, and code that would not fit into memory. */
export function isTooDeep(text: SourceText, report: Report): boolean {
  const lack = lackOfMemoryFor('Compiling this much code', BYTES_PER_CHARACTER * text.value.length);
  if (lack) report.error(text.start, lack);
  if (lack) return true;
  let depth = 0;
  for (const { 0: token, index } of text.value.matchAll(/"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|[()[\]{}]/g)) {
    depth += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
    if (depth <= MAX_NESTING) continue;
    report.error(text.positionOf(index), {
      code: 'limit',
      message: `Brackets may be nested at most ${MAX_NESTING} deep`,
    });
    return true;
  }
  return false;
}
