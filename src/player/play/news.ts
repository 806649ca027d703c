// What the played agent has perceived lately, for the lists of events in its panels.
import type { EventRecord } from '../../aor/api/values.ts';
import type { Run } from '../../aor/run.ts';
import type { EventEntry } from '../../scenario/user-interface/presentation-types.ts';
import { propertyOf } from '../../view/appearances.ts';
import { valueOf } from '../../view/maps.ts';
import { nameOf } from '../../view/texts.ts';
import { concerns } from './seat.ts';

export interface Item {
  readonly entry: EventEntry;
  readonly step: number;
  readonly agentId: number;
  /** As they were then, in the order of the entry's details and extras. */
  readonly details: readonly unknown[];
  readonly extras: readonly unknown[];
}

const MOST_ITEMS = 1000;

export class News {
  private readonly entries: readonly EventEntry[];
  private items: Item[] = [];
  private stop: (() => void) | null = null;

  constructor(entries: readonly EventEntry[]) {
    this.entries = entries;
  }

  /** A run that has gone back tells its later steps again. */
  follow(run: Run, isSameStory: boolean): void {
    this.items = isSameStory ? this.items.filter(({ step }) => step <= run.step) : [];
    this.stop = null;
  }

  /** Making events for every sighting is costly, so it is done only while somebody plays. */
  listen(run: Run): void {
    if (this.entries.length === 0 || run.user.played === null) return;
    const types = this.entries.map(({ eventType }) => eventType);
    this.stop ??= run.log.listen((record) => this.hear(run, record), types);
  }

  /** Newest first. */
  itemsOf({ step, user }: Run, entries: readonly EventEntry[]): Item[] {
    const isShown = (item: Item): boolean => item.agentId === user.played?.id && step - item.step < item.entry.steps;
    return this.items.filter((item) => entries.includes(item.entry) && isShown(item)).reverse();
  }

  private hear(run: Run, record: EventRecord): void {
    const agentId = run.user.played?.id;
    if (agentId === undefined || !concerns(record, agentId)) return;
    const other = run.population.withId((record.perceived ?? record.sender) as number);
    const entry = this.entries.find(
      ({ eventType, messageType, objectType }) =>
        eventType === record.type &&
        messageType === record.messageType &&
        (objectType === undefined || other?.$type.lineage.includes(objectType)),
    );
    if (!entry) return;
    const facts: Record<string, unknown> = {
      ...record,
      id: other?.$id,
      name: other?.$name,
      sender: other && nameOf(other),
    };
    const details = entry.details.map(({ name }) =>
      entry.objectType && other ? valueOf(other, name) : propertyOf(record, name),
    );
    this.items.push({ entry, step: record.step, agentId, details, extras: entry.extras.map((extra) => facts[extra]) });
    if (this.items.length > MOST_ITEMS)
      this.items = this.items.filter(({ step, entry }) => record.step - step < entry.steps).slice(-MOST_ITEMS / 2);
  }
}
