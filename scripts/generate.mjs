// Writes schema/ and docs/language.md from the declaration of the language.
import { writeFileSync } from 'node:fs';
import { importSource } from './sources.mjs';

const { generatedFiles } = await importSource('src/scenario/language/generated-files.ts');
for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
