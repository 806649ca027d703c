// What is heard and seen when an event occurs.
import { each, optional, required, shape } from '../declare.ts';
import { integer, listOf, matching, oneOf, path, reference, text } from '../values.ts';
import { CASE, SWITCH } from './object-views.ts';
import { PROPERTY_MAP, file, size } from './values.ts';

const note = matching('note', 'notes such as "60", "60/500" or "60/500/90"', '^\\d+(/\\d+){0,2}$');

const OCCASION = {
  eventType: optional(reference('event type'), 'The events it is for.', { default: 'CollisionEvent' }),
  eventVariable: optional(path, 'The name of the event in a Condition.'),
  messageType: optional(reference('message type'), 'Only for events that carry such a message.'),
  messageVariable: optional(path, 'The name of the message in a Condition.'),
  duration: optional(integer({ minimum: 1 }), 'How long it lasts.', { unit: 'ms' }),
};
const EFFECT = {
  width: optional(size, 'The width of the picture.'),
  height: optional(size, 'Its height.'),
  image: optional(file, 'The picture.'),
};

export const EVENT_APPEARANCES = {
  EventAppearance: shape('A sound or a picture that marks an event.', {
    attributes: OCCASION,
    children: { ...each('*', 'Condition/appearance', 'MidiSound'), ...each('?', 'Sound', 'EventView') },
  }),
  'Condition/appearance': shape('An expression that narrows the events. It is not evaluated.', {
    attributes: { language: optional(text, 'The language it is written in.', { default: 'JavaScript' }) },
    content: 'text',
  }),
  Sound: shape('A recorded sound.', {
    attributes: { soundFile: optional(file, 'The recording.') },
    children: { SoundFileSonificationMap: '?', SoundPropertySonificationMap: '*' },
  }),
  SoundFileSonificationMap: shape('Picks the recording by a property of the event.', { attributes: PROPERTY_MAP }),
  SoundPropertySonificationMap: shape('Shapes the recording by a property of the event.', {
    attributes: { soundProperty: required(oneOf('duration', 'volume'), 'What it sets.'), ...PROPERTY_MAP },
  }),
  MidiSound: shape('A short tune.', {
    attributes: {
      instrumentNo: optional(integer({ minimum: 0, maximum: 127 }), 'A General MIDI program.', { default: '0' }),
      instrumentName: optional(path, 'The program by its family and name, such as PIPE_Flute.'),
      noteSequence: optional(listOf(note), 'Each a MIDI pitch, then if wanted /milliseconds and /volume.'),
    },
    children: { MidiSonificationMap: '*' },
  }),
  MidiSonificationMap: shape('Shapes the tune by a property of the event.', {
    attributes: {
      soundProperty: required(oneOf('instrumentNo', 'note', 'duration', 'volume'), 'What it changes.'),
      ...PROPERTY_MAP,
    },
  }),
  EventView: shape('A picture shown where the event happens.', {
    attributes: OCCASION,
    children: each('?', 'VisualEffect2D', 'VisualEffect2dVisualizationMap', 'VisualEffect3D'),
  }),
  VisualEffect2D: shape('The picture for an event.', { attributes: EFFECT }),
  VisualEffect3D: shape('The picture for an event, for a 3D renderer.', { attributes: EFFECT }),
  VisualEffect2dVisualizationMap: shape('A VisualEffect2D that depends on a property of the event.', {
    attributes: SWITCH,
    children: { 'Case/visualEffect': '+' },
  }),
  'Case/visualEffect': shape('The picture for one value.', { attributes: CASE, children: { VisualEffect2D: '1' } }),
};
