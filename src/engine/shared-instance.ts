// Browsers allow only about a hundred WebAssembly memories, so all worlds take turns in one instance of the core. One is
// in hand, small ones wait on its shelves, and any other is copied out to an ordinary array, its image.
import { Image, Table } from './core/layout.ts';
import { instantiate } from './instance.ts';

/** A world that has made the shared memory grow past this many bytes keeps it, and the others get a new one. */
const LARGE_MEMORY = 1 << 24;
/** A world that is pushed off a shelf is copied out, since even one that has ended may still be looked at. */
const SHELVES = 128;
/** The bytes of the bodies of a world that may have a shelf. */
const SMALL_WORLD = 1 << 14;
const WINDOW_BYTES: number = Image.windowBytes;
const NO_BYTES = new Uint8Array(0);

export interface Tenant {
  /** -1 unless it is on a shelf. */
  shelf: number;
  /** It is no longer in the instance. */
  moveOut(image: Uint8Array): void;
}

export class SharedInstance {
  readonly exports = instantiate();
  /** By table, the mark of the constant that it holds. */
  readonly constants: (object | undefined)[] = [];
  private inHand: Tenant | null = null;
  private readonly shelves: (Tenant | null)[] = [];
  private lastShelf = -1;
  /** Empty when it must be made anew, which is how growth of the memory leaves it. */
  private windowView = NO_BYTES;
  /** When that view was made. */
  private memoryBytes = 0;

  get isLarge(): boolean {
    this.followGrowth();
    return this.memoryBytes > LARGE_MEMORY;
  }

  /** Puts the world in hand on the shelf, and takes what was there. */
  swap(shelf: number): void {
    const outgoing = this.inHand;
    const incoming = this.shelves[shelf] ?? null;
    this.exports.swapWithShelf(shelf);
    this.shelves[shelf] = outgoing;
    this.inHand = incoming;
    if (outgoing !== null) outgoing.shelf = shelf;
    if (incoming !== null) incoming.shelf = -1;
  }

  /** For one that is not in the instance. The buffers in hand then hold anything. */
  admit(tenant: Tenant): void {
    const { exports } = this;
    if (this.inHand !== null && exports.bytesOf(exports.table(Table.bodies)) >>> 0 <= SMALL_WORLD)
      this.swap(this.chooseShelf());
    this.evict();
    this.inHand = tenant;
  }

  /** For one that is in the instance. Its buffers go to the next world that comes. */
  dismiss(tenant: Tenant): void {
    if (tenant.shelf < 0) this.inHand = null;
    else this.shelves[tenant.shelf] = null;
  }

  clearShelves(): void {
    for (let shelf = 0; shelf < this.shelves.length; shelf++) {
      this.swap(shelf);
      this.evict();
      this.swap(shelf);
    }
  }

  /** The image of the world in hand. See core/image.ts. */
  pack(omitsTouches: boolean): Uint8Array {
    const bytes = this.exports.measureImage(omitsTouches) >>> 0;
    const image = new Uint8Array(bytes);
    for (let start = 0; start < bytes; start += WINDOW_BYTES) {
      this.exports.fillWindow(start);
      image.set(this.window.subarray(0, bytes - start), start);
    }
    return image;
  }

  unpack(image: Uint8Array): void {
    for (let start = 0; start < image.length; start += WINDOW_BYTES) {
      this.window.set(image.subarray(start, start + WINDOW_BYTES));
      this.exports.takeWindow(start);
    }
  }

  private get window(): Uint8Array {
    this.followGrowth();
    return this.windowView;
  }

  private followGrowth(): void {
    if (this.windowView.length > 0) return;
    const { buffer } = this.exports.memory;
    this.windowView = new Uint8Array(buffer, this.exports.windowAddress(), WINDOW_BYTES);
    this.memoryBytes = buffer.byteLength;
  }

  /** An empty one, or else each in turn. */
  private chooseShelf(): number {
    const empty = this.shelves.indexOf(null);
    return empty >= 0 ? empty : (this.lastShelf = (this.lastShelf + 1) % SHELVES);
  }

  private evict(): void {
    this.inHand?.moveOut(this.pack(false));
    this.inHand = null;
  }
}

let shared: SharedInstance | undefined;

/** The one that a world is to move into. Those on the shelves of a large one leave it, or they would keep its memory. */
export function sharedInstance(): SharedInstance {
  if (shared?.isLarge === false) return shared;
  shared?.clearShelves();
  return (shared = new SharedInstance());
}

/** For work that needs no world, and so moves none out. It may use only tables that are no part of a world's state. */
export const scratchCore = (): SharedInstance['exports'] => (shared ?? sharedInstance()).exports;
