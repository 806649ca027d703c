// Growing arrays in linear memory. Growth moves them, so no reference to a record outlives a call that can add one.

/** For a multiple of 8 bytes. `memory.copy` and `memory.fill` leave WebAssembly, which costs more than a short loop. */
export function copyRecord(to: usize, from: usize, bytes: usize): void {
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) v128.store(to + at, v128.load(from + at));
  if (at < bytes) store<u64>(to + at, load<u64>(from + at));
}

/** The bytes of a cache line. Every buffer starts on one, so that the hot part of a record takes as few as it can. */
const LINE: usize = 64;

/** Behind every buffer lie so many spare bytes, so that a vector may be read from its last item. */
const TAIL: usize = 16;

/** Moves `kept` bytes from `base`, which may be 0, to a place with room for `bytes`. The word before that holds its block. */
function reallocate(base: usize, kept: usize, bytes: usize): usize {
  const old: usize = base === 0 ? 0 : load<usize>(base - sizeof<usize>());
  const block = old === 0 ? heap.alloc(bytes + LINE + TAIL) : heap.realloc(old, bytes + LINE + TAIL);
  const aligned = (block + LINE) & ~(LINE - 1);
  if (aligned - block !== base - old) memory.copy(aligned, block + (base - old), kept);
  store<usize>(aligned - sizeof<usize>(), block);
  return aligned;
}

@unmanaged
export class Buffer {
  base: usize = 0;
  length: i32 = 0;
  capacity: i32 = 0;
  /** The bytes of one item. */
  stride: i32;

  constructor(stride: i32) {
    this.stride = stride;
  }

  /** The address behind the last item. */
  @inline get end(): usize {
    return this.base + <usize>this.length * <usize>this.stride;
  }

  /** New items hold whatever was there. */
  @inline resize(length: i32): void {
    if (length > this.capacity) this.grow(length);
    this.length = length;
  }

  @inline reserve(count: i32): void {
    if (this.length + count > this.capacity) this.grow(this.length + count);
  }

  /** Sets the length, and every byte. */
  reset(length: i32, byte: u8): void {
    this.resize(length);
    memory.fill(this.base, byte, this.end - this.base);
  }

  /** Appends an item that holds whatever was there, and returns its address. */
  @inline append(): usize {
    const index = this.length;
    this.resize(index + 1);
    return this.base + <usize>index * <usize>this.stride;
  }

  /** Appends an item of zeros, and returns its address. */
  addZeros(): usize {
    const address = this.append();
    const end = this.end;
    for (let at = address; at + 16 <= end; at += 16) v128.store(at, i64x2.splat(0));
    store<u64>(end - 8, 0);
    return address;
  }

  /** Overwrites the item at `to` with the one at `from`. */
  @inline copyItem(to: i32, from: i32): void {
    const stride = <usize>this.stride;
    if (to !== from) copyRecord(this.base + <usize>to * stride, this.base + <usize>from * stride, stride);
  }

  /** The two have the same stride. */
  swapWith(other: Buffer): void {
    const base = this.base;
    const length = this.length;
    const capacity = this.capacity;
    this.base = other.base;
    this.length = other.length;
    this.capacity = other.capacity;
    other.base = base;
    other.length = length;
    other.capacity = capacity;
  }

  grow(length: i32): void {
    const kept = <usize>this.capacity * <usize>this.stride;
    this.capacity = max(length, this.capacity + (this.capacity >> 1) + 8);
    this.base = reallocate(this.base, kept, <usize>this.capacity * <usize>this.stride);
  }
}

/** Records of an unmanaged class, whose size is a multiple of 8 bytes. */
@unmanaged
export class Pool<T> extends Buffer {
  constructor() {
    super(<i32>offsetof<T>());
  }

  @inline at(index: i32): T {
    return changetype<T>(this.base + <usize>index * offsetof<T>());
  }

  @inline add(): T {
    return changetype<T>(this.addZeros());
  }

  /** For a caller that writes every field. */
  @inline addUnset(): T {
    const index = this.length;
    this.resize(index + 1);
    return this.at(index);
  }
}

/** Numbers of one type. */
@unmanaged
export class List<T> extends Buffer {
  constructor() {
    super(<i32>sizeof<T>());
  }

  @inline get(index: i32): T {
    return load<T>(this.base + <usize>index * sizeof<T>());
  }

  @inline set(index: i32, value: T): void {
    store<T>(this.base + <usize>index * sizeof<T>(), value);
  }

  @inline push(value: T): void {
    const index = this.length;
    this.resize(index + 1);
    this.set(index, value);
  }
}

/** The buffers that are a world's state. All others are scratch, and hold nothing once a call into the core returns. */
export const worldBuffers = new List<usize>();

/** Makes a buffer part of the state that is saved, and swapped when another world takes the core. */
export function persistent<T>(buffer: T): T {
  worldBuffers.push(changetype<usize>(buffer));
  return buffer;
}

/** For the hottest buffers, which lie at constant addresses. That spares each access a load. */
export const HEADER: i32 = 16;

export function setUp(buffer: Buffer, stride: usize): Buffer {
  buffer.stride = <i32>stride;
  return buffer;
}

/** One record of zeros, for scratch. */
export function scratch<T>(bytes: usize = offsetof<T>()): T {
  const address = heap.alloc(bytes);
  memory.fill(address, 0, bytes);
  return changetype<T>(address);
}

/** Ends a linked list. */
export const NONE: i32 = -1;

/** Implemented by the host, which throws: a list has passed its limit. */
export declare function overflow(): void;
