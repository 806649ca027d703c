// Snippets of any dialect, as code for the generated module.
import { dialectOf } from '../../analysis/dialect.ts';
import { obstacleInModule } from '../../analysis/syntax.ts';
import type { SourceText } from '../../diagnostics/source.ts';
import { childOf, type Element, type Kind } from '../../scenario/element.ts';
import { translateJava } from '../java/index.ts';
import { block, key, type Lines } from '../lines.ts';
import type { Scope } from '../scope.ts';
import type { Value } from '../values/value.ts';
import { translateJavaScript } from './javascript.ts';
import { givesValue, type Role, type Translation } from './translation.ts';

const CONDITIONS = ['IF', 'ELSE-IF', 'Condition', 'SelectionCondition', 'StopCondition'];

function translate(scope: Scope, snippet: Element, role: Role): Translation {
  const isExpression = givesValue(role);
  const dialect = dialectOf(snippet);
  const { text } = snippet.xml;
  if (dialect === 'Java') return translateJava(scope, text, isExpression);
  const translation = translateJavaScript(scope, text, role, dialect);
  // The older dialect is not strict, and a script may have forms that a module forbids.
  const obstacle = obstacleInModule(isExpression ? `(${translation.code})` : translation.code);
  if (obstacle !== null) scope.program.refuse(text.start, 'unsupported', `This JavaScript cannot be run: ${obstacle}`);
  return translation;
}

export function expression(scope: Scope, snippet: Element): Value {
  const { text } = snippet.xml;
  if (text.isBlank) return { code: 'true', at: text.start };
  const { code, known } = translate(scope, snippet, CONDITIONS.includes(snippet.kind) ? 'condition' : 'value');
  return { code, known, at: text.start };
}

/** The expression in `parent`'s child of that kind, if it has one. */
export function expressionIn(scope: Scope, parent: Element | undefined, kind: Kind): Value | undefined {
  const snippet = childOf(parent, kind);
  return snippet && expression(scope, snippet);
}

/** An attribute that is code, which is always modern JavaScript. */
export function attributeExpression(scope: Scope, text: SourceText): Value {
  const { code, known } = translateJavaScript(scope, text, 'value', 'modern');
  return { code, known, at: text.start };
}

/** A value as an operand among others, each with its own place. */
export function placed({ program }: Scope, { code, at }: Value): string {
  return /^(-?[\d.e+-]+|true|false|null|"[^"]*")$/.test(code) ? code : `($at = ${program.place(at)}, ${code})`;
}

export function functionBody(scope: Scope, snippet: Element | undefined): Lines {
  const code = snippet ? translate(scope, snippet, 'statements').code : '';
  return code === '' ? [] : [code];
}

/** A script whose variables outlive it, in the functions that it makes. A snapshot reaches them through `target`. */
export function classScript(scope: Scope, snippet: Element, target: string): Lines {
  const { code, variables = [] } = translate(scope, snippet, 'script');
  const accessors = variables.flatMap(([name, local]) => [
    `get ${key(name)}() { return ${local}; },`,
    `set ${key(name)}($value) { ${local} = $value; },`,
  ]);
  return [...block(`${target} =`, accessors, ';'), code];
}

/** Statements among a rule's others. What they declare stays inside, and `return` ends only them. */
export function statements(scope: Scope, snippet: Element): Lines {
  const { code, needsOwnFunction } = translate(scope, snippet, 'statements');
  if (code === '') return [];
  return needsOwnFunction ? block('(() =>', [code], ')();') : block('', [code]);
}
