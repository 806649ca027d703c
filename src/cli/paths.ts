// Checks the paths on a command line, and refuses outputs that would destroy something.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Source } from '../compiler/compile.ts';
import { LOCAL_FILES, isFolder, readSource, withRoots } from '../node/files.ts';
import { UsageError } from './errors.ts';

/** The same for two names of one file. */
function identityOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev} ${stats.ino}` : `${resolve(path)} ${crypto.randomUUID()}`;
  } catch {
    return resolve(path);
  }
}

export const isSameFile = (path: string, other: string): boolean => identityOf(path) === identityOf(other);

/** The folders that `--root` opens to a scenario. The editor has no use for it, since it takes all of its folder and no more. */
export function rootsOf(root: string | undefined, isEditor: boolean): string[] {
  if (root === undefined) return [];
  if (isEditor)
    throw new UsageError('--root is for one scenario. The editor takes only files of the folder that it is given.');
  if (!isFolder(root)) throw new UsageError(`--root needs a folder, and ${root} is none.`);
  return [root];
}

/** The scenario that a command names, with the folder of `--root`. */
export function sourceOf(file: string, root: string | undefined): Source {
  return readSource(file, withRoots(LOCAL_FILES, rootsOf(root, false)));
}

export function demandDistinct(inputs: Iterable<string>, outputs: readonly (string | undefined)[]): void {
  const sources = new Set(Array.from(inputs, identityOf));
  const taken = new Set<string>();
  for (const path of outputs.filter((output) => output !== undefined)) {
    if (path === '') throw new UsageError('The path of an output is empty.');
    const identity = path === '-' ? path : identityOf(path);
    if (sources.has(identity)) throw new UsageError(`${path} is the scenario itself, so it cannot be an output.`);
    if (taken.has(identity))
      throw new UsageError(`Two outputs cannot both go to ${path === '-' ? 'standard output' : path}.`);
    taken.add(identity);
  }
}
