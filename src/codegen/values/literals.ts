// An attribute's text as a value of the type that its use calls for.
import type { SourceText } from '../../diagnostics/source.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { crossesItself, parsePoints } from '../../math/points.ts';
import { checkValue } from '../../scenario/check.ts';
import {
  boolean,
  isExpression,
  number,
  orExpression,
  readNumber,
  text as textType,
  type ValueType,
} from '../../scenario/language/values.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import { remakable } from '../remakable.ts';
import type { Scope } from '../scope.ts';
import { attributeExpression } from '../snippets/index.ts';
import type { Field } from '../types/members.ts';
import { colorValue, isColor, warnIfCode } from './texts.ts';
import type { LiteralValue } from './value.ts';

/** What a value is for. */
export type Target = Pick<Field, 'name' | 'type'> & Partial<Field>;

const NUMERIC = ['Integer', 'Float', 'int', 'long', 'double', 'float', 'Long', 'Double'];
const TEXTUAL = ['String', 'Date', 'Time', 'DateTime', 'Duration'];
const NUMBER_OR_EXPRESSION = orExpression(number());

function readAs(scope: Scope, type: ValueType, name: string, text: SourceText): LiteralValue {
  const value = checkValue(type, name, text, scope.program.report);
  if (isExpression(value)) return attributeExpression(scope, text);
  return { code: literal(value), at: text.start, constant: value ?? null };
}

function readOutline(scope: Scope, field: Field, text: SourceText): LiteralValue {
  const { model } = scope.program.scenario.space;
  readAs(scope, field.valueType as ValueType, field.name, text);
  if ((model.autoCollisionDetection || model.autoCollisionHandling) && crossesItself(parsePoints(text.value) ?? [])) {
    scope.program.refuse(
      text.start,
      'wrong-value',
      'This polygon crosses itself',
      'List the corners in order around it.',
    );
  }
  const constant = text.value.trim().replace(/\s+/g, ' ');
  return { code: literal(constant), at: text.start, constant };
}

/** A function of `x`. */
function readCurve(outer: Scope, text: SourceText): LiteralValue {
  const scope = outer.inner();
  const x = scope.declare('x', { type: 'Float' });
  const code = `(${x.code}) => (${attributeExpression(scope, text).code})`;
  return { code: remakable(outer, code, text.start), at: text.start };
}

/** `LITERAL` or `Enumeration.LITERAL`. */
function enumerationLiteral({ scenario }: Program, word: string, enumeration?: string): string | undefined {
  const [name, prefix = enumeration] = word.split('.').reverse();
  const literals = scenario.enumerations.get(prefix ?? '');
  return literals?.find((each) => each === name) ?? literals?.find((each) => each.toLowerCase() === name.toLowerCase());
}

/** An attribute's text as a value of the property's type. */
export function literalFor(scope: Scope, field: Target, text: SourceText): LiteralValue {
  const { program } = scope;
  const { name, type, valueType } = field;
  const word = text.value.trim();
  const constant = (value: unknown): LiteralValue => ({ code: literal(value), at: text.start, constant: value });
  if (valueType && name === 'color') return colorValue(scope, text);
  if (type === 'String' && (!valueType || valueType === textType)) warnIfCode(program, name, text);
  if (valueType && name === 'curve') return readCurve(scope, text);
  if (valueType)
    return name === 'points' ? readOutline(scope, field as Field, text) : readAs(scope, valueType, name, text);
  if (TEXTUAL.includes(type)) return constant(text.value);
  if (type.toLowerCase() === 'boolean') return readAs(scope, boolean, name, text);
  if (word === 'null') return constant(null);
  const named = enumerationLiteral(program, word, type);
  if (named !== undefined && NUMERIC.includes(type)) {
    program.warn(text.start, 'wrong-value', `${name} is a number, but is given the literal ${word}`);
  }
  if (named !== undefined) return constant(named);
  const literals = program.scenario.enumerations.get(type);
  if (literals) {
    program.refuse(
      text.start,
      'wrong-value',
      `${type} has no literal ${word}`,
      suggest(word.replace(/.*\./, ''), literals),
    );
    return constant(null);
  }
  const value = readAs(scope, NUMBER_OR_EXPRESSION, name, text);
  if (type === 'Integer' && typeof value.constant === 'number' && !Number.isInteger(value.constant)) {
    program.warn(text.start, 'wrong-value', `${name} is an Integer, but is given ${word}`, 'Declare it as Float.');
  }
  const isId = typeof value.constant === 'number' && program.ownerTypes.object(type) !== undefined;
  if (!isId) return value;
  const missed = program.warningAt(value.at, 'no-object', `"No object has the id ${value.code} yet, so this is null"`);
  return { code: `$.population.withId(${value.code}) ?? (${missed}, null)`, at: value.at };
}

/** Whether `literalFor` is sure to give a constant that is the property's whole value. Its code is then JSON. */
export function isConstantFor(
  { scenario }: Program,
  { name, type, valueType, isList }: Field,
  text: SourceText,
): boolean {
  if (isList) return false;
  if (valueType && name === 'color') return isColor(text.value.trim());
  if (valueType) return name !== 'curve' && !isExpression(valueType.read(text.value));
  if (NUMERIC.includes(type)) return typeof readNumber(text.value) === 'number';
  return TEXTUAL.includes(type) || type === 'Boolean' || scenario.enumerations.has(type);
}

/** As `literalFor`, except that for a multi-valued property it is a list of that one item. */
export function wholeValueFor(scope: Scope, field: Target, text: SourceText): LiteralValue {
  const isEmpty = field.isList && field.type !== 'String' && ['', 'null'].includes(text.value.trim());
  const value = isEmpty ? { code: '', at: text.start } : literalFor(scope, field, text);
  return field.isList ? { code: `${scope.program.use('listOf')}([${value.code}])`, at: value.at } : value;
}

/** Text of unknown type: a number or a Boolean if it reads as one. */
export function guessedLiteral(text: string): string {
  const word = text.trim();
  return word === 'true' || word === 'false' ? word : literal(number().read(text));
}
