// A declared type where only a primitive one may stand. It is refused, and then read as it was meant, so that the uses
// of the property are no further mistakes.
import type { Report } from '../../diagnostics/report.ts';
import { primitiveProperty } from '../language/entity-types.ts';
import type { XmlElement } from '../xml/tree.ts';

/** By the element that declares a type, the one that declares a property of it. */
const PROPERTY_TAGS = new Map([
  ['Enumeration', 'EnumerationProperty'],
  ['ComplexDataType', 'ComplexDataProperty'],
  ['ObjectType', 'ReferenceProperty'],
  ['PhysicalObjectType', 'ReferenceProperty'],
  ['AgentType', 'ReferenceProperty'],
  ['PhysicalAgentType', 'ReferenceProperty'],
]);

export function mendPropertyKinds(model: XmlElement, report: Report): void {
  const primitives = primitiveProperty.attributes.type.type.schema.enum as string[];
  const tags = new Map<string | undefined, string>();
  model.walk((element) => {
    const [tag, name] = [PROPERTY_TAGS.get(element.name), element.get('name')?.trim()];
    if (tag && name && !primitives.includes(name)) tags.set(name, tag);
  });
  model.walk((element) => {
    const isGlobal = element.name === 'GlobalVariable';
    const stated = element.attributes.get(isGlobal ? 'dataType' : 'type');
    const type = stated?.text.value.trim();
    const tag = tags.get(type);
    if (!stated || !tag || !(isGlobal || element.name === 'Attribute')) return;
    const message = `${type} is a declared type, and no number, Boolean or text`;
    const hint = isGlobal ? `Write refDataType="${type}".` : `Write <${tag}> in place of <Attribute>.`;
    report.error(stated.at, { code: 'wrong-value', message, hint });
    if (isGlobal) element.move('dataType', 'refDataType');
    else element.name = tag;
  });
}
