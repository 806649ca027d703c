// What AORSL 0.6 to 0.8 and the published scenarios write otherwise than 0.9, outside the user interface.
import type { Report } from '../../diagnostics/report.ts';
import { DEGREE_SYNONYMS } from '../language/physical.ts';
import { isSpace } from '../language/model.ts';
import { readBoolean } from '../language/values.ts';
import { XmlElement } from '../xml/tree.ts';

const RENAMED = new Map([
  ['AgentRule', 'ReactionRule'],
  ['InitialAttributeValue', 'InheritedAttributeSettings'],
  ['Add', 'AddLast'],
]);
const SWITCHES = [
  ['autoKinematics', 'autoKinematics'],
  ['autoCollision', 'autoCollisionDetection'],
  ['autoImpulse', 'autoCollisionHandling'],
];
const ROTATIONS = [...'XYZ'].map((axis) => [`rotationAngle${axis}`, `rot${axis}`]);
const HOLDS_CODE_AS_TEXT = ['Periodicity', 'Delay', 'Duration', 'Slot', 'SelfBeliefSlot', 'BeliefSlot', 'Argument'];
const BUILT_IN_MESSAGES = ['Tell', 'Untell', 'Ask'];
const NEVER_BUILT = ['Organization', 'OrganizationType', 'Role', 'FOR-ListVariable'];

const isTrue = (text = ''): boolean => readBoolean(text) === true;

/** Early files describe the space by attributes of `SpaceModel`. */
function foldFlatSpace(spaceModel: XmlElement): void {
  const dimensions = spaceModel.get('dimensions')?.trim();
  const tag = { 1: 'OneDimensional', '1+1': 'OneDimensional', 2: 'TwoDimensional', 3: 'ThreeDimensional' }[
    dimensions ?? ''
  ];
  const isGrid = isTrue(spaceModel.get('discrete'));
  const stated = spaceModel.children.find(isSpace);
  const space = stated ?? (typeof tag === 'string' ? spaceModel.append(isGrid ? `${tag}Grid` : tag) : undefined);
  if (!space) return;
  if (dimensions === '1+1') space.set('multiplicity', '2');
  const axes = ['xMax', 'yMax', 'zMax'].slice(0, ['One', 'Two', 'Thr'].indexOf(space.name.slice(0, 3)) + 1);
  for (const name of isGrid ? [...axes, 'gridCellMaxOccupancy'] : axes) spaceModel.move(name, name, space);
  if (dimensions === undefined) return;
  // What is left does not apply to this kind of space.
  for (const name of ['dimensions', 'discrete', 'yMax', 'zMax', 'gridCellMaxOccupancy'])
    spaceModel.attributes.delete(name);
}

function foldSpace(model: XmlElement): void {
  const spaceModel = model.child('SpaceModel');
  if (spaceModel) foldFlatSpace(spaceModel);
  const space = spaceModel?.children.find(isSpace);
  if (spaceModel && space) space.children.push(...spaceModel.take('GridCellProperty', 'GridCellFunction'));
  for (const [old, present] of SWITCHES) {
    // With no space nothing moves, and on a grid nothing collides, so there a switch never had an effect.
    if (space && (old === 'autoKinematics' || !space.name.endsWith('Grid'))) model.move(old, present, space);
    else model.attributes.delete(old);
  }
  if (space?.name === 'TwoDimensional' && isTrue(model.get('autoGravitation')))
    space.name = 'TwoDimensional_LateralView';
  model.attributes.delete('autoGravitation');
}

function foldRule(rule: XmlElement): void {
  const loose = rule.take('UPDATE-ENV', 'UPDATE-AGT', 'SCHEDULE-EVT');
  if (loose.length > 0) rule.ensure(rule.child('IF') ? 'THEN' : 'DO').children.push(...loose);
}

function foldCodeAsText(element: XmlElement): void {
  if (element.text.isBlank) return;
  const snippet = element.append('ValueExpr');
  [snippet.text, element.text] = [element.text, snippet.text];
  element.move('language', 'language', snippet);
  if (!snippet.attributes.has('language')) snippet.set('language', 'Java');
}

/** An element that may come once is repeated, with one variant of its code in each. */
function mergeVariants(parent: XmlElement): void {
  if (parent.children.length < 2) return;
  const isVariant = (element: XmlElement): boolean =>
    [element, ...element.children].some(({ attributes }) => attributes.has('language'));
  for (const name of ['Periodicity', 'Delay', 'Duration']) {
    const [first, ...others] = parent.children.filter((child) => child.name === name && isVariant(child));
    if (others.length === 0) continue;
    for (const variant of [first, ...others]) foldCodeAsText(variant);
    first.children.push(...others.flatMap(({ children }) => children));
    parent.children = parent.children.filter((child) => !others.includes(child));
  }
}

function foldElement(element: XmlElement, report: Report): void {
  if (element.name === 'InitialAttributeValue') element.move('value', 'initialValue');
  element.name = RENAMED.get(element.name) ?? element.name;
  const { name } = element;
  const communication = element.take('CommunicationRule');
  for (const rule of communication) rule.name = 'ReactionRule';
  if (communication.length > 0) element.children.unshift(...communication);
  mergeVariants(element);
  if (name === 'SimulationModel') foldSpace(element);
  if (name === 'EnvironmentRule' || name === 'ReactionRule' || name === 'ActionRule') foldRule(element);
  if (HOLDS_CODE_AS_TEXT.includes(name)) foldCodeAsText(element);
  if (name === 'AddAll') for (const child of element.children) if (child.name === 'ValueExpr') child.name = 'ListExpr';
  if (element.get('eventType')?.trim() === 'StopSimulation') element.set('eventType', 'StopSimulationEvent');
  if (element.get('beliefRepresentationStyle') === 'designTimeVocabulary') {
    element.set('beliefRepresentationStyle', 'FIXED_VOCABULARY');
  }
  for (const draft of element.take(...NEVER_BUILT)) {
    const message = `<${draft.name}> was proposed for AORSL, but no simulator ever gave it a meaning`;
    report.error(draft.at, { code: 'unsupported', message });
  }
}

/** `rotationAngleZ` and its kin, unless the scenario declares such a property itself. */
function foldPropertyNames(elements: readonly XmlElement[]): void {
  const declared = new Set(elements.map((element) => element.get('name')));
  for (const element of elements) {
    for (const attribute of ['property', 'attribute']) {
      const written = element.get(attribute)?.trim();
      if (written === undefined || declared.has(written)) continue;
      const present = DEGREE_SYNONYMS.get(written) ?? written.replace(/^rotationAngle(?=[XYZ]$)/, 'rot');
      if (present !== written) element.set(attribute, present);
    }
    // Like the attribute of that name, it has no effect.
    const isShape3D = (child: XmlElement): boolean => (child.get('property') ?? child.get('attribute')) === 'shape3D';
    if (!declared.has('shape3D') && element.children.some(isShape3D))
      element.children = element.children.filter((child) => !isShape3D(child));
    for (const [old, present] of ROTATIONS) element.move(old, present);
  }
}

/** Declares the built-in message types that the scenario uses. */
function declareBuiltInMessages(scenario: XmlElement, elements: readonly XmlElement[]): void {
  const used = new Set<string | undefined>();
  for (const element of elements) used.add(element.get('superType')).add(element.get('messageType'));
  for (const name of BUILT_IN_MESSAGES.filter((each) => used.has(each))) {
    if (elements.some((element) => element.name === 'MessageType' && element.get('name') === name)) continue;
    const type = scenario.child('SimulationModel')?.ensure('EntityTypes').append('MessageType').set('name', name);
    type?.append('ComplexDataProperty').set('name', 'infoSet').set('type', 'Object');
  }
}

/** The caption that a statistics variable carries itself, as the element of the user interface that does so now. */
function takeCaption(variable: XmlElement): XmlElement[] {
  const displayName = variable.attributes.get('displayName');
  if (variable.name !== 'Variable' || !displayName) return [];
  variable.attributes.delete('displayName');
  const caption = new XmlElement('StatisticsVariableUI', variable.at).set('variable', variable.get('name') ?? '');
  const text = caption.append('Label').append('Text');
  text.text = displayName.text;
  text.markup.push(displayName.text.value);
  return [caption];
}

/** Returns the captions that now belong in `StatisticsUI`. */
export function foldOldSpellings(scenario: XmlElement, report: Report): XmlElement[] {
  const elements: XmlElement[] = [];
  scenario.walk((element) => {
    // Documentation is read from its markup, and its XHTML must not be taken for AORSL.
    if (element.name === 'documentation') element.children = [];
    foldElement(element, report);
    elements.push(element);
  });
  foldPropertyNames(elements);
  declareBuiltInMessages(scenario, elements);
  return elements.flatMap(takeCaption);
}
