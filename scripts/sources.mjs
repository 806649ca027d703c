// What the steps of the build do with files of src/.
import { readdirSync, statSync } from 'node:fs';
import { build } from 'esbuild';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Whether `target` was written after all files of `folder`, and after the script that makes it. */
export function isNewerThan(target, folder, script) {
  const sources = readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);
  return [...sources, script].every((source) => changedAt(source) < changedAt(target));
}

/** The exports of a TypeScript module. */
export async function importSource(path) {
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
