// The names that code compares soon after a search for neighbours.
import { textsWithin } from '../scenario/element.ts';
import type { Scenario } from '../scenario/scenario.ts';

const COMPARISON_AFTER_SEARCH = /\bnear\([^]{0,300}?(?:\.(\w+)\s*)?[!=]==\s*(?:\w+\.(\w+))?/g;
/** Such code would miss a property that has become a pair of accessors. */
const LISTING_OF_KEYS = /[{,]\s*\.\.\.|\bObject\.|\bReflect\.|\bhasOwnProperty\b|\bfor\s*\([^;()]*\sin\s/;

/** A guess from the text, as classes are written before all code is read. A wrong one costs speed, and nothing else. */
export function namesComparedInSearches({ root }: Scenario): Set<string> {
  const texts = textsWithin(root);
  if (texts.some((text) => LISTING_OF_KEYS.test(text))) return new Set();
  const comparisons = texts.flatMap((text) => [...text.matchAll(COMPARISON_AFTER_SEARCH)]);
  return new Set(comparisons.flatMap(([, ...sides]) => sides.filter(Boolean)));
}
