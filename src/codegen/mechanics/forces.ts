// The children of `Forces`, as the laws that the physics module takes.
import type { Effects } from '../../analysis/effects.ts';
import type { Reads } from '../../rates/rate-system.ts';
import { childOf, childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { FORCE_KINDS } from '../../scenario/language/mechanics.ts';
import { block, entries, literal, type Lines } from '../lines.ts';
import { demandMotion } from './bodies.ts';
import type { Program } from '../program.ts';
import { readsOf } from './reads.ts';
import { Scope } from '../scope.ts';
import { numberIn } from '../values/values.ts';

type ForceElement = Element<(typeof FORCE_KINDS)[number]>;
type Quantity = readonly [attribute: string, check: 'finite' | 'notNegative', fallback: number];

const QUANTITIES: Readonly<Record<ForceElement['kind'], readonly Quantity[]>> = {
  Force: [
    ['fx', 'finite', 0],
    ['fy', 'finite', 0],
  ],
  Drag: [
    ['coefficient', 'notNegative', 0],
    ['exponent', 'notNegative', 1],
  ],
  Attraction: [
    ['G', 'finite', 6.6743e-11],
    ['minDistance', 'notNegative', 0],
    ['maxDistance', 'notNegative', Infinity],
    ['theta', 'notNegative', 0],
  ],
};

/** A function that gives an attribute, passed through `checked` if it is an expression. */
function evaluation(
  program: Program,
  element: ForceElement,
  attribute: string,
  checked: (code: string) => string,
): Lines | undefined {
  const scope = new Scope(program, { at: positionOf(element, attribute) });
  const ownerType = program.ownerTypes.object(element.attributes.objectType ?? 'Physical');
  const takesBody = element.kind !== 'Attraction' && attribute !== 'region';
  const parameter = takesBody ? scope.declare('body', { ownerType }).code : '';
  const value = numberIn(scope, element, attribute);
  const isLiteral = value?.code === literal((element.attributes as Record<string, unknown>)[attribute]);
  if (!value || isLiteral) return value && [`() => ${value.code}`];
  return block(`(${parameter}) =>`, scope.body([`return ${checked(value.code)};`]));
}

function effectsOfLaw({ analysis }: Program, element: ForceElement): Effects {
  const attributes = ['region', ...QUANTITIES[element.kind].map(([attribute]) => attribute)];
  return analysis.effectsOf(
    attributes.flatMap((attribute) => textOf(element, attribute) ?? []),
    'body',
  );
}

function readsOfLaw(program: Program, element: ForceElement): Reads {
  return readsOf(
    effectsOfLaw(program, element),
    'body',
    program.ownerTypes.object(element.attributes.objectType ?? 'Physical'),
  );
}

function forceElements({ scenario }: Program): ForceElement[] {
  return childrenOf(childOf(childOf(scenario.model, 'SpaceModel'), 'Forces'), ...FORCE_KINDS);
}

/** Whether a force may read a property of this name. */
export function mayForcesRead(program: Program, property: string): boolean {
  return forceElements(program).some(
    (element) => readsOfLaw(program, element) === 'anything' || effectsOfLaw(program, element).mayRead(property),
  );
}

function forceLaw(program: Program, element: ForceElement): Lines {
  const { objectType } = element.attributes;
  if (program.ownerTypes.object(objectType ?? 'Physical')?.base === 'AorObject' && objectType !== 'Agent')
    program.refuse(positionOf(element, 'objectType'), 'wrong-kind', `${objectType} has no body for a force to act on`);
  const quantities = QUANTITIES[element.kind].map(([attribute, check, fallback]): [string, Lines] => [
    attribute,
    evaluation(program, element, attribute, (code) => `${program.use(check)}(${code}, "${attribute}")`) ?? [
      `() => ${fallback}`,
    ],
  ]);
  return block(
    '',
    entries({
      kind: literal(element.kind),
      place: String(program.place(element.at)),
      objectType: literal(objectType),
      region: evaluation(program, element, 'region', (code) => `${program.use('numbers')}(${code}, "region", 4)`),
      reads: literal(readsOfLaw(program, element)),
      ...Object.fromEntries(quantities),
    }),
  );
}

/** Each is code that expects the run as `$`. */
export function forceLaws(program: Program): string[] {
  return forceElements(program)
    .filter((element) => demandMotion(program, element))
    .map((element) => forceLaw(program, element).join('\n'));
}
