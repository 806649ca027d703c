// Property maps: from a value of the run to something about the look.
import { fieldsOf } from '../aor/entities/entity.ts';
import type { EntityType, Property } from '../aor/entities/types.ts';
import { parseColor, toCss } from '../math/color.ts';
import type { MapResult, PropertyMap, Size } from '../scenario/user-interface/types.ts';

/** What has properties: an object, a cell or the globals. */
export interface Subject {
  readonly $type: EntityType;
}

export function toPixels(size: Size, whole: number): number {
  return typeof size === 'number' ? size : (size.percent / 100) * whole;
}

/** AORSL does not mind the case of a property's first letter. */
export function declarationOf({ $type }: Subject, name: string): Property | undefined {
  const isNamed = (property: Property): boolean => property.name === name;
  const isNearly = (property: Property): boolean => property.name.toLowerCase() === name.toLowerCase();
  return $type.properties.find(isNamed) ?? $type.properties.find(isNearly);
}

export function valueOf(subject: Subject, name: string): unknown {
  const property = declarationOf(subject, name);
  return fieldsOf(subject)[property?.field ?? property?.name ?? name];
}

/** Whether `written` spells `value`. A literal may have its enumeration in front. */
export function spells(written: string | null, value: unknown): boolean {
  if (written === null) return false;
  if (typeof value === 'number') return written !== '' && Number(written) === value;
  if (typeof value === 'boolean') return written.toLowerCase() === String(value) || written === String(Number(value));
  return typeof value === 'string' && (written === value || written.endsWith(`.${value}`));
}

/** Null where the map has nothing to say. `literals` are those of the property's enumeration, if it has one. */
export function evaluate({ mapType, a, v }: PropertyMap, x: unknown, literals?: readonly string[]): MapResult | null {
  if (mapType === 'enumerationMap' && a.length === 0) return v[literals?.indexOf(x as string) ?? -1] ?? null;
  if (mapType === 'enumerationMap' || mapType === 'equalityCaseWise') {
    return v[a.findIndex((written) => spells(written, x))] ?? null;
  }
  const number = typeof x === 'number' || typeof x === 'boolean' ? Number(x) : NaN;
  if (Number.isNaN(number)) return null;
  if (mapType === 'polynomial') return a.reduceRight((sum, coefficient) => sum * number + Number(coefficient), 0);
  const above = a.findIndex((threshold) => threshold !== null && number < Number(threshold));
  return v[above < 0 ? a.length : above] ?? null;
}

const CHANNEL = /^(fill|stroke)([RGB])$/;
/** A polynomial can say nothing about these. */
const NOT_NUMBERS = ['fill', 'stroke', 'backgroundColor', 'texture', 'backgroundImage', 'points'];

function store(targets: Record<string, unknown>, target: string, result: MapResult): void {
  const channel = target.length > 4 && CHANNEL.exec(target);
  if (channel) {
    const [, paint, letter] = channel;
    const rgb = parseColor((targets[paint] as string | undefined) ?? (paint === 'fill' ? 'black' : 'white'));
    const [red, green, blue] = (rgb ?? [0, 0, 0]).with('RGB'.indexOf(letter), result as number);
    targets[paint] = toCss([red, green, blue]);
  } else if (typeof result !== 'number' || !NOT_NUMBERS.includes(target)) targets[target] = result;
}

/** Stores in `targets` what each map makes of `subject`. A map with nothing to say leaves its target alone. */
export function applyMaps(maps: readonly PropertyMap[], subject: Subject, targets: object): void {
  for (const map of maps) {
    const literals = map.mapType === 'enumerationMap' ? declarationOf(subject, map.property)?.literals : undefined;
    const result = evaluate(map, valueOf(subject, map.property), literals);
    if (result !== null) store(fieldsOf(targets), map.target, result);
  }
}
