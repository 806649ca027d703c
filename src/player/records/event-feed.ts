// The latest events of a run, in words. Records are made only of the types that are listened to, so a type that
// floods is left off unless the user has asked for it.
import type { EventRecord } from '../../aor/api/values.ts';
import type { AorEvent } from '../../aor/events/events.ts';
import type { Run } from '../../aor/run.ts';
import { describe, idFieldsOf } from './event-types.ts';
import type { Recorder } from './recorder.ts';

export interface Entry {
  /** Rises with each entry. */
  readonly serial: number;
  readonly step: number;
  readonly title: string;
  readonly detail: string;
}

export interface EventFilter {
  readonly types: readonly string[];
  /** Those of them that stay even if they flood. */
  readonly wanted: readonly string[];
  /** Only the events that name this object. */
  readonly objectId: number | null;
}

const MOST_ENTRIES = 5000;
const MOST_CHARACTERS = 500;
/** A type with more events than this in one step is a flood. */
const FLOOD = 100;

export class EventFeed implements Recorder {
  last: number;
  /** Oldest first. */
  readonly entries: Entry[] = [];
  readonly filter: EventFilter;
  /** The steps before this one may have had events that are not listed. */
  since: number;
  private readonly floods = new Set<string>();
  private serial = 0;

  /** It lists what comes after step `last`. */
  constructor(filter: EventFilter, last: number) {
    this.filter = filter;
    this.last = this.since = last;
  }

  get types(): string[] {
    return this.filter.types.filter((type) => !this.floods.has(type));
  }

  get isFull(): boolean {
    return this.entries.length >= MOST_ENTRIES;
  }

  listen(run: Run): () => void {
    const endings = this.types.map((type) => this.listenTo(run, type));
    return () => endings.forEach((end) => end());
  }

  /** A line that the scenario prints. */
  print(step: number, text: string): void {
    if (step === this.last + 1 && this.filter.objectId === null) this.add(step, '', text);
  }

  note(): void {}

  cut(step: number): void {
    this.entries.length = this.entries.findLastIndex((entry) => entry.step <= step) + 1;
    this.since = Math.min(this.since, step);
  }

  add(step: number, title: string, detail: string): void {
    const { entries } = this;
    entries.push({ serial: ++this.serial, step, title, detail: detail.slice(0, MOST_CHARACTERS) });
    if (entries.length < 1.2 * MOST_ENTRIES) return;
    entries.splice(0, entries.length - MOST_ENTRIES);
    this.since = entries[0].step;
  }

  private listenTo(run: Run, type: string): () => void {
    const { objectId, wanted } = this.filter;
    const idFields = idFieldsOf(run, type);
    let [step, heard, listed] = [0, 0, 0];
    const hear = (record: EventRecord, event: AorEvent): void => {
      if (record.step !== this.last + 1) return;
      if (record.step !== step) [step, heard, listed] = [record.step, 0, 0];
      if (++heard > FLOOD && objectId === null && !wanted.includes(type)) {
        end();
        this.floods.add(type);
        return this.add(step, type, `more than ${FLOOD} in one step, so no longer listed`);
      }
      if (objectId !== null && !idFields.some((field) => [record[field]].flat().includes(objectId))) return;
      if (++listed <= FLOOD) this.add(step, type, describe(record, event, idFields));
      else if (listed === FLOOD + 1) this.add(step, type, `more in this step than the ${FLOOD} listed`);
    };
    const end = run.log.listen(hear, [type]);
    return end;
  }
}
