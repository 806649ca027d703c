// The tables of `InitialStateUI`: a row of controls for each initial object, belief or event of a type.
import type { Subject } from '../../aor/agents/beliefs.ts';
import { mindOf } from '../../aor/agents/mind.ts';
import type { AorObject } from '../../aor/entities/object.ts';
import type { AorEvent } from '../../aor/events/events.ts';
import type { Run } from '../../aor/run.ts';
import { OCCURRENCE_TIME, slotOf } from '../../aor/settings.ts';
import type { FieldUI, Form, TableUI } from '../../scenario/user-interface/types.ts';
import { nameOf } from '../../view/texts.ts';
import { userInterfaceOf } from '../../view/user-interface.ts';
import { isSettable, valueIn, type Control } from './controls.ts';

export interface Row {
  /** What the names of its settings begin with. */
  readonly name: string;
  readonly title: string;
  readonly controls: readonly Control[];
  /** Of an agent's beliefs. */
  readonly tables: readonly Table[];
}

export interface Table extends Pick<TableUI, 'type' | 'least' | 'most'> {
  /** How many there are. Only the first have rows, and those that were added. */
  readonly count: number;
  readonly rows: readonly Row[];
  /** The row that would be added. */
  readonly next: { readonly name: string; readonly type: string };
}

const MOST_ROWS = 200;

export function rowsIn(tables: readonly Table[]): Row[] {
  return tables.flatMap(({ rows }) => rows.flatMap((row) => [row, ...rowsIn(row.tables)]));
}

/** The first number above those in use, and those that a setting has named. */
function nextName({ settings }: Run, prefix: string, inUse: readonly number[]): string {
  const named = [...settings.rows.named]
    .filter((row) => row.startsWith(prefix))
    .map((row) => Number(row.slice(prefix.length)));
  return prefix + ([...inUse, ...named.filter(Number.isInteger)].reduce((a, b) => Math.max(a, b), 0) + 1);
}

function objectControls(object: AorObject, fields: readonly FieldUI[], prefix = ''): Control[] {
  const id = object.$id;
  return fields.flatMap((ui) => {
    const path = prefix + ui.name;
    const property = slotOf(object, path)?.property;
    if (!property || !isSettable(property)) return [];
    const read: Control['read'] = ({ population }) => {
      const present = population.withId(id);
      return valueIn(present && path.includes('.') ? (slotOf(present, path)?.holder ?? null) : present, property);
    };
    return [{ name: `${id}.${path}`, property, ui, timing: 'steps', read }];
  });
}

function beliefTable(run: Run, agent: AorObject, ui: TableUI): Table {
  const all = (mindOf(agent)?.self as Partial<Subject> | undefined)?.$beliefs ?? [];
  const rows = all
    .filter(({ $type }) => $type.name === ui.type)
    .map(({ id, name }) => ({
      name: `${agent.$id}.${id}`,
      title: name || `${ui.type} ${id < 0 ? `#${-id}` : id}`,
      controls: objectControls(agent, ui.fields, `${id}.`),
      tables: [],
    }));
  const next = {
    name: nextName(
      run,
      `${agent.$id}.`,
      all.map(({ id }) => id),
    ),
    type: ui.type,
  };
  return { ...ui, count: rows.length, rows, next };
}

function objectTable(run: Run, ui: Form['objects'][number]): Table {
  const { population, definition, settings } = run;
  const all = definition.objectTypeNames.includes(ui.type) ? population.ofType(ui.type) : [];
  const rows = all
    .filter(({ $id }, index) => index < MOST_ROWS || settings.rows.isAdded(`${$id}`))
    .map((object) => ({
      name: `${object.$id}`,
      title: nameOf(object),
      controls: objectControls(object, ui.fields),
      tables: ui.beliefs.map((each) => beliefTable(run, object, each)),
    }));
  const name = nextName(
    run,
    '',
    population.objects().map(({ $id }) => $id),
  );
  return { ...ui, count: all.length, rows, next: { name, type: all.at(-1)?.$type.name ?? ui.type } };
}

function eventRow(event: AorEvent, number: number, { type, fields }: TableUI): Row {
  const controls = fields.flatMap((ui): Control[] => {
    const property = [OCCURRENCE_TIME, ...event.$type.properties].find(({ name }) => name === ui.name);
    if (!property || !isSettable(property)) return [];
    const value = valueIn(event, property);
    return [{ name: `${type}.${number}.${ui.name}`, property, ui, timing: 'start', read: () => value }];
  });
  return { name: `${type}.${number}`, title: `${type} ${number}`, controls, tables: [] };
}

function eventTable(run: Run, ui: TableUI): Table {
  const { rows: edits } = run.settings;
  const all = run.queue
    .list()
    .filter(({ $type, $order }) => $type.name === ui.type && $order < 0)
    .sort((a, b) => a.$order - b.$order);
  const numbers = all.map((event, index) => edits.eventNumbers.get(event) ?? index + 1);
  const rows = all.flatMap((event, index) =>
    index < MOST_ROWS || edits.isAdded(`${ui.type}.${numbers[index]}`) ? eventRow(event, numbers[index], ui) : [],
  );
  return { ...ui, count: all.length, rows, next: { name: nextName(run, `${ui.type}.`, numbers), type: ui.type } };
}

/** `run` is at step 0. The tables keep nothing of it. */
export function tablesOf(run: Run): Table[] {
  const { objects, events } = userInterfaceOf(run.definition).form;
  return [...objects.map((ui) => objectTable(run, ui)), ...events.map((ui) => eventTable(run, ui))];
}
