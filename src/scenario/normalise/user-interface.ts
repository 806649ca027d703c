// Folds the old spellings of views and controls into their present ones.
import type { XmlElement } from '../xml/tree.ts';

export function normaliseUserInterface(scenario: XmlElement): void {
  const views = scenario.take('Views');
  if (views.length > 0)
    scenario
      .ensure('UserInterface')
      .ensure('AnimationUI')
      .children.push(...views);
}
