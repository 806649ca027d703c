// Types and their members.
import { OFF, each, optional, required, shape } from './declare.ts';
import { PHYSICAL, SENSOR_ATTRIBUTES } from './physical.ts';
import { code, boolean, integer, listOf, multiplicity, name, number, oneOf, path, reference, text } from './values.ts';
import { WALKING } from './worlds.ts';

export const PRIMITIVE = oneOf('Float', 'Integer', 'Boolean', 'String', 'Date', 'Time', 'DateTime', 'Duration');
export const FOR_KINDS = ['FOR', 'FOR-ObjectVariable', 'FOR-DataVariable', 'FOR-ListItemVariable'] as const;

const initialValue = optional(text, 'A literal; for a number, also an expression, evaluated for each instance.');

export const bounds = {
  initialValue,
  minValue: optional(number(), 'A write below it stores it instead.'),
  maxValue: optional(number(), 'A write above it stores it instead.'),
};

const property = {
  name: required(name, 'Code reads and writes it as a field, or by `getName()` and `setName(value)`.'),
  upperMultiplicity: optional(multiplicity, 'Above 1, it is a list, empty at first.', { default: '1' }),
  lowerMultiplicity: optional(integer({ minimum: 0 }), 'For readers; it is not enforced.', { default: '1' }),
  isStatic: optional(boolean, 'One value serves all instances.', OFF),
};
const documented = { documentation: '?' } as const;

export const primitiveProperty = {
  attributes: { ...property, type: required(PRIMITIVE, 'It starts as 0, false, empty text or null.'), ...bounds },
  children: documented,
};
const typedProperty = (doc: string) => ({
  attributes: { ...property, type: required(path, doc) },
  children: documented,
});

export const functionParts = {
  attributes: {
    name: required(name, 'Its name.'),
    resultType: optional(path, 'Only Java code needs it.'),
    isStatic: optional(boolean, 'It is called on the type.', OFF),
  },
  children: { ...documented, Parameter: '*', Body: '*' } as const,
};

const identity = {
  name: required(name, 'Its name.'),
  superType: optional(path, 'The type whose members it inherits.'),
};
const properties = each('*', 'Attribute', 'ReferenceProperty', 'ComplexDataProperty', 'EnumerationProperty');
const members = { ...documented, ...properties, ...each('*', 'InheritedAttributeSettings', 'Function') };
const plainType = { attributes: identity, children: members };
const recurringType = {
  attributes: {
    ...identity,
    periodicity: optional(integer({ minimum: 0 }), 'The steps between occurrences.', { default: 'occurs once' }),
  },
  children: { ...members, Periodicity: '?', StopCondition: '*' } as const,
};

const objectMembers = { ...members, ComponentType: '*', Rate: '*' } as const;
const equipment = { Part: '*', RangeSensor: '*', Drive: '?' } as const;
const body = {
  idPerceivable: optional(boolean, 'Has no effect: ids are always perceived.'),
  ...PHYSICAL,
};
const mind = {
  memorySize: optional(integer({ minimum: -1 }), 'How many events it remembers; -1 for all.', { default: '0' }),
  beliefRepresentationStyle: optional(oneOf('FIXED_VOCABULARY', 'OPEN_VOCABULARY'), 'Has no effect.'),
};
const agentMembers = {
  ...objectMembers,
  ...each('*', 'SelfBeliefAttribute', 'SelfBeliefReferenceProperty', 'BeliefEntityType', 'SubjectiveFunction'),
  ...each('*', 'TimeEventType', 'PeriodicTimeEventType', 'ActualPerceptionEventType'),
  ...each('*', 'ReactionRule', 'ActualPerceptionRule', 'ActionRule'),
  ...each('?', 'Learner'),
};
const effect = each(
  '*',
  ...['UpdateGlobalVariable', 'IncrementGlobalVariable', 'UpdateMultiValuedGlobalVariable', 'UpdateObject'],
  ...['UpdateObjects', 'UpdateGridCell', 'UpdateStatisticsVariable', 'UpdateActor', 'Code'],
);
const correlation = (end: string) =>
  optional(name, `The property of the ${end} event whose value pairs the two; \`actor\` means its actor.`);

export const ENTITY_TYPES = {
  EntityTypes: shape('The types of objects, agents, events, messages and activities.', {
    children: each(
      '*',
      ...['ObjectType', 'PhysicalObjectType', 'AgentType', 'PhysicalAgentType', 'MessageType', 'ActivityType'],
      ...['ExogenousEventType', 'CausedEventType', 'ActionEventType', 'PerceptionEventType'],
    ),
  }),
  ObjectType: shape('Objects with no body.', { attributes: identity, children: objectMembers }),
  PhysicalObjectType: shape("Objects with a body. Physical attributes here are their instances' initial values.", {
    attributes: { ...identity, ...body },
    children: { ...objectMembers, ...equipment },
  }),
  AgentType: shape('Objects with rules of their own, and no body.', {
    attributes: { ...identity, ...mind },
    children: agentMembers,
  }),
  PhysicalAgentType: shape('Agents with a body, which can perceive other bodies.', {
    attributes: {
      ...identity,
      ...mind,
      autoPerception: optional(boolean, 'It perceives the bodies in its field of view, in every step.', {
        default: 'true in a file with no `version`, else false',
      }),
      perceives: optional(listOf(reference('object type')), 'Only these, subtypes included.', {
        default: 'every type',
      }),
      occlusion: optional(boolean, 'Solid bodies hide what is behind them.', OFF),
      collidesWith: optional(oneOf('all', 'perceived'), 'With `perceived`, it passes through what it does not see.', {
        default: 'all',
      }),
      ...SENSOR_ATTRIBUTES,
      ...WALKING,
      ...body,
    },
    children: { ...agentMembers, ...equipment },
  }),
  Learner: shape('Lets a program outside choose what each such agent does. In its expressions, `this` is the agent.', {
    attributes: {
      observe: required(code, 'A list of numbers or Booleans, always of one length.'),
      act: required(
        listOf(name, { minItems: 1 }),
        'The properties that the outside sets: all bounded `Float`s, or all Booleans, enumerations and bounded `Integer`s.',
      ),
      reward: required(code, 'What the last action has earned.'),
      done: optional(code, 'Whether its episode has ended.', OFF),
    },
  }),
  ComponentType: shape('AORSL gives it no behaviour, so it is left out with a warning.', {
    attributes: { ...identity, minOccurs: optional(text, 'Unused.'), maxOccurs: optional(text, 'Unused.') },
    children: objectMembers,
  }),
  MessageType: shape('What agents send to each other.', plainType),
  ExogenousEventType: shape('Events from outside the model. A series starts with an initial event.', recurringType),
  CausedEventType: shape('Events that environment rules schedule.', plainType),
  ActionEventType: shape('What agents do. An environment rule gives the effect; `actor` is the agent.', plainType),
  PerceptionEventType: shape('Events that environment rules send to agents.', plainType),
  TimeEventType: shape('An event that occurs once, inside an agent.', plainType),
  PeriodicTimeEventType: shape('A series of events inside an agent, if the instance lists its start.', recurringType),
  ActualPerceptionEventType: shape('What an `ActualPerceptionRule` makes of a perception.', plainType),
  ActivityType: shape('Something that lasts from a start to an end. Any number may run at once.', {
    attributes: {
      ...identity,
      duration: optional(integer({ minimum: 0 }), 'It ends by itself after this many steps.'),
      startEventType: optional(reference('event type'), 'Each such event starts one.'),
      startEventVariable: optional(name, 'A name for the event that started it.'),
      startEventCorrelationProperty: correlation('start'),
      endEventType: optional(listOf(reference('event type')), 'Each such event ends those that it is paired with.'),
      endEventVariable: optional(name, 'A name for the event that ends it.'),
      endEventCorrelationProperty: correlation('end'),
      actorIdRef: optional(integer(), "The actor's id.", { default: "the start event's actor" }),
      actorVariable: optional(name, 'A name for the actor.'),
      actorType: optional(reference('object type'), '`actorVariable` is null for an actor of another type.'),
    },
    children: {
      ...members,
      ...each('*', ...FOR_KINDS, 'ActorRef', 'ActorIdRef', 'ResourceRef', 'ResourceIdRef', 'SuccessorActivityType'),
      ...each('?', 'Duration', 'ActivityStartEffect', 'ActivityEndEffect'),
    },
  }),
  ActivityStartEffect: shape('Runs when it starts, before environment rules see the event.', { children: effect }),
  ActivityEndEffect: shape('Runs when it ends, before environment rules see the event.', { children: effect }),
  SuccessorActivityType: shape('An activity that starts after this one has ended.', {
    attributes: {
      activityName: required(reference('activity type'), 'Which one.'),
      delay: optional(integer({ minimum: 0 }), 'The pause between them.', { default: '1', unit: 'steps' }),
    },
    children: { Delay: '?', CorrelationValue: '*', Slot: '*' },
  }),

  Attribute: shape('A property that holds a number, a Boolean or text.', primitiveProperty),
  ReferenceProperty: shape('A property that holds an object; null at first.', typedProperty('An object type.')),
  ComplexDataProperty: shape('A property that holds structured data.', typedProperty('A complex datatype.')),
  EnumerationProperty: shape('A property that holds a literal of an enumeration.', {
    attributes: { ...property, type: required(path, 'The enumeration.'), initialValue },
    children: documented,
  }),
  InheritedAttributeSettings: shape('The initial value or the bounds of a built-in or inherited property.', {
    attributes: { attribute: required(name, 'The property.'), ...bounds },
  }),
  Function: shape('A function of each instance, which is `this` in it.', functionParts),
  SubjectiveFunction: shape("A function for the agent's own rules, which sees its beliefs.", functionParts),
  Parameter: shape('A parameter of a function.', {
    attributes: {
      name: required(name, 'Its name.'),
      type: optional(path, 'Only Java code needs it.'),
      itemType: optional(path, 'For a list, the type of its items.'),
    },
  }),
  SelfBeliefAttribute: shape('What the agent believes of itself. Only its own rules see it.', primitiveProperty),
  SelfBeliefReferenceProperty: shape('A self-belief that holds an object.', typedProperty('Its type.')),
  BeliefEntityType: shape('The kind of private record that the agent keeps of other things.', {
    attributes: identity,
    children: each('*', 'BeliefAttribute', 'BeliefReferenceProperty'),
  }),
  BeliefAttribute: shape('A property of a belief entity.', primitiveProperty),
  BeliefReferenceProperty: shape('A property of a belief entity that holds an object.', typedProperty('Its type.')),

  DataTypes: shape('Types of values.', { children: each('*', 'Enumeration', 'ComplexDataType') }),
  Enumeration: shape('A choice of named values. Code writes `Name.LITERAL`, which is the text `LITERAL`.', {
    attributes: { name: required(name, 'Its name.') },
    children: { ...documented, EnumerationLiteral: '*' },
  }),
  EnumerationLiteral: shape('One of the values; its text is its name.', {
    attributes: { displayString: optional(text, 'How controls show it.') },
    content: 'text',
  }),
  ComplexDataType: shape('Structured data, made by `new Name(...)` and passed by reference.', {
    attributes: identity,
    children: {
      ...documented,
      ...properties,
      ...each('*', 'Function', 'Constructor', 'Getter', 'Setter', 'ClassDef'),
      DefaultConstructor: '?',
    },
  }),
  DefaultConstructor: shape('Runs for `new Name()`.', { children: { Def: '*' } }),
  Constructor: shape('Runs for `new Name(...)` with as many arguments as it has parameters.', {
    children: each('*', 'Parameter', 'Body'),
  }),
  Getter: shape("Replaces a property's `get` function.", {
    attributes: { property: required(name, 'The property.') },
    children: { Body: '*' },
  }),
  Setter: shape("Replaces a property's `set` function. Its parameter has the property's name.", {
    attributes: { property: required(name, 'The property.') },
    children: { Body: '*' },
  }),
};
