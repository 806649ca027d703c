// How deeply a snippet may nest, so that no parser runs out of stack.
import type { Report } from '../../diagnostics/report.ts';
import type { SourceText } from '../../diagnostics/source.ts';

const MAX_NESTING = 256;
/** Chains such as `a + b + c + ...` nest in the tree without any bracket. */
export const MAX_TREE_DEPTH = 1000;

/** Reports brackets that are nested deeper than a parser could follow. */
export function isTooDeep(text: SourceText, report: Report): boolean {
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
