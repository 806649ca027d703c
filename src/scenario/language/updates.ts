// The statements of rules.
import { expr } from './code.ts';
import { OFF, each, optional, required, shape } from './declare.ts';
import { PLURAL_KINDS, SINGLE_KINDS, idRange } from './instances.ts';
import { CONNECTOR_KINDS } from './mechanics.ts';
import { boolean, integer, name, number, orExpression, path, reference, text } from './values.ts';

export const LIST_EDITS = [
  'AddFirst',
  'AddLast',
  'AddAll',
  'RemoveFirst',
  'RemoveLast',
  'Remove',
  'Set',
  'Insert',
] as const;

const edits = each('*', 'Slot', 'Increment', 'Decrement', 'MultiValuedSlot', 'Call');
const listEdits = each('*', ...LIST_EDITS);
const rangeCode = each('*', 'RangeStartID', 'RangeEndID');
const global = required(reference('global variable'), 'Which one.');
const amount = required(orExpression(number()), 'By how much.');
const change = { attributes: { property: required(name, 'The property.'), value: amount } };
const item = {
  attributes: {
    itemVariable: optional(name, 'The variable that holds the item.'),
    itemValue: optional(text, 'A literal; for a number, also an expression.'),
  },
  children: { ItemExpr: '*' } as const,
};
const itemAt = {
  ...item,
  attributes: { ...item.attributes, indexValue: required(orExpression(integer()), 'From 0.') },
};
const removal = { attributes: { itemVariable: optional(name, 'Takes the removed item, for the rest of the rule.') } };
const deferred = optional(boolean, "Waits until the branch's events have been scheduled.", OFF);
const bound = (doc: string) => optional(orExpression(integer()), doc, { default: 'the edge of the grid' });
const beliefChoice = {
  beliefEntityIdRef: optional(integer(), 'Its id.'),
  beliefEntityVariable: optional(name, 'The variable that holds it.'),
};
const collection = {
  collectionName: optional(text, 'The collection, by name.'),
  collectionID: optional(integer(), 'The collection, by id.'),
  collectionObjectVariable: optional(name, 'The variable that holds the collection.'),
};

export const UPDATES = {
  'UPDATE-ENV': shape('Changes the world, in document order; `UpdateObjects` and then `DestroyObjects` come last.', {
    children: each(
      '*',
      ...['UpdateObject', 'UpdateObjects', 'Create', 'DestroyObject', 'DestroyObjects', 'Call', 'Code'],
      ...['UpdateGlobalVariable', 'IncrementGlobalVariable', 'UpdateMultiValuedGlobalVariable'],
      ...['UpdateStatisticsVariable', 'UpdateGridCell', 'ForEachGridCell'],
      ...['AddObjectToCollection', 'RemoveObjectFromCollection'],
    ),
  }),
  'UPDATE-AGT': shape('Changes the agent itself, at once and in document order.', {
    children: {
      ...edits,
      ...each('*', 'SelfBeliefSlot', 'UpdateComplexDataPropertyValue', 'Code'),
      ...each('*', 'CreateBeliefEntity', 'UpdateBeliefEntity', 'DestroyBeliefEntity'),
    },
  }),
  UpdateObject: shape('Changes one object.', {
    attributes: { objectVariable: optional(name, 'The variable that holds it.') },
    children: { ObjectRef: '*', ...edits },
  }),
  UpdateObjects: shape('Changes each object of a type whose id is in a range.', {
    attributes: {
      objectType: required(reference('object type'), 'Subtypes included.'),
      objectVariable: required(name, 'A name for the object.'),
      loopVariable: optional(name, 'A name for its id.', { default: 'i' }),
      ...idRange,
    },
    children: { ...rangeCode, ...edits },
  }),
  UpdateActor: shape("Changes the activity's actor, if it has one of this type.", {
    attributes: {
      actorType: required(reference('object type'), 'Subtypes included.'),
      actorVariable: optional(name, 'A name for the actor.'),
    },
    children: edits,
  }),
  Increment: shape('Adds to a property.', change),
  Decrement: shape('Subtracts from a property.', change),
  MultiValuedSlot: shape('Edits a list in place.', {
    attributes: { property: required(path, 'The property.') },
    children: listEdits,
  }),
  AddFirst: shape('Puts an item at the front.', item),
  AddLast: shape('Appends an item.', item),
  AddAll: shape('Appends the items of another list.', {
    attributes: { listVariable: optional(name, 'The variable that holds it.') },
    children: { ListExpr: '*' },
  }),
  RemoveFirst: shape('Removes the first item. An empty list is an error.', removal),
  RemoveLast: shape('Removes the last item. An empty list is an error.', removal),
  Remove: shape('Removes the first item that equals this one.', item),
  Set: shape('Replaces the item at an index.', itemAt),
  Insert: shape('Inserts an item at an index.', itemAt),
  Call: shape('Calls a function, and drops its result.', {
    attributes: {
      procedure: required(name, 'The function.'),
      contextObjectVariable: optional(name, 'Whose function it is.', { default: 'what is being updated' }),
    },
    children: { Argument: '*' },
  }),
  UpdateComplexDataPropertyValue: shape("Calls a function of the value of one of the agent's properties.", {
    attributes: { complexDataProperty: required(name, 'The property.'), procedure: required(name, 'The function.') },
    children: { Argument: '*' },
  }),
  Argument: shape('An argument of a call.', {
    attributes: {
      parameter: optional(text, 'The parameter that takes it.', { default: 'by position' }),
      value: optional(text, 'A literal; for a number, also an expression.'),
      expr,
    },
    children: { ValueExpr: '*' },
  }),

  Create: shape('Makes objects. They exist at once; an agent has its first turn in this step.', {
    children: each('*', ...SINGLE_KINDS, ...PLURAL_KINDS, ...CONNECTOR_KINDS),
  }),
  DestroyObject: shape('Destroys an object. References to it stay readable, and its events still occur.', {
    attributes: {
      objectVariable: optional(name, 'The variable that holds it.'),
      objectIdRef: optional(integer(), 'Its id.'),
      objectType: optional(reference('object type'), 'For readers; it is not checked.'),
      removeFromCollection: optional(text, 'From AORSL 0.8: a collection that it also leaves.'),
      deferred,
    },
    children: each('*', 'ObjectRef', 'ObjectIdRef'),
  }),
  DestroyObjects: shape('Destroys every object whose id is in a range.', {
    attributes: {
      objectType: optional(reference('object type'), 'For readers; it is not checked.'),
      ...idRange,
      deferred,
    },
    children: rangeCode,
  }),

  UpdateGlobalVariable: shape('Assigns a global variable.', {
    attributes: { name: global, value: optional(text, 'A literal; for a number, also an expression.'), expr },
    children: { ValueExpr: '*' },
  }),
  IncrementGlobalVariable: shape('Adds to a global variable.', { attributes: { name: global, value: amount } }),
  UpdateMultiValuedGlobalVariable: shape('Edits a global list in place.', {
    attributes: { name: global },
    children: listEdits,
  }),
  UpdateStatisticsVariable: shape('Assigns a statistics variable.', {
    attributes: { variable: required(reference('statistics variable'), 'Which one.'), expr },
    children: { ValueExpr: '*' },
  }),

  UpdateGridCell: shape('Changes one cell.', {
    attributes: { gridCellVariable: optional(name, 'A name for the cell.') },
    children: { ...each('*', 'XCoordinate', 'YCoordinate'), ...edits },
  }),
  ForEachGridCell: shape('Changes many cells, column by column.', {
    attributes: {
      gridCellVariable: optional(name, 'A name for the cell.'),
      synchronous: optional(boolean, 'Holds back what is written to cells until the loop has ended.', OFF),
      startX: bound('The first column.'),
      endX: bound('The last column.'),
      startY: bound('The first row.'),
      endY: bound('The last row.'),
      selectionList: optional(path, 'A list of cells to visit instead: a variable, or `Global.name`.'),
    },
    children: { Selection: '?', Code: '*', ...edits },
  }),
  Selection: shape('Visits only the cells for which the condition holds, all tested first.', {
    attributes: { copyToList: optional(path, 'Takes those cells afterwards: a variable, or `Global.name`.') },
    children: { Condition: '*' },
  }),

  CreateBeliefEntity: shape('Adds a belief.', {
    attributes: { beliefEntityType: optional(name, 'Its type.') },
    children: each('*', 'BeliefEntityIdRef', 'BeliefEntityType/code', 'BeliefSlot'),
  }),
  UpdateBeliefEntity: shape('Changes the first belief with an id.', {
    attributes: { beliefEntityType: optional(name, 'Its type.'), ...beliefChoice },
    children: each('*', 'BeliefEntityIdRef', 'BeliefSlot', 'Increment', 'Decrement'),
  }),
  DestroyBeliefEntity: shape('Drops every belief with an id.', {
    attributes: beliefChoice,
    children: { BeliefEntityIdRef: '*' },
  }),

  AddObjectToCollection: shape('From AORSL 0.8: appends an object to a collection.', {
    attributes: { ...collection, itemObjectVariable: required(name, 'The variable that holds the object.') },
  }),
  RemoveObjectFromCollection: shape('From AORSL 0.8: takes the next object from a collection, if there is one.', {
    attributes: {
      ...collection,
      itemObjectVariable: optional(name, 'Takes the object, for the rest of the rule.'),
      destroyObject: optional(boolean, 'Destroys it, deferred.', OFF),
    },
  }),
};
