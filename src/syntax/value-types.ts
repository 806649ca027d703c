// The type of an expression's value, where its form alone tells it.
import type { AnyNode } from 'acorn';

export interface KnownValue {
  readonly type: 'number' | 'boolean' | 'string' | 'unknown';
  /** Only of a literal. */
  readonly constant?: unknown;
}

export const UNKNOWN: KnownValue = { type: 'unknown' };
const COMPARISONS = ['==', '!=', '===', '!==', '<', '<=', '>', '>=', 'in', 'instanceof'];

function ofOperation(operator: string, left: KnownValue, right: KnownValue): KnownValue {
  if (COMPARISONS.includes(operator)) return { type: 'boolean' };
  if (operator !== '+') return { type: 'number' };
  if (left.type === 'string' || right.type === 'string') return { type: 'string' };
  return left.type === 'number' && right.type === 'number' ? { type: 'number' } : UNKNOWN;
}

const either = (one: KnownValue, other: KnownValue): KnownValue =>
  one.type === other.type ? { type: one.type } : UNKNOWN;

export function knownValueOf(node: AnyNode): KnownValue {
  switch (node.type) {
    case 'Literal': {
      const type = typeof node.value;
      return type === 'number' || type === 'boolean' || type === 'string' ? { type, constant: node.value } : UNKNOWN;
    }
    case 'TemplateLiteral':
      return { type: 'string' };
    case 'UpdateExpression':
      return { type: 'number' };
    case 'UnaryExpression':
      return node.operator === '!' ? { type: 'boolean' } : '+-~'.includes(node.operator) ? { type: 'number' } : UNKNOWN;
    case 'BinaryExpression':
      return ofOperation(node.operator, knownValueOf(node.left), knownValueOf(node.right));
    case 'LogicalExpression':
      return either(knownValueOf(node.left), knownValueOf(node.right));
    case 'ConditionalExpression':
      return either(knownValueOf(node.consequent), knownValueOf(node.alternate));
    default:
      return UNKNOWN;
  }
}
