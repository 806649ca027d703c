// Parses a Java snippet into a plain tree.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/java';
import type { Report } from '../../diagnostics/report.ts';
import type { Position, SourceText } from '../../diagnostics/source.ts';
import { MAX_TREE_DEPTH, isTooDeep } from '../snippets/nesting.ts';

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
const TOKENS = /"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[^]*?\*\/|\b((?:java|aors|sim)(?:\.[a-z]\w*)+\.)(?=[A-Z])/g;

/**
 * The grammar silently reads a statement that starts with a qualified generic type as a comparison, so packages
 * are overwritten with spaces, which keeps every position. Simple names are enough to find every class.
 */
function withoutPackages(code: string): string {
  return code.replace(TOKENS, (token, qualifier?: string) => (qualifier ? ' '.repeat(token.length) : token));
}

/** The grammar takes the end of `List<List<T>>` for a shift. The second bracket moves into the space after it. */
function withSplitBrackets(code: string): string {
  return code.replace(/(<[\w\s,.?[\]]*<[\w\s,.?[\]]*)>>\s(?=\w)/g, '$1> >');
}

export function parseJava(text: SourceText, form: keyof typeof WRAPPERS, report: Report): JavaNode {
  const [before, after] = WRAPPERS[form];
  const positionOf = (offset: number): Position =>
    text.positionOf(Math.max(0, Math.min(offset - before.length, text.value.trimEnd().length)));
  if (isTooDeep(text, report))
    throw new JavaRefusal(text.start, { code: 'limit', message: 'This snippet is nested too deeply' });
  const source = before + withSplitBrackets(withoutPackages(text.value)) + after;
  const convert = (node: SyntaxNode, depth: number): JavaNode => {
    const at = positionOf(node.from);
    if (depth > MAX_TREE_DEPTH)
      throw new JavaRefusal(at, { code: 'limit', message: 'This snippet is nested too deeply' });
    if (node.type.isError) {
      const found = /^\s*(\w+|\S)/.exec(source.slice(node.from, source.length - after.length))?.[1];
      throw new JavaRefusal(at, {
        code: 'syntax',
        message: found ? `Unexpected "${found}" in this Java` : 'This Java ends too early',
      });
    }
    const children: JavaNode[] = [];
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const isKept =
        !NOISE.has(child.name) ||
        (child.name === ';' && /^(ForSpec|(If|While|For|EnhancedFor|Do|Labeled)Statement)$/.test(node.name));
      if (isKept) children.push(convert(child, depth + 1));
    }
    return { name: node.name, text: source.slice(node.from, node.to), at, children };
  };
  return convert(parser.parse(source).topNode, 0);
}
