// Turns the checked `UserInterface` into the plain data that a page carries.
import type { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf, type Element } from '../element.ts';
import { readObjectView } from './object-views.ts';
import { readSpaceView } from './space-view.ts';
import type { StatisticsVariableUI, UserInterface } from './types.ts';
import { readTexts } from './values.ts';

export type { UserInterface };

function readStatisticsVariable(element: Element<'StatisticsVariableUI'>): StatisticsVariableUI {
  const format = childOf(element, 'Format');
  return {
    ...element.attributes,
    label: readTexts(childOf(element, 'Label')),
    hint: readTexts(childOf(element, 'Hint')),
    decimalPlaces: format?.attributes.decimalPlaces,
    // AORSL spells a currency as its code and its sign, `EUR(€)`.
    unit: format?.children[0]?.xml.text.value.trim().replace(/^([A-Z]{3})\(.+\)$/, '$1'),
  };
}

export function readUserInterface(element: Element<'UserInterface'> | undefined, report: Report): UserInterface {
  const views = childOf(childOf(element, 'AnimationUI'), 'Views');
  return {
    spaceView: readSpaceView(childOf(views, 'SpaceView'), report),
    objectViews: childrenOf(views, 'ObjectView', 'PhysicalObjectView').map((view) => readObjectView(view, report)),
    statistics: childrenOf(childOf(element, 'StatisticsUI'), 'StatisticsVariableUI').map(readStatisticsVariable),
  };
}
