// A space cut into equal buckets, each a list of the slots that lie in it, with the highest slot first.
import { Bound } from '../math/int-list.ts';
import type { Domain } from './domain.ts';
import { FreeCells } from './free-cells.ts';
import type { QueryCircle } from './query-circle.ts';
import { Stencil, fitsStencil } from './stencil.ts';

/** Ends a list. Slots count from 1, so that fresh memory is a table of empty buckets. */
export const NONE = 0;

/** Clearing so many buckets in one go takes as long as clearing that of one slot. */
const BUCKETS_PER_SLOT = 16;

export function grown<T extends Int32Array | Float64Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** The strip in which a position lies, given in strips, brought into 0 up to `count`: round a torus or to the nearer edge. */
function confined(position: number, count: number, wraps: boolean): number {
  return position >= 0 && position < count ? position | 0 : broughtIn(Math.floor(position), count, wraps);
}

function broughtIn(strip: number, count: number, wraps: boolean): number {
  if (wraps) return (((strip % count) + count) % count) | 0;
  return strip >= count ? count - 1 : 0;
}

/** The `collect` methods write slots into `found` from `start` on, last bucket first, and return where they end. */
export class UniformGrid {
  private readonly columns: number;
  private readonly rows: number;
  /** Column by column. */
  private readonly heads: Int32Array;
  private next: Int32Array;
  private previous: Int32Array;
  private bucketOfSlot: Int32Array;
  /** How many slots are not the first of their bucket. */
  followers = 0;
  /** Null until somebody asks for the empty buckets, since keeping count slows every move. */
  private free: FreeCells | null = null;
  /** Null until somebody asks. It is told the head of each bucket. */
  private stencil: Stencil | null = null;
  private readonly space: Domain;
  private readonly origin: number;
  private readonly columnsPerUnit: number;
  private readonly rowsPerUnit: number;
  private readonly wraps: boolean;
  // Starting as NaN makes them raw doubles, also where the size is a whole number.
  private readonly width: number = NaN;
  private readonly height: number = NaN;

  constructor(space: Domain, columns: number, rows: number, capacity: number) {
    this.space = space;
    this.columns = columns | 0;
    this.rows = rows | 0;
    this.heads = new Int32Array(columns * rows);
    this.next = new Int32Array(capacity);
    this.previous = new Int32Array(capacity);
    this.bucketOfSlot = new Int32Array(capacity);
    this.origin = space.kind === 'grid' ? space.origin - 0.5 : 0;
    this.columnsPerUnit = space.xMax > 0 ? columns / space.xMax : 0;
    this.rowsPerUnit = space.yMax > 0 ? rows / space.yMax : 0;
    this.width = space.xMax;
    this.height = space.yMax;
    this.wraps = space.geometry === 'Toroidal';
  }

  bucketAt(x: number, y: number): number {
    const { columns, rows, wraps } = this;
    return confined(this.columnAt(x), columns, wraps) * rows + confined(this.rowAt(y), rows, wraps);
  }

  grow(capacity: number): void {
    this.next = grown(this.next, capacity);
    this.previous = grown(this.previous, capacity);
    this.bucketOfSlot = grown(this.bucketOfSlot, capacity);
  }

  /** For a slot above all that are filed. */
  prepend(slot: number, bucket: number): void {
    const after = this.heads[bucket];
    this.followers += Number(after !== NONE);
    if (this.free !== null && after === NONE) this.free.change(bucket, -1);
    this.next[slot] = after;
    this.previous[slot] = NONE;
    this.previous[after] = slot;
    this.setHead(bucket, slot);
    this.bucketOfSlot[slot] = bucket;
  }

  private link(slot: number, bucket: number): void {
    const { heads, next, previous } = this;
    let before = NONE;
    let after = heads[bucket];
    this.followers += Number(after !== NONE);
    if (this.free !== null && after === NONE) this.free.change(bucket, -1);
    while (after > slot) {
      before = after;
      after = next[after];
    }
    next[slot] = after;
    previous[slot] = before;
    previous[after] = slot;
    if (before === NONE) this.setHead(bucket, slot);
    else next[before] = slot;
    this.bucketOfSlot[slot] = bucket;
  }

  unlink(slot: number): void {
    const { next, previous } = this;
    const before = previous[slot];
    const after = next[slot];
    this.followers -= Number((before | after) !== NONE);
    if (this.free !== null && (before | after) === NONE) this.free.change(this.bucketOfSlot[slot], 1);
    previous[after] = before;
    if (before === NONE) this.setHead(this.bucketOfSlot[slot], after);
    else next[before] = after;
  }

  private setHead(bucket: number, slot: number): void {
    this.heads[bucket] = slot;
    if (this.stencil !== null) this.stencil.put(bucket, slot);
  }

  move(slot: number, bucket: number): void {
    if (bucket === this.bucketOfSlot[slot]) return;
    this.unlink(slot);
    this.link(slot, bucket);
  }

  /** Costs the slots that were used, however many buckets there are. */
  clear(slots: number): void {
    const { heads, bucketOfSlot } = this;
    if (heads.length < BUCKETS_PER_SLOT * slots) {
      heads.fill(NONE);
      this.stencil?.clear();
    } else for (let slot = 1; slot < slots; slot++) this.setHead(bucketOfSlot[slot], NONE);
    this.followers = 0;
    this.free = null;
  }

  /** As a `CellTest`, where buckets are cells. */
  isFree(bucket: number): boolean {
    return this.heads[bucket] === NONE;
  }

  freeCells(): FreeCells {
    return (this.free ??= new FreeCells(this, this.heads.length));
  }

  /** The buckets that a square around a point touches. */
  collectAround(x: number, y: number, reach: number, except: number, found: Int32Array, start: number): number {
    const { columns, rows, heads, next, wraps } = this;
    const right = this.columnAt(x + reach);
    const top = this.rowAt(y + reach);
    const columnCount = this.span(this.columnAt(x - reach), right, columns);
    const rowCount = this.span(this.rowAt(y - reach), top, rows);
    const lastRow = confined(top, rows, wraps);
    let column = confined(right, columns, wraps);
    let end = start;
    for (let across = 0; across < columnCount; across++, column = (column || columns) - 1) {
      for (let down = 0, row = lastRow; down < rowCount; down++, row = (row || rows) - 1) {
        let slot = heads[column * rows + row];
        // An empty bucket is written and not counted, since a branch on it could not be predicted.
        do {
          found[end] = slot;
          end = (end + (Number(slot !== NONE) & Number(slot !== except))) | 0;
          slot = next[slot];
        } while (slot !== NONE);
      }
    }
    return end;
  }

  /**
   * The slots within a circle on a plane, in the order of `collectAround`, or -1 if it meets a strip of a torus twice.
   * On a torus its centre and all bodies must lie inside. A position of NaN leaves a slot out, as it must `NONE`.
   */
  collectWithin(circle: QueryCircle, positions: Float64Array, found: Int32Array, start: number): number {
    const { columns, rows, heads, next, width, height } = this;
    const { x, y, reach, squaredRadius } = circle;
    const right = this.stripAt(this.columnAt(x + reach), columns);
    const left = this.stripAt(this.columnAt(x - reach), columns);
    const top = this.stripAt(this.rowAt(y + reach), rows);
    const bottom = this.stripAt(this.rowAt(y - reach), rows);
    if (right - left >= columns || top - bottom >= rows) return -1;
    let end = start | 0;
    for (let column = right; column >= left; column = (column - 1) | 0) {
      // A bucket beyond a seam is shifted as a whole, so no body needs a test of its own for that.
      const lapsX = +(column >= columns) - +(column < 0);
      const shiftX = lapsX * width;
      const base = Math.imul(column - Math.imul(lapsX, columns), rows);
      for (let row = top; row >= bottom; row = (row - 1) | 0) {
        const lapsY = +(row >= rows) - +(row < 0);
        const shiftY = lapsY * height;
        let slot = heads[(base + row - Math.imul(lapsY, rows)) & Bound.mask];
        do {
          const at = (slot << 1) & Bound.mask;
          const dx = positions[at] - x + shiftX;
          const dy = positions[at + 1] - y + shiftY;
          found[end & Bound.mask] = slot;
          end = (end + +(dx * dx + dy * dy <= squaredRadius)) | 0;
          slot = next[slot];
        } while (slot !== NONE);
      }
    }
    return end;
  }

  /** Where buckets are cells. Null while a cell holds two bodies, and on a torus that is too narrow. */
  stencilFor(reach: number): Stencil | null {
    if (this.followers > 0 || !fitsStencil(this.space, reach)) return null;
    return (this.stencil ??= this.buildStencil());
  }

  private buildStencil(): Stencil {
    const { heads, bucketOfSlot } = this;
    const stencil = new Stencil(this.space);
    for (let slot = 0; slot < bucketOfSlot.length; slot++) stencil.put(bucketOfSlot[slot], heads[bucketOfSlot[slot]]);
    return stencil;
  }

  collectOne(column: number, row: number, except: number, found: Int32Array, start: number): number {
    const { next } = this;
    let end = start;
    for (let slot = this.heads[column * this.rows + row]; slot !== NONE; slot = next[slot]) {
      if (slot !== except) found[end++] = slot;
    }
    return end;
  }

  countIn(bucket: number): number {
    const { next } = this;
    let count = 0;
    for (let slot = this.heads[bucket]; slot !== NONE; slot = next[slot]) count++;
    return count;
  }

  /** Lowest slot first. */
  ownersIn<T>(bucket: number, owners: readonly T[]): T[] {
    const { next } = this;
    let count = this.countIn(bucket);
    const found = new Array<T>(count);
    for (let slot = this.heads[bucket]; count > 0; slot = next[slot]) found[--count] = owners[slot];
    return found;
  }

  /** With its fraction, and not yet confined. */
  private columnAt(x: number): number {
    return (x - this.origin) * this.columnsPerUnit;
  }

  private rowAt(y: number): number {
    return (y - this.origin) * this.rowsPerUnit;
  }

  /** On a torus, it may lie up to one lap outside. */
  private stripAt(position: number, count: number): number {
    const lap = this.wraps === true ? count : 0;
    return (position < -lap ? -lap : position < count + lap ? Math.floor(position) : count + lap - 1) | 0;
  }

  /** How many strips, each counted once, lie from `first` to `last`. */
  private span(first: number, last: number, count: number): number {
    return this.wraps
      ? Math.min(count, Math.floor(last) - Math.floor(first) + 1)
      : confined(last, count, false) - confined(first, count, false) + 1;
  }
}
