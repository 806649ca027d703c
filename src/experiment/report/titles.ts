// What a report calls a statistic or a varied name. Its CSV files keep the names, which programs rely on.
import { statisticLabel, titleOf, variableLabel } from '../../view/labels.ts';
import type { Plan } from '../plan.ts';

/** Two that have the same label are told apart by their names. */
function distinct(name: string, names: readonly string[], title: (name: string) => string): string {
  const isShared = names.some((other) => other !== name && title(other) === title(name));
  return isShared ? `${name}: ${title(name)}` : title(name);
}

export function statisticTitle({ model, statistics }: Plan, name: string): string {
  return distinct(name, statistics, (each) => titleOf(statisticLabel(model.definition, each)));
}

export function settingTitle({ model: { definition } }: Plan, name: string): string {
  const names = [...definition.globals, ...definition.parameters].map((variable) => variable.name);
  return distinct(name, names, (each) => titleOf(variableLabel(definition, each)));
}
