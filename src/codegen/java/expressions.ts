// Java expressions. Both languages give their operators the same precedence, so brackets are kept as written.
import { literal } from '../lines.ts';
import { newArray, newObject, statedClass, statedType } from './creation.ts';
import { asNumber, widened, type Locals, type Typed } from './locals.ts';
import { invocation, nameOrField } from './members.ts';
import { JavaRefusal, unsupported, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';
import { DISPUTED, arithmeticType, itemType } from './types.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', s: ' ' };
const TYPEOF: Readonly<Record<string, string>> = {
  String: 'string',
  long: 'number',
  double: 'number',
  boolean: 'boolean',
};

function textLiteral({ text }: JavaNode): string {
  const unescape = (_: string, unicode?: string, octal?: string, other = ''): string =>
    unicode || octal
      ? String.fromCharCode(parseInt(unicode ?? octal ?? '', unicode ? 16 : 8))
      : (ESCAPES[other] ?? other);
  return literal(text.slice(1, -1).replace(/\\(?:u+([\da-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))/g, unescape));
}

function numberLiteral(node: JavaNode): Typed {
  const isWhole = node.name === 'IntegerLiteral';
  const digits = node.text.replaceAll('_', '').replace(isWhole ? /l$/i : /[fd]$/i, '');
  const value = Number(isWhole ? digits.replace(/^0(?=\d)/, '0o') : digits);
  return Number.isNaN(value)
    ? unsupported(node, `number ${node.text}`)
    : { code: literal(value), type: isWhole ? 'long' : 'double' };
}

const isNumber = ({ type }: Typed): boolean => type === 'long' || type === 'double';

function joined(left: Typed, operator: string, right: Typed, type: string): Typed {
  return { code: `${left.code} ${operator} ${right.code}`, type };
}

function equality(left: Typed, operator: string, right: Typed): Typed {
  if (left.code === 'null' || right.code === 'null') return joined(left, operator, right, 'boolean');
  const [a, b] = [left, right].some(isNumber) ? [asNumber(left), asNumber(right)] : [left, right];
  return joined(a, `${operator}=`, b, 'boolean');
}

/** JavaScript's own operators would cut a `long` to 32 bits. */
function bitwise(locals: Locals, node: JavaNode, a: Typed, operator: string, b: Typed): Typed {
  if (operator === '>>>') unsupported(node, 'operator >>>');
  const type = a.type === 'boolean' || b.type === 'boolean' ? 'boolean' : 'long';
  return { code: `${locals.helper('bitwise')}(${a.code}, "${operator}", ${b.code})`, type };
}

function binary(locals: Locals, node: JavaNode, left: Typed, operator: string, right: Typed): Typed {
  if (operator === '==' || operator === '!=') return equality(left, operator, right);
  if (operator === '&&' || operator === '||') return joined(left, operator, right, 'boolean');
  const types = [left.type, right.type];
  const isText = types.includes('String') || (types.includes('char') && types.includes(''));
  if (operator === '+' && isText) return joined(left, '+', right, 'String');
  const [a, b] = [asNumber(left), asNumber(right)];
  if (/^[<>]=?$/.test(operator)) return joined(a, operator, b, 'boolean');
  if (!'+-*/%'.includes(operator)) return bitwise(locals, node, a, operator, b);
  const type = arithmeticType(a.type, b.type);
  if (operator === '/' && type === DISPUTED) {
    const message = 'It is not known whether this divides whole numbers, so the result keeps its fraction';
    locals.scope.program.warn(node.at, 'unknown-type', message, 'Cast the operands to long or to double.');
  }
  return operator === '/' && type === 'long'
    ? { code: `${locals.helper('divide')}(${a.code}, ${b.code})`, type }
    : joined(a, operator, b, type);
}

/** `value` as Java converts it to a whole number or a character. Other types need no conversion. */
function narrowed(locals: Locals, value: Typed, type: string, truncation = 'longValue'): string {
  if (type === 'char') return value.type === 'char' ? value.code : `String.fromCharCode(${value.code})`;
  if (type !== 'long' && type !== 'double') return value.code;
  const number = asNumber(value);
  return type === 'double' || number.type === 'long' ? number.code : `${locals.helper(truncation)}(${number.code})`;
}

function demandAssignable(node: JavaNode, target: Typed): void {
  if (/^(Identifier|FieldAccess|ArrayAccess)$/.test(node.name) && /[\p{L}\p{N}_$\]]$/u.test(target.code)) return;
  throw new JavaRefusal(node.at, { code: 'syntax', message: `${node.text} cannot be assigned` });
}

const hasEffects = (node: JavaNode): boolean =>
  node.name === 'UpdateExpression' || node.name === 'AssignmentExpression' || node.children.some(hasEffects);

/** A compound assignment casts its result to the type of its target. */
function assignment(locals: Locals, node: JavaNode, target: Typed, operator: string, value: Typed): Typed {
  const [targetNode] = node.children;
  demandAssignable(targetNode, target);
  if (operator === '=') return { code: `${target.code} = ${widened(value, target.type)}`, type: target.type };
  const [sign, operand] = [operator.slice(0, -1), `(${value.code})`];
  const result = binary(locals, node, target, sign, { ...value, code: operand });
  const code = narrowed(locals, result, target.type);
  if (code === `${target.code} ${sign} ${operand}`) return joined(target, operator, value, target.type);
  if (hasEffects(targetNode)) unsupported(node, `"${operator}" on a target that changes a variable`);
  return { code: `${target.code} = ${code}`, type: target.type };
}

function cast(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const [typeNode, operandNode] = node.children;
  const operand = translator.expression(operandNode, locals);
  const type = statedType(node);
  if (typeNode.name !== 'PrimitiveType') return { code: operand.code, type };
  if (typeNode.text === 'byte' || typeNode.text === 'short') unsupported(node, `cast to ${typeNode.text}`);
  const code = narrowed(locals, operand, type, typeNode.text === 'int' ? 'intValue' : 'longValue');
  return { code: typeNode.text === 'float' ? `Math.fround(${code})` : code, type };
}

function instanceTest(node: JavaNode, { scope }: Locals, value: string): string {
  const { ownerTypes } = scope.program;
  const [name, type] = [statedClass(node), statedType(node)];
  const [data, other] = [ownerTypes.data(name), ownerTypes.named(name)];
  if (ownerTypes.object(name)) return `((${value})?.$type?.lineage?.includes(${literal(name)}) === true)`;
  if (data) return `(${value} instanceof $.shared.dataTypes.${data.className})`;
  if (other) return `(${value} instanceof ${other.declared ? other.className : scope.program.use(other.name)})`;
  if (/^(Continuous|Discrete)Quantity$/.test(name)) return `(${value} instanceof ${scope.program.use(name, 'legacy')})`;
  if (name.endsWith('List')) return `Array.isArray(${value})`;
  return Object.hasOwn(TYPEOF, type)
    ? `(typeof (${value}) === "${TYPEOF[type]}")`
    : unsupported(node, `"instanceof ${name}"`);
}

function unary(locals: Locals, sign: string, operand: Typed): Typed {
  const { code, type } = asNumber(operand);
  if (sign === '~') return { code: `${locals.helper('bitwise')}(${code}, "^", -1)`, type: 'long' };
  // A whole number has no negative zero.
  if (sign === '-' && type === 'long' && !/^[1-9]\d*$/.test(code)) return { code: `(0 - ${code})`, type };
  return { code: `${sign}${/^[+-]/.test(code) ? ' ' : ''}${code}`, type: sign === '!' ? 'boolean' : type };
}

function update(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const isPrefix = node.children[0].name === 'UpdateOp';
  const [{ text: sign }, target] = isPrefix ? node.children : node.children.toReversed();
  const { code, type } = translator.expression(target, locals);
  if (type === 'char') unsupported(node, `"${sign}" on a char`);
  return { code: isPrefix ? sign + code : code + sign, type };
}

/** Two numbers of different types both take the wider one. */
function conditional(test: Typed, first: Typed, second: Typed): Typed {
  const isNumeric = [first, second].some(isNumber);
  const [yes, no] = isNumeric ? [asNumber(first), asNumber(second)] : [first, second];
  const type = isNumeric ? arithmeticType(yes.type, no.type) : yes.type || no.type;
  return { code: `${test.code} ? ${yes.code} : ${no.code}`, type };
}

export function expression(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const { children } = node;
  const operand = (index: number): Typed => translator.expression(children[index], locals);
  switch (node.name) {
    case 'IntegerLiteral':
    case 'FloatingPointLiteral':
      return numberLiteral(node);
    case 'StringLiteral':
    case 'CharacterLiteral':
      return { code: textLiteral(node), type: node.name === 'StringLiteral' ? 'String' : 'char' };
    case 'BooleanLiteral':
    case 'null':
      return { code: node.text, type: node.name === 'null' ? '' : 'boolean' };
    case 'ParenthesizedExpression': {
      const { code, type } = operand(0);
      return { code: `(${code})`, type };
    }
    case 'Identifier':
    case 'this':
    case 'FieldAccess':
      return nameOrField(translator, node, locals);
    case 'MethodInvocation':
      return invocation(translator, node, locals);
    case 'ArrayAccess': {
      const array = operand(0);
      return { code: `${array.code}[${asNumber(operand(1)).code}]`, type: itemType(array.type) };
    }
    case 'UnaryExpression':
      return unary(locals, children[0].text, operand(1));
    case 'UpdateExpression':
      return update(translator, node, locals);
    case 'BinaryExpression':
      return binary(locals, node, operand(0), children[1].text, operand(2));
    case 'AssignmentExpression':
      return assignment(locals, node, operand(0), children[1].text, operand(2));
    case 'TernaryExpression':
      return conditional(operand(0), operand(2), operand(3));
    case 'CastExpression':
      return cast(translator, node, locals);
    case 'InstanceofExpression':
      return { code: instanceTest(node, locals, operand(0).code), type: 'boolean' };
    case 'ObjectCreationExpression':
      return newObject(translator, node, locals);
    case 'ArrayCreationExpression':
      return newArray(translator, node, locals);
    default:
      return unsupported(node);
  }
}
