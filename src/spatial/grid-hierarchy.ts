// The bodies of the types that one search asks for, filed in buckets of each size that its radii call for.
import type { Domain } from './domain.ts';
import type { CellTest } from './free-cells.ts';
import { Occupancy } from './occupancy.ts';
import type { PointTable } from './point-table.ts';
import { UniformGrid, NONE } from './uniform-grid.ts';

/** The finest table of a continuous space has 2 to this power strips along its longer side. */
const FINEST_LEVEL = 10;
const FINEST_LANE_LEVEL = 16;
/** The level at which each cell of a grid is a bucket, and the largest radius that uses it. */
const BY_CELL = 17;
export const BY_CELL_RADIUS = 3;
/** Filing all bodies anew costs about as much as moving one in 16. */
const FILINGS_PER_MOVE_LOG2 = 4;

export class GridHierarchy {
  /** By type key, 1 for those that belong here. */
  readonly mask: Uint8Array;
  private readonly space: Domain;
  private readonly slots: PointTable;
  /** By level, those that a search has asked for. */
  private readonly levels: (UniformGrid | undefined)[] = [];
  /** Null unless vacancies are asked for while no search needs the cells as buckets. */
  private occupancy: Occupancy | null = null;
  /** The levels and the occupancy. */
  private tables: (UniformGrid | Occupancy)[] = [];
  /** How many more changes are filed one by one before the next search. Below 0, the tables are out of date. */
  private updatesLeft = -1;
  /** The tables hold no slot from this one on. */
  private filedEnd = 0;
  private lastRadius = NaN;
  private lastTable: UniformGrid | null = null;

  constructor(space: Domain, slots: PointTable, mask: Uint8Array) {
    this.space = space;
    this.slots = slots;
    this.mask = mask;
  }

  get isUpToDate(): boolean {
    return this.updatesLeft >= 0;
  }

  /** Stencils do not renew the allowance of changes, so they are given up while there is some left. */
  get keepsStencils(): boolean {
    return 2 * this.updatesLeft > this.allowance && (this.levels[BY_CELL] as UniformGrid).followers === 0;
  }

  private get allowance(): number {
    return 8 + (this.filedEnd >> FILINGS_PER_MOVE_LOG2);
  }

  grow(capacity: number): void {
    for (const table of this.tables) table.grow(capacity);
  }

  /** The table of points has been made anew. */
  outdate(): void {
    this.updatesLeft = -1;
  }

  /** Whether a change of the body in `slot` is to be filed now. */
  follows(slot: number): boolean {
    return this.updatesLeft >= 0 && this.mask[this.slots.typeKeys[slot]] === 1 && --this.updatesLeft >= 0;
  }

  add(slot: number): void {
    const { positions } = this.slots;
    for (const table of this.tables) table.prepend(slot, table.bucketAt(positions[2 * slot], positions[2 * slot + 1]));
    this.filedEnd = slot + 1;
  }

  remove(slot: number): void {
    for (const table of this.tables) table.unlink(slot);
  }

  move(slot: number): void {
    const { tables } = this;
    const { positions } = this.slots;
    for (let index = 0; index < tables.length; index++)
      tables[index].move(slot, tables[index].bucketAt(positions[2 * slot], positions[2 * slot + 1]));
  }

  /** `slot` if its body belongs here, else none. */
  memberOrNone(slot: number): number {
    return this.mask[this.slots.typeKeys[slot]] === 1 ? slot : NONE;
  }

  /** Up to date. */
  tableFor(radius: number): UniformGrid {
    this.catchUp();
    return radius === this.lastRadius ? (this.lastTable as UniformGrid) : this.chooseTable(radius);
  }

  /** Of a grid where all stand on cells. Up to date. */
  vacancy(): CellTest {
    this.catchUp();
    return this.levels[BY_CELL] ?? (this.occupancy ??= this.adopt(new Occupancy(this.space, this.slots.capacity)));
  }

  private catchUp(): void {
    if (this.updatesLeft < 0) this.fileAll();
    this.updatesLeft = this.allowance;
  }

  private chooseTable(radius: number): UniformGrid {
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

  private buildTable(level: number): UniformGrid {
    const { kind, xMax, yMax } = this.space;
    const strips = (length: number): number =>
      level === BY_CELL ? length : Math.ceil((length / Math.max(xMax, yMax)) * (1 << level)) || 1;
    const table = new UniformGrid(this.space, strips(xMax), kind === 'lanes' ? 1 : strips(yMax), this.slots.capacity);
    if (level === BY_CELL) this.dropOccupancy();
    return this.adopt(table);
  }

  private dropOccupancy(): void {
    this.tables = this.tables.filter((table) => table !== this.occupancy);
    this.occupancy = null;
  }

  private adopt<T extends UniformGrid | Occupancy>(table: T): T {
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

  private fill(table: UniformGrid | Occupancy): void {
    const { mask } = this;
    const { positions, typeKeys, length } = this.slots;
    for (let slot = 1; slot < length; slot++) {
      if (mask[typeKeys[slot]] === 1) table.prepend(slot, table.bucketAt(positions[2 * slot], positions[2 * slot + 1]));
    }
  }
}
