// A scenario with its includes as plain data, so that it compiles alike where there are no files.
import { createHash } from 'node:crypto';
import type { Source } from '../compiler/compile.ts';

export interface Parcel {
  /** Names and contents in base64, in the order of reading. The first is the scenario itself. */
  readonly files: [name: string, content: string][];
  readonly links: [href: string, from: string, name: string][];
}

/** Compiling the returned source fills the parcel. */
export function packing(original: Source): { source: Source; parcel: Parcel } {
  const { content, fileName, files } = original;
  const parcel: Parcel = { files: [[fileName, Buffer.from(content).toString('base64')]], links: [] };
  if (!files) return { source: original, parcel };
  const resolve = (href: string, from: string): string => {
    const name = files.resolve(href, from);
    parcel.links.push([href, from, name]);
    return name;
  };
  const read = (name: string): Uint8Array => {
    const bytes = files.read(name);
    parcel.files.push([name, Buffer.from(bytes).toString('base64')]);
    return bytes;
  };
  return { source: { ...original, files: { resolve, read } }, parcel };
}

export function unpack({ files, links }: Parcel): Source {
  const contents = new Map(files);
  const names = new Map(links.map(([href, from, name]) => [JSON.stringify([href, from]), name]));
  const read = (name: string): Uint8Array => {
    const content = contents.get(name);
    if (content === undefined) throw new Error('there is no such file');
    return Buffer.from(content, 'base64');
  };
  const resolve = (href: string, from: string): string => names.get(JSON.stringify([href, from])) ?? href;
  const [[fileName]] = files;
  return { content: read(fileName), fileName, files: { resolve, read } };
}

export function sha256(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex');
}

/** Of the contents alone, so that a scenario may move. */
export function digestOf({ files }: Parcel): string {
  return sha256(files.map(([, content]) => content));
}
