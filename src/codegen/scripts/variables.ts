// The variables in which a script could keep state, which are watched so that no checkpoint loses it in silence.
import type { AnyNode, PropertyDefinition } from 'acorn';
import { analyze, type Reference, type Variable } from 'eslint-scope';
import type { Syntax } from '../../analysis/syntax.ts';
import { isCalled, isWritten, memberName } from '../../syntax/tree.ts';

export interface Watched {
  readonly name: string;
  /** The first code that looks as if it changed it, or else its declaration. */
  readonly changedAt: AnyNode;
}

const MUTATORS = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear)$/;
const HAS_STATEMENTS = ['Program', 'BlockStatement', 'StaticBlock'];

/** Whether this use of a variable assigns to it or to a part of it, or calls a method that changes a collection. */
function isChange(syntax: Syntax, node: AnyNode): boolean {
  const parent = syntax.parents.get(node);
  if (isWritten(syntax, node) || (parent?.type === 'UnaryExpression' && parent.operator === 'delete')) return true;
  if (node.type === 'MemberExpression' && isCalled(syntax, node)) return MUTATORS.test(memberName(node) ?? '');
  return parent?.type === 'MemberExpression' && parent.object === node && isChange(syntax, parent);
}

/** The innermost list of statements in which it can be read, and that runs whenever it is made. */
function blockOf({ scope }: Variable): AnyNode | undefined {
  const node = scope.block as AnyNode;
  if (node.type === 'SwitchStatement') return undefined;
  const body = HAS_STATEMENTS.includes(node.type) ? node : (node as { body?: AnyNode }).body;
  return body && HAS_STATEMENTS.includes(body.type) ? body : undefined;
}

/** By block: the variables at the top level, and those that outlive a call because an inner function uses them. */
export function watchedVariables(syntax: Syntax): Map<AnyNode, Watched[]> {
  const { scopes } = analyze(syntax.script as never, { ecmaVersion: 2022, nodejsScope: true, ignoreEval: true });
  const byBlock = new Map<AnyNode, Watched[]>();
  for (const variable of scopes.flatMap(({ variables }) => variables)) {
    const isInner = ({ from }: Reference): boolean => from.variableScope !== variable.scope.variableScope;
    const [block, inner] = [blockOf(variable), variable.references.filter(isInner)];
    if (!block || variable.identifiers.length === 0 || (inner.length === 0 && block.type !== 'Program')) continue;
    const uses = inner.map(({ identifier }) => identifier as unknown as AnyNode);
    const changedAt = uses.find((use) => isChange(syntax, use)) ?? (variable.identifiers[0] as unknown as AnyNode);
    byBlock.set(block, [...(byBlock.get(block) ?? []), { name: variable.name, changedAt }]);
  }
  return byBlock;
}

/** A private field can be read only from inside its class. */
export function watchedField(syntax: Syntax, { key }: PropertyDefinition): Watched | null {
  if (key.type !== 'PrivateIdentifier') return null;
  const isUse = (node: AnyNode): boolean =>
    node.type === 'MemberExpression' && node.property.type === 'PrivateIdentifier' && node.property.name === key.name;
  return { name: `#${key.name}`, changedAt: syntax.nodes.find((node) => isUse(node) && isChange(syntax, node)) ?? key };
}
