// The grammar of @lezer/java misreads three things. Each is cured by white space in the text that it is given.
import type { SyntaxNode, Tree } from '@lezer/common';
import { parser } from '@lezer/java';

export interface Parsed {
  readonly tree: Tree;
  readonly source: string;
  /** From an offset in `source` to the one in the text as it was written. */
  readonly writtenOffset: (offset: number) => number;
}

/** Matched first, so that nothing inside them is touched. */
const TEXTS_AND_COMMENTS = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//;
const PACKAGE = /(?<![\w.])(?:java|aors|sim)(?:\.[a-z]\w*)+\.(?=[A-Z])/;
const NESTED_TYPE_ARGUMENTS = /<[\w\s,.?[\]]*<[\w\s,.?[\]<]*>>+/;

/** The start and the end of each match in the code proper. */
function spansOf(pattern: RegExp, code: string): [start: number, end: number][] {
  const matches = code.matchAll(new RegExp(`${TEXTS_AND_COMMENTS.source}|(${pattern.source})`, 'g'));
  return [...matches].flatMap(({ 1: text, index }) => (text ? [[index, index + text.length]] : []));
}

function blanked(code: string, spans: readonly (readonly [number, number])[]): string {
  const characters = code.split('');
  for (const [start, end] of spans) characters.fill(' ', start, end);
  return characters.join('');
}

/** The end of `List<List<T>>` is taken for a shift. These are the offsets before which a space prevents that. */
function gapsBetweenBrackets(code: string): number[] {
  return spansOf(NESTED_TYPE_ARGUMENTS, code).flatMap(([start, end]) => {
    const first = code.indexOf('>', start);
    return Array.from({ length: end - first - 1 }, (_, index) => first + 1 + index);
  });
}

/** `(N) - 1` is taken for a cast, which in Java only a primitive type can be here. These are its two brackets. */
function falseCastBrackets({ name, firstChild, lastChild }: SyntaxNode, code: string): [number, number][] {
  const isSigned = lastChild?.name === 'UnaryExpression' && '+-'.includes(code[lastChild.from]);
  const type = firstChild?.nextSibling;
  if (name !== 'CastExpression' || !isSigned || !type?.name.endsWith('TypeName')) return [];
  return [firstChild, type.nextSibling].flatMap((bracket) => (bracket ? [[bracket.from, bracket.to]] : []));
}

function parseWithoutFalseCasts(source: string): Pick<Parsed, 'tree' | 'source'> {
  const tree = parser.parse(source);
  const brackets: [number, number][] = [];
  tree.iterate({ enter: ({ node }) => void brackets.push(...falseCastBrackets(node, source)) });
  return brackets.length === 0 ? { tree, source } : parseWithoutFalseCasts(blanked(source, brackets));
}

export function parseRepaired(written: string): Parsed {
  // A statement that starts with a qualified generic type is taken for a comparison. Simple names find every class.
  const code = blanked(written, spansOf(PACKAGE, written));
  const gaps = gapsBetweenBrackets(code);
  const spaced = [0, ...gaps].map((start, index) => code.slice(start, gaps[index])).join(' ');
  return {
    ...parseWithoutFalseCasts(spaced),
    writtenOffset: (offset) => offset - gaps.filter((gap, index) => gap + index < offset).length,
  };
}
