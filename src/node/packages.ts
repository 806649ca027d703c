// What esbuild does for scripts: it bundles the npm packages that they import, and places syntax errors.
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import type * as Esbuild from 'esbuild';
import { crc32 } from '../math/crc.ts';
import type { Files, Package } from '../scenario/include.ts';

const NO_NODE = "is one of Node's own modules, and a script must run in a page too";

/** An import would slow the start of every other scenario. */
const esbuild = (): typeof Esbuild => createRequire(import.meta.url)('esbuild') as typeof Esbuild;

export const findSyntaxError: NonNullable<Files['findSyntaxError']> = (code) => {
  try {
    esbuild().transformSync(code, { loader: 'ts', logLevel: 'silent' });
    return undefined;
  } catch (error) {
    const { text, location } = (error as Partial<Esbuild.TransformFailure>).errors?.[0] ?? {};
    return text && location ? { message: text, line: location.line, column: location.column } : undefined;
  }
};

function reasonFor(specifier: string, error: unknown): string {
  const { text = (error as Error).message, location } = (error as Partial<Esbuild.BuildFailure>).errors?.[0] ?? {};
  const missing = /^Could not resolve "(.*)"/.exec(text)?.[1];
  if (missing === specifier) return 'it is not installed. Run npm install in the folder of the scenario';
  if (missing !== undefined && isBuiltin(missing)) return `it imports ${missing}, which ${NO_NODE}`;
  return location ? `${text} (${location.file}:${location.line})` : text;
}

/** Throws an error whose message says why it cannot be had. */
export function bundlePackage(specifier: string, from: string): Package {
  if (isBuiltin(specifier) || specifier.startsWith('node:')) throw new Error(`it ${NO_NODE}`);
  const folder = resolve(dirname(from));
  try {
    const { outputFiles, metafile } = esbuild().buildSync({
      stdin: { contents: `export * as namespace from ${JSON.stringify(specifier)};`, resolveDir: folder },
      ...{ absWorkingDir: folder, bundle: true, write: false, metafile: true, logLevel: 'silent' },
      ...{ format: 'iife', globalName: '$package', platform: 'browser', target: 'es2022', tsconfigRaw: {} },
      ...{ minifyWhitespace: true, lineLimit: 400, legalComments: 'inline' },
      // So that it becomes the portable `Math.pow`.
      supported: { 'exponent-operator': false },
    });
    const inputs = Object.entries(metafile.inputs).filter(([name, { bytes }]) => name !== '<stdin>' && bytes > 0);
    const checksum = inputs.reduce((sum, [name]) => crc32(readFileSync(resolve(folder, name)), sum), 0);
    return { code: outputFiles[0].text, checksum: checksum.toString(16).padStart(8, '0') };
  } catch (error) {
    throw new Error(reasonFor(specifier, error), { cause: error });
  }
}
