// The event log, as JSON Lines or as CSV with a column per property.
import type { Simulation } from '../aor/api/simulation.ts';
import { columnFor } from '../aor/entities/records.ts';
import type { EntityType } from '../aor/entities/types.ts';
import type { EventType } from '../aor/events/events.ts';
import type { Run } from '../aor/run.ts';
import { runOf } from '../aor/simulation.ts';
import { csvLines, type Sink } from './table.ts';

const COMMON = ['step', 'time', 'type'];
const FACTS_BY_KIND = { exogenous: [], caused: [], action: ['actor'], perception: ['perceiver'], time: ['agent'] };

/** The built-in fields of a type's records; null if the run cannot have such events. */
function factsOf({ name, kind, isDeclared }: EventType, { definition, spaceModel }: Run): string[] | null {
  if (isDeclared) return FACTS_BY_KIND[kind];
  if (name.startsWith('Collision'))
    return spaceModel.autoCollisionDetection ? ['a', 'b', 'x', 'y', 'nx', 'ny', 'impulse'] : null;
  if (name === 'BorderEvent') return definition.hasBorderEvents ? ['body', 'side', 'x', 'y', 'impulse'] : null;
  if (name.endsWith('MessageEvent'))
    return definition.messageTypes.length > 0 ? ['sender', 'receiver', 'messageType'] : null;
  if (name.startsWith('Activity')) return ['activityType', 'actor', 'correlationValue'];
  if (name === 'ReminderEvent')
    return definition.objectTypes.some(({ behaviour }) => behaviour) ? ['agent', 'reminderMsg'] : null;
  if (kind !== 'perception') return [];
  return definition.objectTypes.some(({ senses }) => senses)
    ? ['perceiver', 'perceived', 'perceivedType', 'distance', 'angle']
    : null;
}

/** The log is streamed, so its columns must be known before the first event. */
function columnsOf(run: Run, types: readonly string[] | undefined): string[] {
  const columns = run.definition.eventTypes.flatMap((type) => {
    const facts = !types || types.includes(type.name) ? factsOf(type, run) : null;
    if (facts === null) return [];
    const payloads: readonly EntityType[] = facts.includes('messageType') ? run.definition.messageTypes : [type];
    const properties = payloads.flatMap((payload) => payload.properties);
    return [...facts, ...properties.map(({ name }) => columnFor(name, [...COMMON, ...facts]))];
  });
  return [...new Set([...COMMON, ...columns])];
}

export function logEvents(
  simulation: Simulation,
  format: 'jsonl' | 'csv',
  sink: Sink,
  types?: readonly string[],
): void {
  if (format === 'jsonl') {
    simulation.onEvent((record) => sink(`${JSON.stringify(record)}\n`), { types });
    return;
  }
  const columns = columnsOf(runOf(simulation), types);
  const valueIn = (record: Record<string, unknown>, column: string): unknown =>
    Object.hasOwn(record, column) ? record[column] : null;
  simulation.onEvent((record) => sink(csvLines([columns.map((column) => valueIn(record, column))])), { types });
  sink(csvLines([columns]));
}
