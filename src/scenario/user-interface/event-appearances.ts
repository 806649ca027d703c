// Reads what is heard and seen when an event occurs.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, positionOf, type Element } from '../element.ts';
import type { Effect, EventAppearance, Tune } from './presentation-types.ts';
import { readMap, readSize } from './values.ts';

/** Those of General MIDI, of eight programs each. The player has a voice for each family. */
const FAMILIES = `PIANO CHROMATIC_PERCUSSION ORGAN GUITAR BASS STRINGS ENSEMBLE BRASS REED PIPE SYNTH_LEAD SYNTH_PAD
  SYNTH_EFFECTS ETHNIC PERCUSSIVE SOUND_EFFECTS`.split(/\s+/);

function programOf(tune: Element<'MidiSound'>, report: Report): number {
  const { instrumentNo, instrumentName } = tune.attributes;
  if (instrumentNo !== undefined || instrumentName === undefined) return instrumentNo ?? 0;
  const family = FAMILIES.findIndex((name) => instrumentName.startsWith(`${name}_`));
  if (family < 0) {
    const [message, hint] = [`There is no instrument ${instrumentName}`, 'Name its family first, as in PIPE_Flute.'];
    report.warning(positionOf(tune, 'instrumentName'), { code: 'wrong-value', message, hint });
  }
  return 8 * Math.max(0, family);
}

function readTune(tune: Element<'MidiSound'>, report: Report): Tune {
  return {
    instrumentNo: programOf(tune, report),
    notes: (tune.attributes.noteSequence ?? ['60']).map((item) => {
      const [note, ms = 500, volume = 90] = item.split('/').map(Number);
      return [note, ms, volume];
    }),
    maps: childrenOf(tune, 'MidiSonificationMap').map((map) =>
      readMap(map, map.attributes.soundProperty, map.attributes.property, report),
    ),
  };
}

function readSound(sound: Element<'Sound'>, report: Report): EventAppearance['sound'] {
  const maps = childrenOf(sound, 'SoundFileSonificationMap', 'SoundPropertySonificationMap').map((map) => {
    const target = map.kind === 'SoundFileSonificationMap' ? 'soundFile' : map.attributes.soundProperty;
    return readMap(map, target, map.attributes.property, report);
  });
  return { soundFile: sound.attributes.soundFile, maps };
}

function readView(view: Element<'EventView'>): EventAppearance['view'] {
  const effectOf = (value: string, parent: Element): Effect[] => {
    const stated = (childOf(parent, 'VisualEffect2D') ?? childOf(parent, 'VisualEffect3D'))?.attributes;
    return stated
      ? [{ value, image: stated.image, width: readSize(stated.width), height: readSize(stated.height) }]
      : [];
  };
  const choice = childOf(view, 'VisualEffect2dVisualizationMap');
  const cases = childrenOf(choice, 'Case/visualEffect').flatMap((each) => effectOf(each.attributes.value, each));
  const { duration } = view.attributes;
  return { property: choice?.attributes.property, duration, effects: choice ? cases : effectOf('', view) };
}

export function readEventAppearance(element: Element<'EventAppearance'>, report: Report): EventAppearance {
  const [sound, view] = [childOf(element, 'Sound'), childOf(element, 'EventView')];
  const { messageType, duration, eventType } = { ...view?.attributes, ...element.attributes };
  return {
    eventType: eventType ?? (messageType === undefined ? 'CollisionEvent' : 'OutMessageEvent'),
    messageType,
    duration,
    sound: sound && readSound(sound, report),
    tunes: childrenOf(element, 'MidiSound').map((tune) => readTune(tune, report)),
    view: view && readView(view),
  };
}
