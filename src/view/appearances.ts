// Tells which `EventAppearance` each event of a run has. Whoever shows or sounds events listens through this.
import type { EventRecord } from '../aor/api/values.ts';
import type { Run } from '../aor/run.ts';
import type { EventAppearance } from '../scenario/user-interface/presentation-types.ts';
import type { MapResult, PropertyMap } from '../scenario/user-interface/types.ts';
import { evaluate } from './maps.ts';
import { presentationOf } from './user-interface.ts';

/** The built-in fields of an event's record that hold the id of an object. */
export const PARTICIPANTS = ['a', 'b', 'body', 'actor', 'sender', 'receiver', 'perceiver', 'perceived', 'agent'];

/** Only events of a type that has a `wanted` appearance are made. Returns a function that ends the listening. */
export function onAppearance(
  run: Run,
  wanted: (appearance: EventAppearance) => boolean,
  show: (appearance: EventAppearance, record: EventRecord) => void,
): () => void {
  const { appearances } = presentationOf(run.definition);
  const types = appearances.filter(wanted).map(({ eventType }) => eventType);
  if (types.length === 0) return () => {};
  return run.log.listen((record) => {
    const ofType = appearances.filter(({ eventType }) => eventType === record.type);
    const narrow = ofType.filter(({ messageType }) => messageType && messageType === record.messageType);
    const fitting = narrow.length > 0 ? narrow : ofType.filter(({ messageType }) => !messageType);
    for (const appearance of fitting) if (wanted(appearance)) show(appearance, record);
  }, types);
}

/** A declared property of the event or its message goes before a built-in field of the same name. */
export function propertyOf(record: EventRecord, name: string): unknown {
  return record[`property.${name}`] ?? record[name];
}

/** By target, what the maps make of an event. */
export function mapEvent(run: Run, maps: readonly PropertyMap[], record: EventRecord): Record<string, MapResult> {
  const { eventTypes, messageTypes } = run.definition;
  const types = [...messageTypes, ...eventTypes].filter(({ name }) => name === (record.messageType ?? record.type));
  const results = maps.map((map) => {
    const literals = types[0]?.properties.find(({ name }) => name === map.property)?.literals;
    return [map.target, evaluate(map, propertyOf(record, map.property), literals)] as const;
  });
  return Object.fromEntries(results.filter(([, result]) => result !== null)) as Record<string, MapResult>;
}
