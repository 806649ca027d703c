// Rules: their triggers, variables and branches, and the events that they schedule.
import { expr } from './code.ts';
import { each, optional, required, shape } from './declare.ts';
import { FOR_KINDS, PRIMITIVE } from './entity-types.ts';
import { idRange } from './instances.ts';
import { integer, listOf, name, oneOf, path, reference, text } from './values.ts';

const ruleName = required(path, 'For messages.');
const agentRule = { name: ruleName, agentVariable: optional(name, 'A name for the agent.') };
const trigger = {
  eventType: required(reference('event type'), 'Exactly this type; subtypes do not count.'),
  eventVariable: optional(name, 'A name for the event.'),
  messageType: optional(reference('message type'), 'For a message event: exactly this type of message.'),
  messageVariable: optional(name, 'A name for the message.'),
};
const physicalObjectType = optional(reference('object type'), 'For a perceived body: this type, subtypes included.');
const heading = { documentation: '?', ...each('*', ...FOR_KINDS, 'IF') } as const;

const objectChoice = {
  objectType: optional(reference('object type'), 'With nothing else stated: each of its objects, in creation order.'),
  objectIdRef: optional(integer(), 'The object with this id.'),
  objectName: optional(text, 'The object with this name.'),
  ...idRange,
  order: optional(oneOf('creation', 'random'), '`random` shuffles anew each time, and skips the destroyed.', {
    default: 'creation',
  }),
};
const objectSources = each('*', 'ObjectRef', 'ObjectIdRef', 'SelectionCondition');
const dataChoice = {
  dataType: optional(PRIMITIVE, 'Only Java code needs it.'),
  refDataType: optional(path, 'With this, a null value makes `IF` false.'),
  expr,
};
const variable = required(name, 'Its name.');

function timing(least: string) {
  const delay = optional(integer({ minimum: 0 }), `When it occurs. ${least}`, { default: '1', unit: 'steps' });
  return { delay };
}
const later = timing('0 counts as 1.');
const maybeNow = timing('With 0, in this very step.');
const scheduled = { Condition: '*', Delay: '?' } as const;
const slotted = { ...scheduled, Slot: '*' } as const;
const receivers = { receiverIdRefs: optional(listOf(integer()), 'The ids of receivers.') };
const messageType = required(reference('message type'), 'The type of the message.');
const activity = {
  activityType: required(reference('activity type'), 'Its type.'),
  correlationValue: optional(text, 'The value that pairs its end with its start.'),
  ...later,
};

const environmentBranch = { children: { ...each('*', 'UPDATE-ENV', 'Code'), 'SCHEDULE-EVT': '*' } as const };
const agentBranch = { children: { ...each('*', 'UPDATE-AGT', 'Code'), 'SCHEDULE-EVT/agent': '*' } as const };

export const RULES = {
  EnvironmentRules: shape('The laws of the world.', { children: { EnvironmentRule: '*' } }),
  EnvironmentRule: shape('On its trigger, for each binding of its variables: `DO`, then `THEN` or `ELSE`.', {
    attributes: { name: ruleName },
    children: { ...heading, ...each('?', 'WHEN', 'ON-EACH-SIMULATION-STEP', 'DO', 'THEN', 'ELSE') },
  }),
  ReactionRule: shape('How an agent responds. It has the parts of an `EnvironmentRule`; subtypes inherit it.', {
    attributes: agentRule,
    children: {
      ...heading,
      ...each('?', 'WHEN/agent', 'ON-EACH-SIMULATION-STEP', 'DO/agent', 'THEN/agent', 'ELSE/agent'),
    },
  }),
  ActionRule: shape("What a user's action makes the played agent do. It never fires by itself.", {
    attributes: agentRule,
    children: {
      ...heading,
      ...each('*', 'RuleParameter', 'ELSE-IF', 'THEN/agent'),
      ...each('?', 'DO/agent', 'ELSE/agent'),
    },
  }),
  RuleParameter: shape('A value that the user gives.', {
    attributes: { name: variable, type: optional(path, 'Its type.'), itemType: optional(path, "A list's items.") },
  }),
  ActualPerceptionRule: shape('Swallows each perception of a type and, if `IF` holds, puts another in its place.', {
    attributes: agentRule,
    children: { documentation: '?', 'WHEN/actual': '1', IF: '*', 'CREATE-EVT': '1' },
  }),
  'ON-EACH-SIMULATION-STEP': shape('The rule fires in every step.'),
  WHEN: shape('The event that fires an environment rule.', {
    attributes: {
      ...trigger,
      activityType: optional(reference('activity type'), 'For the start or end of an activity: only this type.'),
      typeA: optional(reference('object type'), 'For a collision: one body has this type, and is `a`.'),
      typeB: optional(reference('object type'), 'For a collision: the other has this type, and is `b`.'),
      physicalObjectType,
    },
  }),
  'WHEN/agent': shape('The perception or internal event that fires a reaction rule.', {
    attributes: {
      ...trigger,
      reminderMsg: optional(text, 'For a reminder: only with this text.'),
      physicalObjectType,
      perceivedObjectVariable: optional(name, 'A name for the perceived body.'),
    },
  }),
  'WHEN/actual': shape('The perception that is swallowed.', {
    attributes: {
      perceptionEventType: optional(reference('event type'), 'Its type.', { default: 'InMessageEvent' }),
      eventVariable: trigger.eventVariable,
      messageType: trigger.messageType,
    },
  }),
  'CREATE-EVT': shape('What the agent perceives instead, at the end of its turn.', {
    attributes: {
      actualPercEvtType: optional(reference('event type'), 'An `ActualPerceptionEventType`.'),
      messageType: optional(reference('message type'), 'Or a message of this type.'),
      senderIdRef: optional(integer(), "That message's sender."),
    },
    children: each('*', 'SenderIdRef', 'Slot'),
  }),

  'FOR-ObjectVariable': shape('One object, or a loop over objects. If there is none, the rule does nothing.', {
    attributes: { variable, ...objectChoice },
    children: objectSources,
  }),
  'FOR-DataVariable': shape('A value, computed once for the whole body.', {
    attributes: { variable, ...dataChoice },
    children: { ValueExpr: '*' },
  }),
  'FOR-ListItemVariable': shape('A loop over a copy of a list.', {
    attributes: {
      variable,
      listItemType: optional(path, 'The type of the items.'),
      listValuedGlobalVariable: optional(reference('global variable'), 'The list.'),
      listValuedAgentProperty: optional(name, 'The list, in a rule of an agent.'),
    },
    children: { ListExpr: '*' },
  }),
  FOR: shape('The older form of `FOR-ObjectVariable` and `FOR-DataVariable`, and the only one for beliefs.', {
    attributes: {
      objectVariable: optional(name, 'Makes it a `FOR-ObjectVariable`.'),
      ...objectChoice,
      dataVariable: optional(name, 'Makes it a `FOR-DataVariable`.'),
      ...dataChoice,
      beliefEntityVariable: optional(name, 'A name for a belief of the agent.'),
      beliefEntityType: optional(name, 'With no id: each belief of exactly this type.'),
      beliefEntityIdRef: optional(integer(), 'The belief with this id.'),
    },
    children: { ...objectSources, ...each('*', 'ValueExpr', 'BeliefEntityIdRef', 'BeliefEntityType/code') },
  }),

  DO: shape('Runs first, whatever `IF` says: updates, then events, then deferred destructions.', environmentBranch),
  THEN: shape('Runs if `IF` holds.', environmentBranch),
  ELSE: shape('Runs if `IF` does not hold.', environmentBranch),
  'DO/agent': shape('Runs first, whatever `IF` says: updates, then events.', agentBranch),
  'THEN/agent': shape('Runs if the condition before it holds.', agentBranch),
  'ELSE/agent': shape('Runs if no condition holds.', agentBranch),

  'SCHEDULE-EVT': shape('Schedules events, kind by kind in the order listed. Slots are evaluated now.', {
    children: each(
      '*',
      ...['CausedEventExpr', 'PerceptionEventExpr', 'InMessageEventExpr'],
      ...['ActivityStartEventExpr', 'ActivityEndEventExpr'],
    ),
  }),
  'SCHEDULE-EVT/agent': shape("Schedules an agent's actions, then its messages, then its reminders.", {
    children: each('*', 'CreateDescription', 'ActionEventExpr', 'OutMessageEventExpr', 'ReminderEventExpr'),
  }),
  CausedEventExpr: shape('An event for environment rules. `StopSimulationEvent` ends the run after its step.', {
    attributes: { eventType: required(reference('event type'), 'Its type.'), ...later },
    children: slotted,
  }),
  PerceptionEventExpr: shape('A perception for each perceiver.', {
    attributes: {
      eventType: required(reference('event type'), 'A `PerceptionEventType`.'),
      perceiverIdRefs: optional(listOf(integer()), 'The ids of perceivers.'),
      ...maybeNow,
    },
    children: { ...slotted, PerceiverIdRef: '*' },
  }),
  InMessageEventExpr: shape(
    'One message for all its receivers. With no sender or receiver, it forwards the trigger at once.',
    {
      attributes: {
        messageType,
        senderIdRef: optional(integer(), "The sender's id.", { default: '0' }),
        ...receivers,
        ...maybeNow,
      },
      children: { ...slotted, ...each('*', 'SenderIdRef', 'ReceiverIdRef') },
    },
  ),
  ActivityStartEventExpr: shape('Starts an activity.', {
    attributes: { ...activity, actorIdRef: optional(integer(), "The actor's id.") },
    children: { ...scheduled, ...each('*', 'CorrelationValue', 'ActorRef', 'ActorIdRef') },
  }),
  ActivityEndEventExpr: shape('Ends the activities with an equal correlation value, or with none.', {
    attributes: activity,
    children: { ...scheduled, CorrelationValue: '*' },
  }),
  ActionEventExpr: shape('An action of the agent.', {
    attributes: { actionEventType: required(reference('event type'), 'An `ActionEventType`.'), ...later },
    children: slotted,
  }),
  OutMessageEventExpr: shape('Sends a message. It arrives by itself unless an environment rule takes its type.', {
    attributes: { messageType, ...receivers, ...later },
    children: { ...slotted, ReceiverIdRef: '*' },
  }),
  ReminderEventExpr: shape('A `ReminderEvent` for the agent itself.', {
    attributes: { reminderMsg: optional(text, 'Its text.'), ...later },
    children: { ...scheduled, ReminderMsg: '*' },
  }),
  CreateDescription: shape('Copies a belief into a value for the `infoSet` of a `Tell` or `Untell` message.', {
    attributes: {
      descriptionVariable: required(name, 'A name for the copy.'),
      beliefEntityVariable: required(name, 'The belief.'),
      properties: optional(listOf(name), 'The properties to copy.', { default: 'all' }),
    },
  }),
};
