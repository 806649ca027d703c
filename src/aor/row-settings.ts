// The settings that add and delete rows of the initial state, and the numbers by which its events are known.
import { SettingError } from './common/fault.ts';
import type { AorEvent } from './events/events.ts';

export const ROW_SETTING = /^(add|delete)\.((?:[^.]+\.)?-?\d+)$/;

export class RowSettings {
  /** Those that are still to be carried out: by row the name of its type, and rows. */
  readonly toAdd = new Map<string, string>();
  readonly toDelete = new Set<string>();
  /** Of the initial events, counted from 1 for each type. Empty if no setting concerns an event. */
  readonly eventNumbers = new Map<AorEvent, number>();
  /** All that are added or deleted. */
  readonly named = new Set<string>();
  private readonly added = new Set<string>();
  private readonly eventCounts = new Map<string, number>();

  addRow(row: string, typeName: string): void {
    this.toAdd.set(row, typeName);
    this.added.add(row);
    this.named.add(row);
  }

  deleteRow(row: string): void {
    this.toDelete.add(row);
    this.named.add(row);
  }

  isAdded(row: string): boolean {
    return this.added.has(row);
  }

  /** Returns the event's row. One that a setting adds states its number. */
  enrol(event: AorEvent, stated?: number): string {
    const { name } = event.$type;
    const number = stated ?? (this.eventCounts.get(name) ?? 0) + 1;
    if (stated === undefined) this.eventCounts.set(name, number);
    this.eventNumbers.set(event, number);
    return `${name}.${number}`;
  }

  /** The scenario's last initial event of a type, which the one with this `number` is to follow. */
  lastEventOf(typeName: string, number: number): AorEvent | undefined {
    const count = this.eventCounts.get(typeName) ?? 0;
    if (number <= count)
      throw new SettingError(`${typeName}.${number} is taken. A new event needs a number above ${count}.`);
    return [...this.eventNumbers].find(([{ $type }, each]) => $type.name === typeName && each === count)?.[0];
  }
}
