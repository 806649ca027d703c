// One world's state in the core. Browsers allow only about a hundred WebAssembly memories, so all worlds take turns in
// one instance: whichever is asked for moves in, and the one before it is copied out to an ordinary array.
import { Table } from './core/layout.ts';
import { instantiate, type Exports } from './instance.ts';

/** A world that has made the shared memory grow past this many bytes keeps it, and the others get a new one. */
const LARGE_MEMORY = 1 << 24;
const SMALL_IMAGE = 1 << 16;
const NO_NUMBERS = new Float64Array(0);

interface Instance {
  readonly exports: Exports;
  tenant: CoreState | null;
  /** By table, the mark of the constant that it holds. */
  readonly constants: (object | undefined)[];
}

/** Numbers for a table of the core. The instance remembers only their mark, and so keeps no large array alive. */
export interface Constant {
  readonly numbers: ArrayBufferView;
  readonly mark: object;
}

export const constantOf = (numbers: ArrayBufferView): Constant => ({ numbers, mark: {} });

let shared: Instance | undefined;

function sharedInstance(): Instance {
  if (shared === undefined || shared.exports.memory.buffer.byteLength > LARGE_MEMORY)
    shared = { exports: instantiate(), tenant: null, constants: [] };
  return shared;
}

/** For work that needs no world, and so moves none out. It may use only tables that are no part of a world's state. */
export const scratchCore = (): Exports => (shared ?? sharedInstance()).exports;

export class CoreState {
  /** Null while the state is in `image`. */
  private instance: Instance | null = null;
  /** For each of the core's buffers, its length in bytes as a 32-bit number, and then those bytes. A small one is kept as room for the next. */
  private image: Uint8Array | undefined;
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

  /** As `fill`, unless the table still holds them. They never change, and nothing else writes to it but through `take`. */
  provide(table: Table, constant: Constant): void {
    const { constants } = this.instance ?? this.moveIn();
    if (constants[table] !== constant.mark) this.fill(table, constant.numbers);
    constants[table] = constant.mark;
  }

  /** A copy of what the core has just written to the table. */
  take(table: Table): Constant {
    const constant = constantOf(this.bytesAt(this.exports.table(table)).slice());
    this.instance!.constants[table] = constant.mark;
    return constant;
  }

  /** All that the core carries from one step into the next. Its touches are left out, since the host has those. */
  save(): Uint8Array {
    return this.pack([Table.touches, Table.earlierTouches, Table.borderHits].map((table) => this.exports.table(table)));
  }

  /** Takes what `save` gave, with the same build of the core. */
  load(image: Uint8Array): void {
    const { exports } = this;
    const lengths = new DataView(image.buffer, image.byteOffset);
    for (let index = 0, at = 0; index < exports.worldBufferCount(); index++) {
      const [buffer, end] = [exports.worldBuffer(index), at + 4 + lengths.getUint32(at, true)];
      if (end === at + 4) exports.resize(buffer, 0);
      else this.write(buffer, image.subarray(at + 4, end));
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

  /** Many small worlds that step in turn spend much of their time here, so it makes few arrays, and fills `room` if it can. */
  private pack(omitted: readonly number[], room?: Uint8Array): Uint8Array {
    const { exports } = this;
    const buffers: number[] = [];
    const sizes: number[] = [];
    let size = 0;
    for (let index = 0, count = exports.worldBufferCount(); index < count; index++) {
      buffers.push(exports.worldBuffer(index));
      sizes.push(omitted.includes(buffers[index]) ? 0 : exports.bytesOf(buffers[index]) >>> 0);
      size += 4 + sizes[index];
    }
    const image = room && room.length >= size ? room : new Uint8Array(size);
    const [lengths, memory] = [new DataView(image.buffer), exports.memory.buffer];
    for (let index = 0, at = 0; index < buffers.length; at += 4 + sizes[index++]) {
      lengths.setUint32(at, sizes[index], true);
      if (sizes[index] > 0)
        image.set(new Uint8Array(memory, exports.addressOf(buffers[index]) >>> 0, sizes[index]), at + 4);
    }
    return image;
  }

  private moveOut(): void {
    this.image = this.pack([], this.image);
    this.instance = null;
    this.forgetViews();
  }

  private moveIn(): Instance {
    const instance = sharedInstance();
    instance.tenant?.moveOut();
    instance.tenant = this;
    this.instance = instance;
    if (this.image) this.load(this.image);
    if (this.image && this.image.length > SMALL_IMAGE) this.image = undefined;
    return instance;
  }
}
