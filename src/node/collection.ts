// The scenarios in a folder, each with the files that it needs. Nothing outside the folder is read.
import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { namesOf } from '../codegen/heading.ts';
import { Report } from '../diagnostics/report.ts';
import { byPath, looksLikeScenario, shortName, type Listing } from '../editor/project.ts';
import { descriptionOf } from '../scenario/descriptions.ts';
import { childOf } from '../scenario/element.ts';
import { readScenario } from '../scenario/read.ts';
import { loadMedia, mediaUses } from '../scenario/user-interface/media.ts';
import { EncodingError, decode } from '../scenario/xml/decode.ts';
import { LOCAL_FILES, filesWithin, packagePath } from './files.ts';

/** Of folders. It keeps a home folder that is given by mistake from being searched to its ends. */
const MAX_DEPTH = 3;

class Collection {
  private readonly folder: string;
  private readonly watch: (path: string) => void;

  constructor(folder: string, watch: (path: string) => void) {
    this.folder = attempt(() => realpathSync(folder)) ?? folder;
    this.watch = watch;
  }

  listings(): Listing[] {
    return this.xmlFiles(this.folder, 0)
      .flatMap((file) => this.listing(file) ?? [])
      .sort(byPath);
  }

  private xmlFiles(folder: string, depth: number): string[] {
    this.watch(folder);
    const visit = (entry: Dirent): string[] => {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
      if (entry.isDirectory()) return depth < MAX_DEPTH ? this.xmlFiles(path, depth + 1) : [];
      return /\.xml$/i.test(entry.name) ? [path] : [];
    };
    return attempt(() => readdirSync(folder, { withFileTypes: true }))?.flatMap(visit) ?? [];
  }

  private read(file: string): Uint8Array {
    const bytes = filesWithin(this.folder).read(file);
    this.watch(file);
    return bytes;
  }

  private listing(file: string): Listing | null {
    const local = (name: string): string => relative(this.folder, name).replaceAll(sep, '/');
    let text: string;
    try {
      text = decode(this.read(file));
    } catch (error) {
      return error instanceof EncodingError ? undecodable(local(file), error) : null;
    }
    if (!looksLikeScenario(text)) return null;
    const attachments = new Map<string, string>();
    const read = (name: string): Uint8Array => {
      const bytes = this.read(name);
      attachments.set(local(name), Buffer.from(bytes).toString('base64'));
      return bytes;
    };
    const [report, files] = [new Report(), { ...LOCAL_FILES, read, bundlePackage: undefined }];
    const scenario = readScenario(text, file, report, files);
    if (scenario) loadMedia(mediaUses(childOf(scenario.root, 'UserInterface')), file, report, files);
    return {
      path: local(file),
      text,
      attachments: Object.fromEntries(attachments),
      title: scenario ? namesOf(scenario).title : shortName(local(file)),
      description: scenario ? descriptionOf(scenario.root, scenario.model) : '',
    };
  }
}

/** The gallery says why, and offers no garbled text to run or save. */
function undecodable(path: string, error: EncodingError): Listing | null {
  if (!looksLikeScenario(error.text)) return null;
  const description = error.describe(path);
  return { path, text: description, attachments: {}, title: shortName(path), description };
}

/** With no folder, the shipped scenarios. `watch` is told of each file and folder that is looked at. */
export function collectionIn(folder: string | undefined, watch: (path: string) => void = () => {}): Listing[] {
  return new Collection(folder ?? packagePath('scenarios'), watch).listings();
}

/** What cannot be read is no part of the collection. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
