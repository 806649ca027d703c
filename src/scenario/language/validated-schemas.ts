// The schemas that the build has ajv compile to `validators.generated.js`.
import type { Shape } from './declare.ts';
import { LANGUAGE } from './index.ts';
import { boolean, number, orExpression, text, type JsonSchema } from './values.ts';

/** What the literal of a declared property is read as. */
const DECLARED = [boolean, number(), orExpression(number()), text];

const namesOf = (part: string): JsonSchema => ({
  type: 'object',
  required: { $data: `/rules/${part}/required` },
  propertyNames: { enum: { $data: `/rules/${part}/allowed` } },
});

/**
 * Of the names in an element, which brings the `NameRules` of its shape along. A validator for each shape would make
 * 600 kB of code.
 */
const NAMES: JsonSchema = {
  type: 'object',
  properties: {
    attributes: namesOf('attributes'),
    children: namesOf('children'),
    repeated: { type: 'object', propertyNames: { not: { enum: { $data: '/rules/children/single' } } } },
  },
};

/** By the key under which `check.ts` finds each, which for that of a value is its own text. */
export function validatedSchemas(): Map<string, JsonSchema> {
  const attributes = Object.values<Shape>(LANGUAGE).flatMap((shape) => Object.values(shape.attributes));
  const types = [...attributes.map(({ type }) => type), ...DECLARED];
  return new Map([['names', NAMES], ...types.map(({ schema }) => [JSON.stringify(schema), schema] as const)]);
}
