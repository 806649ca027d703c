// One world's state in the core. It takes its turn in the shared instance whenever it is asked for.
import { Table } from './core/layout.ts';
import type { Exports } from './instance.ts';
import { sharedInstance, type SharedInstance, type Tenant } from './shared-instance.ts';

const NO_NUMBERS = new Float64Array(0);
const NO_INTEGERS = new Int32Array(0);

/** Numbers for a table of the core. The instance remembers only their mark, and so keeps no large array alive. */
export interface Constant {
  readonly numbers: ArrayBufferView;
  readonly mark: object;
}

export const constantOf = (numbers: ArrayBufferView): Constant => ({ numbers, mark: {} });

/** Whether the view still covers just that table. Growth of the memory leaves a view at address 0, where no table lies. */
function shows({ byteOffset, byteLength }: Float64Array | Int32Array, exports: Exports, table: Table): boolean {
  return byteOffset > 0 && exports.liesAt(table, byteOffset, byteLength);
}

export class CoreState implements Tenant {
  shelf = -1;
  /** Null while the state is in `image`, or has not begun. */
  private instance: SharedInstance | null = null;
  private image: Uint8Array | undefined;
  // By table. Views are slow to make, so each is kept while its table has the same place and length.
  private numbers: (Float64Array | undefined)[] = [];
  private integers: (Int32Array | undefined)[] = [];
  // A view is empty when it must be made anew, which is also how growth of the memory leaves it.
  private bodyNumbers: Float64Array = NO_NUMBERS;
  private bodyIntegers: Int32Array = NO_INTEGERS;

  /** A call may grow the memory, so no view may be kept across one, nor across code that could step another world. */
  get exports(): Exports {
    return this.inHand.exports;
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
    const { exports } = this;
    const known = this.numbers[table];
    if (known !== undefined && shows(known, exports, table)) return known;
    const { buffer, byteOffset, length } = this.bytesAt(exports.table(table));
    return (this.numbers[table] = new Float64Array(buffer, byteOffset, length / 8));
  }

  integersOf(table: Table): Int32Array {
    const { exports } = this;
    const known = this.integers[table];
    if (known !== undefined && shows(known, exports, table)) return known;
    const { buffer, byteOffset, length } = this.bytesAt(exports.table(table));
    return (this.integers[table] = new Int32Array(buffer, byteOffset, length / 4));
  }

  fill(table: Table, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.write(this.exports.table(table), new Uint8Array(buffer, byteOffset, byteLength));
  }

  /** As `fill`, unless the table still holds them. They never change, and nothing else writes to it but through `take`. */
  provide(table: Table, constant: Constant): void {
    const { constants } = this.inHand;
    if (constants[table] !== constant.mark) this.fill(table, constant.numbers);
    constants[table] = constant.mark;
  }

  /** A copy of what the core has just written to the table. */
  take(table: Table): Constant {
    const constant = constantOf(this.bytesAt(this.exports.table(table)).slice());
    this.inHand.constants[table] = constant.mark;
    return constant;
  }

  /** All that the core carries from one step into the next. Its touches are left out, since the host has those. */
  save(): Uint8Array {
    return this.inHand.pack(true);
  }

  /** Takes what `save` gave, with the same build of the core. */
  load(image: Uint8Array): void {
    this.inHand.unpack(image);
    this.forgetViews();
  }

  /** Frees its place in the instance. Nothing may use it afterwards. */
  discard(): void {
    this.instance?.dismiss(this);
    this.instance = null;
  }

  moveOut(image: Uint8Array): void {
    this.image = image;
    this.instance = null;
    this.numbers = [];
    this.integers = [];
    this.bodyNumbers = NO_NUMBERS;
    this.bodyIntegers = NO_INTEGERS;
  }

  private get inHand(): SharedInstance {
    return this.instance !== null && this.shelf < 0 ? this.instance : this.moveIn();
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

  private moveIn(): SharedInstance {
    const instance = sharedInstance();
    if (this.shelf >= 0) instance.swap(this.shelf);
    else instance.admit(this);
    this.instance = instance;
    if (this.image) instance.unpack(this.image);
    this.image = undefined;
    return instance;
  }
}
