// Attributes that hold text, where an author may have written code.
import { parseSnippet } from '../../analysis/syntax.ts';
import { usesInJavaScript, type Use } from '../../analysis/uses.ts';
import { Report } from '../../diagnostics/report.ts';
import type { SourceText } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { COLOR_NAMES, parseColor } from '../../math/color.ts';
import { knownValueOf } from '../../syntax/value-types.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Scope } from '../scope.ts';
import { attributeExpression } from '../snippets/index.ts';
import type { LiteralValue } from './value.ts';

/** Colours of CSS that only a browser can work out. */
const BROWSER_COLORS = new RegExp(
  `^(currentcolor|accentcolor(text)?|(active|link|visited|gray)text|button(border|face|text)|` +
    `(canvas|field|highlight|mark|selecteditem)(text)?|(color|color-mix|light-dark|var)\\(.*\\)|\\w+\\((from |.*calc\\().*\\))$`,
  'i',
);
const API_NAMES = ['Global', 'Sim', 'Space', 'Random', 'Math', 'SimParameter', 'SimStatistics', 'this'];

export const isColor = (word: string): boolean => word === '' || parseColor(word) !== null || BROWSER_COLORS.test(word);

/** What is no colour is an expression, except in a file with a `version`. */
export function colorValue(scope: Scope, text: SourceText): LiteralValue {
  const { program } = scope;
  const word = text.value.trim();
  const asText = { code: literal(text.value), at: text.start, constant: text.value };
  if (isColor(word)) return asText;
  const isFunction = /^(rgba?|hsla?|hwb|(ok)?l(ab|ch))\(/i.test(word);
  const isMisspelt = /^[#\w][\w ]*$/.test(word) && !scope.lookUp(word);
  if (!isFunction && !isMisspelt && !program.scenario.hasVersion) return attributeExpression(scope, text);
  const hint = isFunction
    ? 'To compute one, write `hsl(${10 * i} 80% 50%)`, with the backticks.'
    : suggest(word, COLOR_NAMES);
  program.disapprove(text.start, 'wrong-value', `There is no colour ${word}`, hint);
  return asText;
}

/** Whether text is an expression that uses the API, or that has text in quotes as a part. */
function isPlainlyCode(text: SourceText): boolean {
  const syntax = /[.'"`]/.test(text.value) ? parseSnippet(text, true, true, new Report()) : null;
  if (!syntax) return false;
  const isQuoted = syntax.nodes.some((node) => knownValueOf(node).type === 'string');
  // A bare call, as in "price (net)", counts as one on `this`.
  const isOfApi = ({ owner, kind }: Use): boolean =>
    API_NAMES.includes(owner ?? '') && !(owner === 'this' && kind === 'call');
  return isQuoted || usesInJavaScript(syntax).some((use) => use.kind !== 'name' && isOfApi(use));
}

export function warnIfCode(program: Program, name: string, text: SourceText): void {
  if (program.scenario.hasVersion || !isPlainlyCode(text)) return;
  const hint =
    'Text needs no quotes. To compute it, use expr: on a <Slot>, or on a <GlobalVariable> of the initial state.';
  program.warn(
    text.start,
    'code-as-text',
    `${name} is text, so this is stored as it is written, and not evaluated`,
    hint,
  );
}
