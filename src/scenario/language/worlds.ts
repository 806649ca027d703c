// Fields, floor plans, routes and walking.
import { OFF, optional, required, shape } from './declare.ts';
import { SPACE_UNITS } from './physical.ts';
import { boolean, listOf, name, number, orExpression, path, points, reference, text } from './values.ts';

const notNegative = orExpression(number({ minimum: 0 }));

/** As text, since they become the initial values of properties. */
export const WALKING_DEFAULTS = { route: '', walkSpeed: '1.34', timeGap: '0.7' };

export const WALKING = {
  route: optional(text, 'The name of the `Route` that it walks. With an empty one it stands still.'),
  walkSpeed: optional(notNegative, 'Its speed where nobody is in the way.', {
    default: WALKING_DEFAULTS.walkSpeed,
    unit: 'm/s',
  }),
  timeGap: optional(notNegative, 'How far it keeps behind whoever is in its way.', {
    default: WALKING_DEFAULTS.timeGap,
    unit: 's',
  }),
};

export const FIELDS_AND_FLOORS = {
  Field: shape('A concentration over a plane or a grid, which spreads and decays.', {
    attributes: {
      name: required(name, 'Code knows it as `Field.name`.'),
      cellSize: optional(orExpression(number({ exclusiveMinimum: 0 })), 'The side of its square cells.', {
        default: '1',
        unit: SPACE_UNITS,
      }),
      diffusion: optional(notNegative, 'Evaluated in every step.', { default: '0', unit: `${SPACE_UNITS}²/s` }),
      decay: optional(notNegative, 'The rate at which it fades. Evaluated in every step.', {
        default: '0',
        unit: '1/s',
      }),
      initialValue: optional(notNegative, 'It sees `x` and `y`, the centre of each cell.', { default: '0' }),
      blockedBy: optional(listOf(reference('object type')), 'Nothing flows through bodies of these types.'),
      color: optional(text, 'The colour of its heat map: any CSS colour.'),
    },
  }),
  Route: shape('The way from everywhere to the nearest body of a type, around immovable solid bodies.', {
    attributes: {
      name: required(name, 'Code knows it as `Route.name`.'),
      to: required(reference('object type'), 'The type of its targets.'),
      clearance: optional(notNegative, 'How far it keeps from what it leads around.', {
        default: '0',
        unit: SPACE_UNITS,
      }),
    },
  }),
  Walls: shape('Immovable bodies along a line, or around a walkable area.', {
    attributes: {
      type: required(reference('object type'), 'Their type, a physical one.'),
      points: optional(points, 'The line that they are centred on.', { unit: SPACE_UNITS }),
      closed: optional(boolean, 'Joins the last point to the first.', OFF),
      file: optional(path, 'In place of `points`: a walkable area in WKT. The walls lie outside it.'),
      thickness: optional(number({ exclusiveMinimum: 0 }), 'Of each wall.', { default: '0.2 m', unit: SPACE_UNITS }),
    },
  }),
};
