// Arithmetic as people write it on paper, to which JavaScript gives another meaning: `0,5` and `10^3`.
import type { AnyNode, BinaryExpression, SequenceExpression } from 'acorn';
import { commaHint } from '../diagnostics/commas.ts';
import type { Problem } from '../diagnostics/report.ts';
import { numberAround, type Tree } from './tree.ts';
import { knownValueOf } from './value-types.ts';

export interface Slip extends Problem {
  readonly node: AnyNode;
}

/** What may be evaluated for its effect alone. */
const ACTING = /^(Assignment|Update|Call|Chain|New|Logical|Conditional|Await|Yield|TaggedTemplate)Expression$/;
const BITWISE = ['&', '|', '<<', '>>', '>>>', '~'];

const acts = (node: AnyNode): boolean =>
  ACTING.test(node.type) || (node.type === 'UnaryExpression' && /^[a-z]/.test(node.operator));

/** The comma operator drops all values but the last, and a statement drops that one too, unless it `givesValue`. */
export function commaSlip({ source, parents }: Tree, node: SequenceExpression, givesValue: boolean): Slip | null {
  const parent = parents.get(node) as AnyNode;
  const isStatement = parent.type === 'ExpressionStatement' && !(givesValue && parents.get(parent)?.type === 'Program');
  const isDropped = isStatement || (parent.type === 'ForStatement' && parent.test !== node);
  for (const [index, right] of node.expressions.slice(1).entries()) {
    const left = node.expressions[index];
    const isInNumber = right.start === left.end + 1 && /^\d,\d/.test(source.slice(left.end - 1, right.start + 1));
    if (!isInNumber && acts(left) && (acts(right) || !isDropped)) continue;
    const hint = commaHint(numberAround(source, left.end)) ?? 'For decimals write a point, as in 0.5.';
    return { node: right, code: 'comma', message: 'This comma drops a value in JavaScript', hint };
  }
  return null;
}

/** Among comparisons, bits or hexadecimal numbers, exclusive or is what was meant. */
function showsIntent(source: string, operand: AnyNode): boolean {
  const isBitwise = 'operator' in operand && BITWISE.includes(operand.operator);
  return (
    isBitwise || knownValueOf(operand).type === 'boolean' || /^0[xb]/i.test(source.slice(operand.start, operand.end))
  );
}

export function caretSlip({ source }: Tree, node: BinaryExpression): Slip | null {
  if (node.operator !== '^' || showsIntent(source, node.left) || showsIntent(source, node.right)) return null;
  return {
    node,
    code: 'caret',
    message: '^ is no power in JavaScript, but exclusive or',
    hint: 'For a power write **, as in 10 ** 3. If exclusive or is meant, write (a | 0) ^ b, or a !== b for Booleans.',
  };
}
