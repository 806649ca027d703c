// The programs that some tests need besides Node.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first on PATH with one of these names that `isFit`. */
export function findProgram(programs: readonly string[], isFit?: (path: string) => boolean): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  return paths.find((path) => existsSync(path) && (isFit?.(path) ?? true));
}

/** `lack` says what is missing, if anything is. The suite is then skipped aloud, or fails where skipping is forbidden. */
export function describeUnless(lack: string | false, title: string, suite: () => void): void {
  if (lack === false) return describe(title, suite);
  if (process.env.AORSIM_NO_SKIP === '1') return test(title, () => Promise.reject(new Error(lack)));
  process.stderr.write(`\n*** SKIPPED: ${title}. ${lack} ***\n\n`);
  describe.skip(title, suite);
}
