// A scenario with the files that it needs, as the editor is given it and passes it on.
import { baseName } from './files/paths.ts';

/** Base64, by path from the top of the collection, with `/` between its parts. */
export type Attachments = Readonly<Record<string, string>>;

export interface Project {
  readonly path: string;
  readonly text: string;
  /** Its includes, tables, scripts and media. */
  readonly attachments: Attachments;
}

export interface Listing extends Project {
  readonly title: string;
  readonly description: string;
}

export interface Exhibit extends Listing {
  /** Changes with the scenario's files and with aorsim's own code, and so whenever its picture could. */
  readonly stamp: string;
}

/** The ids of the page's inert script elements: the gallery, and code that runs elsewhere. `kit` runs any scenario. */
export type PagePart = 'gallery' | 'compiler' | 'kit' | 'unpack';

export function pagePart(id: PagePart): string {
  return document.getElementById(id)?.textContent ?? '';
}

const NO_ELEMENT = /<!--[^]*?(-->|$)|<\?[^]*?(\?>|$)|<!DOCTYPE[^>[]*(\[[^]*?(\]\s*>|$)|>)/g;

/** Without comments and declarations, which may mention any tag. */
export const markupOf = (xml: string): string => xml.replace(NO_ELEMENT, '');

/** By its first tag alone, since the editor is where errors are mended. */
export const looksLikeScenario = (xml: string): boolean =>
  /^[^<]*<([\w.-]+:)?SimulationScenario(?![\w.:-])/.test(markupOf(xml));

/** By path, the new content of each file that has changed; null for one that is gone. */
export type FileChanges = Readonly<Record<string, string | null>>;

/** The parts of a project that have changed. */
export interface Edit {
  readonly path?: string;
  readonly text?: string;
  readonly files?: FileChanges;
}

export function withChanges(attachments: Attachments, changes: FileChanges): Attachments {
  const entries = Object.entries({ ...attachments, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

export function edited({ attachments, ...project }: Project, { files, ...parts }: Edit): Project {
  const { path, text } = { ...project, ...parts };
  return { path, text, attachments: files ? withChanges(attachments, files) : attachments };
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export const byPath = (a: Project, b: Project): number => a.path.localeCompare(b.path, 'en', { numeric: true });

/** The file's name without its ending, or its folder's if it has the usual one. */
export function shortName(path: string): string {
  return baseName(path.replace(/\/scenario\.xml$/i, '').replace(/\.xml$/i, ''));
}
