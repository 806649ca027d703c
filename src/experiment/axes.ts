// What `--vary` says: a name, and the values that it takes.
import type { SettingValue } from '../aor/api/values.ts';
import { SettingError } from '../aor/common/fault.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import type { Property } from '../aor/entities/types.ts';
import { OCCURRENCE_TIME, Settings } from '../aor/settings.ts';
import { commaHint } from '../diagnostics/commas.ts';

export interface List {
  readonly name: string;
  readonly values: readonly SettingValue[];
}

/** With no `step` it is continuous, and can only be sampled. */
export interface Range {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly step?: number;
}

export type Axis = List | Range;

/** The values of an axis, which need not all be held. */
export interface Levels {
  readonly count: number;
  valueAt(level: number): SettingValue;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Nobody starts one item of a list with a needless 0, unless the one before is padded too. */
const COMMA_IN_NUMBER = /(?<![\w.])(?!0\d)\d+(,0\d+)+/;
/** `ID.` or `Type.N.` before the name of a property. */
const OWNER = /^([^.\d-][^.]*\.)?-?\d+\./;

/** Whether it is of an initial object or event, and so known only once the initial state has been built. */
export const isInitialSetting = (name: string): boolean => OWNER.test(name);

/** The shortest decimal that means the number, as digits times a power of ten. */
function decimalOf(value: number): { digits: bigint; exponent: number } {
  const [mantissa, power] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** Counts in decimals, so that 0.1:0.3:0.1 ends on exactly 0.3. */
export function levelsOf(axis: Axis): Levels {
  if ('values' in axis) return { count: axis.values.length, valueAt: (level) => axis.values[level] };
  const decimals = [axis.from, axis.to, axis.step ?? (axis.to - axis.from || 1)].map(decimalOf);
  const least = Math.min(...decimals.map(({ exponent }) => exponent));
  const [from, to, step] = decimals.map(({ digits, exponent }) => digits * 10n ** BigInt(exponent - least));
  return {
    count: Number((to - from) / step) + 1,
    valueAt: (level) => Number(`${from + BigInt(level) * step}e${least}`),
  };
}

/** The values that stand for all of an axis when it is checked. */
export function telltalesOf(axis: Axis): readonly SettingValue[] {
  if ('values' in axis) return axis.values;
  if (axis.step === undefined) return [axis.from, axis.to];
  const levels = levelsOf(axis);
  return [0, Math.min(1, levels.count - 1), levels.count - 1].map((level) => levels.valueAt(level));
}

/** Those that a setting may mean. */
function propertiesFor(definition: ModelDefinition, name: string): readonly Property[] {
  if (!isInitialSetting(name)) return [...definition.globals, ...definition.parameters];
  const eventType = definition.eventTypes.find((type) => name.startsWith(`${type.name}.`));
  if (eventType) return [OCCURRENCE_TIME, ...eventType.properties];
  return definition.objectTypes.flatMap((type) => type.properties);
}

function isOfType(definition: ModelDefinition, name: string, type: string): boolean {
  const field = name.replace(OWNER, '');
  const candidates = propertiesFor(definition, name);
  const isBuiltInText = isInitialSetting(name) && type === 'String' && (field === 'name' || field === 'label');
  return isBuiltInText || candidates.some((property) => property.name === field && property.type === type);
}

/** The value that a run would take the text for, so that `0.50` and `.5` are one. Throws a `SettingError`. */
export function readValue(definition: ModelDefinition, name: string, text: SettingValue): SettingValue {
  if (!isInitialSetting(name)) return new Settings(definition, { [name]: text }).valueOf(name, text) as SettingValue;
  if (isOfType(definition, name, 'String')) return text;
  const word = String(text).trim().toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  return DECIMAL.test(word) && Number.isFinite(Number(word)) ? Number(word) : text;
}

function readList(definition: ModelDefinition, name: string, text: string): List {
  const [grouped] = (!isOfType(definition, name, 'String') && COMMA_IN_NUMBER.exec(text)) || [];
  if (grouped) {
    const reason = `${grouped} is ambiguous, since commas part the values of a list.`;
    throw new SettingError(
      `--vary ${name}=${text}: ${reason} ${commaHint(grouped) ?? 'Write each number with no comma.'}`,
    );
  }
  const values = new Set<SettingValue>();
  for (const item of text.split(',')) {
    const value = readValue(definition, name, item.trim());
    if (values.has(value)) throw new SettingError(`--vary ${name} has the value ${item.trim()} twice.`);
    values.add(value);
  }
  return { name, values: [...values] };
}

function readRange(definition: ModelDefinition, name: string, text: string, isSampled: boolean): Range {
  const refuse = (reason: string): never => {
    throw new SettingError(`--vary ${name}=${text}: ${reason}`);
  };
  const parts = text.split(':').map((part) => (DECIMAL.test(part.trim()) ? Number(part) : NaN));
  if (parts.length > 3 || !parts.every(Number.isFinite)) refuse('a range is FROM:TO:STEP, in numbers.');
  const [from, to] = parts;
  if (parts.length === 2 && !isSampled) refuse('a range needs its step, as in FROM:TO:STEP, or else --sample.');
  if (parts.length === 2 && !(from < to && to - from < Infinity)) refuse('FROM must be less than TO.');
  const step = parts.at(2) ?? (isOfType(definition, name, 'Integer') ? 1 : undefined);
  if (step === 0) refuse('the step must not be 0.');
  if (step !== undefined && (to - from) * Math.sign(step) < 0) refuse(`a step of ${step} leads away from ${to}.`);
  const range = { name, from, to, step };
  if (levelsOf(range).count > Number.MAX_SAFE_INTEGER)
    refuse('the step is too small. A sweep may have at most 10,000,000 runs.');
  for (const value of telltalesOf(range)) readValue(definition, name, value);
  return range;
}

/** Throws a `SettingError` that says what is allowed. */
export function readAxis(definition: ModelDefinition, name: string, text: string, isSampled: boolean): Axis {
  const isRange = text.includes(':') && !text.includes(',') && !isOfType(definition, name, 'String');
  return isRange ? readRange(definition, name, text, isSampled) : readList(definition, name, text);
}

/** As `--vary` would say it. */
export function axisText(axis: Axis): string {
  const parts = 'values' in axis ? axis.values : [axis.from, axis.to, ...(axis.step === undefined ? [] : [axis.step])];
  return `${axis.name}=${parts.join('values' in axis ? ',' : ':')}`;
}

/** A continuous range is cut this finely. */
const FINE_LEVELS = 2 ** 30;

/** The values among which a sampler chooses, all equally likely. */
export function fineLevelsOf(axis: Axis): Levels {
  if ('values' in axis || axis.step !== undefined) return levelsOf(axis);
  return { count: FINE_LEVELS, valueAt: (level) => axis.from + ((level + 0.5) / FINE_LEVELS) * (axis.to - axis.from) };
}
