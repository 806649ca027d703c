// The values that elements give: by an attribute, by code, by a reference or by a random draw.
import { childOf, childrenOf, positionOf, textOf, type Element, type Kind } from '../../scenario/element.ts';
import { DISTRIBUTIONS, type DistributionName } from '../../scenario/language/code.ts';
import { isExpression } from '../../scenario/language/values.ts';
import { literal } from '../lines.ts';
import type { Scope } from '../scope.ts';
import { attributeExpression, expression, expressionIn, placed } from '../snippets/index.ts';
import type { Field } from '../types/members.ts';
import { access, globalField, readableFieldIn } from './fields.ts';
import { wholeValueFor, type Target } from './literals.ts';
import type { Value } from './value.ts';

const VALUE_KINDS = [
  'ValueExpr',
  'RandomVariable',
  'PropertyValueExpr',
  'GlobalVariableValueExpr',
  'ObjectValueExpr',
] as const;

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
      const { code, ownerType } = scope.named(source, 'objectVariable');
      // An agent that hands itself on keeps its beliefs to itself.
      return { code: ownerType?.base === 'Subject' ? `${code}.$object` : code, at: source.at };
    }
    case 'GlobalVariableValueExpr':
      return { code: access('$.globals', globalField(scope.program, source.attributes.variable)), at: source.at };
    case 'PropertyValueExpr': {
      const { code, ownerType } = scope.named(source, 'entityVariable');
      const field = readableFieldIn(scope, ownerType, source, 'property');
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
