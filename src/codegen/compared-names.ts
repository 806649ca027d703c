// The names that code compares soon after a search for neighbours.
import { walk } from '../scenario/element.ts';
import type { Scenario } from '../scenario/scenario.ts';

const COMPARISON_AFTER_SEARCH = /\bnear\([^;]{0,200}?(?:\.(\w+)\s*)?===\s*(?:\w+\.(\w+))?/g;

/** A guess from the text, as classes are written before all code is read. A wrong one costs speed, and nothing else. */
export function namesComparedInSearches({ root }: Scenario): Set<string> {
  const names = new Set<string>();
  walk(root, ({ xml }) => {
    for (const { value } of [xml.text, ...[...xml.attributes.values()].map(({ text }) => text)]) {
      for (const [, ...sides] of value.matchAll(COMPARISON_AFTER_SEARCH))
        for (const name of sides.filter(Boolean)) names.add(name);
    }
  });
  return names;
}
