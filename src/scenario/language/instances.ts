// The initial state, and the elements that make objects there and in `Create`.
import { expr } from './code.ts';
import { each, optional, required, shape } from './declare.ts';
import { FOR_KINDS } from './entity-types.ts';
import { CONNECTOR_KINDS } from './mechanics.ts';
import { PHYSICAL, PLACEMENT, SENSOR_ATTRIBUTES } from './physical.ts';
import { integer, name, orExpression, path, reference, text } from './values.ts';
import { WALKING } from './worlds.ts';

export const SINGLE_KINDS = ['Object', 'PhysicalObject', 'Agent', 'PhysicalAgent'] as const;
export const PLURAL_KINDS = ['Objects', 'PhysicalObjects', 'Agents', 'PhysicalAgents'] as const;

export const idRange = {
  rangeStartID: optional(orExpression(integer()), 'The first id.'),
  rangeEndID: optional(orExpression(integer()), 'The last id.'),
};

const instance = {
  type: required(reference('object type'), 'Its type.'),
  name: optional(text, '`Sim.get(name)` finds it, unless another has the same name.'),
  objectVariable: optional(name, 'A name for it in its own expressions and in what follows.'),
  addToCollection: optional(text, 'From AORSL 0.8: the collection that it joins.'),
};
const single = { ...instance, id: optional(orExpression(integer()), 'Its id.', { default: '-1, -2, ... in turn' }) };
const plural = {
  ...instance,
  count: optional(orExpression(integer({ minimum: 0 })), 'How many, with automatic ids.'),
  ...idRange,
  from: optional(reference('table'), 'One for each row of [this table](data.md), which expressions see as `row`.'),
  creationLoopVar: optional(name, 'Counts from 0 with `count` or `from`, and is the id with a range.', {
    default: 'i',
  }),
};
const body = { ...PLACEMENT, ...PHYSICAL };
const seeingBody = { ...body, ...SENSOR_ATTRIBUTES, ...WALKING };

const one = each('*', 'Slot', 'ObjectID', 'Component');
const many = each('*', 'Slot', 'RangeStartID', 'RangeEndID');
const mind = each('*', 'SelfBeliefSlot', 'BeliefEntity', 'PeriodicTimeEvent', 'TimeEvent', 'ReminderEvent');

const occurrenceTime = optional(orExpression(integer()), 'The step; inside `Create`, counted from the present one.', {
  default: '1',
});
const initialEvent = {
  attributes: { type: required(reference('event type'), 'Its type.'), occurrenceTime },
  children: each('*', 'Slot', 'OccurrenceTime'),
};
const coordinate = (doc: string) => required(orExpression(integer()), doc);

export const INSTANCES = {
  InitialState: shape(
    'What exists at step 0. Globals come first, then cells, events, objects, connectors and the rules.',
    {
      children: {
        ...each('*', ...SINGLE_KINDS, ...PLURAL_KINDS, ...CONNECTOR_KINDS, 'ExogenousEvent', 'CausedEvent'),
        ...each('*', 'GlobalVariable/initial', 'GridCells', 'Walls', 'InitializationRule'),
      },
    },
  ),
  'GlobalVariable/initial': shape("A global variable's initial value.", {
    attributes: {
      name: required(reference('global variable'), 'Which one.'),
      value: optional(text, 'A literal; for a number, also an expression.'),
      expr,
    },
    children: { ValueExpr: '*' },
  }),
  Object: shape('One object.', { attributes: single, children: one }),
  PhysicalObject: shape('One physical object.', { attributes: { ...single, ...body }, children: one }),
  Agent: shape('One agent.', { attributes: single, children: { ...one, ...mind } }),
  PhysicalAgent: shape('One physical agent.', {
    attributes: { ...single, ...seeingBody },
    children: { ...one, ...mind },
  }),
  Objects: shape('Several objects. Expressions are evaluated anew for each.', { attributes: plural, children: many }),
  PhysicalObjects: shape('Several physical objects.', { attributes: { ...plural, ...body }, children: many }),
  Agents: shape('Several agents.', { attributes: plural, children: { ...many, ...mind } }),
  PhysicalAgents: shape('Several physical agents.', {
    attributes: { ...plural, ...seeingBody },
    children: { ...many, ...mind },
  }),
  Component: shape('AORSL gives it no behaviour, so it is left out with a warning.', {
    attributes: { ...single, type: required(path, 'Unused.') },
    children: one,
  }),
  BeliefEntity: shape('A belief that the agent starts with.', {
    attributes: {
      type: required(name, "One of the agent's belief entity types."),
      idRef: optional(integer(), 'Its id, usually that of the object it is about.'),
      name: optional(text, 'Its name.'),
    },
    children: each('*', 'IdRef', 'BeliefSlot'),
  }),
  PeriodicTimeEvent: shape("Starts one of the agent's series of events.", initialEvent),
  TimeEvent: shape('An event that will occur once inside the agent.', initialEvent),
  ReminderEvent: shape('A reminder that the agent starts with.', {
    attributes: {
      type: optional(text, 'Always `ReminderEvent`.'),
      occurrenceTime,
      reminderMsg: optional(text, 'Its text.'),
    },
    children: each('*', 'Slot', 'OccurrenceTime', 'ReminderMsg'),
  }),
  ExogenousEvent: shape('The first event of a series.', initialEvent),
  CausedEvent: shape('An event that is due from the start.', initialEvent),
  GridCells: shape('Initial values of cells. A slot directly in it is for every cell; later ones win.', {
    children: each('*', 'Slot', 'GridCell', 'GridCellSet'),
  }),
  GridCell: shape('One cell.', {
    attributes: { x: coordinate('Its column.'), y: coordinate('Its row.') },
    children: { Slot: '*' },
  }),
  GridCellSet: shape('A rectangle of cells, its bounds included.', {
    attributes: {
      startX: coordinate('The first column.'),
      endX: coordinate('The last column.'),
      startY: coordinate('The first row.'),
      endY: coordinate('The last row.'),
      creationLoopVar: optional(name, 'A name for the cell.'),
    },
    children: { Slot: '*' },
  }),
  InitializationRule: shape('A rule that runs once, after all initial objects exist.', {
    attributes: { name: required(path, 'For messages.') },
    children: {
      documentation: '?',
      ...each('*', ...FOR_KINDS, 'IF', 'Code', 'UpdateObject', 'UpdateObjects', 'UpdateGridCell', 'ForEachGridCell'),
    },
  }),
};
