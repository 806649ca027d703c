// Values and captions as the reader sees them.
import type { AorObject } from '../aor/entities/object.ts';
import type { Texts } from '../scenario/user-interface/types.ts';

/** The version in `language` (a tag such as `de-AT`), else the best there is. */
export function inLanguage<T>(versions: Readonly<Record<string, T>>, language: string): T | undefined {
  const tag = [language, language.split('-')[0], '', 'en'].find((each) => Object.hasOwn(versions, each));
  return tag === undefined ? Object.values(versions)[0] : versions[tag];
}

/** Empty if there is no text. */
export function translate(texts: Texts, language: string): string {
  return inLanguage(texts, language) ?? '';
}

/** About four significant digits, but every digit before the point. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value) || value === 0) return String(value + 0);
  if (size >= 1e12 || size < 1e-4) return value.toExponential(2);
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** Automatic ids are negative, which would only puzzle a reader. */
export function nameOf({ $name, $type, $id }: AorObject): string {
  return $name || `${$type.name} ${$id < 0 ? `#${-$id}` : $id}`;
}

export function isObject(value: unknown): value is AorObject {
  return typeof value === 'object' && value !== null && '$id' in value;
}

const LISTED_ITEMS = 8;

/** Runs none of the scenario's code, so a `toString` of its own cannot change a run. */
export function formatValue(value: unknown): string {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'string' || typeof value === 'boolean') return String(value);
  if (isObject(value)) return nameOf(value);
  if (!Array.isArray(value)) return value == null ? '–' : '{…}';
  const items = Array.from(value.slice(0, LISTED_ITEMS), (item) => (Array.isArray(item) ? '[…]' : formatValue(item)));
  return `[${items.join(', ')}${value.length > LISTED_ITEMS ? ', …' : ''}]`;
}
