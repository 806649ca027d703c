// Bytes to text, however an editor saved them.

function encodingByFirstBytes([first, second]: Uint8Array): string | null {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return null;
}

function declaredEncoding(bytes: Uint8Array): string {
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, 400));
  return /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)/.exec(head)?.[1] ?? 'utf-8';
}

function tryDecoding(bytes: Uint8Array, encoding: string): string | null {
  try {
    // Streaming keeps Node from taking Windows-1252 for Latin-1, which loses the euro sign and typographic quotes.
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return null;
  }
}

/**
 * Editors change the encoding and leave the declaration, so the bytes decide: text that is valid UTF-8 is hardly
 * ever anything else, and what is not valid in its declared encoding was saved by Windows.
 */
function decodeBytes(bytes: Uint8Array): string {
  const wide = encodingByFirstBytes(bytes);
  if (wide !== null) return new TextDecoder(wide).decode(bytes);
  const declared = declaredEncoding(bytes).replace(/^utf-?16.*/i, 'utf-8');
  return tryDecoding(bytes, 'utf-8') ?? tryDecoding(bytes, declared) ?? tryDecoding(bytes, 'windows-1252') ?? '';
}

/** The text with no byte order mark, and LF for every line end. */
export function decode(source: string | Uint8Array): string {
  const text = typeof source === 'string' ? source : decodeBytes(source);
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
