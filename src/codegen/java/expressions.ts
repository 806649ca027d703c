// Java expressions. Both languages give their operators the same precedence, so brackets are kept as written.
import { literal } from '../lines.ts';
import { newArray, newObject, statedType } from './creation.ts';
import type { Locals, Typed } from './locals.ts';
import { invocation, nameOrField } from './members.ts';
import { JavaRefusal, unsupported, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';
import { arithmeticType, itemType } from './types.ts';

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

/** A character in arithmetic is its code. */
function asNumber(operand: Typed): Typed {
  return operand.type === 'char' ? { code: `(${operand.code}).charCodeAt(0)`, type: 'long' } : operand;
}

function binary(locals: Locals, left: Typed, operator: string, right: Typed): Typed {
  const join = (a: Typed, sign: string, b: Typed, type: string): Typed => ({
    code: `${a.code} ${sign} ${b.code}`,
    type,
  });
  if (operator === '==' || operator === '!=') {
    const isNullTest = left.code === 'null' || right.code === 'null';
    return join(left, isNullTest ? operator : `${operator}=`, right, 'boolean');
  }
  if (operator === '&&' || operator === '||') return join(left, operator, right, 'boolean');
  if (operator === '+' && (left.type === 'String' || right.type === 'String')) return join(left, '+', right, 'String');
  const [a, b] = [asNumber(left), asNumber(right)];
  if (/^[<>]=?$/.test(operator)) return join(a, operator, b, 'boolean');
  if ('&|^'.includes(operator) && (a.type === 'boolean' || b.type === 'boolean')) {
    return { code: `((${a.code} ${operator} ${b.code}) === 1)`, type: 'boolean' };
  }
  if (!'+-*/%'.includes(operator)) return join(a, operator, b, 'long');
  const type = arithmeticType(a.type, b.type);
  return operator === '/' && type === 'long'
    ? { code: `${locals.helper('divide')}(${a.code}, ${b.code})`, type }
    : join(a, operator, b, type);
}

function assignment(locals: Locals, node: JavaNode, target: Typed, operator: string, value: Typed): Typed {
  if (!/^(Identifier|FieldAccess|ArrayAccess)$/.test(node.children[0].name) || !/[\w$\]]$/u.test(target.code)) {
    throw new JavaRefusal(node.at, { code: 'syntax', message: `${node.children[0].text} cannot be assigned` });
  }
  const isNarrowed = target.type === 'long' && operator !== '=' && (operator === '/=' || value.type === 'double');
  if (!isNarrowed) return { code: `${target.code} ${operator} ${value.code}`, type: target.type };
  const result = binary(locals, target, operator.slice(0, -1), { ...value, code: `(${value.code})` });
  return { code: `${target.code} = ${locals.helper('longValue')}(${result.code})`, type: 'long' };
}

function cast(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const [typeNode, operandNode] = node.children;
  const operand = translator.expression(operandNode, locals);
  const type = statedType(node);
  if (typeNode.name !== 'PrimitiveType' && operandNode.name === 'UnaryExpression' && /^[+-]/.test(operandNode.text)) {
    // The grammar takes `(N) - 1` for a cast, which Java does not.
    const left = translator.expression({ ...typeNode, name: 'Identifier' }, locals);
    return { code: `${left.code} ${operand.code}`, type: arithmeticType(left.type, operand.type) };
  }
  if (type === 'char' && operand.type !== 'char') return { code: `String.fromCharCode(${operand.code})`, type };
  const number = typeNode.name === 'PrimitiveType' && type !== 'char' ? asNumber(operand) : operand;
  if (typeNode.text === 'float') return { code: `Math.fround(${number.code})`, type };
  if (type !== 'long' || typeNode.name !== 'PrimitiveType' || number.type === 'long')
    return { code: number.code, type };
  return { code: `${locals.helper(typeNode.text === 'long' ? 'longValue' : 'intValue')}(${number.code})`, type };
}

function instanceTest(node: JavaNode, { scope }: Locals, value: string): string {
  const { holders } = scope.program;
  const type = statedType(node);
  const data = holders.data(type);
  const other = holders.message(type) ?? holders.event(type) ?? holders.named(type);
  if (holders.object(type)) return `((${value})?.$type?.lineage?.includes(${literal(type)}) === true)`;
  if (data) return `(${value} instanceof $.shared.dataTypes.${data.className})`;
  if (other) return `(${value} instanceof ${other.declared ? other.className : scope.program.use(other.name)})`;
  if (type.startsWith('List<')) return `Array.isArray(${value})`;
  if (/^(Continuous|Discrete)Quantity$/.test(type)) return `(${value} instanceof ${scope.program.use(type, 'legacy')})`;
  return Object.hasOwn(TYPEOF, type)
    ? `(typeof (${value}) === "${TYPEOF[type]}")`
    : unsupported(node, `"instanceof ${type}"`);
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
      return { code: `${array.code}[${operand(1).code}]`, type: itemType(array.type) };
    }
    case 'UnaryExpression': {
      const { code, type } = asNumber(operand(1));
      const sign = children[0].text;
      // A whole number has no negative zero.
      if (sign === '-' && type === 'long' && !/^[1-9]\d*$/.test(code)) return { code: `(0 - ${code})`, type };
      return { code: `${sign}${/^[+-]/.test(code) ? ' ' : ''}${code}`, type: sign === '!' ? 'boolean' : type };
    }
    case 'UpdateExpression': {
      const isPrefix = children[0].name === 'UpdateOp';
      const { code, type } = operand(isPrefix ? 1 : 0);
      return { code: isPrefix ? children[0].text + code : code + children[1].text, type };
    }
    case 'BinaryExpression':
      return binary(locals, operand(0), children[1].text, operand(2));
    case 'AssignmentExpression':
      return assignment(locals, node, operand(0), children[1].text, operand(2));
    case 'TernaryExpression': {
      const [test, yes, no] = [operand(0), operand(2), operand(3)];
      const type =
        yes.type === no.type ? yes.type : [yes.type, no.type].includes('long') ? 'double' : yes.type || no.type;
      return { code: `${test.code} ? ${yes.code} : ${no.code}`, type };
    }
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
