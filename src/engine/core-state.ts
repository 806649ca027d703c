// One world's state in the core. Browsers allow only about a hundred WebAssembly memories, so all worlds take turns in
// one instance: whichever is asked for moves in, and the one before it is copied out to an ordinary array.
import { Table } from './core/layout.ts';
import { instantiate, type Exports } from './instance.ts';

/** A world that has made the shared memory grow past this many bytes keeps it, and the others get a new one. */
const LARGE_MEMORY = 1 << 24;
const NO_NUMBERS = new Float64Array(0);

interface Instance {
  readonly exports: Exports;
  tenant: CoreState | null;
}

let shared: Instance | undefined;

export class CoreState {
  /** Null while the state is in `image`. */
  private instance: Instance | null = null;
  /** For each of the core's buffers, its length in bytes as a 32-bit number, and then those bytes. */
  private image: Uint8Array | null = null;
  // A view is empty when it must be made anew, which is also how growth of the memory leaves it.
  private bodyNumbers: Float64Array = NO_NUMBERS;
  private bodyIntegers: Int32Array = new Int32Array(0);

  /** A call may grow the memory, so no view may be kept across one, nor across code that could step another world. */
  get exports(): Exports {
    return (this.instance ?? this.moveIn()).exports;
  }

  /** The bodies' records, as `Field` lays them out. */
  get bodies(): Float64Array {
    if (this.bodyNumbers.length === 0) this.viewBodies();
    return this.bodyNumbers;
  }

  /** The same, for their flags. */
  get bodyFlags(): Int32Array {
    if (this.bodyNumbers.length === 0) this.viewBodies();
    return this.bodyIntegers;
  }

  /** To be called when bodies have been added or removed. */
  forgetViews(): void {
    this.bodyNumbers = NO_NUMBERS;
  }

  numbersOf(table: Table): Float64Array {
    const { buffer, byteOffset, length } = this.bytesAt(this.exports.table(table));
    return new Float64Array(buffer, byteOffset, length / 8);
  }

  integersOf(table: Table): Int32Array {
    const { buffer, byteOffset, length } = this.bytesAt(this.exports.table(table));
    return new Int32Array(buffer, byteOffset, length / 4);
  }

  fill(table: Table, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.write(this.exports.table(table), new Uint8Array(buffer, byteOffset, byteLength));
  }

  /** All that the core carries from one step into the next. Its touches are left out, since the host has those. */
  save(): Uint8Array {
    return this.pack([this.exports.table(Table.touches), this.exports.table(Table.earlierTouches)]);
  }

  /** Takes what `save` gave, with the same build of the core. */
  load(image: Uint8Array): void {
    const { exports } = this;
    const lengths = new DataView(image.buffer, image.byteOffset);
    for (let index = 0, at = 0; index < exports.worldBufferCount(); index++) {
      const end = at + 4 + lengths.getUint32(at, true);
      this.write(exports.worldBuffer(index), image.subarray(at + 4, end));
      at = end;
    }
    this.forgetViews();
  }

  private viewBodies(): void {
    this.bodyIntegers = this.integersOf(Table.bodies);
    this.bodyNumbers = this.numbersOf(Table.bodies);
  }

  private bytesAt(buffer: number): Uint8Array {
    const { exports } = this;
    return new Uint8Array(exports.memory.buffer, exports.addressOf(buffer) >>> 0, exports.bytesOf(buffer) >>> 0);
  }

  private write(buffer: number, bytes: Uint8Array): void {
    this.exports.resize(buffer, bytes.length);
    this.bytesAt(buffer).set(bytes);
  }

  private pack(omitted: readonly number[]): Uint8Array {
    const { exports } = this;
    const buffers = Array.from({ length: exports.worldBufferCount() }, (_, index) => exports.worldBuffer(index));
    const parts = buffers.map((buffer) => (omitted.includes(buffer) ? new Uint8Array(0) : this.bytesAt(buffer)));
    const image = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, 0));
    const lengths = new DataView(image.buffer);
    let at = 0;
    for (const part of parts) {
      lengths.setUint32(at, part.length, true);
      image.set(part, at + 4);
      at += 4 + part.length;
    }
    return image;
  }

  private moveOut(): void {
    this.image = this.pack([]);
    this.instance = null;
    this.forgetViews();
  }

  private moveIn(): Instance {
    if (shared === undefined || shared.exports.memory.buffer.byteLength > LARGE_MEMORY)
      shared = { exports: instantiate(), tenant: null };
    shared.tenant?.moveOut();
    shared.tenant = this;
    this.instance = shared;
    if (this.image !== null) this.load(this.image);
    this.image = null;
    return shared;
  }
}
