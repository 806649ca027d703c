// The `region` of an element that makes bodies.
import { positionOf, type Element } from '../../scenario/element.ts';
import type { Scope } from '../scope.ts';
import { numberIn } from '../values/values.ts';

/** The last argument of `admit` with its comma, or nothing. `rules` is code for the other rules of placement, or empty. */
export function withRegion(scope: Scope, element: Element, rules: string): string {
  const region = numberIn(scope, element, 'region');
  if (!region) return rules && `, ${rules}`;
  if (!(element.attributes as { hasRandomPosition?: boolean }).hasRandomPosition) {
    const [message, hint] = ['A region bounds a random position', 'Add hasRandomPosition="true".'];
    scope.program.refuse(positionOf(element, 'region'), 'missing-attribute', message, hint);
  }
  return `, { ...${rules}, region: (${region.code}) ?? null }`;
}
