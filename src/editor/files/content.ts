// What a file of a project holds: text that can be edited, or something that can only be shown.
import { base64Of } from '../../compiler/page.ts';
import { mediaTypeOf } from '../../scenario/user-interface/media-types.ts';
import { EncodingError, decode } from '../../scenario/xml/decode.ts';
import { bytesOf, type Edit, type Project } from '../project.ts';

/** Each keystroke stores the whole file. */
const MOST_EDITABLE_BYTES = 4 * 1024 * 1024;

export type Content =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'image' | 'audio'; readonly address: string }
  | { readonly kind: 'other'; readonly reason: string };

/** Null unless it is text in the encoding that it declares, or else in UTF-8. */
export function textOf(bytes: Uint8Array): string | null {
  try {
    const text = decode(bytes);
    return text.includes('\0') ? null : text;
  } catch (error) {
    if (error instanceof EncodingError) return null;
    throw error;
  }
}

export function contentOf(base64: string): Content {
  const bytes = bytesOf(base64);
  const isLarge = bytes.length > MOST_EDITABLE_BYTES;
  const text = isLarge ? null : textOf(bytes);
  if (text !== null) return { kind: 'text', text };
  for (const kind of ['image', 'audio'] as const) {
    const type = mediaTypeOf(bytes, kind);
    if (type !== undefined) return { kind, address: `data:${type};base64,${base64}` };
  }
  return { kind: 'other', reason: isLarge ? 'It has more than 4 MB' : 'It is no text in UTF-8' };
}

/** A browser writes UTF-8, whatever the file was when it was opened, and other programs trust the declaration. */
export function declaredAsUtf8(xml: string): string {
  return xml.replace(/^(\s*<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8["'])[\w.-]+/i, '$1UTF-8');
}

/** In base64. A table gets a byte order mark, which outweighs the `encoding` of its `Table` and a spreadsheet's guess. */
function encodedText(path: string, text: string): string {
  const mark = /\.[ct]sv$/i.test(path) && /\P{ASCII}/u.test(text) ? '\uFEFF' : '';
  return base64Of(new TextEncoder().encode(mark + declaredAsUtf8(text)));
}

export function editOfText(project: Project, path: string, text: string): Edit {
  return path === project.path ? { text } : { files: { [path]: encodedText(path, text) } };
}
