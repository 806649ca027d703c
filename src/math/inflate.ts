// Unpacks what the build has packed: DEFLATE (RFC 1951) without blocks that bring their own codes, as zlib's `Z_FIXED`
// writes it. A browser's own `DecompressionStream` would make the start of a simulation asynchronous.

const enum Block {
  stored,
  fixed,
}
const END_OF_BLOCK = 256;
const LONGEST_MATCH = { symbol: 285, length: 258 };

class BitReader {
  private position = 0;
  private readonly bytes: string;

  /** One character for each byte. */
  constructor(bytes: string) {
    this.bytes = bytes;
  }

  /** The lowest bit comes first. */
  number(bits: number): number {
    let value = 0;
    for (let bit = 0; bit < bits; bit++, this.position++)
      value |= ((this.bytes.charCodeAt(this.position >> 3) >> (this.position & 7)) & 1) << bit;
    return value;
  }

  /** The highest bit comes first. It goes on from `start`. */
  code(bits: number, start = 0): number {
    let value = start;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + this.number(1);
    return value;
  }

  skipToByte(): void {
    this.position = (this.position + 7) & ~7;
  }
}

/** By the fixed codes of section 3.2.6, which have seven to nine bits. */
function readSymbol(reader: BitReader): number {
  const short = reader.code(7);
  if (short < 24) return 256 + short;
  const middle = reader.code(1, short);
  if (middle < 200) return middle < 192 ? middle - 48 : middle + 88;
  return reader.code(1, middle) - 256;
}

/** The tables of section 3.2.5: after two groups without extra bits, each group of 2^`groupBits` codes has one more. */
function readRange(reader: BitReader, code: number, groupBits: number): number {
  const [group, extraBits] = [1 << groupBits, (code >> groupBits) - 1];
  return extraBits <= 0 ? code : ((group + (code % group)) << extraBits) + reader.number(extraBits);
}

/** Like `readStored`, it writes from `at` on, and returns where it ended. */
function readFixed(reader: BitReader, output: Uint8Array, at: number): number {
  for (let symbol = readSymbol(reader); symbol !== END_OF_BLOCK; symbol = readSymbol(reader)) {
    if (symbol < END_OF_BLOCK) {
      output[at++] = symbol;
      continue;
    }
    const length = symbol === LONGEST_MATCH.symbol ? LONGEST_MATCH.length : 3 + readRange(reader, symbol - 257, 2);
    const distance = 1 + readRange(reader, reader.code(5), 1);
    for (const end = at + length; at < end; at++) output[at] = output[at - distance];
  }
  return at;
}

function readStored(reader: BitReader, output: Uint8Array, at: number): number {
  reader.skipToByte();
  const end = at + reader.number(16);
  // The complement of the length.
  reader.number(16);
  while (at < end) output[at++] = reader.number(8);
  return at;
}

/** `length` is that of the result. */
export function inflateBase64(base64: string, length: number): Uint8Array<ArrayBuffer> {
  const [reader, output] = [new BitReader(atob(base64)), new Uint8Array(length)];
  for (let at = 0, isLast = false; !isLast;) {
    isLast = reader.number(1) === 1;
    const block: Block = reader.number(2);
    at = (block === Block.fixed ? readFixed : readStored)(reader, output, at);
  }
  return output;
}
