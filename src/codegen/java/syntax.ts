// Parses a Java snippet into a plain tree.
import type { SyntaxNode } from '@lezer/common';
import { isTooDeep } from '../../analysis/nesting.ts';
import type { Report } from '../../diagnostics/report.ts';
import type { Position, SourceText } from '../../diagnostics/source.ts';
import { MAX_TREE_DEPTH } from '../../syntax/tree.ts';
import { parseRepaired } from './repairs.ts';

export interface JavaNode {
  /** As the grammar of @lezer/java has it. */
  readonly name: string;
  readonly text: string;
  readonly at: Position;
  /** Without comments and punctuation, except for the semicolons in the head of a `for`. */
  readonly children: readonly JavaNode[];
}

/** Something that the translator does not take. It ends the translation of one snippet. */
export class JavaRefusal extends Error {
  readonly at: Position;
  readonly code: string;
  readonly hint: string | undefined;

  constructor(at: Position, { code, message, hint }: { code: string; message: string; hint?: string }) {
    super(message);
    this.at = at;
    this.code = code;
    this.hint = hint;
  }
}

export function unsupported(
  node: JavaNode,
  what = node.name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(),
): never {
  throw new JavaRefusal(node.at, {
    code: 'unsupported',
    message: `Java's ${what} is not supported`,
    hint: 'Write this snippet in JavaScript.',
  });
}

export const childNamed = (node: JavaNode, name: string): JavaNode | undefined =>
  node.children.find((child) => child.name === name);
export const childrenNamed = (node: JavaNode, name: string): JavaNode[] =>
  node.children.filter((child) => child.name === name);

const NOISE = new Set(['LineComment', 'BlockComment', '(', ')', '{', '}', '[', ']', '.', ',', ':', ';']);
const WRAPPERS = { expression: ['return ', '\n;'], statements: ['', ''], members: ['class C {', '\n}'] } as const;
const KEEPS_SEMICOLONS = /^(ForSpec|(If|While|For|EnhancedFor|Do|Labeled)Statement)$/;
const TOO_DEEP = { code: 'limit', message: 'This snippet is nested too deeply' };

/** `rest` is the code from where the parser got stuck. */
function syntaxError(at: Position, rest: string): JavaRefusal {
  const found = /^\s*(\w+|\S)/.exec(rest)?.[1];
  const message = found ? `Unexpected "${found}" in this Java` : 'This Java ends too early';
  return new JavaRefusal(at, { code: 'syntax', message });
}

export function parseJava(text: SourceText, form: keyof typeof WRAPPERS, report: Report): JavaNode {
  if (isTooDeep(text, report)) throw new JavaRefusal(text.start, TOO_DEEP);
  const [before, after] = WRAPPERS[form];
  const { tree, source, writtenOffset } = parseRepaired(before + text.value + after);
  const end = text.value.trimEnd().length;
  const convert = (node: SyntaxNode, depth: number): JavaNode => {
    const at = text.positionOf(Math.max(0, Math.min(writtenOffset(node.from) - before.length, end)));
    if (depth > MAX_TREE_DEPTH) throw new JavaRefusal(at, TOO_DEEP);
    if (node.type.isError) throw syntaxError(at, source.slice(node.from, source.length - after.length));
    const children: JavaNode[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const isKept = !NOISE.has(child.name) || (child.name === ';' && KEEPS_SEMICOLONS.test(node.name));
      if (isKept) children.push(convert(child, depth + 1));
    }
    return { name: node.name, text: source.slice(node.from, node.to), at, children };
  };
  return convert(tree.topNode, 0);
}
