// The bodies of the types that one search asks for, filed in buckets of each size that its radii call for.
import type { BodySlots } from './body-slots.ts';
import { Buckets, NONE } from './buckets.ts';
import type { SpaceModel } from './modules.ts';

/** The finest table of a continuous space has 2 to this power strips along its longer side. */
const FINEST_LEVEL = 10;
const FINEST_LANE_LEVEL = 16;
/** The level at which each cell of a grid is a bucket, and the largest radius that uses it. */
const BY_CELL = 17;
export const BY_CELL_RADIUS = 3;
/** Filing all bodies anew costs about as much as moving one in 16. */
const FILINGS_PER_MOVE_LOG2 = 4;

export class Selection {
  /** From `Population.maskOf`. */
  readonly mask: Uint8Array;
  private readonly space: SpaceModel;
  private readonly slots: BodySlots;
  /** By level, those that a search has asked for. */
  private readonly levels: (Buckets | undefined)[] = [];
  private readonly tables: Buckets[] = [];
  /** How many more changes are filed one by one before the next search. Below 0, the tables are out of date. */
  private patience = -1;
  /** The tables hold no slot from this one on. */
  private filedEnd = 0;
  private lastRadius = NaN;
  private lastTable: Buckets | null = null;

  constructor(space: SpaceModel, slots: BodySlots, mask: Uint8Array) {
    this.space = space;
    this.slots = slots;
    this.mask = mask;
  }

  get isUpToDate(): boolean {
    return this.patience >= 0;
  }

  grow(capacity: number): void {
    for (const table of this.tables) table.grow(capacity);
  }

  /** The slots have been dealt anew. */
  outdate(): void {
    this.patience = -1;
  }

  /** Whether a change of the body in `slot` is to be filed now. */
  follows(slot: number): boolean {
    return this.patience >= 0 && this.mask[this.slots.typeKeys[slot]] === 1 && --this.patience >= 0;
  }

  add(slot: number, x: number, y: number): void {
    for (const table of this.tables) table.prepend(slot, table.bucketAt(x, y));
    this.filedEnd = slot + 1;
  }

  remove(slot: number): void {
    for (const table of this.tables) table.unlink(slot);
  }

  move(slot: number, x: number, y: number): void {
    for (const table of this.tables) table.move(slot, table.bucketAt(x, y));
  }

  /** `slot` if its body belongs here, else none. */
  memberOrNone(slot: number): number {
    return this.mask[this.slots.typeKeys[slot]] === 1 ? slot : NONE;
  }

  /** Up to date. */
  tableFor(radius: number): Buckets {
    if (this.patience < 0) this.fileAll();
    this.patience = 8 + (this.filedEnd >> FILINGS_PER_MOVE_LOG2);
    return radius === this.lastRadius ? (this.lastTable as Buckets) : this.chooseTable(radius);
  }

  private chooseTable(radius: number): Buckets {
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
    const table = new Buckets(this.space, strips(xMax), kind === 'lanes' ? 1 : strips(yMax), this.slots.capacity);
    this.fill(table);
    this.tables.push(table);
    return table;
  }

  private fileAll(): void {
    for (const table of this.tables) {
      table.clear(this.filedEnd);
      this.fill(table);
    }
    this.filedEnd = this.slots.length;
  }

  private fill(table: Buckets): void {
    const { mask } = this;
    const { positions, typeKeys, length } = this.slots;
    for (let slot = 1; slot < length; slot++) {
      if (mask[typeKeys[slot]] === 1) table.prepend(slot, table.bucketAt(positions[2 * slot], positions[2 * slot + 1]));
    }
  }
}
