// The values that a user may set: the globals, the parameters, and what `InitialStateUI` lists.
import type { SettingValue } from '../aor/api.ts';
import type { Property } from '../aor/definition.ts';
import { readProperty } from '../aor/entity.ts';
import type { AorObject } from '../aor/object.ts';
import type { Run } from '../aor/run.ts';
import { settableProperty } from '../aor/settings.ts';
import type { FieldUI, UserInterface } from '../scenario/user-interface/types.ts';
import { userInterfaceOf } from '../view/scene.ts';
import { nameOf } from '../view/texts.ts';

export interface Control {
  /** That of the setting. */
  readonly name: string;
  readonly property: Property;
  readonly ui?: FieldUI;
  /** Undefined if its object is gone. */
  readonly read: (run: Run) => SettingValue | undefined;
}

/** The initial objects of one type. Their controls are made when they are shown, since there may be very many. */
export interface ControlTable {
  readonly type: string;
  readonly rows: readonly { readonly id: number; readonly title: string }[];
  readonly controlsOf: (id: number) => Control[];
}

const PRIMITIVES = ['Integer', 'Float', 'Boolean', 'String'];

const isSettable = ({ type, literals, isList }: Property): boolean =>
  !isList && (PRIMITIVES.includes(type) || literals !== undefined);

function valueIn(holder: object | null, property: Property): SettingValue | undefined {
  const value = holder && readProperty(holder, property);
  return ['number', 'boolean', 'string'].includes(typeof value) ? (value as SettingValue) : undefined;
}

/** Those that the form lists come first. */
export function variableControls({ globals, parameters, userInterface }: Run['definition']): Control[] {
  const listed = (userInterface as UserInterface).form.globals;
  const controls = [...globals, ...parameters].filter(isSettable).map((property): Control => {
    const { name } = property;
    const read: Control['read'] = (run) => valueIn(globals.includes(property) ? run.globals : run.parameters, property);
    return { name, property, ui: listed.findLast((field) => field.name === name), read };
  });
  const rank = ({ ui }: Control): number => (ui ? listed.indexOf(ui) : listed.length);
  return controls.sort((a, b) => rank(a) - rank(b));
}

function propertyControl(id: number, property: Property, ui: FieldUI): Control {
  const read: Control['read'] = ({ population }) => valueIn(population.withId(id), property);
  return { name: `${id}.${ui.name}`, property, ui, read };
}

function tableOf(type: string, objects: readonly AorObject[], fields: readonly FieldUI[]): ControlTable {
  const columns = fields.flatMap((ui) => {
    const property = settableProperty(objects[0], ui.name);
    return property && isSettable(property) ? [{ ui, property }] : [];
  });
  return {
    type,
    rows: objects.map((object) => ({ id: object.$id, title: nameOf(object) })),
    controlsOf: (id) => columns.map(({ ui, property }) => propertyControl(id, property, ui)),
  };
}

/** `run` is at step 0. */
export function objectControls(run: Run): ControlTable[] {
  return userInterfaceOf(run).form.objects.flatMap(({ type, fields }) => {
    const objects = run.population.ofType(type);
    return objects.length > 0 && fields.length > 0 ? [tableOf(type, objects, fields)] : [];
  });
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
