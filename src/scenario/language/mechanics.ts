// Forces, connectors and rates.
import { each, optional, required, shape, type AttributeShape } from './declare.ts';
import { SPACE_UNITS } from './physical.ts';
import { code, integer, name, number, numbers, orExpression, reference, text, type Expression } from './values.ts';

export const FORCE_KINDS = ['Force', 'Drag', 'Attraction'] as const;
export const CONNECTOR_KINDS = ['Spring', 'Rod', 'Rope', 'Pulley', 'Pivot'] as const;

const anyNumber = orExpression(number());
const notNegative = orExpression(number({ minimum: 0 }));
const point = numbers('x y');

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

const connector = {
  id: optional(orExpression(integer()), 'Its id.', { default: '-1, -2, ... in turn' }),
  name: optional(text, '`Sim.get(name)` finds it, unless another has the same name.'),
  a: required(orExpression(integer()), 'The id of the first body. An expression may also give the body itself.'),
  b: optional(orExpression(integer()), 'The second body.', { default: 'the world' }),
  anchorA: optional(point, 'Where it holds `a`: an offset that turns with the body.', {
    default: '0 0',
    unit: SPACE_UNITS,
  }),
  anchorB: optional(point, 'The same for `b`. Without `b`, a point of the world.', {
    default: '0 0 in b',
    unit: SPACE_UNITS,
  }),
  breakForce: amount('It is destroyed when its `force` would pass this, either way.', 'N', 'never breaks'),
  color: optional(text, 'The colour of its drawing: any CSS colour.'),
};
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
  Rate: shape('Makes a property change continuously. All rates are solved together, before the bodies move.', {
    attributes: {
      property: required(name, 'A `Float`, or a built-in number that physics does not change.'),
      expr: required(code, 'Its change per second; `this` is the object.'),
    },
  }),
};
