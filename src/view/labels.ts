// How a variable or a statistic is captioned: as `UserInterface` says, or else as its declaration does.
import type { ModelDefinition } from '../aor/definition.ts';
import type { Declared, VariableUI } from '../scenario/user-interface/types.ts';
import { translate } from './texts.ts';
import { userInterfaceOf } from './user-interface.ts';

export interface Label {
  readonly label: string;
  readonly hint?: string;
  readonly unit?: string;
  readonly decimalPlaces?: number;
}

type Stated = Partial<Omit<VariableUI, 'variable'>>;

export function labelOf(name: string, language: string, stated?: Stated, declared?: Omit<Declared, 'name'>): Label {
  return {
    label: translate(stated?.label ?? {}, language) || declared?.label || name,
    hint: translate(stated?.hint ?? {}, language) || undefined,
    unit: stated?.unit ?? declared?.unit,
    decimalPlaces: stated?.decimalPlaces,
  };
}

export function statisticLabel(definition: ModelDefinition, name: string, language = 'en'): Label {
  const { statistics, declared } = userInterfaceOf(definition);
  const stated = statistics.findLast(({ variable }) => variable === name);
  return labelOf(
    name,
    language,
    stated,
    declared.statistics.find((each) => each.name === name),
  );
}

/** Of a global or a parameter. Any other setting goes by its name. */
export function variableLabel(definition: ModelDefinition, name: string, language = 'en'): Label {
  const { form, declared } = userInterfaceOf(definition);
  const stated = form.globals.findLast((field) => field.name === name);
  return labelOf(
    name,
    language,
    stated,
    declared.variables.find((each) => each.name === name),
  );
}

/** For an axis or the head of a column. */
export const titleOf = ({ label, unit }: Label): string => (unit ? `${label} (${unit})` : label);

export const withUnit = (number: string, unit?: string): string =>
  unit ? `${number}${/^\u00b0(?![CF])/.test(unit) ? '' : ' '}${unit}` : number;
