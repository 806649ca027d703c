// Warns of each part of a user interface that the player does not show, and of views that read no property.
import type { Report } from '../../diagnostics/report.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, positionOf, walk, type Element, type Kind } from '../element.ts';
import { BODY_ATTRIBUTES, SENSOR_ATTRIBUTES } from '../language/physical.ts';
import type { Scenario } from '../scenario.ts';

const FLAT = 'the picture is flat';
const OWN_WIDTH = 'the player chooses the width of a field';
const ELEMENTS: Partial<Record<Kind, string>> = {
  ...{ Skybox: FLAT, GlobalCamera: FLAT, AgentCamera: FLAT, AttachedShape3D: FLAT },
  'Condition/appearance': 'every event of the type is marked',
};
const ATTRIBUTES: Partial<Record<string, string>> = {
  cssFile: 'the panels have the look of the player',
  timeoutSec: 'one person plays',
  file: 'a rectangle stands in for the model',
  showZoomControlPanel: 'the player always has zoom buttons',
  chartType: 'a distribution is shown as bars',
  inputFieldLength: OWN_WIDTH,
  textareaWidth: OWN_WIDTH,
};
/** The values that ask for what the player does anyway. */
const GRANTED: Partial<Record<string, unknown>> = { showZoomControlPanel: true, chartType: 'BAR' };
const SOLID_TARGETS = ['z', 'depth', 'rotX', 'rotY', 'rotZ', 'url', 'surface-color', 'text'];
const PLANE = /^TwoDimensionalSpace/;
const SPACE_VIEWS = { lanes: /^OneDim/, plane: PLANE, volume: PLANE, none: PLANE, grid: /Grid/ };
const BUILT_IN = [
  'id',
  'name',
  'type',
  'speed',
  'kineticEnergy',
  ...Object.keys({ ...BODY_ATTRIBUTES, ...SENSOR_ATTRIBUTES }),
];

function warnOfOtherSpaces(view: Element | undefined, { space }: Scenario, report: Report): void {
  const { kind } = space.model;
  for (const stated of view?.children ?? []) {
    if (SPACE_VIEWS[kind].test(stated.kind)) continue;
    const reason = kind === 'none' ? 'the model has no space' : 'the model has another kind of space';
    report.warning(stated.at, { code: 'not-shown', message: `<${stated.kind}> has no effect: ${reason}` });
  }
}

/** A view by id may be for an object of any type, so a property is taken for sound if some type has it. */
function warnOfUnknownProperty(element: Element, { objectTypes, space }: Scenario, report: Report): void {
  const isCell = element.kind === 'GridCellPropertyVisualizationMap';
  if (!isCell && !/^(DisplayInfo|(Physical)?Shape\w+VisualizationMap)$/.test(element.kind)) return;
  const { property } = element.attributes as { property?: string };
  const types = isCell ? [space.cell] : [...objectTypes.values()].map(({ declared }) => declared);
  const names = [...types.flatMap((type) => type?.ownProperties.map(({ name }) => name) ?? []), ...BUILT_IN];
  if (property === undefined || names.some((name) => name.toLowerCase() === property.toLowerCase())) return;
  const message = `No ${isCell ? 'cell' : 'object'} has a property ${property}`;
  report.warning(positionOf(element, 'property'), {
    code: 'unknown-property',
    message,
    hint: suggest(property, names),
  });
}

export function warnOfUnshown(userInterface: Element, scenario: Scenario, report: Report): void {
  const warn = (at: Element['at'], what: string, reason: string): void =>
    report.warning(at, { code: 'not-shown', message: `${what} has no effect: ${reason}` });
  warnOfOtherSpaces(childOf(childOf(childOf(userInterface, 'AnimationUI'), 'Views'), 'SpaceView'), scenario, report);
  walk(userInterface, (element) => {
    const reason = ELEMENTS[element.kind];
    if (reason) warn(element.at, `<${element.xml.name}>`, reason);
    for (const [name, value] of Object.entries(element.attributes)) {
      if (ATTRIBUTES[name] && value !== GRANTED[name]) warn(positionOf(element, name), name, ATTRIBUTES[name]);
    }
    if (element.kind === 'ShapePropertyVisualizationMap' && SOLID_TARGETS.includes(element.attributes.shapeProperty))
      warn(positionOf(element, 'shapeProperty'), `A map to ${element.attributes.shapeProperty}`, FLAT);
    warnOfUnknownProperty(element, scenario, report);
  });
}
