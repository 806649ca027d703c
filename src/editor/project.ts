// A scenario with the files that it needs, as the editor is given it and passes it on.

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

/** Also if it has errors, since the editor is where they are mended. */
export const looksLikeScenario = (text: string): boolean => /<([\w.-]+:)?SimulationScenario\b/.test(text);

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export const byPath = (a: Project, b: Project): number => a.path.localeCompare(b.path, 'en', { numeric: true });

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The file's name without its ending, or its folder's if it has the usual one. */
export function shortName(path: string): string {
  return baseName(path.replace(/\/scenario\.xml$/i, '').replace(/\.xml$/i, ''));
}
