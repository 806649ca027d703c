// A scenario with its includes, tables and scripts as plain data, so that it compiles alike where there are no files.
import { createHash } from 'node:crypto';
import type { Source } from '../compiler/compile.ts';
import type { Files, Package } from '../scenario/include.ts';

export interface Parcel {
  /** Names and contents in base64, in the order of reading. The first is the scenario itself. */
  readonly files: [name: string, content: string][];
  readonly links: [href: string, from: string, name: string][];
}

/** A bundled package travels as a file of this name. */
const packageName = (specifier: string, from: string): string => JSON.stringify(['package', specifier, from]);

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
  const bundlePackage: Files['bundlePackage'] =
    files.bundlePackage &&
    ((specifier, from) => {
      const bundled = files.bundlePackage?.(specifier, from) as Package;
      parcel.files.push([packageName(specifier, from), Buffer.from(JSON.stringify(bundled)).toString('base64')]);
      return bundled;
    });
  return { source: { ...original, files: { ...files, isFile: undefined, resolve, read, bundlePackage } }, parcel };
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
  const bundlePackage = (specifier: string, from: string): Package =>
    JSON.parse(Buffer.from(read(packageName(specifier, from))).toString()) as Package;
  const [[fileName]] = files;
  return { content: read(fileName), fileName, files: { resolve, read, bundlePackage } };
}

export function sha256(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex');
}

/** Of the contents alone, so that a scenario may move. */
export function digestOf({ files }: Parcel): string {
  return sha256(files.map(([, content]) => content));
}
