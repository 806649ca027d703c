// The scenario's frame: parameters, space, statistics, globals.
import { expr } from './code.ts';
import { OFF, each, optional, required, shape } from './declare.ts';
import { PRIMITIVE, bounds, functionParts, primitiveProperty } from './entity-types.ts';
import {
  boolean,
  integer,
  multiplicity,
  name,
  number,
  oneOf,
  orExpression,
  path,
  positiveOrFraction,
  reference,
  text,
} from './values.ts';
import { timeUnit } from './time-units.ts';

const unused = optional(text, 'Meant for the original simulator; it has no effect.');
const length = (doc: string) => required(orExpression(number({ exclusiveMinimum: 0 })), doc, { unit: 'space units' });
const cells = (doc: string) => required(orExpression(integer({ minimum: 1 })), doc, { unit: 'cells' });

const moving = {
  physics: optional(boolean, 'Turns on each `auto` switch that is not written.', OFF),
  autoKinematics: optional(boolean, 'Bodies move by their velocity and acceleration.', OFF),
};
const switches = {
  ...moving,
  autoCollisionDetection: optional(boolean, 'Bodies that touch raise collision events.', OFF),
  autoCollisionHandling: optional(boolean, 'Bodies bounce off and block each other.', OFF),
};
const fromZero = { startCountingWithZero: optional(boolean, 'Counts cells or lanes from 0, not from 1.', OFF) };

function gravityOf(fallback: string) {
  const gravity = optional(orExpression(number()), 'Pulls toward -y. An expression is evaluated in every step.', {
    default: fallback,
    unit: 'm/s²',
  });
  return { gravity, gravitation: { ...gravity, doc: 'The same as `gravity`.' } };
}

function plane(doc: string, gravity: string) {
  return shape(doc, {
    attributes: {
      xMax: length('The width.'),
      yMax: length('The height.'),
      ...switches,
      ...gravityOf(gravity),
      border: optional(oneOf('halt', 'bounce', 'open'), 'What the edge of a Euclidean space does to a body.', {
        default: 'bounce; halt in a file with a `version`',
      }),
      borderRestitution: optional(number({ minimum: 0, maximum: 1 }), 'Of every body at a `bounce` border.', {
        default: "the body's own, else 1",
      }),
      borderFriction: optional(number({ minimum: 0 }), 'Of every body at a `bounce` border.', {
        default: "the body's own, else 0",
      }),
      substeps: optional(
        integer({ minimum: 1, maximum: 10_000 }),
        'The least number of parts of a step. The engine divides it further where accuracy needs.',
        {
          default: '1',
        },
      ),
      integrator: optional(
        oneOf('verlet', 'euler'),
        'How bodies move. `euler` is `v += a * dt; x += v * dt`, with no automatic division of the step.',
        {
          default: 'verlet; euler in a file with a `version`, or with `engine="p2"`',
        },
      ),
      engine: optional(
        oneOf('aorsim', 'p2'),
        "`p2` steps the World with p2's own solver, which has no torus, curves, pulleys or checkpoints.",
        {
          default: 'aorsim',
        },
      ),
    },
    children: { OverlayGrid: '?' },
  });
}

const grid = {
  xMax: cells('The number of columns.'),
  gridCellMaxOccupancy: optional(multiplicity, 'The most objects that the initial state may put on a cell.', {
    default: 'unbounded',
  }),
  ...fromZero,
  ...moving,
};
const cellMembers = each('*', 'GridCellProperty', 'GridCellFunction');
const caption = {
  label: optional(text, 'Its caption in the player and in reports.', { default: 'its name' }),
  unit: optional(text, 'Written after its value, and on axes. Nothing is converted.'),
};

const aggregationFunction = optional(
  oneOf('min', 'max', 'sum', 'avg'),
  'Over the steps so far; for an `ObjectProperty` with no id, across the objects.',
);
const fromStep = optional(
  integer({ minimum: 1 }),
  'The aggregation over time leaves out earlier steps, as for a warm-up.',
  { default: '1' },
);
const computeOnlyAtEnd = optional(boolean, 'Samples it once, after the last step.', OFF);

export const SPACE_KINDS = [
  'OneDimensional',
  'OneDimensionalGrid',
  'TwoDimensional',
  'TwoDimensional_LateralView',
  'TwoDimensionalGrid',
  'ThreeDimensional',
  'ThreeDimensionalGrid',
] as const;

export const isSpace = ({ name }: { name: string }): boolean => (SPACE_KINDS as readonly string[]).includes(name);

export const MODEL = {
  SimulationScenario: shape('The root. Its sections may come in any order.', {
    attributes: {
      version: optional(
        text,
        "AORSL's version. A file that states one keeps [AORSL's defaults](old-files.md#defaults).",
      ),
      scenarioName: optional(text, 'A short name, for reports.', { default: 'the name of the file' }),
      scenarioTitle: optional(text, "The page's title."),
      simulationManagerDirectory: unused,
      createSimulationLog: unused,
      simulationLogStartStep: unused,
      simulationLogEndStep: unused,
      simulationLogExcludeList: unused,
    },
    children: {
      ...each('1', 'SimulationParameters', 'SimulationModel'),
      ...each('?', 'documentation', 'InitialState', 'UserInterface'),
    },
  }),
  documentation: shape('For readers. The player shows the text of `shortDescription`, or else of `description`.', {
    content: 'markup',
    isLenient: true,
  }),
  SimulationParameters: shape('The length, pace and seed of a run.', {
    attributes: {
      simulationSteps: required(integer({ minimum: 1 }), 'Steps run from 1 to this.'),
      stepDuration: optional(
        positiveOrFraction,
        'The length of a step, such as `0.02` or `1/60`. Delays count steps.',
        {
          default: '1',
          unit: 'timeUnit',
        },
      ),
      timeUnit: optional(
        timeUnit,
        'A month has 30 days, a year 365. With physics, a step of 1 or more must state it.',
        {
          default: 's',
        },
      ),
      stepTimeDelay: optional(number({ minimum: 0 }), 'The wall time of a step in the player.', { unit: 'ms' }),
      randomSeed: optional(integer(), 'Equal seeds give equal runs.', { default: 'drawn, and reported' }),
      randomOrderAgentSimulation: optional(
        boolean,
        'Draws the order of turns anew in each step; in a file with a `version`, once. Without it, the order is that of creation.',
        {
          default: 'true',
        },
      ),
      solver: optional(
        oneOf('rk4', 'midpoint', 'euler'),
        'The method by which each `Rate` is solved. If it is not stated, rates use `rk4` and the step is divided as accuracy needs. A stated one keeps its plain method and the plain step.',
        {
          default: 'rk4',
        },
      ),
      createDebuggingOutput: unused,
    },
    children: { 'Parameter/value': '*' },
  }),
  'Parameter/value': shape('The value of a declared simulation parameter.', {
    attributes: {
      name: required(name, 'Which one.'),
      value: required(text, 'A literal of its type; for a number, also an expression.'),
    },
  }),
  SimulationModel: shape('The space, the types and the rules.', {
    attributes: {
      modelName: optional(text, 'A short name.'),
      modelTitle: optional(text, 'The title, if the scenario has none.'),
      'xml:id': optional(text, 'Lets another file include this model by `xpointer`.'),
      baseURI: unused,
      importPackages: unused,
    },
    children: {
      ...each('?', 'documentation', 'SpaceModel', 'Statistics', 'DataTypes', 'Globals'),
      ...each('?', 'EntityTypes', 'EnvironmentRules', 'Collections'),
      ...each('*', 'SimulationParameterDeclaration', 'Table', 'Script', 'Network'),
    },
  }),
  SimulationParameterDeclaration: shape('A constant of the run, which code reads as `SimParameter.name`.', {
    attributes: { name: required(name, 'Its name.'), type: required(PRIMITIVE, 'Its datatype.'), ...caption },
    children: { documentation: '?' },
  }),

  SpaceModel: shape('Holds one kind of space. The origin is at the bottom left, and y points up.', {
    attributes: {
      geometry: optional(oneOf('Euclidean', 'Toroidal'), 'A torus joins opposite edges.', { default: 'Euclidean' }),
      spatialDistanceUnit: optional(oneOf('mm', 'cm', 'm', 'km'), 'The space unit.', { default: 'm' }),
    },
    children: { ...each('?', ...SPACE_KINDS, 'Forces'), ...each('*', 'Field', 'Route') },
  }),
  TwoDimensional: plane('A plane seen from above.', '0'),
  TwoDimensional_LateralView: plane('A plane seen from the side.', '9.81'),
  OverlayGrid: shape('Has no effect on a run.', {
    attributes: { gridCellWidth: optional(number(), 'Unused.'), gridCellHeight: optional(number(), 'Unused.') },
  }),
  OneDimensional: shape('Lanes. A body is an interval along x, and its y is its lane.', {
    attributes: {
      xMax: length('The length of the lanes.'),
      multiplicity: optional(integer({ minimum: 1 }), 'The number of lanes.', { default: '1' }),
      ...fromZero,
      ...switches,
    },
  }),
  OneDimensionalGrid: shape('One row of cells.', { attributes: grid, children: cellMembers }),
  TwoDimensionalGrid: shape('A grid of square cells. Nothing collides on it.', {
    attributes: { ...grid, yMax: cells('The number of rows.') },
    children: cellMembers,
  }),
  ThreeDimensional: shape('A volume in which only rules move things; the `auto` switches are refused.', {
    attributes: {
      xMax: length('The width.'),
      yMax: length('The height.'),
      zMax: length('The depth.'),
      ...switches,
      ...gravityOf('9.81'),
    },
  }),
  ThreeDimensionalGrid: shape('A volume counted in cells, in which only rules move things. Cells hold nothing.', {
    attributes: {
      ...grid,
      yMax: cells('The number of rows.'),
      zMax: cells('The number of layers.'),
      ...gravityOf('9.81'),
    },
    children: cellMembers,
  }),
  GridCellProperty: shape('A property of every cell.', primitiveProperty),
  GridCellFunction: shape('A function of every cell; `this` is the cell.', functionParts),

  Statistics: shape('The variables that a run reports.', { children: { Variable: '*' } }),
  Variable: shape('A figure, sampled at the end of each step. With no source, rules assign it.', {
    attributes: {
      name: required(name, 'Code reads it as `SimStatistics.name.getValue()`.'),
      ...caption,
      dataType: optional(oneOf('Integer', 'Float'), 'An `Integer` is truncated toward 0.', { default: 'Float' }),
      initialValue: optional(number(), 'Its value before the first sample.', { default: '0' }),
      expr: { ...expr, doc: 'Short for a `Source` with a `ValueExpr`.' },
      aggregationFunction,
      fromStep,
      computeOnlyAtEnd,
    },
    children: { Source: '?' },
  }),
  Source: shape('Where the samples come from.', {
    attributes: { aggregationFunction, fromStep, computeOnlyAtEnd },
    children: {
      ValueExpr: '*',
      ...each('?', 'GlobalVariable/source', 'StatisticsVariable', 'ObjectProperty'),
      ...each('?', 'ObjectTypeExtensionSize', 'ResourceUtilization'),
    },
  }),
  'GlobalVariable/source': shape("A global variable's value.", {
    attributes: { name: required(reference('global variable'), 'Which one.') },
  }),
  StatisticsVariable: shape("Another variable's present sample.", {
    attributes: { name: required(reference('statistics variable'), 'Which one.') },
  }),
  ObjectProperty: shape(
    'A property of one object, or its mean across all objects of a type. Over no objects a sum is 0, and all else NaN.',
    {
      attributes: {
        objectType: required(reference('object type'), 'Subtypes included.'),
        property: required(name, 'A number or a Boolean.'),
        objectIdRef: optional(integer(), 'The id of the one object.'),
      },
    },
  ),
  ObjectTypeExtensionSize: shape('The number of live objects of a type.', {
    attributes: { objectType: required(reference('object type'), 'Subtypes included.') },
  }),
  ResourceUtilization: shape('The steps for which activities have held a resource, or had it as their actor.', {
    attributes: {
      activityType: required(reference('activity type'), 'The activities that count.'),
      resourceObjectType: required(reference('object type'), 'The resources that count.'),
      resourceObjectIdRef: optional(integer(), 'Only this one.'),
    },
  }),

  Globals: shape('What code knows as `Global`.', { children: each('*', 'GlobalVariable', 'GlobalFunction') }),
  GlobalVariable: shape('A variable of the whole run. `--set` gives it another initial value.', {
    attributes: {
      name: required(name, 'Code reads and writes it as `Global.name`.'),
      ...caption,
      dataType: optional(PRIMITIVE, 'Its datatype.', { default: 'Float' }),
      refDataType: optional(path, 'An object type, enumeration or complex datatype, in place of `dataType`.'),
      ...bounds,
      upperMultiplicity: optional(multiplicity, 'Above 1, it is a list.', { default: '1' }),
    },
    children: { documentation: '?' },
  }),
  GlobalFunction: shape('A function that code calls as `Global.name(...)`.', functionParts),

  Collections: shape('From AORSL 0.8. A multi-valued property does the same.', { children: { Collection: '*' } }),
  Collection: shape('A list of objects for the whole run, empty at the start.', {
    attributes: {
      id: optional(integer(), 'Apart from the ids of objects.'),
      name: optional(text, 'Its name.'),
      itemType: optional(path, 'The type of its items.'),
      type: optional(
        oneOf('FIFO_QUEUE', 'LIFO_QUEUE', 'SET', 'List'),
        'Gives up its oldest, newest or a random item.',
        {
          default: 'List',
        },
      ),
    },
  }),
};
