// The numbers of a run that can be plotted.
import { totalsOf, type Energy } from '../../aor/common/space-model.ts';
import type { ModelDefinition } from '../../aor/definition.ts';
import type { Connector } from '../../aor/entities/connectors.ts';
import { fieldsOf, readProperty } from '../../aor/entities/entity.ts';
import type { AorObject } from '../../aor/entities/object.ts';
import type { Run } from '../../aor/run.ts';
import { statisticLabel, variableLabel, withUnit, type Label } from '../../view/labels.ts';
import { formatNumber, nameOf } from '../../view/texts.ts';
import { userInterfaceOf } from '../../view/user-interface.ts';
import { hasEnergy, hasPotentialEnergy, shownEnergyOf } from './energy.ts';
import { usualValues, withoutRemnant } from './rest.ts';

export interface Quantity extends Label {
  /** No two quantities share it. */
  readonly key: string;
  /** The name of the statistic that it is. */
  readonly statistic?: string;
  /** NaN while it has no value. */
  readonly read: (run: Run) => number;
}

export interface Graph {
  readonly quantities: readonly Quantity[];
  /** What they are plotted against, in place of time. */
  readonly against?: Quantity;
  /** Only the present values are shown. */
  readonly hasNoChart?: boolean;
}

/** A property of an object, as the inspector lists it. */
export interface Field {
  readonly name: string;
  readonly field: string;
  readonly unit?: string;
}

const LENGTH_UNITS: Readonly<Record<number, string>> = { 0.001: 'mm', 0.01: 'cm', 1: 'm', 1000: 'km' };

export const isPlottable = (value: unknown): boolean => typeof value === 'number' || typeof value === 'boolean';
export const toNumber = (value: unknown): number => (isPlottable(value) ? Number(value) : NaN);

export function formatQuantity({ unit, decimalPlaces }: Omit<Label, 'label'>, value: number): string {
  if (Number.isNaN(value)) return '–';
  // What rounds to 0 has no sign.
  const number =
    decimalPlaces === undefined ? formatNumber(value) : value.toFixed(decimalPlaces).replace(/^-(?=[0.]+$)/, '');
  return withUnit(number, unit);
}

export function statisticQuantity(definition: ModelDefinition, name: string, language: string): Quantity {
  const { onlyAtEnd, sample } = definition.statistics.find((statistic) => statistic.name === name) ?? {};
  const isKnown = (run: Run): boolean => (onlyAtEnd ? run.clock.isOver : run.step > 0 || !sample);
  return {
    key: name,
    statistic: name,
    ...statisticLabel(definition, name, language),
    read: (run) => (isKnown(run) ? run.statistics.byName[name].result : NaN),
  };
}

/** A graph for each statistic, or for each comparison group. */
export function statisticsGraphs(definition: ModelDefinition, language: string): Graph[] {
  const ui = userInterfaceOf(definition);
  const graphs = new Map<unknown, Graph>();
  for (const statistic of definition.statistics) {
    const stated = ui.statistics.findLast(({ variable }) => variable === statistic.name);
    const hasNoChart = statistic.onlyAtEnd === true || stated?.showChart === false;
    const key = hasNoChart ? statistic : (stated?.comparisonGroup ?? statistic);
    const quantities = [
      ...(graphs.get(key)?.quantities ?? []),
      statisticQuantity(definition, statistic.name, language),
    ];
    graphs.set(key, { quantities, hasNoChart });
  }
  return [...graphs.values()];
}

export function globalQuantities(run: Run, language: string): Quantity[] {
  return run.definition.globals
    .filter((property) => isPlottable(readProperty(run.globals, property)))
    .map((property) => ({
      key: `Global.${property.name}`,
      ...variableLabel(run.definition, property.name, language),
      read: ({ globals }) => toNumber(readProperty(globals, property)),
    }));
}

export function energyQuantities(run: Run): Quantity[] {
  if (!hasEnergy(run)) return [];
  const parts: [string, (energy: Energy) => number][] = [
    ['Kinetic', ({ kinetic }) => kinetic],
    ['Potential', (energy) => totalsOf(energy).potential],
    ['Total', (energy) => totalsOf(energy).total],
  ];
  return parts.slice(0, hasPotentialEnergy(run) ? 3 : 1).map(([name, of]) => ({
    key: `energy.${name.toLowerCase()}`,
    label: `${name} energy`,
    unit: 'J',
    read: (present) => of(shownEnergyOf(present)),
  }));
}

export function lengthUnitOf({ definition, spaceModel }: Run): string | undefined {
  return definition.space.isDiscrete || spaceModel.kind === 'none' ? undefined : LENGTH_UNITS[spaceModel.metresPerUnit];
}

function builtInFields(run: Run, { $state, $type }: AorObject): Record<string, string | undefined> {
  if (!$state) return $type.lineage.includes('Connector') ? { a: undefined, b: undefined, force: 'N' } : {};
  const length = lengthUnitOf(run);
  if (run.space.grid) return { x: length, y: length, vx: undefined, vy: undefined, rotZ: '°' };
  if (run.spaceModel.kind === 'lanes') return { x: length, y: undefined, vx: 'm/s', ax: 'm/s²', m: 'kg' };
  const motion = { vx: 'm/s', vy: 'm/s', speed: 'm/s', rotZ: '°', omegaZ: '°/s' };
  return { x: length, y: length, ...motion, m: 'kg', kineticEnergy: 'J' };
}

/** The declared properties, then the motion, then the other built-in attributes that are not at their defaults. */
export function fieldsToInspect(object: AorObject): Field[] {
  const run = object.$run as Run;
  const length = lengthUnitOf(run);
  const others = { width: length, height: length, ax: 'm/s²', ay: 'm/s²', restitution: '', friction: '' };
  const sight = object.$type.senses ? { perceptionRadius: length, perceptionAngle: '°' } : {};
  const stated = object.$state ? Object.entries({ ...others, ...sight }) : [];
  const builtIn = [...Object.entries(builtInFields(run, object)), ...stated.filter(([name]) => fieldsOf(object)[name])];
  const all: Field[] = [
    ...object.$type.properties.map(({ name, field = name }) => ({ name, field })),
    ...(object.$type.sensorNames ?? []).map((name) => ({ name, field: name, unit: length })),
    ...builtIn.map(([name, unit]) => ({ name, field: name, unit })),
  ];
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

/** The value of a field, as the reader is shown it. */
export function shownValue(object: AorObject, field: string): unknown {
  const value = fieldsOf(object)[field];
  if (typeof value !== 'number' || object.$type.properties.some(({ name }) => name === field)) return value;
  const body = object.$state ?? (object as Partial<Connector>).$a;
  return withoutRemnant(value, usualValues(object.$run as Run, body)[field] ?? 0);
}

/**
 * It keeps no run in memory, and holds in every replay. Other settings may give the id to another object, so it follows a
 * name, and ends where the id is that of something else.
 */
export function propertyQuantity(object: AorObject, { name, field, unit }: Field): Quantity {
  const { $id: id, $name: ownName, $type: type } = object;
  const caption = nameOf(object);
  const isMeant = (other: AorObject | null): other is AorObject =>
    other?.$type === type && (other.$name === ownName || !ownName);
  const read = ({ population }: Run): number => {
    const found = [population.withId(id), ownName ? population.find(ownName) : null].find(isMeant);
    return found ? toNumber(shownValue(found, field)) : NaN;
  };
  return { key: `${type.name} ${id}.${name}`, label: `${caption}: ${name}`, unit, read };
}

export function objectQuantities(object: AorObject): Quantity[] {
  return fieldsToInspect(object)
    .filter(({ field }) => isPlottable(fieldsOf(object)[field]))
    .map((field) => propertyQuantity(object, field));
}
