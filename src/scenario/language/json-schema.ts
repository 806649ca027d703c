// The declaration as JSON Schema. An element is `{ attributes: {...}, children: { Tag: [...] } }`, with its
// attributes read as their types.
import { tagOf, type Shape } from './declare.ts';
import type { JsonSchema } from './values.ts';

/** Which attributes and children an element may and must have, and which children only once. */
export interface NameRules {
  readonly attributes: Readonly<Record<'allowed' | 'required', string[]>>;
  readonly children: Readonly<Record<'allowed' | 'required' | 'single', string[]>>;
}

export function nameRulesOf({ attributes, children }: Shape): NameRules {
  const allowed = Object.keys(attributes);
  const tagsThatOccur = (marks: string): string[] =>
    Object.entries(children).flatMap(([kind, occurs]) => (marks.includes(occurs) ? tagOf(kind) : []));
  return {
    attributes: { allowed, required: allowed.filter((name) => attributes[name].isRequired) },
    children: { allowed: tagsThatOccur('1?+*'), required: tagsThatOccur('1+'), single: tagsThatOccur('1?') },
  };
}

function closedObject(properties: [string, JsonSchema][], required: string[]): JsonSchema {
  const demands = required.length > 0 ? { required } : {};
  return { type: 'object', properties: Object.fromEntries(properties), ...demands, additionalProperties: false };
}

function schemaOf(shape: Shape, childSchema: (kind: string) => JsonSchema): JsonSchema {
  const { attributes, children } = nameRulesOf(shape);
  const listOf = (kind: string): JsonSchema => ({
    type: 'array',
    items: childSchema(kind),
    ...(children.single.includes(tagOf(kind)) ? { maxItems: 1 } : {}),
  });
  return {
    type: 'object',
    description: shape.doc,
    properties: {
      attributes: closedObject(
        attributes.allowed.map((name) => [name, shape.attributes[name].type.schema]),
        attributes.required,
      ),
      children: closedObject(
        Object.keys(shape.children).map((kind) => [tagOf(kind), listOf(kind)]),
        children.required,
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
