// Compiles the engine's core from AssemblyScript to src/engine/core.wasm, which the bundles and the tests import.
import { existsSync, readFileSync } from 'node:fs';
import { isNewerThan } from './sources.mjs';

const TARGET = 'src/engine/core.wasm';
const FOLDER = 'src/engine/core';

/** TypeScript's parser, which the linter and the formatter use, takes no decorator on a function. So those are comments. */
function readSource(path) {
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll(/^\/\/ @inline$/gm, '@inline') : null;
}

/** With `keepsNames`, a profile shows the core's functions by name. */
async function compile(keepsNames) {
  const asc = await import('assemblyscript/asc');
  const { error } = await asc.main(
    [
      ...[`${FOLDER}/index.ts`, '--outFile', TARGET, '--optimizeLevel', '3', '--shrinkLevel', '0', '--noAssert'],
      // Every class is unmanaged, so of the runtime only the allocator is left. Vectors never cross to the host.
      ...['--runtime', 'minimal', '--use', 'abort=', '--enable', 'simd', '--disableWarning', '112'],
      ...(keepsNames ? ['--debug'] : []),
    ],
    { stderr: process.stderr, readFile: readSource },
  );
  if (error) throw error;
}

export async function buildCore() {
  const keepsNames = process.env.AORSIM_PROFILE === '1';
  const isCurrent = isNewerThan(TARGET, FOLDER, 'scripts/build-core.mjs');
  if (!isCurrent || readFileSync(TARGET).includes('beginTick') !== keepsNames) await compile(keepsNames);
}
