// Refuses, in a scenario with engine="p2", what p2's own solver lacks.
import type { Report } from '../diagnostics/report.ts';
import type { Position } from '../diagnostics/source.ts';
import { childOf, childrenOf, positionOf, walk, type Element } from './element.ts';
import type { Scenario } from './scenario.ts';

const makesCurve = (name: string, value: string | undefined): boolean =>
  name === 'curve' || (name === 'shape2D' && value?.trim().toLowerCase() === 'curve');

/** Where a physical type or its instances are said to be a curve, by an attribute or a slot. */
function curvePosition({ objectTypes }: Scenario, element: Element): Position | undefined {
  if (!element.kind.startsWith('Physical')) return undefined;
  const { xml } = element;
  const type = objectTypes.get(xml.get(element.kind.endsWith('Type') ? 'name' : 'type')?.trim() ?? '');
  // A property that the scenario declares under such a name is its own business.
  const isBuiltIn = (name: string): boolean => !type?.declared.properties.some((each) => each.name === name);
  const attribute = ['shape2D', 'curve'].find(
    (name) => name in element.attributes && makesCurve(name, xml.get(name)) && isBuiltIn(name),
  );
  if (attribute) return positionOf(element, attribute);
  return childrenOf(element, 'Slot').find(
    ({ attributes: { property, value } }) => makesCurve(property, value) && isBuiltIn(property),
  )?.at;
}

export function checkP2Limits(scenario: Scenario, report: Report): void {
  const { element: space, model, stated } = scenario.space;
  if (!space || model.engine !== 'p2') return;
  const refuse = (at: Position, what: string, hint = 'Drop engine="p2".'): void =>
    report.error(at, { code: 'unsupported', message: `engine="p2" has no ${what}`, hint });
  if (stated.integrator === 'verlet')
    refuse(positionOf(space, 'integrator'), 'integrator="verlet"', 'Drop engine="p2", or the integrator.');
  if (model.geometry === 'Toroidal') refuse(positionOf(childOf(scenario.model, 'SpaceModel')!, 'geometry'), 'torus');
  walk(scenario.root, (element) => {
    if (element.kind === 'Pulley') refuse(element.at, 'pulleys');
    if (element.kind === 'Drive') refuse(element.at, 'driven wheels');
    if (element.kind.startsWith('Physical') && 'staticFriction' in element.attributes)
      refuse(positionOf(element, 'staticFriction'), 'static friction');
    if (
      element.kind === 'WHEN' &&
      element.xml.get('eventType')?.trim() === 'BorderEvent' &&
      !scenario.eventTypes.has('BorderEvent')
    )
      refuse(element.at, 'events at borders');
    const curve = curvePosition(scenario, element);
    if (curve) refuse(curve, 'curves');
  });
}
