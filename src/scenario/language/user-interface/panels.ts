// The panels around the picture: read-outs, and the list of what a played agent perceives.
import { OFF, each, optional, required, shape } from '../declare.ts';
import { boolean, integer, path, reference } from '../values.ts';
import { CAPTIONS } from './texts.ts';
import { LABEL, file, size } from './values.ts';

export const OUTPUT_PANELS = each('?', 'TopOutputPanel', 'BottomOutputPanel', 'LeftOutputPanel', 'RightOutputPanel');

const BAR = { children: each('1', 'OutputFieldGroup') };
const COLUMN = {
  attributes: { width: optional(size, 'The width of the column.') },
  children: { ...each('*', 'OutputFieldGroup'), ...each('?', 'EventList') },
};
const ENTRY = {
  ...LABEL,
  icon: optional(file, 'A picture beside the entry.'),
  keepInListTime: optional(integer({ minimum: 1 }), 'How long the entry stays.', { default: '1', unit: 'steps' }),
};
const DETAIL = {
  attributes: { name: required(path, 'The property to show.'), ...LABEL },
  children: each('?', 'Label', 'Format'),
};

export const PANELS = {
  TopOutputPanel: shape('Read-outs above the picture.', BAR),
  BottomOutputPanel: shape('Read-outs below the picture.', BAR),
  LeftOutputPanel: shape('Read-outs to the left of the picture.', COLUMN),
  RightOutputPanel: shape('Read-outs to the right of the picture.', COLUMN),
  OutputFieldGroup: shape('Read-outs that belong together.', {
    attributes: {
      ...LABEL,
      image: optional(file, 'A picture at its head.'),
      backgroundImage: optional(file, 'A picture behind it.'),
    },
    children: { Label: '?', OutputField: '+' },
  }),
  OutputField: shape('A value that is kept up to date.', {
    attributes: { ...LABEL, agentAttribute: optional(path, 'A property of the played agent, in place of a Source.') },
    children: { ...CAPTIONS, 'Source/output': '?' },
  }),
  'Source/output': shape('Where a read-out takes its value from.', {
    children: each('?', 'GlobalVariable/output', 'StatisticsVariable/output', 'ObjectAttribute'),
  }),
  'GlobalVariable/output': shape('A global variable to show.', {
    attributes: { name: required(reference('global variable'), 'Its name.') },
  }),
  'StatisticsVariable/output': shape('A statistics variable to show.', {
    attributes: { name: required(reference('statistics variable'), 'Its name.') },
  }),
  ObjectAttribute: shape('A property of one object to show.', {
    attributes: {
      objectType: required(reference('object type'), 'The type of the object.'),
      objectIdRef: required(integer(), 'Its id.'),
      attribute: required(path, 'The property.'),
    },
  }),

  EventList: shape('The recent events of the played agent.', {
    attributes: { showReminderEvents: optional(boolean, 'Whether its reminders are listed.', OFF) },
    children: each(
      '*',
      'PerceptionEventView',
      'PhysicalObjectPerceptionEventView',
      'InMessageEventView',
      'PeriodicTimeEventView',
    ),
  }),
  PerceptionEventView: shape('The entry for a declared perception.', {
    attributes: { perceptionEventType: required(reference('event type'), 'Its type.'), ...ENTRY },
    children: { Label: '?', EventProperty: '*' },
  }),
  PhysicalObjectPerceptionEventView: shape('The entry for a body in sight.', {
    attributes: {
      objectType: required(reference('object type'), 'The type of the body.'),
      showObjectId: optional(boolean, 'Adds its id.', OFF),
      showObjectName: optional(boolean, 'Adds its name.', OFF),
      showDistance: optional(boolean, 'Adds how far away it is.', OFF),
      showPerceptionAngle: optional(boolean, 'Adds its direction.', OFF),
      ...ENTRY,
    },
    children: { Label: '?', 'ObjectProperty/event': '*' },
  }),
  InMessageEventView: shape('The entry for a message that arrives.', {
    attributes: {
      messageType: required(reference('message type'), 'Its type.'),
      showSender: optional(boolean, 'Adds who sent it.', { default: 'true' }),
      ...ENTRY,
    },
    children: { Label: '?', MessageProperty: '*' },
  }),
  PeriodicTimeEventView: shape('The entry for a periodic time event.', {
    attributes: { periodicTimeEventType: required(path, 'Its type.'), ...ENTRY },
    children: { Label: '?' },
  }),
  EventProperty: shape('A property of the event, shown in its entry.', DETAIL),
  'ObjectProperty/event': shape('A property of the perceived body, shown in its entry.', DETAIL),
  MessageProperty: shape('A property of the message, shown in its entry.', DETAIL),
};
