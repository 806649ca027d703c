// Snippets of any dialect, as code for the generated module.
import type { Position, SourceText } from '../../diagnostics/source.ts';
import { childOf, type Element, type Kind } from '../../scenario/element.ts';
import { translateJava } from '../java/index.ts';
import { block, key, type Lines } from '../lines.ts';
import type { Scope } from '../scope.ts';
import type { Dialect } from './free-names.ts';
import { obstacleInModule } from './javascript-syntax.ts';
import { translateJavaScript, type Translation } from './javascript.ts';

/** An expression, and where a fault in it is laid. */
export interface Value {
  readonly code: string;
  readonly at: Position;
}

export function dialectOf({ xml }: Element): Dialect {
  const language = xml.get('language')?.trim().toLowerCase();
  return language === undefined ? 'modern' : language === 'java' ? 'Java' : 'JavaScript';
}

function translate(scope: Scope, snippet: Element, isExpression: boolean, isLasting = false): Translation {
  const dialect = dialectOf(snippet);
  const { text } = snippet.xml;
  if (dialect === 'Java') return translateJava(scope, text, isExpression);
  const translation = translateJavaScript(scope, text, isExpression, dialect, isLasting);
  // The older dialect is not strict, and a script may have forms that a module forbids.
  const obstacle = obstacleInModule(isExpression ? `(${translation.code})` : translation.code);
  if (obstacle !== null) scope.program.refuse(text.start, 'unsupported', `This JavaScript cannot be run: ${obstacle}`);
  return translation;
}

export function expression(scope: Scope, snippet: Element): Value {
  const { text } = snippet.xml;
  return { code: text.isBlank ? 'true' : translate(scope, snippet, true).code, at: text.start };
}

/** The expression in `parent`'s child of that kind, if it has one. */
export function expressionIn(scope: Scope, parent: Element | undefined, kind: Kind): Value | undefined {
  const snippet = childOf(parent, kind);
  return snippet && expression(scope, snippet);
}

/** An attribute that is code, which is always modern JavaScript. */
export function attributeExpression(scope: Scope, text: SourceText): Value {
  return { code: translateJavaScript(scope, text, true, 'modern').code, at: text.start };
}

/** A value as an operand among others, each with its own place. */
export function placed({ program }: Scope, { code, at }: Value): string {
  return /^(-?[\d.e+-]+|true|false|null|"[^"]*")$/.test(code) ? code : `($at = ${program.place(at)}, ${code})`;
}

export function functionBody(scope: Scope, snippet: Element | undefined): Lines {
  const code = snippet ? translate(scope, snippet, false).code : '';
  return code === '' ? [] : [code];
}

/** A script whose variables outlive it, in the functions that it makes. A snapshot reaches them through `holder`. */
export function classScript(scope: Scope, snippet: Element, holder: string): Lines {
  const { code, variables = [] } = translate(scope, snippet, false, true);
  const accessors = variables.flatMap(([name, local]) => [
    `get ${key(name)}() { return ${local}; },`,
    `set ${key(name)}($value) { ${local} = $value; },`,
  ]);
  return [...block(`${holder} =`, accessors, ';'), code];
}

/** Statements among a rule's others. What they declare stays inside, and `return` ends only them. */
export function statements(scope: Scope, snippet: Element): Lines {
  const { code, needsOwnFunction } = translate(scope, snippet, false);
  if (code === '') return [];
  return needsOwnFunction ? block('(() =>', [code], ')();') : block('', [code]);
}
