// Values as the XML gives them: literals, expressions in attributes, value elements and random variables.
import type { SourceText } from '../diagnostics/source.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { crossesItself, parsePoints } from '../math/points.ts';
import { checkValue } from '../scenario/check.ts';
import { childOf, childrenOf, positionOf, textOf, type Element, type Kind } from '../scenario/element.ts';
import { DISTRIBUTIONS, type DistributionName } from '../scenario/language/code.ts';
import { boolean, number, orExpression, type Expression, type ValueType } from '../scenario/language/values.ts';
import type { Field, Holder } from './holders.ts';
import { literal, member } from './lines.ts';
import type { Program } from './program.ts';
import { remakable } from './remakable.ts';
import type { Scope } from './scope.ts';
import { attributeExpression, expression, expressionIn, placed, type Value } from './snippets/index.ts';

export interface LiteralValue extends Value {
  /** Absent for an expression. */
  readonly constant?: unknown;
}

/** What a value is for. */
type Target = Pick<Field, 'name' | 'type'> & Partial<Field>;

const NUMERIC = ['Integer', 'Float', 'int', 'long', 'double', 'float', 'Long', 'Double'];
const VALUE_KINDS = [
  'ValueExpr',
  'RandomVariable',
  'PropertyValueExpr',
  'GlobalVariableValueExpr',
  'ObjectValueExpr',
] as const;
const NUMBER_OR_EXPRESSION = orExpression(number());

const isExpression = (value: unknown): value is Expression =>
  typeof value === 'object' && value !== null && 'expression' in value;

/** An attribute of the type "number, or expression". */
export function numberIn(scope: Scope, element: Element, attribute: string): Value | undefined {
  const value = (element.attributes as Record<string, unknown>)[attribute];
  const text = textOf(element, attribute);
  if (value === undefined || !text) return undefined;
  return isExpression(value)
    ? attributeExpression(scope, text)
    : { code: literal(value), at: positionOf(element, attribute) };
}

/** Code for the id that `value` gives. A constant needs no check. */
export function checkedId({ program }: Scope, value: Value): Value {
  return Number.isInteger(Number(value.code)) ? value : { ...value, code: `${program.use('asId')}(${value.code})` };
}

/** The object whose id a child or an attribute gives, or null. */
export function objectById(scope: Scope, element: Element, child: Kind, attribute: string): Value | undefined {
  const id = childOrNumber(scope, element, child, attribute);
  return id && { ...id, code: `$.population.withId(${checkedId(scope, id).code})` };
}

/** What a child gives as code, or else an attribute as a number. */
export function childOrNumber(scope: Scope, element: Element, child: Kind, attribute: string): Value | undefined {
  return expressionIn(scope, element, child) ?? numberIn(scope, element, attribute);
}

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
  if (valueType && name === 'curve') return readCurve(scope, text);
  if (valueType)
    return name === 'points' ? readOutline(scope, field as Field, text) : readAs(scope, valueType, name, text);
  if (['String', 'Date', 'Time', 'DateTime', 'Duration'].includes(type)) return constant(text.value);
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
  const isId = typeof value.constant === 'number' && program.holders.object(type) !== undefined;
  if (!isId) return value;
  const missed = program.warningAt(value.at, 'no-object', `"No object has the id ${value.code} yet, so this is null"`);
  return { code: `$.population.withId(${value.code}) ?? (${missed}, null)`, at: value.at };
}

/** The same, except that for a multi-valued property it is a list of that one item. */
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

function draw(scope: Scope, variable: Element): Value {
  const [distribution, ...others] = variable.children;
  const { at } = variable;
  if (!distribution || others.length > 0) {
    scope.program.refuse(at, 'missing-element', `<${variable.xml.name}> needs exactly one distribution`);
    return { code: '0', at };
  }
  const [method, , ...parameters] = DISTRIBUTIONS[distribution.kind as DistributionName];
  const operands = parameters.map(([attribute, child, fallback]) => {
    const value = numberIn(scope, distribution, attribute) ?? expressionIn(scope, distribution, child as Kind);
    return value ? placed(scope, value) : String(fallback);
  });
  return { code: `$.random.${method}(${operands.join(', ')})`, at: distribution.at };
}

export interface FieldSearch {
  readonly severity?: 'error' | 'warning';
  /** The holder is the very type, so the properties of its subtypes do not count. */
  readonly isExact?: boolean;
}

/** The property `name` of the value that `outer` holds. */
function fieldWithin({ holders }: Program, outer: Field, name: string): Field {
  const inner = holders.named(outer.type)?.field(name) ?? { name, field: name, type: '', isList: false };
  return { ...inner, field: `${outer.field}.${inner.field}` };
}

/** The property that an attribute names. For an object of unknown type, any of that name in the model will do. */
export function fieldIn(
  { program }: Scope,
  holder: Holder | undefined,
  element: Element,
  attribute: string,
  { severity = 'error', isExact }: FieldSearch = {},
): Field | undefined {
  const [name, ...deeper] = (element.xml.get(attribute) ?? '').trim().split('.');
  const candidates = holder ? [holder] : [...program.holders.all, program.holders.object('Physical') as Holder];
  const field = candidates.map((each) => each.field(name, isExact)).find(Boolean);
  if (field) return deeper.reduce((outer, part) => fieldWithin(program, outer, part), field);
  const outcome = severity === 'warning' ? '; this is left out' : '';
  const message = `${holder?.name ?? 'The model'} has no property ${name}${outcome}`;
  const known = candidates.flatMap((each) => each.members('fields'));
  const problem = { code: 'unknown-property', message, hint: suggest(name, known) };
  program.report.add(severity, positionOf(element, attribute), problem);
  return undefined;
}

/** The same for a property that is only read, which may also be a derived one such as `id` or `speed`. */
export function readableFieldIn(
  scope: Scope,
  holder: Holder | undefined,
  element: Element,
  attribute: string,
): Field | undefined {
  const name = element.xml.get(attribute)?.trim() ?? '';
  const candidates = holder ? [holder] : scope.program.holders.allWithBuiltIn;
  const isDerived =
    !candidates.some((each) => each.field(name)) && candidates.some((each) => each.members('fields').includes(name));
  return isDerived ? { name, field: name, type: '', isList: false } : fieldIn(scope, holder, element, attribute);
}

export function access(object: string, field: Field): string {
  return field.field.split('.').reduce(member, object);
}

export function globalField({ holders }: Program, name: string): Field {
  return holders.globals.ownField(name) ?? { name, field: name, type: 'Float', isList: false };
}

/** What the children of `element` give, if any does. */
function valueOfChildren(scope: Scope, element: Element): Value | undefined {
  const [source, second] = childrenOf(element, ...VALUE_KINDS) as (Element | undefined)[];
  if (second) scope.program.refuse(second.at, 'said-twice', `<${element.xml.name}> has a value already`);
  switch (source?.kind) {
    case 'ValueExpr':
      return expression(scope, source);
    case 'RandomVariable':
      return draw(scope, source);
    case 'ObjectValueExpr': {
      const { code, holder } = scope.named(source, 'objectVariable');
      // An agent that hands itself on keeps its beliefs to itself.
      return { code: holder?.base === 'Subject' ? `${code}.$object` : code, at: source.at };
    }
    case 'GlobalVariableValueExpr':
      return { code: access('$.globals', globalField(scope.program, source.attributes.variable)), at: source.at };
    case 'PropertyValueExpr': {
      const { code, holder } = scope.named(source, 'entityVariable');
      const field = readableFieldIn(scope, holder, source, 'property');
      return { code: field ? access(code, field) : 'null', at: source.at };
    }
    default:
      return undefined;
  }
}

/** What a child of `element` gives, or else its attribute `value`. */
export function valueFor(scope: Scope, element: Element, field: Target): Value {
  const text = textOf(element, 'value');
  const value = valueOfChildren(scope, element) ?? (text && wholeValueFor(scope, field, text));
  if (value) return value;
  scope.program.refuse(
    element.at,
    'missing-value',
    `<${element.xml.name}> needs a value`,
    'Give it expr="..." or a <ValueExpr>.',
  );
  return { code: 'null', at: element.at };
}

/** The same for a slot, where AORSL lets the attribute win. */
export function slotValue(scope: Scope, slot: Element, field: Field): Value {
  const [text, child] = [textOf(slot, 'value'), childOf(slot, ...VALUE_KINDS)];
  if (!text || text.isBlank || !child) return valueFor(scope, slot, field);
  scope.program.warn(child.at, 'no-effect', 'This has no effect beside the attribute value', 'Keep one of the two.');
  return wholeValueFor(scope, field, text);
}

/** A `Delay`, `Periodicity` or `Duration`. */
export function stepsIn(scope: Scope, parent: Element, kind: 'Delay' | 'Periodicity' | 'Duration'): Value | undefined {
  const element = childOf(parent, kind);
  return element && valueFor(scope, element, { name: kind, type: 'Integer' });
}
