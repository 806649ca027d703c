// The values that a user may set: the globals, the parameters, and what `InitialStateUI` lists.
import type { Subject } from '../aor/agents/beliefs.ts';
import { mindOf } from '../aor/agents/mind.ts';
import type { SettingValue } from '../aor/api/values.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import { readProperty } from '../aor/entities/entity.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { Property } from '../aor/entities/types.ts';
import type { AorEvent } from '../aor/events/events.ts';
import type { Run } from '../aor/run.ts';
import { OCCURRENCE_TIME, slotOf } from '../aor/settings.ts';
import type { FieldUI, Form, TableUI } from '../scenario/user-interface/types.ts';
import { nameOf } from '../view/texts.ts';
import { userInterfaceOf } from '../view/user-interface.ts';

export interface Control {
  /** That of the setting. */
  readonly name: string;
  readonly property: Property;
  readonly ui?: FieldUI;
  /** It sets an initial event, so it cannot act on a run that has begun. */
  readonly isForStart?: boolean;
  /** Undefined if its object is gone. */
  readonly read: (run: Run) => SettingValue | undefined;
}

/** The initial objects or events of one type. */
export interface ControlTable {
  readonly type: string;
  /** How many there are. Only the first have rows. */
  readonly count: number;
  readonly rows: readonly { readonly title: string; readonly controls: readonly Control[] }[];
}

const MOST_ROWS = 200;
const PRIMITIVES = ['Integer', 'Float', 'Boolean', 'String'];

const isSettable = ({ type, literals, isList }: Property): boolean =>
  !isList && (PRIMITIVES.includes(type) || literals !== undefined);

function valueIn(holder: object | null, property: Property): SettingValue | undefined {
  const value = holder && readProperty(holder, property);
  return ['number', 'boolean', 'string'].includes(typeof value) ? (value as SettingValue) : undefined;
}

/** Those that the form lists come first. */
export function variableControls(definition: ModelDefinition): Control[] {
  const { globals, parameters } = definition;
  const listed = userInterfaceOf(definition).form.globals;
  const controls = [...globals, ...parameters].filter(isSettable).map((property): Control => {
    const { name } = property;
    const read: Control['read'] = (run) => valueIn(globals.includes(property) ? run.globals : run.parameters, property);
    return { name, property, ui: listed.findLast((field) => field.name === name), read };
  });
  const rank = ({ ui }: Control): number => (ui ? listed.indexOf(ui) : listed.length);
  return controls.sort((a, b) => rank(a) - rank(b));
}

function objectControls(object: AorObject, { fields, beliefs }: Form['objects'][number]): Control[] {
  const id = object.$id;
  const held = (mindOf(object)?.self as Partial<Subject> | undefined)?.$beliefs ?? [];
  const ofBeliefs = held.flatMap((belief) =>
    (beliefs.find(({ type }) => type === belief.$type.name)?.fields ?? []).map((ui) => ({
      ...ui,
      name: `${belief.id}.${ui.name}`,
    })),
  );
  return [...fields, ...ofBeliefs].flatMap((ui) => {
    const property = slotOf(object, ui.name)?.property;
    return property && isSettable(property)
      ? [{ name: `${id}.${ui.name}`, property, ui, read: readerOf(id, ui.name, property) }]
      : [];
  });
}

function readerOf(id: number, path: string, property: Property): Control['read'] {
  return ({ population }) => {
    const object = population.withId(id);
    return valueIn(object && path.includes('.') ? (slotOf(object, path)?.holder ?? null) : object, property);
  };
}

function eventControls(event: AorEvent, number: number, { fields }: TableUI): Control[] {
  return fields.flatMap((ui) => {
    const property = [OCCURRENCE_TIME, ...event.$type.properties].find(({ name }) => name === ui.name);
    if (!property || !isSettable(property)) return [];
    const [name, value] = [`${event.$type.name}.${number}.${ui.name}`, valueIn(event, property)];
    return [{ name, property, ui, read: () => value, isForStart: true }];
  });
}

function tableOf<T>(
  type: string,
  all: readonly T[],
  rowOf: (each: T, index: number) => ControlTable['rows'][number],
): ControlTable {
  return { type, count: all.length, rows: all.slice(0, MOST_ROWS).map(rowOf) };
}

/** `run` is at step 0. The tables keep nothing of it. */
export function controlTables(run: Run): ControlTable[] {
  const { objects, events } = userInterfaceOf(run.definition).form;
  const ofObjects = objects.map((ui) => {
    const all = run.definition.objectTypeNames.includes(ui.type) ? run.population.ofType(ui.type) : [];
    return tableOf(ui.type, all, (object) => ({ title: nameOf(object), controls: objectControls(object, ui) }));
  });
  const ofEvents = events.map((ui) => {
    const all = run.queue
      .list()
      .filter(({ $type, $order }) => $type.name === ui.type && $order < 0)
      .sort((a, b) => a.$order - b.$order);
    return tableOf(ui.type, all, (event, index) => ({
      title: `${ui.type} ${index + 1}`,
      controls: eventControls(event, index + 1, ui),
    }));
  });
  return [...ofObjects, ...ofEvents].filter(({ rows }) => rows.some(({ controls }) => controls.length > 0));
}

/** The distance between two stops of a slider: a power of ten that gives a hundred or more, and meets both ends. */
export function sliderStep({ property: { type, min = 0, max = 1 }, ui }: Control): number {
  if (ui?.sliderStepSize) return ui.sliderStepSize;
  if (type === 'Integer') return 1;
  const coarsest = Math.floor(Math.log10((max - min) / 100));
  const meets = (step: number): boolean =>
    [min, max].every((end) => Math.abs(end / step - Math.round(end / step)) < 1e-6);
  const steps = [0, 1, 2].map((finer) => Number(`1e${coarsest - finer}`));
  return steps.find(meets) ?? steps[0];
}
