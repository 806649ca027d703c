// Files from the user's disk, and to it.
import { MAX_BYTES } from '../scenario/include.ts';
import { decode } from '../scenario/xml/decode.ts';
import { looksLikeScenario, type Attachments } from './project.ts';

export interface Opened {
  readonly scenarios: readonly { readonly path: string; readonly text: string }[];
  /** All the other files. */
  readonly attachments: Attachments;
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ''));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** Rejects with a message for the user. */
export async function readFiles(files: readonly File[]): Promise<Opened> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error('A scenario with its files may have at most 64 MB.');
  const scenarios: { path: string; text: string }[] = [];
  const others: [string, string][] = [];
  for (const file of files) {
    const text = /^(image|audio)\//.test(file.type) ? '' : decode(new Uint8Array(await file.arrayBuffer()));
    if (looksLikeScenario(text)) scenarios.push({ path: file.name, text });
    else others.push([file.name, await base64Of(file)]);
  }
  return { scenarios, attachments: Object.fromEntries(others) };
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A browser writes UTF-8, whatever the file was when it was opened, and other programs trust the declaration. */
export function declaredAsUtf8(xml: string): string {
  return xml.replace(/^(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8["'])[\w.-]+/i, '$1UTF-8');
}
