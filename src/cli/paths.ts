// Refuses paths of outputs that would destroy something.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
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
