// Folds the old spellings of views and controls into their present ones.
import type { XmlElement } from '../xml/tree.ts';

/** By `Parent/Tag`, or by the tag alone. */
const RENAMED_ELEMENTS = new Map([
  ['View', 'PhysicalObjectView'],
  ['SpaceView/Grid', 'TwoDimensionalGridSpaceView2D'],
  ['SpaceView/OneDimensional', 'OneDimensionalSpaceView2D'],
  ['ShapePropertyMap', 'ShapePropertyVisualizationMap'],
  ['EmbeddedView', 'AttachedShape2D'],
  ['EmbeddedShape2D', 'AttachedShape2D'],
  ['MidiSound/SonificationMap', 'MidiSonificationMap'],
  ['DisplayDescription', 'StartPageText'],
  ['Unit', 'Format'],
  ['PhysicalUnit', 'Physics'],
  ['UserInterfaceEventListener', 'UserActionEventListener'],
]);

const RENAMED_SHAPE_PROPERTIES = new Map([
  ['stroke-width', 'strokeWidth'],
  ['fill-opacity', 'fillOpacity'],
  ['textureFile', 'texture'],
]);

/** The sizes that each of the old shapes has. Old files state others too, which never had an effect. */
const SIZES_OF = new Map([
  ['Circle', ['r']],
  ['Square', ['width']],
  ['Cube', ['width']],
  ['Sphere', ['r']],
]);
const SIZES = ['r', 'width', 'height', 'depth'];

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

function foldMap(map: XmlElement, name: string): void {
  map.name = name;
  map.move('cellProperty', 'property');
  const isCaseWise = /^(true|1)$/i.test(map.get('caseWise')?.trim() ?? '');
  if (map.get('mapType') === undefined) map.set('mapType', isCaseWise ? 'caseWise' : 'polynomial');
  map.attributes.delete('caseWise');
}

function foldShapeSlot(slot: XmlElement, shape: XmlElement): void {
  const written = slot.get('shapeProperty')?.trim() ?? '';
  const name = RENAMED_SHAPE_PROPERTIES.get(written) ?? written;
  const sizes = SIZES_OF.get(shape.name) ?? ['width', 'height'];
  if (!SIZES.includes(name) || sizes.includes(name)) slot.move('value', name, shape);
}

/** A view once named its shape in an attribute, and held the shape's slots and maps itself. */
function foldFlatView(view: XmlElement): void {
  const [flat, solid] = [view.get('shape2D'), view.get('shape3D')];
  const [slots, maps] = [view.take('ShapeSlot'), view.take('VisualizationMap')];
  if (flat === undefined && solid === undefined && slots.length + maps.length === 0) return;
  const holder = view.ensure(flat === undefined && solid !== undefined ? 'PhysicalShape3D' : 'PhysicalShape2D');
  const shape = holder.children[0] ?? holder.append(capitalised((flat ?? solid ?? 'rectangle').trim()));
  view.attributes.delete('shape2D');
  view.attributes.delete('shape3D');
  for (const slot of slots) foldShapeSlot(slot, shape);
  for (const map of maps) foldMap(map, 'ShapePropertyVisualizationMap');
  shape.children.push(...maps);
}

/** The action that an old listener names stands for the `ActionRule` of that name. */
function foldListener(listener: XmlElement): void {
  for (const key of listener.child('WHEN')?.children ?? []) {
    if (key.name !== 'KeyActivate') continue;
    key.name = 'KeyboardEventExpr';
    key.set('keyIdentifier', (key.get('key') ?? '').replace('arrow-', '')).attributes.delete('key');
  }
  for (const action of listener.children.filter(({ name }) => name === 'Action')) {
    action.move('type', 'actionRule').name = 'EXECUTE';
  }
}

/** The controls of one agent type once stood directly in `AgentControlUI`. */
function foldAgentControl(control: XmlElement, animation: XmlElement): void {
  animation.children.push(...control.take('StartPageText'));
  animation.move('timeoutSec', 'timeoutSec', control);
  control.move('agent', 'initiallyPlayedAgent');
  if (control.get('agentType') === undefined) return;
  const byType = control.append('AgentControlByAgentType');
  control.move('agentType', 'type', byType);
  animation.move('playableAgents', 'playableAgents', byType);
  const suspended = control.take('AgentRuleUI').filter((rule) => rule.get('activationType') === 'suspend');
  if (suspended.length > 0) byType.set('suspendReactionRules', suspended.map((rule) => rule.get('rule')).join(' '));
  byType.children.push(...control.take('UserInterfaceEventListener', 'UserActionEventListener'));
}

function foldAnimation(animation: XmlElement): void {
  const [views, ...repeats] = animation.take('Views');
  if (views) animation.children.push(views);
  const strays = [...repeats.flatMap(({ children }) => children), ...animation.take('PhysicalObjectView', 'View')];
  for (const stray of strays) animation.ensure('Views').children.push(stray);
  const control = animation.child('AgentControlUI');
  if (control) foldAgentControl(control, animation);
}

function foldElement(element: XmlElement): void {
  switch (element.name) {
    case 'AnimationUI':
      return foldAnimation(element);
    case 'PhysicalObjectView':
      return foldFlatView(element);
    case 'UserActionEventListener':
      return foldListener(element);
    case 'VisualizationMap':
      return foldMap(element, 'GridCellPropertyVisualizationMap');
    case 'ShapePropertyVisualizationMap': {
      const renamed = RENAMED_SHAPE_PROPERTIES.get(element.get('shapeProperty') ?? '');
      if (renamed) element.set('shapeProperty', renamed);
      return;
    }
    case 'EventAppearance':
      if (element.get('soundFile') !== undefined) element.move('soundFile', 'soundFile', element.ensure('Sound'));
      return;
    case 'AgentControlByAgentType':
      element.attributes.delete('htmlTemplate');
      return;
    case 'ObjectUI':
    case 'AgentUI':
    case 'EventUI':
    case 'BeliefEntityUI':
      element.move('nmrOfInstances', 'maxNmrOfInstances');
  }
}

export function normaliseUserInterface(scenario: XmlElement): void {
  for (const views of scenario.take('Views'))
    scenario.ensure('UserInterface').ensure('AnimationUI').children.push(views);
  scenario.child('UserInterface')?.walk((element, parent) => {
    const { name } = element;
    element.name = RENAMED_ELEMENTS.get(`${parent?.name}/${name}`) ?? RENAMED_ELEMENTS.get(name) ?? name;
    foldElement(element);
  });
}
