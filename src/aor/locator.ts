// Finds bodies by where their centres are now. Rules move bodies between queries, so each move is filed at once.
//
// A search returns bodies bucket by bucket, and in creation order within one. The buckets depend only on the space and
// on the radius that is asked for, so the order is a matter of the present state, never of earlier searches.
import { shortWay } from '../math/angles.ts';
import type { SpaceModel } from './modules.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { PhysicalState } from './physical-state.ts';

/** Ends a list. Slots count from 1, so that fresh memory is a table of empty buckets. */
const NONE = 0;
/** The finest table of a continuous space has 2 to this power strips along its longer side. */
const FINEST_LEVEL = 10;
const FINEST_LANE_LEVEL = 16;
/** The level at which each cell of a grid is a bucket, and the largest radius that uses it. */
const BY_CELL = 17;
const BY_CELL_RADIUS = 3;

function grown<T extends Int32Array | Float64Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** `strip` brought into 0 up to `count`, round a torus or to the nearer edge. */
function confined(strip: number, count: number, wraps: boolean): number {
  if (strip >= 0 && strip < count) return strip | 0;
  if (wraps) return (((strip % count) + count) % count) | 0;
  return strip >= count ? count - 1 : 0;
}

/** The space cut into equal buckets, each a list of slots with the newest body first. */
class Buckets {
  readonly columns: number;
  readonly rows: number;
  readonly heads: Int32Array;
  next: Int32Array;
  private previous: Int32Array;
  private bucketOfSlot: Int32Array;
  private readonly origin: number;
  private readonly columnsPerUnit: number;
  private readonly rowsPerUnit: number;
  private readonly wraps: boolean;

  constructor(space: SpaceModel, columns: number, rows: number, capacity: number) {
    this.columns = columns;
    this.rows = rows;
    this.heads = new Int32Array(columns * rows);
    this.next = new Int32Array(capacity);
    this.previous = new Int32Array(capacity);
    this.bucketOfSlot = new Int32Array(capacity);
    this.origin = space.kind === 'grid' ? space.origin - 0.5 : 0;
    this.columnsPerUnit = space.xMax > 0 ? columns / space.xMax : 0;
    this.rowsPerUnit = space.yMax > 0 ? rows / space.yMax : 0;
    this.wraps = space.geometry === 'Toroidal';
  }

  /** Not yet confined. */
  columnAt(x: number): number {
    return Math.floor((x - this.origin) * this.columnsPerUnit);
  }

  rowAt(y: number): number {
    return Math.floor((y - this.origin) * this.rowsPerUnit);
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

  /** Slots rise with the order of creation, so a list is kept falling. */
  link(slot: number, bucket: number): void {
    const { heads, next, previous } = this;
    let before = NONE;
    let after = heads[bucket];
    while (after > slot) {
      before = after;
      after = next[after];
    }
    next[slot] = after;
    previous[slot] = before;
    previous[after] = slot;
    if (before === NONE) heads[bucket] = slot;
    else next[before] = slot;
    this.bucketOfSlot[slot] = bucket;
  }

  unlink(slot: number): void {
    const { next, previous } = this;
    const before = previous[slot];
    previous[next[slot]] = before;
    if (before === NONE) this.heads[this.bucketOfSlot[slot]] = next[slot];
    else next[before] = next[slot];
  }

  refile(slot: number, x: number, y: number): void {
    const bucket = this.bucketAt(x, y);
    if (bucket === this.bucketOfSlot[slot]) return;
    this.unlink(slot);
    this.link(slot, bucket);
  }

  /** Costs the slots that were used, however many buckets there are. */
  clear(slots: number): void {
    for (let slot = 1; slot < slots; slot++) this.heads[this.bucketOfSlot[slot]] = NONE;
  }
}

export class Locator {
  /** The slots that the last search found, last first. */
  found = new Int32Array(0);
  /** By slot; null where the body has died. */
  readonly owners: (PhysicalObject | null)[] = [null];
  private readonly space: SpaceModel;
  private readonly wraps: boolean;
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);
  /** One more than each body's type index. */
  private typeKeys = new Int32Array(0);
  /** By level, those that a search has asked for. */
  private readonly levels: (Buckets | undefined)[] = [];
  private readonly tables: Buckets[] = [];
  /** On a grid, the bodies that stand outside it or between cells. */
  private strays = 0;
  private deaths = 0;
  private lastRadius = NaN;
  private lastTable: Buckets | null = null;

  constructor(space: SpaceModel) {
    this.space = space;
    this.grow(64);
    this.wraps = space.geometry === 'Toroidal';
  }

  /** Whether most slots belong to the dead. */
  get isWasteful(): boolean {
    return 2 * this.deaths > this.owners.length + 256;
  }

  /** Forgets everything, and files `bodies`, which are in creation order. */
  fill(bodies: readonly PhysicalState[]): void {
    for (const table of this.tables) table.clear(this.owners.length);
    this.owners.length = 1;
    this.strays = this.deaths = 0;
    for (const body of bodies) this.add(body);
  }

  add(body: PhysicalState): void {
    const slot = this.owners.push(body.owner) - 1;
    // A search writes one entry past what it finds.
    if (slot + 1 >= this.xs.length) this.grow(2 * slot + 64);
    body.locatorSlot = slot;
    this.typeKeys[slot] = body.type.index + 1;
    this.store(slot, body.x, body.y);
    for (const table of this.tables) table.link(slot, table.bucketAt(body.x, body.y));
  }

  remove({ locatorSlot: slot }: PhysicalState): void {
    for (const table of this.tables) table.unlink(slot);
    if (this.isStray(this.xs[slot], this.ys[slot])) this.strays--;
    this.owners[slot] = null;
    this.deaths++;
  }

  refile({ locatorSlot: slot, x, y }: PhysicalState): void {
    if (this.strays > 0 && this.isStray(this.xs[slot], this.ys[slot])) this.strays--;
    this.store(slot, x, y);
    const { tables } = this;
    for (let index = 0; index < tables.length; index++) tables[index].refile(slot, x, y);
  }

  /**
   * Puts into `found` the bodies within `radius` of a point, and returns how many there are. `types` is a mask from
   * `Population.maskOf`; the body in slot `except` never does.
   */
  search(x: number, y: number, radius: number, types: Uint8Array, except: number): number {
    const table = this.tableFor(radius);
    const { columns, rows, heads, next } = table;
    const { wraps, found, typeKeys } = this;
    // Where buckets are cells and everything stands on one, all that the buckets hold is near enough.
    const isWhollyInside = table === this.levels[BY_CELL] && this.strays === 0 && !this.isStray(x, y);
    // Any larger reach covers every bucket as well, and would lose the point's own position in rounding.
    const reach = Math.min(isWhollyInside ? Math.floor(radius) : radius, 1e15);
    const lastColumn = confined(table.columnAt(x + reach), columns, wraps);
    const lastRow = confined(table.rowAt(y + reach), rows, wraps);
    const columnCount = this.span(table.columnAt(x - reach), table.columnAt(x + reach), columns);
    const rowCount = this.span(table.rowAt(y - reach), table.rowAt(y + reach), rows);
    let count = 0;
    for (let across = 0, column = lastColumn; across < columnCount; across++, column = (column || columns) - 1) {
      for (let down = 0, row = lastRow; down < rowCount; down++, row = (row || rows) - 1) {
        let slot = heads[column * rows + row];
        // An empty bucket is treated like a body of no type, since a branch on it could not be predicted.
        do {
          found[count] = slot;
          count += types[typeKeys[slot]] & Number(slot !== except);
          slot = next[slot];
        } while (slot !== NONE);
      }
    }
    return isWhollyInside ? count : this.keepWithin(count, x, y, radius);
  }

  /** How many strips, each counted once, lie from `first` to `last`. */
  private span(first: number, last: number, count: number): number {
    return this.wraps
      ? Math.min(count, last - first + 1)
      : confined(last, count, false) - confined(first, count, false) + 1;
  }

  private keepWithin(candidates: number, x: number, y: number, radius: number): number {
    const { found, xs, ys, wraps } = this;
    const { kind, xMax, yMax } = this.space;
    let count = 0;
    for (let index = 0; index < candidates; index++) {
      const slot = found[index];
      const dx = wraps ? shortWay(xs[slot] - x, xMax) : xs[slot] - x;
      const dy = kind === 'lanes' ? 0 : wraps ? shortWay(ys[slot] - y, yMax) : ys[slot] - y;
      const distance = kind === 'grid' ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.sqrt(dx * dx + dy * dy);
      found[count] = slot;
      count += Number(distance <= radius);
    }
    return count;
  }

  private isStray(x: number, y: number): boolean {
    const { kind, origin, xMax, yMax } = this.space;
    return (
      kind === 'grid' &&
      !((x | 0) === x && (y | 0) === y && x >= origin && y >= origin && x < origin + xMax && y < origin + yMax)
    );
  }

  private store(slot: number, x: number, y: number): void {
    this.xs[slot] = x;
    this.ys[slot] = y;
    if (this.isStray(x, y)) this.strays++;
  }

  private grow(capacity: number): void {
    this.xs = grown(this.xs, capacity);
    this.ys = grown(this.ys, capacity);
    this.typeKeys = grown(this.typeKeys, capacity);
    this.found = new Int32Array(capacity);
    for (const table of this.tables) table.grow(capacity);
  }

  private tableFor(radius: number): Buckets {
    if (radius === this.lastRadius && this.lastTable !== null) return this.lastTable;
    const level = this.levelFor(radius);
    this.lastRadius = radius;
    return (this.lastTable = this.levels[level] ??= this.buildTable(level));
  }

  /** Buckets about as wide as the radius waste least. */
  private levelFor(radius: number): number {
    const { kind, xMax, yMax } = this.space;
    if (kind === 'grid' && radius <= BY_CELL_RADIUS) return BY_CELL;
    const finest = kind === 'lanes' ? FINEST_LANE_LEVEL : FINEST_LEVEL;
    let level = 0;
    while (level < finest && Math.max(xMax, yMax) / (2 << level) >= 0.7 * radius) level++;
    return level;
  }

  private buildTable(level: number): Buckets {
    const { kind, xMax, yMax } = this.space;
    const strips = (length: number): number =>
      level === BY_CELL ? length : Math.ceil((length / Math.max(xMax, yMax)) * (1 << level)) || 1;
    const table = new Buckets(this.space, strips(xMax), kind === 'lanes' ? 1 : strips(yMax), this.xs.length);
    this.owners.forEach((owner, slot) => owner && table.link(slot, table.bucketAt(this.xs[slot], this.ys[slot])));
    this.tables.push(table);
    return table;
  }
}
