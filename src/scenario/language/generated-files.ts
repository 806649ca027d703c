// The files that are written from the declaration of the language.
import { LANGUAGE_ATTRIBUTE } from './code.ts';
import { CHAPTERS, LANGUAGE } from './index.ts';
import { languageSchema } from './json-schema.ts';
import { PHYSICAL, SENSOR_ATTRIBUTES } from './physical.ts';
import { referencePage } from './reference-page.ts';
import { languageXsd } from './xsd.ts';

const ROOT = 'SimulationScenario';
const SHARED = {
  'Physical attributes': PHYSICAL,
  'Perception attributes': SENSOR_ATTRIBUTES,
  'Language attribute': LANGUAGE_ATTRIBUTE,
};

/** By path in the project. */
export function generatedFiles(): Record<string, string> {
  const { definitions, ...head } = languageSchema(LANGUAGE, ROOT);
  // A line for each element keeps both the file and its changes short.
  const lines = Object.entries(definitions as object).map(
    ([name, schema]) => `${JSON.stringify(name)}:${JSON.stringify(schema)}`,
  );
  return {
    'schema/aorsl.schema.json': `${JSON.stringify(head).slice(0, -1)},"definitions":{\n${lines.join(',\n')}\n}}\n`,
    'schema/aorsl.xsd': languageXsd(LANGUAGE, ROOT),
    'docs/language.md': referencePage(CHAPTERS, SHARED),
  };
}
