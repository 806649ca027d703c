// A saved value, for a property whose declaration may have been edited since.
import { clamp } from '../../entities/entity.ts';
import type { Property } from '../../entities/types.ts';

/** What `migrated` gives for a value that the property cannot hold. */
export const UNFIT = Symbol('unfit');

const BOOLEANS = new Map<unknown, boolean>([
  ['true', true],
  ['false', false],
]);

/**
 * Text that spells a number or a Boolean becomes one where the property needs that, and a number keeps to its bounds.
 * Whatever is no text and no number stays as it is.
 */
export function migrated(
  value: unknown,
  { type, isList, literals, min = -Infinity, max = Infinity }: Property,
): unknown {
  const isPrimitive = typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean';
  if (!isPrimitive) return value;
  if (isList) return UNFIT;
  if (literals) return value === '' || literals.includes(value as string) ? value : UNFIT;
  if (type === 'Boolean' && typeof value === 'string') return BOOLEANS.get(value) ?? UNFIT;
  if ((type !== 'Float' && type !== 'Integer') || typeof value === 'boolean') return value;
  const isNumber = typeof value === 'number' || (value.trim() !== '' && !Number.isNaN(Number(value)));
  return isNumber ? clamp(Number(value), min, max) : UNFIT;
}
