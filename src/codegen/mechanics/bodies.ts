// What can be told of a scenario's mechanics before it runs.
import { MASS_ON_GROUND_HINT } from '../../aor/entities/ground.ts';
import { isGround } from '../../aor/entities/physical-state.ts';
import { childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { Program } from '../program.ts';
import { checkCompound } from './parts.ts';

type Stated = Partial<Element<'PhysicalObjectType'>['attributes']>;

const NEEDS_MOTION = ['inertia', 'fixedRotation', 'belt', 'maxSpeed', 'staticFriction'] as const;
const NEEDS_PLANE = ['layer', 'sensor'] as const;

export function hasMotion({ scenario }: Program): boolean {
  return scenario.space.model.kind === 'plane' && scenario.space.model.autoKinematics;
}

export function hasBorderEvents(program: Program): boolean {
  const { eventTypes, space } = program.scenario;
  const { border, geometry, engine } = space.model;
  return (
    hasMotion(program) &&
    border !== 'open' &&
    geometry !== 'Toroidal' &&
    engine !== 'p2' &&
    !eventTypes.has('BorderEvent')
  );
}

/** False, with an error, unless physics moves the bodies on a plane. */
export function demandMotion(program: Program, element: Element): boolean {
  if (hasMotion(program)) return true;
  const hint = 'It needs a <TwoDimensional> or <TwoDimensional_LateralView> space with physics="true".';
  program.refuse(
    element.at,
    'no-physics',
    `<${element.kind}> has no effect where physics moves nothing on a plane`,
    hint,
  );
  return false;
}

function warnOfIdle(program: Program, element: Element, type: ObjectType, names: readonly string[], why: string): void {
  for (const name of names) {
    if (!(name in element.attributes)) continue;
    // A property that the scenario declares under such a name is its own business.
    const isBuiltIn = program.ownerTypes.of(type.declared).ownField(name)?.valueType !== undefined;
    if (isBuiltIn) program.warn(positionOf(element, name), 'no-effect', `${name} has no effect ${why}`);
  }
}

/** For the element of a physical type, or of its instances. */
export function checkBody(program: Program, element: Element, type: ObjectType): void {
  const own = element.attributes as Stated;
  const { stated } = type;
  const { m = stated.m, curve = stated.curve, radius = stated.radius, shape2D: statedShape = stated.shape2D } = own;
  const { friction = stated.friction, staticFriction = stated.staticFriction } = own;
  const { kind, autoKinematics } = program.scenario.space.model;
  const shape2D = statedShape ?? (curve !== undefined ? 'curve' : radius !== undefined ? 'circle' : undefined);
  const culprit = ['m', 'shape2D', 'curve'].find((name) => name in own);
  const hasSlots = childrenOf(element, 'Slot').length > 0;
  if (shape2D && isGround(shape2D) && typeof m === 'number' && m > 0 && culprit && !hasSlots) {
    const message = `A ${shape2D} cannot be moved, so it has no mass`;
    program.refuse(positionOf(element, culprit), 'mass-on-ground', message, MASS_ON_GROUND_HINT);
  }
  if (shape2D === 'curve')
    warnOfIdle(program, element, type, ['x', 'y', 'rotZ'], 'on a curve, which is fixed in the world');
  if (shape2D && shape2D !== 'circle' && typeof own.inertia === 'string')
    warnOfIdle(program, element, type, ['inertia'], `on a ${shape2D}`);
  if (m) warnOfIdle(program, element, type, ['density'], 'where m is stated');
  if (Number(staticFriction) < Number(friction))
    warnOfIdle(program, element, type, ['friction'], 'above staticFriction');
  checkCompound(program, element, type);
  if (!hasMotion(program)) warnOfIdle(program, element, type, NEEDS_MOTION, 'where physics moves nothing on a plane');
  if (kind !== 'plane') warnOfIdle(program, element, type, NEEDS_PLANE, 'in this kind of space');
  if (own.physicsType === 'KINEMATIC' && kind === 'lanes' && autoKinematics)
    program.refuse(positionOf(element, 'physicsType'), 'unsupported', 'There are no KINEMATIC bodies on lanes');
}
