// `Sim.dt` is in seconds, which an author who counts in days or hours does not expect.
import type { AnyNode, MemberExpression } from 'acorn';
import type { Syntax } from '../../analysis/syntax.ts';
import { childOf } from '../../scenario/element.ts';
import { SECONDS } from '../../scenario/language/time-units.ts';
import { memberName } from '../../syntax/tree.ts';
import type { Receivers } from './receivers.ts';

/** Names of what is per second whatever the time unit, and of what converts units. */
const KNOWS_SECONDS =
  /^([va][xyz]|(omega|alpha)[XYZ]|speed|maxSpeed|minute|hour|day|week|month|year)$|sec(ond)?s?($|_|per)/i;

const isArithmetic = (node?: AnyNode): boolean =>
  node?.type === 'UnaryExpression' || (node?.type === 'BinaryExpression' && /^[-+*/]+$/.test(node.operator));

function isFactor({ parents }: Syntax, node: AnyNode): boolean {
  const parent = parents.get(node);
  if (parent?.type === 'UnaryExpression') return parents.get(parent)?.type === 'BinaryExpression';
  return !!parent && 'operator' in parent && ['*', '*='].includes(parent.operator);
}

function converts(node: AnyNode): boolean {
  if (node.type === 'BinaryExpression') return converts(node.left) || converts(node.right);
  if (node.type === 'UnaryExpression') return converts(node.argument);
  if (node.type === 'Literal')
    return typeof node.value === 'number' && node.value > 0 && node.value % SECONDS.min === 0;
  const name = node.type === 'MemberExpression' ? memberName(node) : node.type === 'Identifier' ? node.name : null;
  return KNOWS_SECONDS.test(name ?? '');
}

/** `node` is `Sim.dt`. */
export function checkStepLength({ scope: { program }, syntax, positionOf }: Receivers, node: MemberExpression): void {
  const { timeUnit = 's' } = childOf(program.scenario.root, 'SimulationParameters')?.attributes ?? {};
  if (SECONDS[timeUnit] < SECONDS.min || !isFactor(syntax, node)) return;
  let formula: AnyNode = node;
  while (isArithmetic(syntax.parents.get(formula))) formula = syntax.parents.get(formula) as AnyNode;
  if (converts(formula)) return;
  program.warn(
    positionOf(node),
    'time-unit',
    `Sim.dt is in seconds, although timeUnit is "${timeUnit}"`,
    `For a rate per ${timeUnit}, write Sim.dt / ${SECONDS[timeUnit]}. If seconds are meant, state the step with timeUnit="s".`,
  );
}
