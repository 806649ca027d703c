// Has ajv compile the language's schemas ahead of time. Doing that at each start would be a sixth of a short run.
import { writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { importSource, isNewerThan } from './sources.mjs';

const TARGET = 'src/scenario/validators.generated.js';
const FOLDER = 'src/scenario/language';

export async function buildValidators() {
  if (isNewerThan(TARGET, FOLDER, 'scripts/build-validators.mjs')) return;
  const { validatedSchemas } = await importSource(`${FOLDER}/validated-schemas.ts`);
  const options = { allErrors: true, allowUnionTypes: true, ownProperties: true, messages: false, $data: true };
  const ajv = new Ajv({ ...options, code: { source: true, esm: true } });
  const named = [...validatedSchemas()].map(([key, schema], index) => ({ key, schema, name: `fits${index}` }));
  for (const { schema, name } of named) ajv.addSchema(schema, name);
  const code = standaloneCode(ajv, Object.fromEntries(named.map(({ name }) => [name, name])));
  const entries = named.map(({ key, name }) => `[${JSON.stringify(key)}, ${name}]`);
  writeFileSync(TARGET, `${code}\nexport const VALIDATORS = new Map([${entries.join(',\n')}]);\n`);
}
