// Finds the pictures and recordings that a user interface names. One that cannot be had is a warning at its line.
import type { Report } from '../../diagnostics/report.ts';
import type { Position } from '../../diagnostics/source.ts';
import { positionOf, walk, type Element } from '../element.ts';
import type { Files } from '../include.ts';
import { imagesIn } from './markup.ts';
import { FORMATS, mediaTypeOf, type MediaKind } from './media-types.ts';

export interface MediaFile {
  readonly path: string;
  /** Such as `image/png`. */
  readonly type: string;
  readonly bytes: Uint8Array;
}

/** For a page, which is passed on with its media. */
export interface MediaFiles extends Files {
  /** Whether the file may not go into a page of the scenario whose files are `owners`. */
  isPrivate?(name: string, owners: readonly string[]): boolean;
}

export interface MediaUse {
  readonly name: string;
  readonly kind: MediaKind;
  readonly at: Position;
}

const FOLDERS = {
  image: ['media/images/', 'media/img/', 'media/', ''],
  audio: ['media/sounds/', 'media/sound/', 'media/music/', 'media/', ''],
};
const FALLBACKS = { image: 'a plain colour stands in', audio: 'it stays silent' };
const KINDS: Partial<Record<string, MediaKind>> = {
  ...{ texture: 'image', backgroundImage: 'image', image: 'image', icon: 'image' },
  ...{ soundFile: 'audio', introSoundFile: 'audio' },
};

/** What a map's results are for. */
function targetOf({ kind, attributes }: Element): string | undefined {
  const { shapeProperty, cellViewProperty, spaceViewProperty } = attributes as Record<string, string | undefined>;
  return kind === 'SoundFileSonificationMap' ? 'soundFile' : (shapeProperty ?? cellViewProperty ?? spaceViewProperty);
}

/** The first use of each name, in document order. */
export function mediaUses(userInterface: Element | undefined): MediaUse[] {
  const uses = new Map<string, MediaUse>();
  const add = (written: unknown, kind: MediaKind | undefined, at: Position): void => {
    const name = String(written).trim();
    if (kind && name !== '' && !uses.has(name)) uses.set(name, { name, kind, at });
  };
  if (!userInterface) return [];
  walk(userInterface, (element) => {
    for (const [attribute, value] of Object.entries<unknown>(element.attributes)) {
      const role = /^v\d$/.test(attribute) ? (targetOf(element) ?? '') : attribute;
      add(value, KINDS[role], positionOf(element, attribute));
    }
    if (element.kind === 'HtmlText')
      for (const img of imagesIn(element.xml)) add(img.get('src') ?? '', 'image', img.at);
  });
  return [...uses.values()];
}

function candidatesFor({ name, kind, at }: MediaUse, scenarioFile: string, files: Files): string[] {
  const written = name.replaceAll('\\', '/');
  const endings = kind === 'audio' && !/\.\w{2,4}$/.test(name) ? ['.mp3', '.ogg', '.wav', ''] : [''];
  const hrefs = FOLDERS[kind].flatMap((folder) => endings.map((ending) => folder + written + ending));
  return [...new Set([scenarioFile, at.file.name])].flatMap((from) => hrefs.map((href) => files.resolve(href, from)));
}

/** The file, or else why not. */
function load(use: MediaUse, scenarioFile: string, files: MediaFiles | undefined): MediaFile | [string, string?] {
  const folder = FOLDERS[use.kind][0];
  const advice = `Put it beside the scenario, or in ${folder} there.`;
  if (/^([a-z][a-z\d+.-]*:|[/\\])/i.test(use.name)) return ['is not named by a relative path', advice];
  const path = files && candidatesFor(use, scenarioFile, files).find((each) => files.isFile?.(each));
  if (!files || path === undefined) return ['is not found', advice];
  try {
    if (files.isPrivate?.(path, [scenarioFile, use.at.file.name]))
      return [
        "lies outside the scenario's folder",
        `${advice} To pass it on in the page from where it is, add --root DIR.`,
      ];
    const bytes = files.read(path);
    const type = mediaTypeOf(bytes, use.kind);
    return type === undefined ? [`is not ${FORMATS[use.kind]}`] : { path, type, bytes };
  } catch (error) {
    return [`cannot be read (${(error as Error).message})`];
  }
}

/** By the name that the scenario writes. */
export function loadMedia(
  uses: readonly MediaUse[],
  scenarioFile: string,
  report: Report,
  files?: Files,
): Map<string, MediaFile> {
  const media = new Map<string, MediaFile>();
  for (const use of uses) {
    const found = load(use, scenarioFile, files);
    if (!Array.isArray(found)) media.set(use.name, found);
    else {
      const message = `${use.name} ${found[0]}, so ${FALLBACKS[use.kind]}`;
      report.warning(use.at, { code: 'missing-media', message, hint: found[1] });
    }
  }
  return media;
}
