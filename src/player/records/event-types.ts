// Which events a run can have, and how one is put in words.
import type { EventRecord } from '../../aor/api/values.ts';
import type { EventType, AorEvent } from '../../aor/events/events.ts';
import type { Run } from '../../aor/run.ts';
import { PARTICIPANTS } from '../../view/appearances.ts';
import { formatValue, isObject, nameOf } from '../../view/texts.ts';

/** With more bodies, even finding the starts of contacts and of sightings takes time that a user would notice. */
const MOST_BODIES_TO_WATCH = 1000;
const COLLISIONS = ['CollisionStartEvent', 'CollisionEvent', 'CollisionEndEvent'];
const SIGHTINGS = ['PerceptionStartEvent', 'PhysicalObjectPerceptionEvent', 'PerceptionEndEvent'];

/** The event types that can occur in this run and reach a listener. */
export function eventTypesOf({ definition, spaceModel }: Run): string[] {
  const canOccur = ({ name, kind, isDeclared }: EventType): boolean => {
    if (isDeclared) return kind !== 'time';
    if (COLLISIONS.includes(name)) return spaceModel.autoCollisionDetection;
    if (name === 'BorderEvent') return definition.hasBorderEvents;
    if (SIGHTINGS.includes(name)) return definition.objectTypes.some(({ senses }) => senses !== null);
    if (name.endsWith('MessageEvent')) return definition.messageTypes.length > 0;
    return name.startsWith('Activity') && definition.createActivities !== undefined;
  };
  return definition.eventTypes.filter(canOccur).map(({ name }) => name);
}

/** Those worth listing before the user has chosen: of the whole run, or of a single object. */
export function usualEventTypes(run: Run, isForOneObject: boolean): string[] {
  const hasOwnEvents = run.definition.eventTypes.some(({ isDeclared, kind }) => isDeclared && kind !== 'time');
  const showsPhysics = (isForOneObject || !hasOwnEvents) && run.population.bodies().length <= MOST_BODIES_TO_WATCH;
  return eventTypesOf(run).filter((type) => {
    const isPhysical =
      (type === 'BorderEvent' && run.definition.hasBorderEvents) ||
      COLLISIONS.includes(type) ||
      SIGHTINGS.includes(type);
    return isPhysical ? showsPhysics && type.endsWith('StartEvent') : type !== 'OutMessageEvent';
  });
}

/** The fields of a type's records that hold the id of an object. */
export function idFieldsOf({ definition }: Run, type: string): string[] {
  const payloads = type.endsWith('MessageEvent') ? definition.messageTypes : [];
  const properties = [...definition.eventTypes.filter(({ name }) => name === type), ...payloads].flatMap(
    (each) => each.properties,
  );
  const references = properties.filter((property) => definition.objectTypeNames.includes(property.type));
  const builtIn = PARTICIPANTS.filter((field) => payloads.length > 0 || !properties.some(({ name }) => name === field));
  return [...builtIn, ...references.map(({ name }) => name)];
}

/** An object that has been destroyed is known only to the event. */
function nameOfId(event: AorEvent, id: unknown): string {
  if (Array.isArray(id)) return formatValue(id.map((each) => nameOfId(event, each)));
  if (typeof id !== 'number') return formatValue(id);
  const held = (): unknown[] => [event, event.$payload].flatMap((holder) => Object.values(holder).flat() as unknown[]);
  const object =
    event.$run.population.withId(id) ??
    held()
      .filter(isObject)
      .find(({ $id }) => $id === id);
  return object ? nameOf(object) : id < 0 ? `#${-id}` : String(id);
}

export function describe(record: EventRecord, event: AorEvent, idFields: readonly string[]): string {
  const [{ type }, run] = [record, event.$run as Run];
  const show = (field: string): string =>
    idFields.includes(field) ? nameOfId(event, record[field]) : formatValue(record[field]);
  if (type === 'BorderEvent' && run.definition.hasBorderEvents) return `${show('body')}, ${show('side')}`;
  if (COLLISIONS.includes(type)) return `${show('a')} and ${show('b')}`;
  if (type === 'PerceptionEndEvent') return `${show('perceiver')} loses sight of ${show('perceived')}`;
  if (SIGHTINGS.includes(type)) return `${show('perceiver')} sees ${show('perceived')}`;
  const isMessage = type === 'InMessageEvent' || type === 'OutMessageEvent';
  const told = ['step', 'time', 'type', ...(isMessage ? ['messageType', 'sender', 'receiver'] : [])];
  const fields = Object.keys(record).filter((field) => !told.includes(field) && record[field] !== null);
  const envelope = isMessage ? [`${show('messageType')} from ${show('sender')} to ${show('receiver')}`] : [];
  return [...envelope, ...fields.map((field) => `${field}: ${show(field)}`)].join(', ');
}
