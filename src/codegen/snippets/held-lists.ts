// Recognises a list that is kept in a variable only to be measured, and to be counted before anything has changed.
import type { AnyNode, MemberExpression } from 'acorn';
import { countingIn, countingOf, isLengthRead } from './counting.ts';
import { isPlain, nodesWithin, usesOfLocal, type Syntax } from './javascript-syntax.ts';

export interface HeldList {
  readonly lengths: readonly MemberExpression[];
  /** Its other uses. At each, the code that made the list would make the same one again. */
  readonly counted: readonly AnyNode[];
}

/** A block is not among them, since it could give a name another meaning. */
const WITHOUT_EFFECT = /^(Variable|Binary|Logical|Conditional|Member|Identifier|Literal|This|If|ExpressionStatement)/;

const holds = (outer: AnyNode, inner: AnyNode): boolean => outer.start <= inner.start && inner.end <= outer.end;

function isCalmCount(syntax: Syntax, node: AnyNode): boolean {
  const counting = node.type.endsWith('Expression') ? countingIn(syntax, node) : null;
  if (!counting || !isPlain(syntax, counting.list)) return false;
  return !counting.likeness || isPlain(syntax, counting.likeness.value);
}

/** Whether nothing in the block of `declaration` has an effect between that and `count`. */
function followsCalmly(syntax: Syntax, declaration: AnyNode, count: AnyNode): boolean {
  const block = syntax.parents.get(declaration) as AnyNode;
  if (count.start < declaration.end || (block.type !== 'Program' && block.type !== 'BlockStatement')) return false;
  const between = nodesWithin(syntax, block).filter(({ start }) => start >= declaration.end && start <= count.start);
  const counts = between.filter((node) => node === count || isCalmCount(syntax, node));
  const isCalm = (node: AnyNode): boolean => WITHOUT_EFFECT.test(node.type) && !('kind' in node && node.kind === 'var');
  const isLater = (node: AnyNode): boolean => /^(Assignment|Call)Expression/.test(node.type) && holds(node, count);
  return between.every((node) => isCalm(node) || isLater(node) || counts.some((each) => holds(each, node)));
}

function isCountedAtOnce(syntax: Syntax, use: AnyNode, declaration: AnyNode): boolean {
  const [count] = countingOf(syntax, use) ?? [];
  if (!count || !followsCalmly(syntax, declaration, count)) return false;
  // The variable of a loop would hide one of that name in the code that made the list.
  const namesIn = (outer: AnyNode): string[] =>
    nodesWithin(syntax, outer).flatMap((node) => (node.type === 'Identifier' ? node.name : []));
  return count.type !== 'ForOfStatement' || !namesIn(declaration).includes(namesIn(count.left)[0]);
}

/** `list` is the initial value of a variable. */
export function heldList(syntax: Syntax, list: AnyNode): HeldList | null {
  const { parents } = syntax;
  const declaration = parents.get(parents.get(list) as AnyNode) as AnyNode;
  if (declaration.type !== 'VariableDeclaration' || declaration.kind === 'var') return null;
  const [{ id }, ...others] = declaration.declarations;
  const uses = usesOfLocal(syntax, id)?.filter((use) => use !== id) ?? [];
  const measured = uses.filter((use) => isLengthRead(syntax, parents.get(use) as AnyNode));
  const counted = uses.filter((use) => !measured.includes(use));
  if (others.length > 0 || uses.length === 0) return null;
  const lengths = measured.map((use) => parents.get(use) as MemberExpression);
  return counted.every((use) => isCountedAtOnce(syntax, use, declaration)) ? { lengths, counted } : null;
}
