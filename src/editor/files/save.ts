// A project on the user's disk: as its XML file, as a zip, or in a folder.
import { zipSync } from 'fflate';
import { saveFile } from '../../player/save-file.ts';
import { bytesOf, shortName, type Project } from '../project.ts';
import { declaredAsUtf8 } from './content.ts';
import { baseName, relativePath, resolvePath } from './paths.ts';

declare const showDirectoryPicker: (options: { mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>;

type Entry = readonly [path: string, bytes: Uint8Array<ArrayBuffer>];

export const canSaveFolder = 'showDirectoryPicker' in globalThis;

/** By their paths in one folder. Where the scenario names files above it, it lies that much deeper. */
function entriesOf({ path, text, attachments }: Project): Entry[] {
  const others = Object.entries(attachments).map(([each, content]): Entry => [
    relativePath(each, path),
    bytesOf(content),
  ]);
  const depth = Math.max(0, ...others.map(([name]) => name.split('/').lastIndexOf('..') + 1));
  const scenario = `${shortName(path)}/`.repeat(depth) + baseName(path);
  return [
    [scenario, new TextEncoder().encode(declaredAsUtf8(text))],
    ...others.map(([name, bytes]): Entry => [resolvePath(name, scenario), bytes]),
  ];
}

export function download(project: Project): void {
  const [name, entries] = [shortName(project.path), entriesOf(project)];
  if (entries.length === 1) return saveFile(new Blob([entries[0][1]], { type: 'application/xml' }), `${name}.xml`);
  const zip = zipSync(Object.fromEntries(entries.map(([path, bytes]) => [`${name}/${path}`, bytes])));
  saveFile(new Blob([zip], { type: 'application/zip' }), `${name}.zip`);
}

async function fileIn(top: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  let folder = top;
  for (const name of path.split('/').slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(baseName(path), { create });
}

async function wouldReplace(folder: FileSystemDirectoryHandle, [path, bytes]: Entry): Promise<boolean> {
  const present = await fileIn(folder, path, false).catch(() => null);
  if (!present) return false;
  const old = new Uint8Array(await (await present.getFile()).arrayBuffer());
  return old.length !== bytes.length || old.some((byte, at) => byte !== bytes[at]);
}

/** It asks for the folder, and before it replaces a file. Resolves to the folder's name, or null if the user declines. */
export async function saveInFolder(project: Project): Promise<string | null> {
  const folder = await showDirectoryPicker({ mode: 'readwrite' }).catch((error: DOMException) => {
    if (error.name !== 'AbortError') throw error;
  });
  if (!folder) return null;
  const [entries, replaced] = [entriesOf(project), [] as string[]];
  for (const entry of entries) if (await wouldReplace(folder, entry)) replaced.push(entry[0]);
  if (replaced.length > 0 && !confirm(`Replace ${replaced.join(', ')} in the folder ${folder.name}?`)) return null;
  for (const [path, bytes] of entries) {
    const stream = await (await fileIn(folder, path, true)).createWritable();
    await stream.write(bytes);
    await stream.close();
  }
  return folder.name;
}
