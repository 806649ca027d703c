// Range sensors and drives.
import { childOf, childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { block, entries, list, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { Scope } from '../scope.ts';
import { placed } from '../snippets/index.ts';
import { BASES, membersOf } from '../types/members.ts';
import { numberIn } from '../values/values.ts';
import { demandMotion } from './bodies.ts';

type Sensor = Element<'RangeSensor'>;

const ownSensorsOf = ({ declared }: ObjectType): Sensor[] => childrenOf(declared.element, 'RangeSensor');
const sensorsOf = (type: ObjectType | null): Sensor[] =>
  type ? [...sensorsOf(type.supertype), ...ownSensorsOf(type)] : [];
const allSensors = ({ scenario }: Program): Sensor[] => [...scenario.objectTypes.values()].flatMap(ownSensorsOf);

export const driveOf = (type: ObjectType | null): Element<'Drive'> | undefined =>
  type ? (childOf(type.declared.element, 'Drive') ?? driveOf(type.supertype)) : undefined;

/** Code for an attribute. `check` names the runtime's function that vets an expression. */
function quantity(scope: Scope, element: Element, attribute: string, check: string, fallback: string): string {
  const value = numberIn(scope, element, attribute);
  if (!value) return fallback;
  const isLiteral = value.code === literal((element.attributes as Record<string, unknown>)[attribute]);
  const operands = [value.code, literal(attribute), ...(check === 'numbers' ? ['2'] : [])];
  return isLiteral
    ? value.code
    : placed(scope, { ...value, code: `${scope.program.use(check)}(${operands.join(', ')})` });
}

function checkSensor(program: Program, type: ObjectType, sensor: Sensor): void {
  const { name, rays = 1, spread, sees = [] } = sensor.attributes;
  const { functions, fields } = membersOf(BASES.PhysicalObject);
  const isDeclared = (each: ObjectType): boolean =>
    each.declared.property(name) !== undefined ||
    each.declared.functions.some(({ attributes }) => attributes.name === name);
  const isRepeated = sensorsOf(type).find(({ attributes }) => attributes.name === name) !== sensor;
  if (isRepeated || program.kinOf(type.name).some(isDeclared) || [...functions, ...fields].includes(name))
    program.refuse(positionOf(sensor, 'name'), 'said-twice', `A ${type.name} has something else named ${name}`);
  if (program.scenario.space.model.kind !== 'plane')
    program.refuse(sensor.at, 'unsupported', 'A range sensor needs a two-dimensional plane');
  if (rays > 1 && !sensor.xml.attributes.has('spread'))
    program.refuse(sensor.at, 'missing-attribute', 'Several rays need a spread, such as spread="180"');
  if (rays === 1 && spread !== undefined)
    program.warn(positionOf(sensor, 'spread'), 'no-effect', 'spread has no effect on one ray', 'State rays.');
  for (const seen of sees) {
    const { stated, isPhysical = true } = program.scenario.objectTypes.get(seen) ?? {};
    if (!isPhysical || stated?.sensor || stated?.physicsType === 'IMMATERIAL' || stated?.physicsType === 'PHANTOM')
      program.warn(positionOf(sensor, 'sees'), 'no-effect', `A ${seen} is not solid, so it stops no ray`);
  }
}

function sensorDefinition(program: Program, type: ObjectType, sensor: Sensor): Lines {
  const { name, rays = 1, sees = null } = sensor.attributes;
  checkSensor(program, type, sensor);
  const scope = new Scope(program, { at: sensor.at });
  const settings = entries({
    at: quantity(scope, sensor, 'at', 'numbers', '[0, 0]'),
    angle: quantity(scope, sensor, 'angle', 'finite', '0'),
    spread: quantity(scope, sensor, 'spread', 'notNegative', '0'),
    range: quantity(scope, sensor, 'range', 'notNegative', '0'),
    noise: quantity(scope, sensor, 'noise', 'notNegative', '0'),
  });
  return block('', [
    `...${literal({ name, typeName: type.name, rays, sees })},`,
    ...block('settings: () =>', scope.body(block('return', settings, ';')), ','),
  ]);
}

/** Code for the factory of their module, if any type has range sensors. */
export function sensorsFactory(program: Program): string | undefined {
  const definitions = [...program.scenario.objectTypes.values()].flatMap((type) =>
    ownSensorsOf(type).map((sensor) => sensorDefinition(program, type, sensor)),
  );
  if (definitions.length === 0) return undefined;
  const operands = ['$', program.colliderIndex(), list(definitions.map((lines) => lines.join('\n')))].join(', ');
  return `($) => ${program.share('rangeSensors', `new ${program.use('RangeSensors', 'physics2d')}(${operands})`)}`;
}

/** For the class of a type. */
export function robotMembers(program: Program, type: ObjectType): Lines {
  const hasOwnDrive = childOf(type.declared.element, 'Drive') !== undefined;
  return [
    ...ownSensorsOf(type).map(
      (sensor) =>
        `get ${sensor.attributes.name}() { return this.$run.shared.rangeSensors.valueFor(this, ${allSensors(program).indexOf(sensor)}); }`,
    ),
    ...(hasOwnDrive ? ['drive(left, right) { this.$drive(left, right); }'] : []),
  ];
}

function driveFunction(program: Program, type: ObjectType, drive: Element<'Drive'>): Lines {
  const { declared } = type;
  if (demandMotion(program, drive) && program.scenario.space.element?.kind === 'TwoDimensional_LateralView')
    program.refuse(
      drive.at,
      'unsupported',
      'A <Drive> runs on ground that is seen from above',
      'Seen from the side, a wheel is a <Slider turns="true">.',
    );
  if (declared.property('drive') || declared.functions.some(({ attributes }) => attributes.name === 'drive'))
    program.refuse(drive.at, 'said-twice', `A ${type.name} has something else named drive`);
  const scope = new Scope(program, { at: drive.at });
  const values = [
    quantity(scope, drive, 'track', 'notNegative', '0'),
    quantity(scope, drive, 'maxForce', 'notNegative', 'Infinity'),
  ];
  return block('($) =>', scope.body([`return [${values.join(', ')}];`]));
}

/** For the constant that describes a type. */
export function robotFields(program: Program, type: ObjectType): Record<string, string | Lines | undefined> {
  const [names, drive] = [sensorsOf(type).map(({ attributes }) => attributes.name), driveOf(type)];
  return {
    sensorNames: names.length > 0 ? literal(names) : undefined,
    drive: drive && driveFunction(program, type, drive),
  };
}
