// Bytes to text, in the encoding that the byte order mark or the XML declaration names, and else UTF-8.
// Node's own TextDecoder misreads Windows-1252.
import { TextDecoder, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { SourceFile } from '../../diagnostics/source.ts';
import { XmlError } from './error.ts';

const WHITE_SPACE = [0x09, 0x0a, 0x0d, 0x20];
const GREATER_THAN = 0x3e;
/** Bytes of a byte order mark. A script may have one, and no tag. */
const LONGEST_MARK = 3;

export class EncodingError extends XmlError {
  /** With U+FFFD for the bytes that do not fit. It serves to place the error, and must not be run or saved. */
  readonly text: string;

  constructor(encoding: string, text: string) {
    const hint =
      'Save it as UTF-8, or name its encoding in its first line: <?xml version="1.0" encoding="windows-1252"?>.';
    super(Math.max(0, text.indexOf('\uFFFD')), `The file has bytes that are not ${encoding}`, hint, 'encoding');
    this.text = text;
  }

  /** For where there is no list of diagnostics. */
  describe(fileName: string): string {
    const { line } = new SourceFile(fileName, this.text).lineAndColumn(this.offset);
    return `${fileName}, line ${line}: ${this.message}. ${this.hint}`;
  }
}

const normalised = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** The text with no byte order mark, and LF for every line end. Throws an `EncodingError`. */
export function decode(source: string | Uint8Array): string {
  if (typeof source === 'string') return normalised(source);
  // The sniffer gets the first tag alone: it allows no white space before that, and would heed a <meta> after it.
  const start = source.findIndex((byte) => !WHITE_SPACE.includes(byte));
  const end = Math.max(source.indexOf(GREATER_THAN) + 1, LONGEST_MARK);
  const encoding = getEncoding(source.subarray(start, end), { defaultEncoding: 'UTF-8' });
  try {
    return normalised(new TextDecoder(encoding, { fatal: true }).decode(source));
  } catch {
    throw new EncodingError(encoding, normalised(legacyHookDecode(source, encoding)));
  }
}
