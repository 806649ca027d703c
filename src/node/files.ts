// Finds and reads scenarios on disk.
import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Source } from '../compiler/compile.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { decodedHref } from '../scenario/href.ts';
import { MAX_BYTES, type Files } from '../scenario/include.ts';
import type { MediaFiles } from '../scenario/user-interface/media.ts';
import { bundlePackage, findSyntaxError } from './packages.ts';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program is using it',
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
  while (!['dist', 'src', ''].includes(basename(folder))) folder = dirname(folder);
  return join(folder, '..', ...parts);
}

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

export function shippedScenarios(): string[] {
  const folder = packagePath('scenarios');
  return existsSync(folder) ? readdirSync(folder).filter((name) => existsSync(join(folder, name, 'scenario.xml'))) : [];
}

function readBytes(path: string): Uint8Array {
  try {
    if (statSync(path).size > MAX_BYTES) throw new Error('a file may have at most 64 MB');
    return readFileSync(path);
  } catch (error) {
    throw new Error(reasonFor(error), { cause: error });
  }
}

export const LOCAL_FILES: Files = {
  resolve: (href, from) => (isAbsolute(href) ? decodedHref(href) : join(dirname(from), decodedHref(href))),
  read: readBytes,
  isFile: (name) => existsSync(name) && statSync(name).isFile(),
  isOutside: (name, owners) => isOutside(name, owners, []),
  bundlePackage,
  findSyntaxError,
};

/** Once all links are followed. */
function isWithin(file: string, folders: readonly string[]): boolean {
  const routes = folders.map((folder) => relative(realpathSync(folder), realpathSync(file)));
  return routes.some((route) => route.split(sep)[0] !== '..' && !isAbsolute(route));
}

/** One that is missing gets its usual message. */
function isOutside(name: string, owners: readonly string[], roots: readonly string[]): boolean {
  return existsSync(name) && !isWithin(name, [...roots, ...owners.map(dirname).filter(isFolder)]);
}

/** Tables and scripts may also come from `roots`. */
export function withRoots(files: Files, roots: readonly string[]): Files {
  return { ...files, isOutside: (name, owners) => isOutside(name, owners, roots) };
}

/** Reads nothing outside `folders`, whichever path or link leads there. */
export function filesWithin(...folders: string[]): Files {
  const read = (file: string): Uint8Array => {
    // One that is missing gets its usual message.
    if (!existsSync(file)) return readBytes(file);
    if (!isWithin(file, folders) || !statSync(file).isFile())
      throw new Error('it is no file of the folder that was given');
    return readBytes(file);
  };
  return { ...LOCAL_FILES, read };
}

/** A page takes media only from `roots`, from the scenario's folder, and from that of the included file that names them. */
export function filesForPage(files: Files, roots: readonly string[]): MediaFiles {
  return {
    ...withRoots(files, roots),
    isPrivate: (name, owners) => !isWithin(name, [...roots, ...owners.map(dirname)]),
  };
}

/** A folder with no scenario in it, such as a sweep's, does not hide a shipped name. */
export const isShippedName = (given: string): boolean =>
  !existsSync(isFolder(given) ? join(given, 'scenario.xml') : given) && shippedScenarios().includes(given);

/** The file that a user means: a file, a folder with `scenario.xml`, or else a shipped scenario. */
export function scenarioPath(given: string): string {
  if (isShippedName(given)) return packagePath('scenarios', given, 'scenario.xml');
  return isFolder(given) ? join(given, 'scenario.xml') : given;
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
