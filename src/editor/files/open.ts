// From the files that the user has picked, loose, in folders or in a zip, to projects.
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { base64Of } from '../../compiler/page.ts';
import { decodedHref } from '../../scenario/href.ts';
import { MAX_BYTES } from '../../scenario/include.ts';
import { EncodingError, decode } from '../../scenario/xml/decode.ts';
import { byPath, looksLikeScenario, markupOf, type Attachments, type Project } from '../project.ts';
import { MOST_FILES, TOO_MANY, isClutter, type Picked } from './dropped.ts';
import { baseName, folderOf, resolvePath } from './paths.ts';

/** By path. */
export type Opened = ReadonlyMap<string, Uint8Array>;

const MOST_SCENARIOS = 100;
const INCLUDE = /<(?:[\w.-]+:)?include\s[^<>]*?\bhref\s*=\s*["']([^"'<]+)/g;

/** Counts files before they are read or unpacked. */
class Allowance {
  private bytes = 0;
  private files = 0;

  take(bytes: number): void {
    if (++this.files > MOST_FILES) throw new Error(TOO_MANY);
    if ((this.bytes += bytes) > MAX_BYTES) throw new Error('A scenario with its files may have at most 64 MB.');
  }
}

async function bytesIn(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw new Error(`${file.name} cannot be read.`, { cause: error });
  }
}

function unzipped(name: string, zip: Uint8Array, allowance: Allowance): [string, Uint8Array][] {
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    const isWanted = !/[\\/]$/.test(name) && !isClutter(resolvePath(name, ''));
    if (isWanted) allowance.take(originalSize);
    return isWanted;
  };
  try {
    return Object.entries(unzipSync(zip, { filter })).map(([path, bytes]) => [resolvePath(path, ''), bytes]);
  } catch (error) {
    // Only fflate's own errors have a code.
    if (!Object.hasOwn(error as object, 'code')) throw error;
    throw new Error(`${name} cannot be unpacked: it is damaged, or has a password.`, { cause: error });
  }
}

/** Rejects with a message for the user. */
export async function readFiles(picked: readonly Picked[]): Promise<Opened> {
  const wanted = picked.filter(({ path }) => !isClutter(path));
  const [onDisk, unpacked] = [new Allowance(), new Allowance()];
  for (const { file } of wanted) onDisk.take(file.size);
  const opened: [string, Uint8Array][] = [];
  for (const { path, file } of wanted) {
    const bytes = await bytesIn(file);
    if (/^[^/]*\.zip$/i.test(path)) opened.push(...unzipped(path, bytes, unpacked));
    else opened.push([path, bytes]);
  }
  const twice = opened.find(([path], index) => opened.findIndex(([other]) => other === path) < index);
  if (twice) throw new Error(`Two of these files are named ${twice[0]}. Open them one after the other.`);
  return new Map(opened);
}

/** Empty for a file that is no XML. An included one that cannot be decoded gets its error from the compiler. */
function xmlOf(path: string, bytes: Uint8Array): string {
  const ifXml = (text: string): string => (/\.xml$/i.test(path) || /^\s*</.test(text) ? text : '');
  try {
    return ifXml(decode(bytes));
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    if (looksLikeScenario(ifXml(error.text))) throw new Error(error.describe(path), { cause: error });
    return '';
  }
}

/** A browser tells only the names of files that are picked one by one, so for those the name must do. */
function includedBy(path: string, xml: string, opened: Opened): string[] {
  const named = Array.from(markupOf(xml).matchAll(INCLUDE), ([, href]) => resolvePath(decodedHref(href.trim()), path));
  return named.map((each) => (opened.has(each) ? each : baseName(each))).filter((each) => each !== path);
}

export function attachmentsOf(opened: Opened): Attachments {
  return Object.fromEntries(Array.from(opened, ([path, bytes]) => [path, base64Of(bytes)]));
}

/** One for each scenario that no other file includes. It gets all files but those in the folders of the others. */
export function projectsIn(opened: Opened): Project[] {
  const texts = Array.from(opened, ([path, bytes]) => ({ path, text: xmlOf(path, bytes), attachments: {} }));
  const included = new Set(texts.flatMap(({ path, text }) => includedBy(path, text, opened)));
  const all = texts.filter(({ text }) => looksLikeScenario(text)).sort(byPath);
  const outermost = all.filter(({ path }) => !included.has(path));
  // Where includes form a cycle, the compiler is to say so.
  const scenarios = outermost.length > 0 ? outermost : all.slice(0, 1);
  if (scenarios.length > MOST_SCENARIOS) throw new Error(`At most ${MOST_SCENARIOS} scenarios can be opened at once.`);
  const others = Object.entries(attachmentsOf(opened)).filter(
    ([path]) => !scenarios.some((each) => each.path === path),
  );
  const folders = scenarios.map(({ path }) => folderOf(path));
  const isOfAnother = (path: string, own: string): boolean =>
    !path.startsWith(own) &&
    !included.has(path) &&
    folders.some((each) => path.startsWith(each) && !own.startsWith(each));
  return scenarios.map((scenario) => ({
    ...scenario,
    attachments: Object.fromEntries(others.filter(([path]) => !isOfAnother(path, folderOf(scenario.path)))),
  }));
}
