// The latest events of a run, in words. Records are made only of the types that are listened to, so a type that
// floods is left off until the user asks for it.
import type { EventType } from '../aor/definition.ts';
import type { EventRecord } from '../aor/api.ts';
import type { Run } from '../aor/run.ts';
import { formatValue, nameOf } from '../view/texts.ts';

export interface Entry {
  /** Rises with each entry. */
  readonly serial: number;
  readonly step: number;
  readonly title: string;
  readonly detail: string;
}

const MOST_ENTRIES = 60;
/** A type with more events than this in one step is a flood. */
const FLOOD = 100;
/** With more bodies, even finding the starts of contacts and of sightings takes time that a user would notice. */
const MOST_BODIES_TO_WATCH = 1000;
const COLLISIONS = ['CollisionStartEvent', 'CollisionEvent', 'CollisionEndEvent'];
const SIGHTINGS = ['PerceptionStartEvent', 'PhysicalObjectPerceptionEvent', 'PerceptionEndEvent'];
const ID_FIELDS = ['a', 'b', 'actor', 'agent', 'sender', 'receiver', 'perceiver', 'perceived'];

/** The event types that can occur in this run and reach a listener. */
function typesOf({ definition, spaceModel }: Run): string[] {
  const canOccur = ({ name, kind, isDeclared }: EventType): boolean => {
    if (isDeclared) return kind !== 'time';
    if (COLLISIONS.includes(name)) return spaceModel.autoCollisionDetection;
    if (SIGHTINGS.includes(name)) return definition.objectTypes.some(({ senses }) => senses !== null);
    if (name.endsWith('MessageEvent')) return definition.messageTypes.length > 0;
    return name.startsWith('Activity') && definition.createActivities !== undefined;
  };
  return definition.eventTypes.filter(canOccur).map(({ name }) => name);
}

export class EventFeed {
  /** Oldest first. */
  readonly entries: Entry[] = [];
  types: readonly string[] = [];
  private run: Run | null = null;
  /** The user's own, by type. They outlast a reset. */
  private readonly choices: Map<string, boolean>;
  private readonly unsubscribe = new Map<string, () => void>();
  private serial = 0;

  constructor(choices: Map<string, boolean>) {
    this.choices = choices;
  }

  follow(run: Run): void {
    this.run = run;
    this.types = typesOf(run);
    const hasOwnEvents = run.definition.eventTypes.some(({ isDeclared, kind }) => isDeclared && kind !== 'time');
    const isQuiet = !hasOwnEvents && run.bodies().length <= MOST_BODIES_TO_WATCH;
    for (const type of this.types) {
      const isPhysical = COLLISIONS.includes(type) || SIGHTINGS.includes(type);
      const byDefault = isPhysical ? isQuiet && type.endsWith('StartEvent') : type !== 'OutMessageEvent';
      if (this.choices.get(type) ?? byDefault) this.listen(run, type);
    }
  }

  hears(type: string): boolean {
    return this.unsubscribe.has(type);
  }

  choose(type: string, isWanted: boolean): void {
    this.choices.set(type, isWanted);
    this.ignore(type);
    if (isWanted && this.run) this.listen(this.run, type);
  }

  /** A line that the scenario prints. */
  print(text: string): void {
    this.add('', text);
  }

  private add(title: string, detail: string): void {
    this.entries.push({ serial: ++this.serial, step: this.run?.step ?? 0, title, detail });
    if (this.entries.length > MOST_ENTRIES) this.entries.shift();
  }

  private ignore(type: string): void {
    this.unsubscribe.get(type)?.();
    this.unsubscribe.delete(type);
  }

  private listen(run: Run, type: string): void {
    let [step, count] = [0, 0];
    const hear = (record: EventRecord): void => {
      count = record.step === step ? count + 1 : 1;
      step = record.step;
      if (count <= FLOOD) this.add(type, describe(run, record));
      else if (!this.choices.has(type)) {
        this.ignore(type);
        this.add(type, `more than ${FLOOD} in one step, so no longer listed`);
      }
    };
    this.unsubscribe.set(type, run.log.listen(hear, [type]));
  }
}

function describe(run: Run, record: EventRecord): string {
  const { type } = record;
  const properties = run.definition.eventTypes.find(({ name }) => name === type)?.properties ?? [];
  const holdsId = (field: string): boolean => {
    const declared = properties.find(({ name }) => name === field);
    return declared ? run.definition.objectTypeNames.includes(declared.type) : ID_FIELDS.includes(field);
  };
  const show = (field: string): string => {
    const value = record[field];
    const object = typeof value === 'number' && holdsId(field) ? run.population.withId(value) : null;
    return object ? nameOf(object) : formatValue(value);
  };
  if (COLLISIONS.includes(type)) return `${show('a')} and ${show('b')}`;
  if (type === 'PerceptionEndEvent') return `${show('perceiver')} loses sight of ${show('perceived')}`;
  if (SIGHTINGS.includes(type)) return `${show('perceiver')} sees ${show('perceived')}`;
  const fields = Object.keys(record).filter(
    (field) => !['step', 'time', 'type'].includes(field) && record[field] !== null,
  );
  return fields.map((field) => `${field}: ${show(field)}`).join(', ');
}
