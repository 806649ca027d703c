// Finds and reads scenarios on disk.
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Source } from '../compiler/compile.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { decodedHref } from '../scenario/href.ts';
import { MAX_BYTES, type Files } from '../scenario/include.ts';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than is allowed',
  ENAMETOOLONG: 'its name is too long',
  ELOOP: 'its path runs through a loop of links',
};

/** Why a file operation failed, in plain words. */
export function reasonFor(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

/** A path inside the installed package. */
export function packagePath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...parts);
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export function shippedScenarios(): string[] {
  const folder = packagePath('scenarios');
  return existsSync(folder) ? readdirSync(folder).filter((name) => existsSync(join(folder, name, 'scenario.xml'))) : [];
}

function readBytes(path: string): Uint8Array {
  try {
    if (statSync(path).size > MAX_BYTES) throw new Error('a scenario with its includes may have at most 64 MB');
    return readFileSync(path);
  } catch (error) {
    throw new Error(reasonFor(error), { cause: error });
  }
}

export const LOCAL_FILES: Files = {
  resolve: (href, from) => (isAbsolute(href) ? decodedHref(href) : join(dirname(from), decodedHref(href))),
  read: readBytes,
  isFile: (name) => existsSync(name) && statSync(name).isFile(),
};

/** Reads nothing outside `folder`, whichever path or link leads there. */
export function filesWithin(folder: string): Files {
  const read = (file: string): Uint8Array => {
    // One that is missing gets its usual message.
    if (!existsSync(file)) return readBytes(file);
    const route = relative(realpathSync(folder), realpathSync(file));
    const isInside = route.split(sep)[0] !== '..' && !isAbsolute(route);
    if (!isInside || !statSync(file).isFile()) throw new Error('it is no file of the folder that was given');
    return readBytes(file);
  };
  return { ...LOCAL_FILES, read };
}

/** The file that a user means: a file, a folder with `scenario.xml`, or else a shipped scenario. */
export function scenarioPath(given: string): string {
  if (!existsSync(given))
    return shippedScenarios().includes(given) ? packagePath('scenarios', given, 'scenario.xml') : given;
  return statSync(given).isDirectory() ? join(given, 'scenario.xml') : given;
}

function missingHint(fileName: string): string | undefined {
  if (existsSync(`${fileName}.xml`)) return `Did you mean "${fileName}.xml"?`;
  if (!/^[\w-]+$/.test(fileName)) return undefined;
  const shipped = shippedScenarios();
  return suggest(fileName, shipped) ?? `The shipped scenarios are ${shipped.join(', ')}.`;
}

/** Throws a `ScenarioError` if it cannot be read. */
export function readSource(given: string, files = LOCAL_FILES): Source {
  const fileName = scenarioPath(given);
  try {
    return { content: files.read(fileName), fileName, files };
  } catch (error) {
    const hint = missingHint(fileName);
    const message = `This scenario cannot be read: ${(error as Error).message}`;
    throw new ScenarioError([
      { severity: 'error', code: 'unreadable', message, file: fileName, line: 1, column: 1, ...(hint ? { hint } : {}) },
    ]);
  }
}
