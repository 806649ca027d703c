// The one pass after which a scenario has a single form: no old spellings, no short forms, one variant of each snippet.
import type { Report } from '../../diagnostics/report.ts';
import type { XmlElement } from '../xml/tree.ts';
import { foldOldSpellings } from './old-spellings.ts';
import { mendPropertyKinds } from './property-kinds.ts';
import { foldShortForms } from './short-forms.ts';
import { normaliseUserInterface } from './user-interface.ts';
import { chooseVariants } from './variants.ts';
import { foldWalking } from './walking.ts';

export function normalise(scenario: XmlElement, report: Report): void {
  normaliseUserInterface(scenario);
  // The user interface has elements of the same names as the model's, with other meanings.
  const userInterfaces = scenario.take('UserInterface');
  const captions = foldOldSpellings(scenario, report);
  foldShortForms(scenario, report);
  foldWalking(scenario);
  chooseVariants(scenario, report);
  const model = scenario.child('SimulationModel');
  if (model) mendPropertyKinds(model, report);
  scenario.children.push(...userInterfaces);
  if (captions.length > 0)
    scenario
      .ensure('UserInterface')
      .ensure('StatisticsUI')
      .children.push(...captions);
}
