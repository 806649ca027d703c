// Keeps what is written for a node from running into a keyword, as it would in `return(a + b) ** 2`.
import type MagicString from 'magic-string';
import type { Tree } from './tree.ts';

/** Comes before any other edit. */
export function spaceKeywords({ nodes, source }: Tree, output: MagicString): void {
  const isLetter = (index: number): boolean => /\w/.test(source.charAt(index));
  // Each space clings to the keyword, and so outlasts an edit of the node.
  for (const start of new Set(nodes.map((node) => node.start))) if (isLetter(start - 1)) output.appendLeft(start, ' ');
  for (const end of new Set(nodes.map((node) => node.end))) if (isLetter(end)) output.prependRight(end, ' ');
}
