// Counts the events of a run, and hands records of them to whoever listens.
import type { EventRecord } from '../api/values.ts';
import type { AorEvent } from './events.ts';

interface Listener {
  readonly hear: (record: EventRecord, event: AorEvent) => void;
  /** Null for every type. */
  readonly types: ReadonlySet<string> | null;
}

export class EventLog {
  readonly counts = new Map<string, number>();
  /** Replaced, never edited, so that a listener may leave while it is being called. */
  private listeners: readonly Listener[] = [];

  listen(hear: Listener['hear'], types?: readonly string[]): () => void {
    const listener = { hear, types: types ? new Set(types) : null };
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  isHeard(typeName: string): boolean {
    for (const { types } of this.listeners) if (types === null || types.has(typeName)) return true;
    return false;
  }

  count(typeName: string, occurrences: number): void {
    if (occurrences > 0) this.counts.set(typeName, (this.counts.get(typeName) ?? 0) + occurrences);
  }

  tell(event: AorEvent): void {
    for (const { hear, types } of this.listeners) {
      if (types === null || types.has(event.$type.name)) hear(event.$record(), event);
    }
  }

  load(counts: ReadonlyMap<string, number>): void {
    for (const [typeName, occurrences] of counts) this.count(typeName, occurrences);
  }

  note(event: AorEvent): void {
    this.count(event.$type.name, 1);
    this.tell(event);
  }
}
