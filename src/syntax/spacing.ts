// Keeps what is written in front of a node from running into a keyword, as it would in `return(a + b) ** 2`.
import type MagicString from 'magic-string';
import type { Tree } from './tree.ts';

/** Comes before any other edit. */
export function spaceAfterKeywords({ nodes, source }: Tree, output: MagicString): void {
  for (const start of new Set(nodes.map((node) => node.start)))
    if (/\w/.test(source.charAt(start - 1))) output.appendLeft(start, ' ');
}
