// Java statements.
import { block, identifier, indent, literal, type Lines } from '../lines.ts';
import { declared, initializer, statedType } from './creation.ts';
import { widened, zeroOf, type Locals } from './locals.ts';
import { childNamed, childrenNamed, unsupported, type JavaNode } from './syntax.ts';
import type { Translator } from './translator.ts';
import { itemType } from './types.ts';

const UNMARKED = ['Block', ';', 'BreakStatement', 'ContinueStatement', 'TryStatement'];

function declaration(translator: Translator, node: JavaNode, locals: Locals): string {
  const declarators = childrenNamed(node, 'VariableDeclarator').map((declarator) => {
    const { name, type } = declared(declarator, statedType(node));
    const value = childNamed(declarator, 'AssignOp')
      ? initializer(translator, declarator.children[declarator.children.length - 1], locals)
      : null;
    return `${locals.declare(name, type || (value?.type ?? ''))} = ${value ? widened(value, type) : zeroOf(type)}`;
  });
  return `let ${declarators.join(', ')}`;
}

function nested(translator: Translator, node: JavaNode, locals: Locals): Lines {
  return translator.statements(node.name === 'Block' ? node.children : [node], locals.inner());
}

function loopBody(translator: Translator, loop: JavaNode, body: JavaNode, locals: Locals): Lines {
  const guard = locals.scope.program.guard(loop.at);
  return [...(guard ? [`${guard};`] : []), ...nested(translator, body, locals)];
}

function forLoop(translator: Translator, loop: JavaNode, outer: Locals): Lines {
  const [, head, body] = loop.children;
  const locals = outer.inner();
  const parts: string[][] = [[]];
  for (const part of head.children) {
    if (part.name === 'LocalVariableDeclaration') parts[0].push(declaration(translator, part, locals));
    else if (part.name !== ';') parts[parts.length - 1].push(translator.expression(part, locals).code);
    if (part.name === 'LocalVariableDeclaration' || part.name === ';') parts.push([]);
  }
  return block(`for (${parts.map((part) => part.join(', ')).join('; ')})`, loopBody(translator, loop, body, locals));
}

function forEachLoop(translator: Translator, loop: JavaNode, outer: Locals): Lines {
  const [, head, body] = loop.children;
  const items = translator.expression(head.children[head.children.length - 1], outer);
  const locals = outer.inner();
  const { name, type } = declared(head);
  return block(
    `for (let ${locals.declare(name, type || itemType(items.type))} of ${items.code})`,
    loopBody(translator, loop, body, locals),
  );
}

/** A bare name in a `case` is a literal of an enumeration, unless it is a constant. */
function caseLabel(translator: Translator, node: JavaNode, locals: Locals): string {
  const isLiteral = [...locals.scope.program.scenario.enumerations.values()].some((literals) =>
    literals.includes(node.text),
  );
  return isLiteral && !locals.lookUp(node.text) ? literal(node.text) : translator.expression(node, locals).code;
}

function switchStatement(translator: Translator, [, subject, cases]: readonly JavaNode[], outer: Locals): Lines {
  const locals = outer.inner();
  // A variable of one case may be assigned in another, which skips its declaration, so all are declared first.
  const variables: string[] = [];
  const lines = cases.children.flatMap((node) => {
    if (node.name === 'SwitchLabel') {
      return node.children.length === 1
        ? ['default:']
        : node.children.slice(1).map((each) => `case ${caseLabel(translator, each, locals)}:`);
    }
    if (node.name !== 'LocalVariableDeclaration') return indent(translator.statements([node], locals));
    const assignments = declaration(translator, node, locals).slice('let '.length);
    variables.push(
      ...childrenNamed(node, 'VariableDeclarator').map((each) => locals.lookUp(declared(each).name)?.code ?? ''),
    );
    return indent([`${locals.scope.program.mark(node.at)} ${assignments};`]);
  });
  const statement = block(`switch ${translator.expression(subject, outer).code}`, lines);
  return variables.length === 0 ? statement : block('', [`let ${variables.join(', ')};`, ...statement]);
}

function tryStatement(translator: Translator, node: JavaNode, locals: Locals): Lines {
  const caught = locals.scope.temporary('caught');
  const handlers = childrenNamed(node, 'CatchClause').flatMap(({ children: [, parameter, body] }) => {
    const inner = locals.inner();
    const classes = childNamed(parameter, 'CatchType')?.children.map(({ text }) => text);
    const binding = `let ${inner.declare(declared(parameter).name, '')} = ${locals.helper('exception')}(${caught});`;
    return block(
      `if (${locals.helper('catches')}(${literal(classes)}, ${caught}))`,
      [binding, ...nested(translator, body, inner)],
      ' else',
    );
  });
  const last = childNamed(node, 'FinallyClause');
  return [
    'try {',
    ...indent(nested(translator, node.children[1], locals)),
    ...block(`} catch (${caught})`, [...handlers, `throw ${caught};`]),
    ...(last ? block('finally', nested(translator, last.children[1], locals)) : []),
  ];
}

function statement(translator: Translator, node: JavaNode, locals: Locals): Lines {
  const { children } = node;
  const code = (index: number): string => translator.expression(children[index], locals).code;
  const body = (index: number): Lines => nested(translator, children[index], locals);
  switch (node.name) {
    case ';':
      return [];
    case 'Block':
      return block('', nested(translator, node, locals));
    case 'LocalVariableDeclaration':
      return [`${declaration(translator, node, locals)};`];
    case 'ExpressionStatement':
      return [`${code(0)};`];
    case 'ReturnStatement':
    case 'ThrowStatement':
      return [children.length > 1 ? `${children[0].text} ${code(1)};` : 'return;'];
    case 'BreakStatement':
    case 'ContinueStatement':
      return [`${children[0].text}${children.length > 1 ? ` ${identifier(children[1].text)}` : ''};`];
    case 'LabeledStatement':
      return [`${identifier(children[0].text)}:`, ...statement(translator, children[1], locals)];
    case 'IfStatement':
      return [`if ${code(1)} {`, ...indent(body(2)), ...(children.length > 3 ? block('} else', body(4)) : ['}'])];
    case 'WhileStatement':
      return block(`while ${code(1)}`, loopBody(translator, node, children[2], locals));
    case 'DoStatement':
      return block('do', loopBody(translator, node, children[1], locals), ` while ${code(3)};`);
    case 'ForStatement':
      return forLoop(translator, node, locals);
    case 'EnhancedForStatement':
      return forEachLoop(translator, node, locals);
    case 'SwitchStatement':
      return switchStatement(translator, children, locals);
    case 'TryStatement':
      return tryStatement(translator, node, locals);
    default:
      return unsupported(node);
  }
}

export function statements(translator: Translator, nodes: readonly JavaNode[], locals: Locals): Lines {
  return nodes.flatMap((node) => {
    const [first, ...others] = statement(translator, node, locals);
    if (first === undefined) return [];
    return [UNMARKED.includes(node.name) ? first : `${locals.scope.program.mark(node.at)} ${first}`, ...others];
  });
}
