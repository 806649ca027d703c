// Counts, numbers and text as bytes.

export class ByteWriter {
  private bytes = new Uint8Array(4096);
  private view = new DataView(this.bytes.buffer);
  private length = 0;

  /** Below 2 to the 32. Seven bits a byte, lowest first; the top bit says that more follow. */
  count(value: number): void {
    this.reserve();
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }

  float(value: number): void {
    this.reserve();
    this.view.setFloat64(this.length, value, true);
    this.length += 8;
  }

  /** By UTF-16 code units, since UTF-8 would lose half a surrogate pair. */
  text(value: string): void {
    this.count(value.length);
    for (let i = 0; i < value.length; i++) this.count(value.charCodeAt(i));
  }

  raw(bytes: Uint8Array): void {
    this.count(bytes.length);
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  result(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private reserve(more = 8): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array(this.bytes.length + Math.max(this.bytes.length, more));
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

/** Throws a `RangeError` at the end of the bytes. */
export class ByteReader {
  private readonly view: DataView;
  private at = 0;

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  rewind(): void {
    this.at = 0;
  }

  count(): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.view.getUint8(this.at++);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value >>> 0;
    }
  }

  float(): number {
    return this.view.getFloat64((this.at += 8) - 8, true);
  }

  text(): string {
    let text = '';
    for (let left = this.count(); left > 0; left--) text += String.fromCharCode(this.count());
    return text;
  }

  /** A view, not a copy. */
  raw(): Uint8Array {
    const length = this.count();
    const { buffer, byteOffset, byteLength } = this.view;
    if (this.at + length > byteLength) throw new RangeError('it ends within a block of bytes');
    return new Uint8Array(buffer, byteOffset + (this.at += length) - length, length);
  }
}
