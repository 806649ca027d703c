// Completion inside snippets, expressions and scripts. The compiler says what may stand at a mark in the text.
import type { CompletionContext, CompletionResult, CompletionSource } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { SyntaxNode } from '@lezer/common';
import { CURSOR, type Name } from '../../syntax/cursor.ts';
import { kindsAround, shapeOf, textOf } from './schema.ts';

export interface CodeVariants {
  /** The whole file, each time with `CURSOR` for the word that is being typed. The most faithful comes first. */
  readonly texts: readonly string[];
  /** The names before that word, as in `Sim.energy.`. Null after anything but a plain chain of names. */
  readonly chain: readonly string[] | null;
}

export type AskCompiler = (variants: CodeVariants) => Promise<Name[]>;

/** Where code stands in a file. `end` takes the place of what lies from `codeEnd` to `to`, and mends an open tag. */
interface Region {
  readonly from: number;
  readonly codeEnd?: number;
  readonly to: number;
  readonly end: string;
}

const WORD = /[\p{L}\p{N}_]*$/u;
const CHAIN = /(?:[\p{L}_][\p{L}\p{N}_]*\??\.)*$/u;
const TEXT_OR_COMMENT = /\/\/.*|\/\*[^]*?(\*\/|$)|'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|`(?:[^`\\]|\\.)*`?/g;
/** Those that may end a line. */
const KEYWORDS = ['do', 'else', 'try', 'finally', 'return', 'break', 'continue', 'true', 'false', 'null', 'in', 'of'];
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

function endsInTextOrComment(code: string): boolean {
  const last = Array.from(`${code} `.matchAll(TEXT_OR_COMMENT)).at(-1);
  return last !== undefined && last.index + last[0].length > code.length;
}

/** What closes the brackets that `code` leaves open. */
function closersOf(code: string): string {
  const open: string[] = [];
  for (const [bracket] of code.replace(TEXT_OR_COMMENT, '').matchAll(/[()[\]{}]/g)) {
    if (bracket in CLOSERS) open.unshift(CLOSERS[bracket]);
    else open.shift();
  }
  return open.join('');
}

/** Only names that begin with `word`, and none once that is whole, so that Enter then makes a new line. */
function offer(names: readonly Name[], from: number, word: string): CompletionResult | null {
  if (KEYWORDS.includes(word) || names.some(({ name }) => name === word)) return null;
  const fitting = names.filter(({ name }) => name.toLowerCase().startsWith(word.toLowerCase()));
  const options = fitting.map(({ name, isFunction }) => ({ label: name, detail: isFunction ? '()' : undefined }));
  const update: CompletionResult['update'] = (_, start, __, { state, pos }) => {
    const typed = state.sliceDoc(start, pos);
    return WORD.exec(typed)?.index === 0 ? offer(names, start, typed) : null;
  };
  return { from, options, update };
}

async function complete(
  context: CompletionContext,
  region: Region,
  ask: AskCompiler,
): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(WORD)?.text ?? '';
  const from = pos - word.length;
  const before = state.sliceDoc(region.from, from);
  const isMember = /[^.]\.$/.test(before);
  const isNumber = /^\d/.test(word) || /(?<![\p{L}\p{N}_])\d+\.$/u.test(before);
  if (isNumber || endsInTextOrComment(before) || !(explicit || isMember || word !== '')) return null;
  const chain = CHAIN.exec(before.slice(-200))?.[0] ?? '';
  const after = state.sliceDoc(pos, region.codeEnd ?? region.to).replace(/^[\p{L}\p{N}_]*/u, '');
  // Code that is being typed seldom parses. Without what follows it, its local variables are still known.
  const codes = [before + CURSOR + after, before + CURSOR + closersOf(before), chain + CURSOR];
  const texts = codes.map((code) => state.sliceDoc(0, region.from) + code + region.end + state.sliceDoc(region.to));
  const isPlain = !before.slice(0, before.length - chain.length).endsWith('.');
  const names = await ask({
    texts: isPlain ? texts : texts.slice(0, 2),
    chain: isPlain ? (chain.match(/[^?.]+/g) ?? []) : null,
  });
  return offer(names, from, word);
}

/** Null unless that attribute takes an expression. Its tag may have no end yet. */
function regionInAttribute({ state, pos }: CompletionContext, value: SyntaxNode, kind: string): Region | null {
  const name = textOf(state, value.parent?.getChild('AttributeName'));
  const { attributes } = shapeOf(kind);
  if (!Object.hasOwn(attributes, name) || !attributes[name].type.name.endsWith('expression')) return null;
  const quote = state.sliceDoc(value.from, value.from + 1);
  if (pos === value.to && pos > value.from + 1 && textOf(state, value).endsWith(quote)) return null;
  const rest = state.sliceDoc(pos, state.doc.lineAt(pos).to);
  const [start, length] = [value.from + 1, rest.search(new RegExp(`[${quote}<]`))];
  if (rest[length] !== quote) return { from: start, to: pos, end: `${quote}/>` };
  const isEnded = /^[^<]*>/.test(state.sliceDoc(pos + length, pos + length + 2000));
  return { from: start, to: pos + length + 1, end: isEnded ? quote : `${quote}/>`, codeEnd: pos + length };
}

/** Null unless the cursor is in the content of an element that holds modern JavaScript. */
function regionInElement({ state, pos }: CompletionContext, inner: SyntaxNode, kind: string): Region | null {
  let element: SyntaxNode | null = inner;
  while (element && element.name !== 'Element') element = element.parent;
  const [open, close] = [element?.getChild('OpenTag'), element?.getChild('CloseTag')];
  if (!open || pos < open.to || pos > (close?.from ?? pos) || shapeOf(kind).content !== 'code') return null;
  if (/\slanguage\s*=/.test(textOf(state, open))) return null;
  if (inner.name === 'Cdata') return { from: inner.from + '<![CDATA['.length, to: inner.to - ']]>'.length, end: '' };
  return { from: open.to, to: close?.from ?? pos, end: close ? '' : `</${textOf(state, open.getChild('TagName'))}>` };
}

export function completeSnippet(ask: AskCompiler): CompletionSource {
  return (context) => {
    const inner = syntaxTree(context.state).resolveInner(context.pos, -1);
    const kind = kindsAround(context.state, context.pos).at(-1);
    const value = [inner, inner.parent].find((node) => node?.name === 'AttributeValue');
    if (kind === undefined || inner.name === 'Comment') return null;
    const region = value ? regionInAttribute(context, value, kind) : regionInElement(context, inner, kind);
    return region && complete(context, region, ask);
  };
}

export function completeScript(ask: AskCompiler): CompletionSource {
  return (context) => complete(context, { from: 0, to: context.state.doc.length, end: '' }, ask);
}
