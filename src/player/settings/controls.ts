// The values that a user may set: what a control is, and those of the globals and the parameters.
import type { SettingValue } from '../../aor/api/values.ts';
import type { ModelDefinition } from '../../aor/definition.ts';
import { readProperty } from '../../aor/entities/entity.ts';
import type { Property } from '../../aor/entities/types.ts';
import type { Run } from '../../aor/run.ts';
import type { FieldUI, Declared, Timing } from '../../scenario/user-interface/types.ts';
import { userInterfaceOf } from '../../view/user-interface.ts';

export interface Control {
  /** That of the setting. */
  readonly name: string;
  readonly property: Property;
  readonly ui?: FieldUI;
  readonly declared?: Declared;
  readonly timing: Timing;
  /** Undefined if its object is gone. */
  readonly read: (run: Run) => SettingValue | undefined;
}

const PRIMITIVES = ['Integer', 'Float', 'Boolean', 'String'];

export const isSettable = ({ type, literals, isList }: Property): boolean =>
  !isList && (PRIMITIVES.includes(type) || literals !== undefined);

export function valueIn(holder: object | null, property: Property): SettingValue | undefined {
  const value = holder && readProperty(holder, property);
  return ['number', 'boolean', 'string'].includes(typeof value) ? (value as SettingValue) : undefined;
}

/** An old file may state a value that no control would take. */
export function couldBeSetTo({ property, ui }: Control, value: SettingValue | undefined): boolean {
  const { type, literals, min = -Infinity, max = Infinity } = property;
  if (value === undefined || ui?.isReadOnly) return false;
  if (typeof value !== 'number') return literals?.includes(String(value)) ?? true;
  return value >= min && value <= max && (type !== 'Integer' || Number.isInteger(value));
}

/** Those that the form lists come first. */
export function variableControls(definition: ModelDefinition): Control[] {
  const { globals, parameters } = definition;
  const { form, declared: declarations } = userInterfaceOf(definition);
  const listed = form.globals;
  const controls = [...globals, ...parameters].filter(isSettable).map((property): Control => {
    const { name } = property;
    const read: Control['read'] = (run) => valueIn(globals.includes(property) ? run.globals : run.parameters, property);
    const declared = declarations.variables.find((each) => each.name === name);
    const ui = listed.findLast((field) => field.name === name);
    return { name, property, ui, declared, timing: declared?.timing ?? 'steps', read };
  });
  const rank = ({ ui }: Control): number => (ui ? listed.indexOf(ui) : listed.length);
  return controls.sort((a, b) => rank(a) - rank(b));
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
