// Files from the user's disk, and to it.
import { base64Of } from '../compiler/page.ts';
import { MAX_BYTES } from '../scenario/include.ts';
import { EncodingError, decode } from '../scenario/xml/decode.ts';
import { looksLikeScenario, type Attachments } from './project.ts';

export interface Opened {
  readonly scenarios: readonly { readonly path: string; readonly text: string }[];
  /** All the other files. */
  readonly attachments: Attachments;
}

async function contentOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw new Error(`${file.name} cannot be read.`, { cause: error });
  }
}

/** Nothing for a file that is no text. An included one gets its error from the compiler. */
function textOf(file: File, bytes: Uint8Array): string {
  try {
    return decode(bytes);
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    if (looksLikeScenario(error.text)) throw new Error(error.describe(file.name), { cause: error });
    return '';
  }
}

/** Rejects with a message for the user. */
export async function readFiles(files: readonly File[]): Promise<Opened> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error('A scenario with its files may have at most 64 MB.');
  const scenarios: { path: string; text: string }[] = [];
  const others: [string, string][] = [];
  for (const file of files) {
    const bytes = await contentOf(file);
    const text = /^(image|audio)\//.test(file.type) ? '' : textOf(file, bytes);
    if (looksLikeScenario(text)) scenarios.push({ path: file.name, text });
    else others.push([file.name, base64Of(bytes)]);
  }
  return { scenarios, attachments: Object.fromEntries(others) };
}

/** A browser writes UTF-8, whatever the file was when it was opened, and other programs trust the declaration. */
export function declaredAsUtf8(xml: string): string {
  return xml.replace(/^(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8["'])[\w.-]+/i, '$1UTF-8');
}
