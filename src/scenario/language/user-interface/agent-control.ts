// How a person plays an agent: forms, keys and the mouse.
import { OFF, each, optional, required, shape } from '../declare.ts';
import { boolean, integer, listOf, number, oneOf, path, reference, text } from '../values.ts';
import { INPUT } from './forms.ts';
import { OUTPUT_PANELS } from './panels.ts';
import { CAPTIONS } from './texts.ts';
import { LABEL, file } from './values.ts';

const KEYS = [
  ...'Up Down Left Right Enter Insert Del Backspace PageUp PageDown Tab Esc Spacebar'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  ...'#+-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ',
];

const FORM = {
  ...LABEL,
  actionRule: required(path, 'The ActionRule that runs when the form is sent.'),
  enabledWhenEventOfType: optional(path, 'The form waits for the agent to get an event of this type.'),
  enabledWhenInMessageOfType: optional(reference('message type'), 'The form waits for a message of this type.'),
  image: optional(file, 'A picture on the form.'),
  positioning: optional(
    oneOf('LeftTop', 'LeftBottom', 'CenterTop', 'CenterBottom', 'RightTop', 'RightBottom'),
    'Its place on the canvas.',
  ),
};

const MODIFIERS = {
  shiftKey: optional(boolean, 'Whether Shift must be down.'),
  ctrlKey: optional(boolean, 'Whether Ctrl must be down.'),
  altKey: optional(boolean, 'Whether Alt must be down.'),
};

const TARGET_VALUES = {
  TargetTypeName: shape('The type of what was clicked.'),
  TargetObjectName: shape('The name of the clicked object.'),
  TargetObjectIdRef: shape('The id of the clicked object.'),
  TargetX: shape('The x of the click, in the space.'),
  TargetY: shape('The y of the click, in the space.'),
  TargetObjectPropertyValueExpr: shape('A property of the clicked object.', {
    attributes: { property: required(path, 'Its name.') },
  }),
};

export const AGENT_CONTROL = {
  AgentControlUI: shape('Lets a person take the place of an agent. It has no effect on a headless run.', {
    attributes: {
      initiallyPlayedAgent: optional(path, 'The name of the agent that is played at first.'),
      waitForUserInput: optional(boolean, 'Each round waits for the person to act.', OFF),
      timeoutSec: optional(integer({ minimum: 1 }), 'How long several players wait for each other.', { unit: 's' }),
      roundEventType: optional(reference('event type'), 'The event that opens a round.'),
    },
    children: { AgentControlByAgentType: '+' },
  }),
  AgentControlByAgentType: shape('The controls for the agents of one type.', {
    attributes: {
      type: required(reference('object type'), 'The agent type.'),
      playableAgents: optional(listOf(path), 'The names of those that can be played.', { default: 'all' }),
      suspendReactionRules: optional(listOf(path), 'The rules that rest while a person decides for the agent.'),
      cssFile: optional(file, 'A style sheet for the panels.'),
    },
    children: {
      ...OUTPUT_PANELS,
      ...each('*', 'UserActionForm', 'MultiChoiceUserActionForm', 'UserActionEventListener'),
    },
  }),
  UserActionForm: shape('Asks for the parameters of an action.', {
    attributes: FORM,
    children: { Label: '?', ActionRuleParameterUI: '*' },
  }),
  ActionRuleParameterUI: shape('The field for one parameter.', {
    attributes: {
      parameter: required(path, 'Its name in the ActionRule.'),
      type: optional(oneOf('text', 'number', 'date', 'time', 'month', 'week'), 'What it takes.', { default: 'text' }),
      defaultValue: optional(text, 'What it holds at first.'),
      minValue: optional(number(), 'The least number it takes.'),
      maxValue: optional(number(), 'The greatest number it takes.'),
      stepSize: optional(number(), 'The distance between the numbers it takes.'),
      textareaWidth: optional(integer({ minimum: 1 }), 'The columns of a field for long text.'),
      textareaHeight: optional(integer({ minimum: 1 }), 'The rows of a field for long text.'),
      ...INPUT,
    },
    children: CAPTIONS,
  }),
  MultiChoiceUserActionForm: shape('Asks for a choice among a few answers.', {
    attributes: {
      ...FORM,
      actionRuleParameter: required(path, 'The parameter that receives the choice.'),
      allowMultiSelection: optional(boolean, 'Several answers may be chosen, and arrive as a list.', OFF),
    },
    children: { HtmlText: '*', Options: '1' },
  }),
  Options: shape('The answers on offer.', { children: { Option: '+' } }),
  Option: shape('One answer.', {
    attributes: {
      value: required(text, 'What the rule receives.'),
      default: optional(boolean, 'It is chosen at first.', OFF),
    },
    children: { Text: '+' },
  }),
  UserActionEventListener: shape('Binds keys or clicks to an action.', {
    children: each('1', 'WHEN/input', 'EXECUTE'),
  }),
  'WHEN/input': shape('The keys and clicks, any of which will do.', {
    children: each('*', 'KeyboardEventExpr', 'MouseEventExpr'),
  }),
  KeyboardEventExpr: shape('A key goes down.', {
    attributes: { keyIdentifier: required(oneOf(...KEYS), 'The key.'), ...MODIFIERS },
  }),
  MouseEventExpr: shape('A mouse button is used on the picture.', {
    attributes: {
      mouseEventType: required(oneOf('click', 'dblclick', 'mousedown', 'mouseup'), 'What is done with it.'),
      targetType: optional(path, 'What it must point at: 2D-Space, GridCell or an object type.'),
      targetObjectIdRef: optional(integer(), 'Only the object with this id.'),
      targetObjectName: optional(text, 'Only the object with this name.'),
      targetX: optional(integer({ minimum: 0 }), 'Only at this x.'),
      targetY: optional(integer({ minimum: 0 }), 'Only at this y.'),
      ...MODIFIERS,
    },
  }),
  EXECUTE: shape('The action to take.', {
    attributes: { actionRule: required(path, 'An ActionRule of the played agent.') },
    children: { ArgumentSlot: '*' },
  }),
  ArgumentSlot: shape('A parameter of the action: a fixed value, or something about the click.', {
    attributes: { parameter: required(path, 'Its name in the ActionRule.'), value: optional(text, 'The fixed value.') },
    children: each('?', ...Object.keys(TARGET_VALUES)),
  }),
  ...TARGET_VALUES,
};
