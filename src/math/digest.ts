// A 64-bit digest of numbers and text. It tells runs apart; it is no defence against forgery. Node's and the
// browser's own hashes would not do, because they differ in being synchronous.

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** Scratch, for the bits of a number. */
const bits = new DataView(new ArrayBuffer(8));

export class Digest {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  private add(word: number): this {
    this.low = (scramble(this.low ^ word) + this.high) | 0;
    this.high = scramble(this.high + this.low);
    return this;
  }

  number(value: number): this {
    // Engines differ in the bits of NaN.
    if (Number.isNaN(value)) return this.text('NaN');
    bits.setFloat64(0, value);
    return this.add(bits.getInt32(0)).add(bits.getInt32(4));
  }

  text(value: string): this {
    for (let index = 0; index < value.length; index++) this.add(value.charCodeAt(index));
    return this.add(~value.length);
  }

  word(): number {
    return this.high;
  }

  hex(): string {
    return [this.high, this.low].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
