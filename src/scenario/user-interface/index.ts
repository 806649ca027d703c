// Turns the checked `UserInterface` into the plain data that a page carries.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, type Element } from '../element.ts';
import { readDistributions, readForm, readStatisticsVariable } from './forms.ts';
import { readObjectView } from './object-views.ts';
import { readSpaceView } from './space-view.ts';
import type { UserInterface } from './types.ts';

export type { UserInterface };

export function readUserInterface(
  element: Element<'UserInterface'> | undefined,
  report: Report,
  variables: readonly Element<'Variable'>[] = [],
): Omit<UserInterface, 'declared'> {
  const views = childOf(childOf(element, 'AnimationUI'), 'Views');
  return {
    spaceView: readSpaceView(childOf(views, 'SpaceView'), report),
    objectViews: childrenOf(views, 'ObjectView', 'PhysicalObjectView').map((view) => readObjectView(view, report)),
    statistics: childrenOf(childOf(element, 'StatisticsUI'), 'StatisticsVariableUI').map(readStatisticsVariable),
    distributions: readDistributions(childOf(element, 'StatisticsUI'), variables),
    form: readForm(childOf(element, 'InitialStateUI')),
  };
}
