// The declaration as JSON Schema. An element is `{ attributes: {...}, children: { Tag: [...] } }`, with its
// attributes read as their types.
import { tagOf, type Occurs, type Shape } from './declare.ts';
import type { JsonSchema } from './values.ts';

const isNeeded = (occurs: Occurs): boolean => occurs === '1' || occurs === '+';
const isSingle = (occurs: Occurs): boolean => occurs === '1' || occurs === '?';

function closedObject(properties: [string, JsonSchema][], required: string[]): JsonSchema {
  const demands = required.length > 0 ? { required } : {};
  return { type: 'object', properties: Object.fromEntries(properties), ...demands, additionalProperties: false };
}

/** Without `childSchema` it says only which attributes and children there may be, and leaves their insides open. */
export function schemaOf(shape: Shape, childSchema?: (kind: string) => JsonSchema): JsonSchema {
  const attributes = Object.entries(shape.attributes);
  const children = Object.entries(shape.children);
  return {
    type: 'object',
    description: shape.doc,
    properties: {
      attributes: closedObject(
        attributes.map(([name, { type }]) => [name, childSchema ? type.schema : {}]),
        attributes.filter(([, { isRequired }]) => isRequired).map(([name]) => name),
      ),
      children: closedObject(
        children.map(([kind, occurs]) => [
          tagOf(kind),
          childSchema || isSingle(occurs)
            ? { type: 'array', items: childSchema?.(kind) ?? {}, ...(isSingle(occurs) ? { maxItems: 1 } : {}) }
            : {},
        ]),
        children.filter(([, occurs]) => isNeeded(occurs)).map(([kind]) => tagOf(kind)),
      ),
    },
  };
}

export function languageSchema(language: Readonly<Record<string, Shape>>, root: string): JsonSchema {
  const key = (kind: string): string => kind.replaceAll('/', '.');
  const link = (kind: string): JsonSchema => ({ $ref: `#/definitions/${key(kind)}` });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'An AORSL scenario as aorsim checks it',
    allOf: [link(root)],
    definitions: Object.fromEntries(
      Object.entries(language).map(([kind, shape]) => [key(kind), schemaOf(shape, link)]),
    ),
  };
}
