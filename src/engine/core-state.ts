// One world's state in the core. Browsers allow only about a hundred WebAssembly memories, so all worlds take turns in
// one instance: whichever is asked for moves in, and the one before it is copied out to an ordinary array.
import { Image, Table } from './core/layout.ts';
import { instantiate, type Exports } from './instance.ts';

/** A world that has made the shared memory grow past this many bytes keeps it, and the others get a new one. */
const LARGE_MEMORY = 1 << 24;
const WINDOW_BYTES: number = Image.windowBytes;
const NO_NUMBERS = new Float64Array(0);
const NO_INTEGERS = new Int32Array(0);

interface Instance {
  readonly exports: Exports;
  tenant: CoreState | null;
  /** By table, the mark of the constant that it holds. */
  readonly constants: (object | undefined)[];
  // Views are slow to make, so these serve every tenant whose table has the same place and length. They go by table.
  readonly numbers: (Float64Array | undefined)[];
  readonly integers: (Int32Array | undefined)[];
  /** Empty when it must be made anew. */
  window: Uint8Array;
}

/** Numbers for a table of the core. The instance remembers only their mark, and so keeps no large array alive. */
export interface Constant {
  readonly numbers: ArrayBufferView;
  readonly mark: object;
}

export const constantOf = (numbers: ArrayBufferView): Constant => ({ numbers, mark: {} });

let shared: Instance | undefined;

function sharedInstance(): Instance {
  if (shared === undefined || windowOf(shared).buffer.byteLength > LARGE_MEMORY)
    shared = {
      exports: instantiate(),
      tenant: null,
      constants: [],
      numbers: [],
      integers: [],
      window: new Uint8Array(0),
    };
  return shared;
}

function windowOf(instance: Instance): Uint8Array {
  const { exports, window } = instance;
  if (window.length > 0) return window;
  return (instance.window = new Uint8Array(exports.memory.buffer, exports.windowAddress(), WINDOW_BYTES));
}

/** The world that the instance holds, in `room` if that is large enough. */
function pack(instance: Instance, omitsTouches: boolean, room?: Uint8Array): Uint8Array {
  const bytes = instance.exports.measureImage(omitsTouches) >>> 0;
  const image = room !== undefined && room.length >= bytes ? room : new Uint8Array(bytes);
  for (let start = 0; start < bytes; start += WINDOW_BYTES) {
    instance.exports.fillWindow(start);
    image.set(windowOf(instance).subarray(0, bytes - start), start);
  }
  return image;
}

function unpack(instance: Instance, image: Uint8Array): void {
  for (let start = 0; start < image.length; start += WINDOW_BYTES) {
    windowOf(instance).set(image.length > WINDOW_BYTES ? image.subarray(start, start + WINDOW_BYTES) : image);
    instance.exports.takeWindow(start);
  }
}

/** Whether the view still covers just that table. Growth of the memory leaves a view at address 0, where no table lies. */
function shows({ byteOffset, byteLength }: Float64Array | Int32Array, exports: Exports, table: Table): boolean {
  const buffer = exports.table(table);
  return byteOffset > 0 && byteOffset === exports.addressOf(buffer) && byteLength === exports.bytesOf(buffer);
}

/** For work that needs no world, and so moves none out. It may use only tables that are no part of a world's state. */
export const scratchCore = (): Exports => (shared ?? sharedInstance()).exports;

export class CoreState {
  /** Null while the state is in `image`. */
  private instance: Instance | null = null;
  /** See core/image.ts. A small one is kept as room for the next. */
  private image: Uint8Array | undefined;
  // A view is empty when it must be made anew, which is also how growth of the memory leaves it.
  private bodyNumbers: Float64Array = NO_NUMBERS;
  private bodyIntegers: Int32Array = NO_INTEGERS;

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

  bytesIn(table: Table): number {
    const { exports } = this;
    return exports.bytesOf(exports.table(table)) >>> 0;
  }

  numbersOf(table: Table): Float64Array {
    const { exports, numbers } = this.instance ?? this.moveIn();
    const known = numbers[table];
    if (known !== undefined && shows(known, exports, table)) return known;
    const { buffer, byteOffset, length } = this.bytesAt(exports.table(table));
    return (numbers[table] = new Float64Array(buffer, byteOffset, length / 8));
  }

  integersOf(table: Table): Int32Array {
    const { exports, integers } = this.instance ?? this.moveIn();
    const known = integers[table];
    if (known !== undefined && shows(known, exports, table)) return known;
    const { buffer, byteOffset, length } = this.bytesAt(exports.table(table));
    return (integers[table] = new Int32Array(buffer, byteOffset, length / 4));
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
    return pack(this.instance ?? this.moveIn(), true);
  }

  /** Takes what `save` gave, with the same build of the core. */
  load(image: Uint8Array): void {
    unpack(this.instance ?? this.moveIn(), image);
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

  private moveOut(): void {
    this.image = pack(this.instance!, false, this.image);
    this.instance = null;
    this.forgetViews();
  }

  private moveIn(): Instance {
    const instance = sharedInstance();
    instance.tenant?.moveOut();
    instance.tenant = this;
    this.instance = instance;
    if (this.image) this.load(this.image);
    if (this.image && this.image.length > WINDOW_BYTES) this.image = undefined;
    return instance;
  }
}
