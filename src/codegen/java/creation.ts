// `new` in Java: objects, arrays and anonymous classes.
import { block, key, type Lines } from '../lines.ts';
import { remakable } from '../remakable.ts';
import { meaningOf } from '../snippets/free-names.ts';
import { zeroOf, type Locals, type Typed } from './locals.ts';
import { childNamed, childrenNamed, unsupported, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';
import { javaType } from './types.ts';

const TYPE_NODES = ['PrimitiveType', 'TypeName', 'ScopedTypeName', 'GenericType', 'ArrayType', 'void', 'var'];

const writtenType = (node: JavaNode): string => node.children.find(({ name }) => TYPE_NODES.includes(name))?.text ?? '';

/** The type that a declaration or a `new` states; empty for `var`. */
export function statedType(node: JavaNode): string {
  const text = writtenType(node);
  return text === 'var' ? '' : javaType(text);
}

/** The name of the class that it states, without package and type arguments. */
export function statedClass(node: JavaNode): string {
  const [qualified] = writtenType(node).split('<');
  return qualified.slice(qualified.lastIndexOf('.') + 1).trim();
}

/** The name and the type of a declarator or a parameter, with the brackets that may follow the name. */
export function declared(node: JavaNode, type = statedType(node)): { name: string; type: string } {
  return {
    name: childNamed(node, 'Definition')?.text ?? '',
    type: type + '[]'.repeat(childrenNamed(node, 'Dimension').length),
  };
}

export function parametersOf(method: JavaNode): { name: string; type: string }[] {
  const parameters = childNamed(method, 'FormalParameters')?.children ?? [];
  return parameters.map((each) => (each.name === 'FormalParameter' ? declared(each) : unsupported(each)));
}

export function initializer(translator: Translator, node: JavaNode, locals: Locals): Typed {
  if (node.name !== 'ArrayInitializer') return translator.expression(node, locals);
  return { code: `[${node.children.map((item) => initializer(translator, item, locals).code).join(', ')}]`, type: '' };
}

export function newArray(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const dimensions = childrenNamed(node, 'Dimension');
  const item = statedType(node);
  const type = item + '[]'.repeat(dimensions.length);
  const items = childNamed(node, 'ArrayInitializer');
  if (items) return { code: initializer(translator, items, locals).code, type };
  const lengths = dimensions.flatMap(({ children }) =>
    children.map((length) => translator.expression(length, locals).code),
  );
  const filling = lengths.length < dimensions.length ? 'null' : zeroOf(item);
  return { code: `${locals.helper('newArray')}([${lengths.join(', ')}], ${filling})`, type };
}

/** Its methods are arrow functions, so that they still reach the members of the object around them. */
function anonymousObject(translator: Translator, body: JavaNode, locals: Locals): Lines {
  return body.children.flatMap((method) => {
    const statements = method.name === 'MethodDeclaration' ? childNamed(method, 'Block') : undefined;
    if (!statements) return unsupported(method, 'anonymous class with anything but methods');
    const inner = locals.inner();
    const parameters = parametersOf(method).map(({ name, type }) => inner.declare(name, type));
    const code = block(`(${parameters.join(', ')}) =>`, translator.statements(statements.children, inner)).join('\n');
    return [`${key(declared(method).name)}: ${remakable(locals.scope, code, method.at)},`];
  });
}

function plainCreation(node: JavaNode, locals: Locals, className: string, operands: readonly Typed[]): string {
  const { scope } = locals;
  const codes = operands.map(({ code }) => code).join(', ');
  const isOwn = scope.program.ownerTypes.data(className) !== undefined;
  const type = isOwn ? '' : javaType(className);
  if (/^(Hash|LinkedHash)Map$/.test(className) && !isOwn)
    return `new ${scope.program.use('JavaMap', 'legacy')}(${codes})`;
  if (type.startsWith('List<')) return `${locals.helper('newList')}(${codes})`;
  if (type === 'long' || type === 'double') return `Number(${codes})`;
  if (type === 'String') return `String(${codes})`;
  if (type === 'boolean') return `${scope.program.use('JAVA_CLASSES', 'legacy')}.Boolean.valueOf(${codes})`;
  if (/(Exception|Error)$/.test(className) && !isOwn) return `new Error(${codes})`;
  if (/^String(Builder|Buffer)$/.test(className))
    return `new ${scope.program.use('StringBuilder', 'legacy')}(${codes})`;
  const meaning = meaningOf(scope, [className], 'Java');
  if (!meaning || meaning.members || meaning.isAssignable) return unsupported(node, `"new ${className}"`);
  return `new ${meaning.code}(${codes})`;
}

export function newObject(translator: Translator, node: JavaNode, locals: Locals): Typed {
  const className = statedClass(node);
  const type = locals.scope.program.ownerTypes.data(className) ? className : statedType(node);
  const operands = childNamed(node, 'ArgumentList')?.children.map((each) => translator.expression(each, locals)) ?? [];
  const body = childNamed(node, 'ClassBody');
  if (!body) return { code: plainCreation(node, locals, className, operands), type };
  if (body.children.some(({ name }) => name !== 'Block')) {
    if (locals.scope.program.ownerTypes.data(className)) unsupported(node, 'anonymous subclass');
    return { code: block('(', anonymousObject(translator, body, locals), ')').join('\n'), type };
  }
  const inner = locals.inner();
  const made = (inner.initialized = locals.scope.temporary('made'));
  const statements = [...translator.statements(body.children, inner), `return ${made};`];
  return {
    code: block(`((${made}) =>`, statements, `)(${plainCreation(node, locals, className, operands)})`).join('\n'),
    type,
  };
}
