// `route`, `walkSpeed` and `timeGap` become properties of the types that walk, so that they are read, written, listed and
// saved like declared ones. The attributes stay, for the check and as the mark of a walker.
import { WALKING_DEFAULTS } from '../language/worlds.ts';
import type { XmlElement } from '../xml/tree.ts';

const NAMES = Object.keys(WALKING_DEFAULTS) as (keyof typeof WALKING_DEFAULTS)[];
const INSTANCES = ['PhysicalAgent', 'PhysicalAgents'];

const nameIn = (element: XmlElement, attribute: string): string => element.get(attribute)?.trim() ?? '';

/** Puts a child first, so that what the author has written out comes later, and wins. */
function prepend(parent: XmlElement, tag: string, attributes: Readonly<Record<string, string>>): XmlElement {
  const child = parent.append(tag);
  parent.children.unshift(parent.children.pop() as XmlElement);
  for (const [name, value] of Object.entries(attributes)) child.set(name, value);
  return child;
}

function declareProperties(type: XmlElement, lineage: ReadonlySet<XmlElement>): void {
  const isDeclared = (name: string): boolean =>
    [...lineage].some(({ children }) =>
      children.some((child) => /^(Attribute|\w+Property)$/.test(child.name) && nameIn(child, 'name') === name),
    );
  for (const name of NAMES.filter((each) => !isDeclared(each)).reverse()) {
    const initialValue = WALKING_DEFAULTS[name];
    prepend(type, 'Attribute', { name, ...(name === 'route' ? { type: 'String' } : { type: 'Float', initialValue }) });
  }
}

function foldValues(element: XmlElement): void {
  for (const name of [...NAMES].reverse()) {
    const stated = element.attributes.get(name);
    if (!stated) continue;
    if (INSTANCES.includes(element.name)) prepend(element, 'Slot', { property: name }).attributes.set('value', stated);
    else prepend(element, 'InheritedAttributeSettings', { attribute: name }).attributes.set('initialValue', stated);
  }
}

export function foldWalking(scenario: XmlElement): void {
  const types = new Map<string, XmlElement>();
  const stating: XmlElement[] = [];
  scenario.walk((element) => {
    const isType = element.name === 'PhysicalAgentType';
    if (isType) types.set(nameIn(element, 'name'), element);
    const mayWalk = isType || INSTANCES.includes(element.name);
    if (mayWalk && NAMES.some((name) => element.attributes.has(name))) stating.push(element);
  });
  const lineages = stating.map((element) => {
    const lineage = new Set<XmlElement>();
    let type = INSTANCES.includes(element.name) ? types.get(nameIn(element, 'type')) : element;
    for (; type && !lineage.has(type); type = types.get(nameIn(type, 'superType'))) lineage.add(type);
    return lineage;
  });
  // Supertypes come first, and so declare for their subtypes.
  for (const lineage of lineages.filter(({ size }) => size > 0).sort((a, b) => a.size - b.size))
    declareProperties([...lineage][0], lineage);
  stating.forEach(foldValues);
}
