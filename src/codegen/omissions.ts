// What a first scenario often leaves out, and then runs without doing what was meant.
import type { ObjectType } from '../scenario/object-types.ts';
import { isGround } from '../aor/entities/physical-state.ts';
import type { Position } from '../diagnostics/source.ts';
import { childOf, childrenOf, positionOf, walk, type Element } from '../scenario/element.ts';
import { PLURAL_KINDS, SINGLE_KINDS } from '../scenario/language/instances.ts';
import { hasMotion } from './mechanics/bodies.ts';
import type { Program } from './program.ts';

const MOTION = ['vx', 'vy', 'omegaZ', 'ax', 'ay', 'alphaZ'];
const SIZES = ['width', 'height', 'radius', 'points', 'curve', 'shape2D', 'physicsType', 'sensor'];
const NO_PHYSICS_HINT = 'Give the space physics="true", or physics="false" if rules move the bodies.';

/** Whether an element gives one of these properties its first value, by an attribute or a child. */
function statesAny({ attributes, children }: Element, names: readonly string[]): boolean {
  const namedBy = ({ xml }: Element): string =>
    (xml.get('property') ?? xml.get('attribute') ?? xml.get('name') ?? '').trim();
  return names.some((name) => name in attributes || children.some((child) => namedBy(child) === name));
}

function elementsOf({ scenario }: Program, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  for (const section of childrenOf(scenario.root, 'SimulationModel', 'InitialState'))
    walk(section, (element) => test(element) && found.push(element));
  return found;
}

/** No type, instance or code gives any agent on the plane a radius, so that each keeps the default of 0. */
export function lacksRadius(program: Program): boolean {
  const { scenario, analysis } = program;
  const name = 'perceptionRadius';
  if (scenario.space.model.kind !== 'plane' || analysis.effects.mayWrite(name)) return false;
  const isGiven = [...scenario.objectTypes.keys()].some((type) => analysis.effects.mayInitialise(type, name));
  return !isGiven && elementsOf(program, (element) => statesAny(element, [name])).length === 0;
}

/** Gravity and velocities move nothing unless a switch says so. */
function checkSwitches(program: Program): void {
  const { scenario, analysis } = program;
  const { element: space, model, stated } = scenario.space;
  if (!space || model.kind === 'volume' || (stated.physics ?? stated.autoKinematics) !== undefined) return;
  if (stated.gravity) {
    const problem = { code: 'no-physics', message: 'This gravity pulls nothing, since the space has no physics' };
    const isAnyStated = (stated.autoCollisionDetection ?? stated.autoCollisionHandling) !== undefined;
    const severity = scenario.hasVersion || isAnyStated ? 'warning' : 'error';
    return program.report.add(severity, positionOf(space, 'gravity'), { ...problem, hint: NO_PHYSICS_HINT });
  }
  if (analysis.effects.mayWrite('x', 'y', 'rotZ') || analysis.effects.mayCall('moveTo', 'forward', 'turn')) return;
  const [moving] = elementsOf(program, ({ attributes }) => MOTION.some((name) => name in attributes));
  const name = MOTION.find((each) => moving && each in moving.attributes);
  const hasBodies = program.kinOf('Physical').length > 0;
  const warn = (at: Position, what: string): void =>
    program.warn(at, 'no-effect', `${what}, since the space has no physics`, NO_PHYSICS_HINT);
  if (name) warn(positionOf(moving, name), `This ${name.startsWith('a') ? 'acceleration' : 'velocity'} moves nothing`);
  else if (hasBodies && analysis.effects.mayWrite('vx', 'vy'))
    warn(space.at, 'The velocities that rules set move nothing');
  else if (hasBodies && space.kind === 'TwoDimensional_LateralView' && stated.gravity !== 0)
    warn(space.at, 'Nothing falls');
}

/** `stepDuration="20"` is meant as milliseconds. */
function checkTimeUnit(program: Program): void {
  const { root, space, hasVersion } = program.scenario;
  const parameters = childOf(root, 'SimulationParameters');
  const { stepDuration = 0, timeUnit } = parameters?.attributes ?? {};
  const movesInSeconds = space.model.autoKinematics && space.model.kind !== 'grid';
  if (!parameters || hasVersion || !movesInSeconds || stepDuration < 1 || timeUnit !== undefined) return;
  const message = `With physics, a step of ${stepDuration} needs its unit`;
  const hint = 'Add timeUnit="ms", or timeUnit="s" if steps of that many seconds are meant.';
  program.refuse(positionOf(parameters, 'stepDuration'), 'no-unit', message, hint);
}

/** Whether the attributes of these elements, of which the last is an instance's or a type's own, leave it no area. */
function isPoint(elements: readonly Element[]): boolean {
  if (elements.some((element) => childOf(element, 'Part'))) return false;
  if (elements.some((element) => statesAny({ ...element, attributes: {} } as Element, SIZES))) return false;
  const stated = Object.assign({}, ...elements.map(({ attributes }) => attributes)) as ObjectType['stated'];
  const { shape2D = stated.radius === undefined ? 'rectangle' : 'circle', physicsType = 'NORMAL' } = stated;
  if (physicsType !== 'NORMAL' || stated.sensor || stated.curve !== undefined || isGround(shape2D)) return false;
  if (shape2D === 'polygon') return stated.points === undefined;
  return !(stated.width ?? stated.radius) || (shape2D !== 'circle' && !stated.height);
}

/** A body without an area meets only the borders, and so falls through any floor. */
function warnOfPoints(program: Program): void {
  const { scenario, analysis } = program;
  const { element: space, model, stated } = scenario.space;
  const hasGravity = (stated.gravity ?? Number(space?.kind === 'TwoDimensional_LateralView')) !== 0;
  if (!hasMotion(program) || !model.autoCollisionHandling || !hasGravity || analysis.effects.mayWrite(...SIZES)) return;
  const check = (type: ObjectType | undefined, ...instance: Element[]): void => {
    const elements = [...(type?.declared.lineage.map(({ element }) => element).reverse() ?? []), ...instance];
    if (!type?.isPhysical || instance[0]?.xml.get('name') === 'Plane' || !isPoint(elements)) return;
    const message = `This ${type.name} has no size, so it falls through every other body`;
    program.warn(elements[elements.length - 1].at, 'no-size', message, 'Give it a radius, or a width and a height.');
  };
  const makers: readonly string[] = [...SINGLE_KINDS, ...PLURAL_KINDS];
  for (const element of elementsOf(program, ({ kind }) => makers.includes(kind)))
    if (!('from' in element.attributes && analysis.effects.mayInitialise(element.xml.get('type') ?? '', ...SIZES)))
      check(scenario.objectTypes.get(element.xml.get('type')?.trim() ?? ''), element);
  for (const [name, type] of scenario.objectTypes)
    if (analysis.effects.mayCreate(name) && !analysis.effects.mayInitialise(name, ...SIZES)) check(type);
}

export function checkOmissions(program: Program): void {
  checkSwitches(program);
  checkTimeUnit(program);
  warnOfPoints(program);
}
