// Forces, connectors, rates, and what bodies are equipped with.
import { each, optional, required, shape, type AttributeShape } from './declare.ts';
import { SPACE_UNITS } from './physical.ts';
import {
  boolean,
  code,
  integer,
  listOf,
  name,
  number,
  numbers,
  oneOf,
  orExpression,
  points,
  reference,
  text,
  type Expression,
} from './values.ts';
import { timeUnit } from './time-units.ts';

export const FORCE_KINDS = ['Force', 'Drag', 'Attraction'] as const;
export const CONNECTOR_KINDS = ['Spring', 'Rod', 'Rope', 'Pulley', 'Pivot', 'Slider', 'Weld', 'Gear'] as const;

const anyNumber = orExpression(number());
const notNegative = orExpression(number({ minimum: 0 }));
const positive = orExpression(number({ exclusiveMinimum: 0 }));
const point = numbers('x y');
const size = (doc: string) => optional(number({ exclusiveMinimum: 0 }), doc, { unit: SPACE_UNITS });

function amount(doc: string, unit: string, fallback: string): AttributeShape<number | Expression, false> {
  return optional(notNegative, doc, { default: fallback, ...(unit === '' ? {} : { unit }) });
}

const reach = {
  objectType: optional(reference('object type'), 'Only these bodies, subtypes included.', { default: 'every body' }),
  region: optional(numbers('x0 y0 x1 y1'), 'Only bodies whose centre is in this rectangle.', {
    default: 'everywhere',
    unit: SPACE_UNITS,
  }),
};

const ends = {
  id: optional(orExpression(integer()), 'Its id.', { default: '-1, -2, ... in turn' }),
  name: optional(text, '`Sim.get(name)` finds it, unless another has the same name.'),
  a: required(
    orExpression(integer()),
    'The id or the name of the first body. An expression may also give the body itself.',
  ),
  b: optional(orExpression(integer()), 'The second body.', { default: 'the world' }),
  breakForce: amount('It is destroyed when its `force` would pass this, either way.', 'N', 'never breaks'),
  color: optional(text, 'The colour of its drawing: any CSS colour, or else an expression.'),
};
const anchors = {
  anchorA: optional(point, 'Where it holds `a`: an offset that turns with the body.', {
    default: '0 0',
    unit: SPACE_UNITS,
  }),
  anchorB: optional(point, 'The same for `b`. Without `b`, a point of the world.', {
    default: '0 0 in b',
    unit: SPACE_UNITS,
  }),
};
const connector = { ...ends, ...anchors };
const travel = (doc: string) => optional(anyNumber, doc, { default: 'none', unit: SPACE_UNITS });
const AT_START = 'as at the start';
const tether = { ...connector, length: amount('The distance between its anchors.', SPACE_UNITS, AT_START) };
const stop = (doc: string) => optional(anyNumber, doc, { default: 'none', unit: 'degrees' });
const wheel = (end: string) => required(point, `The point from which \`${end}\` hangs.`, { unit: SPACE_UNITS });

export const MECHANICS = {
  Forces: shape('Forces that add up. Their expressions are evaluated in every step.', {
    children: each('*', ...FORCE_KINDS),
  }),
  Force: shape('A force on the centre of mass, such as wind or a field. Its expressions know the body as `body`.', {
    attributes: {
      ...reach,
      fx: optional(anyNumber, 'Toward +x.', { default: '0', unit: 'N' }),
      fy: optional(anyNumber, 'Toward +y.', { default: '0', unit: 'N' }),
    },
  }),
  Drag: shape('A force against the motion, which can stop a body but never reverse it. Expressions know `body`.', {
    attributes: {
      ...reach,
      coefficient: required(notNegative, 'The force at a speed of 1 m/s.', { unit: 'N' }),
      exponent: amount('The power of the speed: 0 for sliding friction, 1 for a viscous liquid, 2 for air.', '', '1'),
    },
  }),
  Attraction: shape("Newton's gravitation between every two bodies. An immovable body attracts if it has a mass.", {
    attributes: {
      ...reach,
      G: optional(anyNumber, 'The constant; below 0 it repels.', { default: '6.6743e-11', unit: 'N m²/kg²' }),
      minDistance: amount('Nearer bodies count as this far apart.', SPACE_UNITS, '0'),
      maxDistance: amount('Farther bodies count as this far apart.', SPACE_UNITS, 'none'),
      theta: amount('Above 0, a group narrower than this times its distance acts as one mass (Barnes-Hut).', '', '0'),
    },
  }),
  Spring: shape("Hooke's law, with a damper. Like every connector it is an object, with its tension as `force`.", {
    attributes: {
      ...connector,
      stiffness: required(notNegative, 'The force for each metre of stretch.', { unit: 'N/m' }),
      restLength: amount('The length at which it does not pull.', SPACE_UNITS, AT_START),
      damping: amount('The force for each m/s of stretching.', 'N s/m', '0'),
    },
  }),
  Rod: shape('Holds a distance. It has no mass, and nothing collides with it.', { attributes: tether }),
  Rope: shape('Holds a greatest distance, and goes taut without a rebound.', { attributes: tether }),
  Pulley: shape('One rope from `a` over two fixed points to `b`.', {
    attributes: {
      ...connector,
      wheelA: wheel('a'),
      wheelB: wheel('b'),
      length: amount('The sum of the two hanging parts.', SPACE_UNITS, AT_START),
    },
  }),
  Pivot: shape(
    'A hinge. Its bodies do not collide with each other. Code reads `angle` and the `torque` of its motor.',
    {
      attributes: {
        ...connector,
        at: optional(point, 'The point of the world where it is at the start.', {
          default: 'at `anchorA`',
          unit: SPACE_UNITS,
        }),
        minAngle: stop('The least turn of `a` against `b`, counted from the start.'),
        maxAngle: stop('The greatest such turn.'),
        motorSpeed: optional(anyNumber, 'A motor turns `a` against `b` at this speed.', {
          default: 'no motor',
          unit: 'degrees/s',
        }),
        maxMotorTorque: amount('The most that the motor gives. Without `motorSpeed` it is a brake.', 'N m', 'no limit'),
      },
    },
  ),
  Slider: shape('Keeps `a` on a line that is fixed in `b`. The two do not collide. Code reads its `position`.', {
    attributes: {
      ...ends,
      anchorA: anchors.anchorA,
      axis: optional(point, 'The direction of the line in the world at the start. It runs through `a`.', {
        default: '1 0',
      }),
      min: travel('The least travel from the start.'),
      max: travel('The greatest.'),
      stiffness: amount('Of a spring that pulls it back to the start.', 'N/m', '0'),
      damping: amount('The force for each m/s of travel.', 'N s/m', '0'),
      turns: optional(boolean, '`a` turns freely, as a sprung wheel does, and the motor turns it.', {
        default: 'false',
      }),
      motorSpeed: optional(anyNumber, 'A motor moves `a` along the line at this speed, or turns it.', {
        default: 'no motor',
        unit: 'm/s, or degrees/s',
      }),
      maxMotorForce: amount('The most that the motor gives. Without `motorSpeed` it is a brake.', 'N', 'no limit'),
      maxMotorTorque: amount('The same with `turns`.', 'N m', 'no limit'),
    },
  }),
  Weld: shape('Makes two bodies move as one. They do not collide.', {
    attributes: { ...ends, anchorA: anchors.anchorA },
  }),
  Gear: shape(
    'Couples the turns of two bodies, and holds neither in place. Its `force` is its torque on `b`, in N m.',
    {
      attributes: {
        ...ends,
        ratio: optional(anyNumber, '`b` turns this many times as far as `a`; below 0 for meshing teeth.', {
          default: '1',
        }),
      },
    },
  ),
  Part: shape('One shape of a compound body, placed from the position of the body. Mass is spread by area.', {
    attributes: {
      shape2D: optional(oneOf('rectangle', 'circle', 'polygon', 'capsule'), 'Its shape.', { default: 'by its size' }),
      x: optional(number(), 'Ahead of the position of the body.', { default: '0', unit: SPACE_UNITS }),
      y: optional(number(), 'To its left.', { default: '0', unit: SPACE_UNITS }),
      rotZ: optional(number(), 'Its turn against the body.', { default: '0', unit: 'degrees' }),
      width: size("Of a rectangle or a capsule; a circle's diameter."),
      height: size('Of a rectangle or a capsule.'),
      radius: size('Half of `width`. It makes a circle.'),
      points: optional(points, 'The corners around its `x, y`. They make a polygon.', { unit: SPACE_UNITS }),
    },
  }),
  RangeSensor: shape(
    'A property that gives the distance to the first solid body or border, or `range`. Expressions may read globals.',
    {
      attributes: {
        name: required(name, 'Code reads it as a field.'),
        range: required(positive, 'How far it looks.', { unit: SPACE_UNITS }),
        at: optional(point, 'Where it is, in the frame of the body.', { default: '0 0', unit: SPACE_UNITS }),
        angle: optional(anyNumber, 'Where it looks, to the left of the heading.', { default: '0', unit: 'degrees' }),
        rays: optional(integer({ minimum: 1, maximum: 10_000 }), 'Above 1, it is an array, from right to left.', {
          default: '1',
        }),
        spread: optional(orExpression(number({ minimum: 0, maximum: 360 })), 'From the first ray to the last.', {
          unit: 'degrees',
        }),
        sees: optional(listOf(reference('object type'), { minItems: 1 }), 'Only these stop it, subtypes included.', {
          default: 'every body, and the borders',
        }),
        noise: amount('The standard deviation of a distance at which it has hit something.', SPACE_UNITS, '0'),
      },
    },
  ),
  Drive: shape(
    'Two driven wheels on the ground. `drive(left, right)` sets their speeds in m/s. Expressions may read globals.',
    {
      attributes: {
        track: required(positive, 'The distance between them.', { unit: SPACE_UNITS }),
        maxForce: amount('The most that each pushes with, or bears sideways.', 'N', 'no limit'),
      },
    },
  ),
  Rate: shape('Makes a property change continuously. All rates are solved together, before the bodies move.', {
    attributes: {
      property: required(name, 'A `Float`, or a built-in number that physics does not change.'),
      expr: required(code, 'Its change in one `per`; `this` is the object.'),
      per: optional(timeUnit, 'The unit of time that `expr` refers to.', { default: 's' }),
    },
  }),
};
