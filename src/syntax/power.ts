// Turns `**` into a call of the portable `pow`, since engines round the operator as differently as `Math.pow`.
import type { AnyNode, AssignmentExpression, BinaryExpression, MemberExpression } from 'acorn';
import type MagicString from 'magic-string';
import { isPlain, type Tree } from './tree.ts';

type Power = AssignmentExpression | BinaryExpression;

/** A power of a `BigInt` is exact, and stays as it is. */
export function isRoundedPower(node: AnyNode): node is Power {
  if (node.type !== 'BinaryExpression' && node.type !== 'AssignmentExpression') return false;
  return node.operator.startsWith('**') && !('bigint' in node.left || 'bigint' in node.right);
}

function offsetOfOperator({ source }: Tree, { left, right, operator }: Power): number {
  const between = source
    .slice(left.end, right.start)
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));
  return left.end + between.indexOf(operator);
}

/** For a target such as `items[next++]`, which must be evaluated only once. */
function raiseMember(output: MagicString, power: Power, target: MemberExpression, pow: string): void {
  const codeOf = ({ start, end }: AnyNode): string => `(${output.slice(start, end)})`;
  const { object, property, computed } = target;
  const key = !computed && property.type === 'Identifier' ? JSON.stringify(property.name) : codeOf(property);
  const raise = `(($of, $key, $by) => ($of[$key] = ${pow}($of[$key], $by)))`;
  output.overwrite(power.start, power.end, `${raise}(${codeOf(object)}, ${key}, ${codeOf(power.right)})`);
}

export function rewritePower(tree: Tree, output: MagicString, power: Power, pow: string): void {
  const { left, operator, start, end } = power;
  const at = offsetOfOperator(tree, power);
  if (operator === '**') output.update(at, at + 2, ',').prependRight(start, `${pow}(`);
  else if (left.type === 'MemberExpression' && left.property.type !== 'PrivateIdentifier' && !isPlain(tree, left))
    return raiseMember(output, power, left, pow);
  else output.update(at, at + 3, `= ${pow}(${output.slice(left.start, left.end)},`);
  output.appendLeft(end, ')');
}
