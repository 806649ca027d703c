// The `Rate` elements of all types, as the module that solves them.
import { isGround } from '../../aor/entities/physical-state.ts';
import type { Reads } from '../../rates/rate-system.ts';
import { childOf, childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { SECONDS } from '../../scenario/language/time-units.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { access, fieldIn } from '../values/fields.ts';
import { mayForcesRead } from './forces.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { block, entries, list, literal } from '../lines.ts';
import type { Field } from '../types/members.ts';
import type { Program } from '../program.ts';
import { readsOf } from './reads.ts';
import { methodScope } from '../scope.ts';
import { attributeExpression } from '../snippets/index.ts';

const PLACEMENT = ['x', 'y', 'rotZ'];
const VELOCITY = ['vx', 'vy', 'omegaZ'];
const MOVING = [...VELOCITY, 'm', 'ax', 'ay', 'alphaZ'];

/** Why the property cannot have a rate, if it cannot. */
function obstacleTo({ scenario }: Program, type: ObjectType, field: Field): string | null {
  const { kind, autoKinematics } = scenario.space.model;
  const { physicsType, shape2D = '' } = type.stated;
  if (field.type !== 'Float' || field.isList) return 'is not a single Float';
  if (type.declared.property(field.name)?.isStatic) return 'is static';
  if (!field.valueType) return null;
  if (kind === 'grid' && (field.name === 'x' || field.name === 'y')) return 'counts cells';
  const isFixed = physicsType === 'INFINITE_MASS' || (isGround(shape2D) && physicsType !== 'KINEMATIC');
  const changed = physicsType === 'KINEMATIC' ? PLACEMENT : [...PLACEMENT, ...VELOCITY];
  return autoKinematics && !isFixed && changed.includes(field.name) ? 'is changed by physics' : null;
}

function readsOfRate({ analysis }: Program, element: Element<'Rate'>, ownerType: OwnerType): Reads {
  return readsOf(analysis.effectsOf([textOf(element, 'expr') ?? []].flat(), 'this'), 'this', ownerType);
}

/** The time that its expression refers to. */
function secondsOf(program: Program, { at, attributes: { per } }: Element<'Rate'>): number {
  const { timeUnit = 's' } = childOf(program.scenario.root, 'SimulationParameters')?.attributes ?? {};
  if (per === undefined && SECONDS[timeUnit] > 1) {
    const message = `This rate is a change per second, though steps are counted in "${timeUnit}"`;
    program.warn(at, 'no-unit', message, `State per="${timeUnit}", or per="s" if seconds are meant.`);
  }
  return SECONDS[per ?? 's'];
}

function rateOf(program: Program, type: ObjectType, element: Element<'Rate'>): [string, string][] {
  const ownerType = program.ownerTypes.of(type.declared);
  const scope = methodScope(program, ownerType, element.at);
  const [field, text] = [fieldIn(scope, ownerType, element, 'property'), textOf(element, 'expr')];
  if (!field || !text) return [];
  const obstacle = ownerType.ownField(field.name) ? obstacleTo(program, type, field) : 'belongs to a subtype';
  if (obstacle)
    program.refuse(
      positionOf(element, 'property'),
      'wrong-kind',
      `${field.name} ${obstacle}, so it cannot have a rate`,
    );
  const value = attributeExpression(scope, text);
  const fields = entries({
    property: literal(field.name),
    place: String(program.place(element.at)),
    reads: literal(readsOfRate(program, element, ownerType)),
    seconds: literal(secondsOf(program, element)),
    read: `($object) => ${access('$object', field)}`,
    write: `($object, $value) => { ${access('$object', field)} = $value; }`,
    evaluate: block('function ()', scope.methodBody([`${program.mark(value.at)} return ${value.code};`])),
  });
  return [[field.name, block('', fields).join('\n')]];
}

/** By property. A subtype's rate replaces the one that it inherits. */
function ratesOf(
  program: Program,
  type: ObjectType,
  inherited: ReadonlyMap<string, string> = new Map(),
): Map<string, string> {
  const own = new Map<string, string>();
  for (const element of childrenOf(type.declared.element, 'Rate')) {
    for (const [name, code] of rateOf(program, type, element)) {
      if (own.has(name)) program.refuse(element.at, 'said-twice', `${name} has a rate already`, 'Add the two in one.');
      own.set(name, code);
    }
  }
  return new Map([...inherited, ...own]);
}

/** Whether a rate reads the motion that the default integrator makes, or has a part in it. */
function areTiedToBodies(program: Program): boolean {
  const { kind, autoKinematics, integrator } = program.scenario.space.model;
  if (kind !== 'plane' || !autoKinematics || integrator === 'euler') return false;
  return [...program.scenario.objectTypes.values()].some(({ declared }) =>
    childrenOf(declared.element, 'Rate').some((element) => {
      const { property } = element.attributes;
      const reads = readsOfRate(program, element, program.ownerTypes.of(declared));
      return (
        reads === 'motion' || reads === 'anything' || MOVING.includes(property) || mayForcesRead(program, property)
      );
    }),
  );
}

/** Code for their own module or, where the physics solves them with the motion, for their system. Neither without a rate. */
export function compileRates(program: Program): { readonly module?: string; readonly system?: string } {
  const byType = new Map<string, Map<string, string>>();
  for (const type of program.scenario.objectTypes.values())
    byType.set(type.name, ratesOf(program, type, byType.get(type.supertype?.name ?? '')));
  const types = [...byType].filter(([, rates]) => rates.size > 0);
  const parameters = childOf(program.scenario.root, 'SimulationParameters');
  const solver = parameters?.attributes.solver;
  if (parameters && solver && types.length === 0)
    program.warn(positionOf(parameters, 'solver'), 'no-effect', 'solver has no effect, since no type has a <Rate>');
  if (types.length === 0) return {};
  const table = list(types.map(([name, rates]) => `[${literal(name)}, ${list([...rates.values()])}]`));
  const make = (Class: string, more = ''): string => `new ${program.use(Class, 'rates')}($, new Map(${table})${more})`;
  if (solver) return { module: `($) => ${make('PlainRates', `, "${solver}"`)}` };
  return areTiedToBodies(program) ? { system: make('RateSystem') } : { module: `($) => ${make('Rates')}` };
}
