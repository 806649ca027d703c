// Writes schema/ and docs/language.md from the declaration of the language.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = ['src/scenario/language/generated-files.ts'];
const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
const { generatedFiles } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
