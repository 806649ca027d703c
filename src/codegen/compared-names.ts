// The names that code compares soon after a search for neighbours.
import { textsWithin } from '../scenario/element.ts';
import type { Scenario } from '../scenario/scenario.ts';

const COMPARISON_AFTER_SEARCH = /\bnear\([^]{0,300}?(?:\.(\w+)\s*)?[!=]==\s*(?:\w+\.(\w+))?/g;

/** A guess from the text, as classes are written before all code is read. A wrong one costs speed, and nothing else. */
export function namesComparedInSearches({ root }: Scenario): Set<string> {
  const comparisons = textsWithin(root).flatMap((text) => [...text.matchAll(COMPARISON_AFTER_SEARCH)]);
  return new Set(comparisons.flatMap(([, ...sides]) => sides.filter(Boolean)));
}
