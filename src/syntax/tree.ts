// The syntax tree of some JavaScript, and simple questions about its nodes.
import type { AnyNode, Identifier, Literal, MemberExpression, Program as Script } from 'acorn';

export interface Tree {
  readonly source: string;
  readonly script: Script;
  /** Every node, each before its children. */
  readonly nodes: readonly AnyNode[];
  readonly parents: ReadonlyMap<AnyNode, AnyNode>;
}

/** Chains such as `a + b + c + ...` nest in the tree without any bracket. */
export const MAX_TREE_DEPTH = 1000;
/** What an expression may be made of, if it is to be free of effects. */
const PLAIN = ['BinaryExpression', 'MemberExpression', 'Identifier', 'Literal', 'ThisExpression', 'UnaryExpression'];

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';

/** Throws a `RangeError` if it is nested too deeply. */
export function treeOf(source: string, script: Script): Tree {
  const nodes: AnyNode[] = [];
  const parents = new Map<AnyNode, AnyNode>();
  const visit = (node: AnyNode, depth: number): void => {
    if (depth > MAX_TREE_DEPTH) throw new RangeError();
    nodes.push(node);
    for (const child of Object.values(node).flat().filter(isNode)) {
      parents.set(child, node);
      visit(child, depth + 1);
    }
  };
  visit(script, 0);
  return { source, script, nodes, parents };
}

export function nodesWithin({ nodes }: Tree, outer: AnyNode): AnyNode[] {
  const first = nodes.indexOf(outer);
  let end = first + 1;
  while (end < nodes.length && liesIn(nodes[end], outer)) end++;
  return nodes.slice(first, end);
}

export function isAccessOf(node: AnyNode, name: string): node is MemberExpression {
  return node.type === 'MemberExpression' && !node.computed && (node.property as Identifier).name === name;
}

/** The name of the member, unless code computes it. */
export function memberName({ computed, property }: MemberExpression): string | null {
  if (!computed) return property.type === 'Identifier' ? property.name : null;
  return property.type === 'Literal' && typeof property.value === 'string' ? property.value : null;
}

/** The name of an entry in an object literal or a pattern, unless code computes it. */
export function entryName(entry: AnyNode): string | null {
  if (entry.type !== 'Property' || entry.computed) return null;
  return entry.key.type === 'Identifier' ? entry.key.name : String((entry.key as Literal).value);
}

export function isCalled({ parents }: Tree, node: AnyNode): boolean {
  const parent = parents.get(node);
  return parent?.type === 'CallExpression' && parent.callee === node;
}

/** Whether `node` is the target of an assignment, an update, a pattern or the head of a loop. */
export function isWritten({ parents }: Tree, node: AnyNode): boolean {
  const parent = parents.get(node);
  if (!parent) return false;
  if (parent.type === 'Property') return parent.value === node && parents.get(parent)?.type === 'ObjectPattern';
  if (/^(Assignment|For(In|Of))/.test(parent.type)) return (parent as { left: AnyNode }).left === node;
  return ['UpdateExpression', 'ArrayPattern', 'RestElement'].includes(parent.type);
}

/** As `isWritten`, and where a variable or a function is declared, which a `var` may be more than once. */
export function isGivenValue(tree: Tree, node: AnyNode): boolean {
  return isWritten(tree, node) || (tree.parents.get(node) as { id?: AnyNode } | undefined)?.id === node;
}

export const liesIn = (inner: AnyNode, outer: AnyNode): boolean => inner.start >= outer.start && inner.end <= outer.end;

export function isWithin(tree: Tree, node: AnyNode, types: readonly string[]): boolean {
  const parent = tree.parents.get(node);
  return parent !== undefined && (types.includes(parent.type) || isWithin(tree, parent, types));
}

/** Inside these, `this` is not the snippet's. */
export const HAS_OWN_THIS = ['FunctionExpression', 'FunctionDeclaration', 'PropertyDefinition', 'StaticBlock'];

export function isPlain(tree: Tree, node: AnyNode): boolean {
  return nodesWithin(tree, node).every(({ type }) => PLAIN.includes(type));
}

/** The digits, points and commas around an offset. */
export function numberAround(code: string, offset: number): string {
  return `${/[\d.,]*$/.exec(code.slice(Math.max(0, offset - 40), offset))?.[0]}${/^[\d.,]*/.exec(code.slice(offset))?.[0]}`;
}
