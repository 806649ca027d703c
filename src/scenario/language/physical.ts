// The built-in attributes of bodies. Expressions among them are evaluated in the order in which they stand here.
import { optional, type AttributeShape, type Attributes } from './declare.ts';
import {
  boolean,
  code,
  integer,
  listOf,
  number,
  numbers,
  oneOf,
  orExpression,
  points,
  text,
  wordOr,
  type Expression,
  type Range,
} from './values.ts';

function quantity(
  doc: string,
  unit: string,
  range: Range = {},
  fallback = '0',
): AttributeShape<number | Expression, false> {
  return optional(orExpression(number(range)), doc, { default: fallback, ...(unit === '' ? {} : { unit }) });
}

const NOT_NEGATIVE = { minimum: 0 };
export const SPACE_UNITS = 'space units';
const vector = listOf(number(), { minItems: 1, maxItems: 3 });
const unsimulated = (unit: string): ReturnType<typeof quantity> =>
  quantity('Kept for rules; physics ignores it.', unit);

export const BODY_ATTRIBUTES = {
  shape2D: optional(
    oneOf('rectangle', 'circle', 'polygon', 'plane', 'segment', 'capsule', 'curve'),
    'A `plane` is solid below the line through its position at angle `rotZ`. No force moves it, a `segment` or a `curve`.',
    { default: 'rectangle' },
  ),
  width: quantity("The width of a rectangle or a capsule; a circle's diameter.", SPACE_UNITS, NOT_NEGATIVE),
  height: quantity('The height of a rectangle or a capsule.', SPACE_UNITS, NOT_NEGATIVE),
  radius: quantity('Half of `width`. It makes a circle, unless a shape is stated.', SPACE_UNITS, NOT_NEGATIVE),
  points: optional(
    points,
    "A polygon's corners around the position. It may be concave, and wound either way. A segment's two ends.",
    {
      unit: SPACE_UNITS,
    },
  ),
  x0: quantity('Where a curve starts.', SPACE_UNITS),
  x1: quantity('Where a curve ends.', SPACE_UNITS),
  curve: optional(code, 'The height of a curve at `x`, in the coordinates of the world. It is evaluated at creation.', {
    unit: SPACE_UNITS,
  }),
  physicsType: optional(
    oneOf('NORMAL', 'INFINITE_MASS', 'KINEMATIC', 'IMMATERIAL', 'PHANTOM'),
    'After `NORMAL`: immovable; moved only by its own velocity; moving but never colliding; or that and never perceived.',
    { default: 'NORMAL' },
  ),
  m: quantity('The mass. For a movable body, 0 means 1.', 'kg', NOT_NEGATIVE, '1; 0 if immovable'),
  density: quantity('Gives the mass by the area, where `m` is not stated.', 'kg/m²', NOT_NEGATIVE, 'none'),
  materialType: optional(oneOf('Wood', 'Iron', 'Aluminium', 'Rubber', 'Stone'), 'Gives restitution and friction.'),
  restitution: quantity('The share of the impact speed that is returned.', '', NOT_NEGATIVE, 'by material'),
  friction: quantity('The coefficient of friction.', '', NOT_NEGATIVE, 'by material'),
  staticFriction: quantity('The coefficient that holds a contact at rest.', '', NOT_NEGATIVE, '`friction`'),
  inertia: optional(
    wordOr(['disc', 'sphere', 'hoop'], orExpression(number({ exclusiveMinimum: 0 }))),
    'The moment of inertia about the centre of mass. For a circle, the words give 1/2, 2/5 or 1 times m r².',
    { default: 'that of a uniform body', unit: 'kg m²' },
  ),
  fixedRotation: optional(boolean, 'Physics never turns it, so it slides where it would roll.', { default: 'false' }),
  belt: quantity('Its surface runs around it at this speed, toward +x on top.', 'm/s'),
  layer: optional(orExpression(integer()), 'It collides only with bodies on the same layer.', { default: '0' }),
  sensor: optional(boolean, 'It raises collision events, and neither pushes nor hides anything.', { default: 'false' }),
  maxSpeed: quantity('Physics never moves it faster.', 'm/s', NOT_NEGATIVE, 'none'),
  x: quantity('The centre, from the left.', SPACE_UNITS),
  y: quantity('The centre, from the bottom; on lanes, the lane.', SPACE_UNITS),
  z: quantity('In two dimensions, the order of drawing.', SPACE_UNITS),
  rotZ: quantity('The heading, counter-clockwise from +x.', 'degrees'),
  vx: quantity('Velocity; on a grid, in cells a step.', 'm/s'),
  vy: quantity('Velocity; on a grid, in cells a step.', 'm/s'),
  omegaZ: quantity('The spin.', 'degrees/s'),
  ax: quantity('A lasting acceleration.', 'm/s²'),
  ay: quantity('A lasting acceleration, on top of gravity.', 'm/s²'),
  alphaZ: quantity('A lasting angular acceleration.', 'degrees/s²'),
  color: optional(text, 'The fill of the default view: any CSS colour, or else an expression.'),
  label: optional(text, 'The caption of the default view.'),
  depth: unsimulated(SPACE_UNITS),
  vz: unsimulated('m/s'),
  az: unsimulated('m/s²'),
  rotX: unsimulated('degrees'),
  rotY: unsimulated('degrees'),
  omegaX: unsimulated('degrees/s'),
  omegaY: unsimulated('degrees/s'),
  alphaX: unsimulated('degrees/s²'),
  alphaY: unsimulated('degrees/s²'),
};

export const SENSOR_ATTRIBUTES = {
  perceptionRadius: quantity('How far the agent perceives, from its centre.', SPACE_UNITS, NOT_NEGATIVE),
  perceptionAngle: quantity('The full width of its field of view.', 'degrees', { minimum: 0, maximum: 360 }, '360'),
  perceptionDirection: optional(vector, 'Where it looks, as a vector that turns with the body.', { default: '1 0' }),
};

const axes = (prefix: string, suffixes = 'XYZ'): string[] => [...suffixes].map((axis) => prefix + axis);
const ANGULAR = ['rot', 'omega', 'alpha'];

/** Attributes that give several others at once. */
export const VECTOR_SYNONYMS: ReadonlyMap<string, readonly string[]> = new Map([
  ['pos', ['x', 'y', 'z']],
  ['v', axes('v', 'xyz')],
  ['a', axes('a', 'xyz')],
  ...ANGULAR.flatMap((name): [string, string[]][] => [
    [name, axes(name)],
    [`${name}InDegrees`, axes(name)],
  ]),
]);

/** Other names of an angular attribute, in degrees. */
export const DEGREE_SYNONYMS: ReadonlyMap<string, string> = new Map(
  ANGULAR.flatMap((name): [string, string][] => [
    [`${name}2DinDegrees`, `${name}Z`],
    ...axes(name).map((each): [string, string] => [`${each}inDegrees`, each]),
  ]),
);

export const RADIAN_SYNONYMS: ReadonlyMap<string, string> = new Map(ANGULAR.map((name) => [`${name}2D`, `${name}Z`]));

const SYNONYMS: Attributes = Object.fromEntries([
  ...[...VECTOR_SYNONYMS].map(([name, parts]) => [name, optional(vector, `\`${parts.join('`, `')}\` at once.`)]),
  ...[...DEGREE_SYNONYMS].map(([name, same]) => [name, optional(orExpression(number()), `The same as \`${same}\`.`)]),
  ...[...RADIAN_SYNONYMS].map(([name, same]) => [name, optional(number(), `\`${same}\` in radians.`)]),
]) as Attributes;

/** What may stand on a physical type and on its instances. Normalising folds the synonyms away, so they have no types. */
export const PHYSICAL = {
  ...BODY_ATTRIBUTES,
  ...(SYNONYMS as object),
  shape3D: optional(oneOf('box', 'sphere', 'cylinder', 'cone', 'mesh'), 'Has no effect.'),
};

export const PLACEMENT = {
  hasRandomPosition: optional(
    boolean,
    'Puts it at a random point, or on a random cell with room. Where bodies collide, that is a free place.',
    {
      default: 'false',
    },
  ),
  region: optional(numbers('x0 y0 x1 y1'), 'Two opposite corners of a rectangle that bounds its random position.', {
    unit: SPACE_UNITS,
  }),
  ignorePositionConstraint: optional(boolean, 'Exempts it from `gridCellMaxOccupancy`.', { default: 'false' }),
};
