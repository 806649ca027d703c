// Which cells of a grid are taken, at one bit each. That stays in the processor's cache where a table of buckets does not.
import type { Domain } from './domain.ts';
import { FreeCells, type CellTest } from './free-cells.ts';
import { grown } from './uniform-grid.ts';

/** It files slots as a `UniformGrid` does whose buckets are cells, but cannot list them. */
export class Occupancy implements CellTest {
  private readonly origin: number;
  private readonly rows: number;
  private readonly cells: number;
  private readonly bits: Int32Array;
  private cellOfSlot: Int32Array;
  /** By cell that holds several slots, how many it holds beyond the first. */
  private readonly surplus = new Map<number, number>();
  /** Null until somebody asks, since keeping count slows every move. */
  private free: FreeCells | null = null;

  constructor({ origin, xMax, yMax }: Domain, capacity: number) {
    this.origin = origin | 0;
    this.rows = yMax | 0;
    this.cells = (xMax * yMax) | 0;
    this.bits = new Int32Array((this.cells >> 5) + 1);
    this.cellOfSlot = new Int32Array(capacity);
  }

  /** A position that is no cell gets any. Nobody asks for vacancies here while there is such a position. */
  bucketAt(x: number, y: number): number {
    const cell = ((x - this.origin) * this.rows + (y - this.origin)) | 0;
    return cell >= 0 && cell < this.cells ? cell : 0;
  }

  grow(capacity: number): void {
    this.cellOfSlot = grown(this.cellOfSlot, capacity);
  }

  prepend(slot: number, cell: number): void {
    this.cellOfSlot[slot] = cell;
    if (this.isFree(cell)) this.flip(cell, -1);
    else this.surplus.set(cell, (this.surplus.get(cell) ?? 0) + 1);
  }

  unlink(slot: number): void {
    const cell = this.cellOfSlot[slot];
    const others = this.surplus.size > 0 ? this.surplus.get(cell) : undefined;
    if (others === undefined) this.flip(cell, 1);
    else if (others === 1) this.surplus.delete(cell);
    else this.surplus.set(cell, others - 1);
  }

  move(slot: number, cell: number): void {
    if (cell === this.cellOfSlot[slot]) return;
    this.unlink(slot);
    this.prepend(slot, cell);
  }

  /** Costs the slots that were used, however many cells there are. */
  clear(slots: number): void {
    for (let slot = 1; slot < slots; slot++) this.bits[this.cellOfSlot[slot] >> 5] = 0;
    this.surplus.clear();
    this.free = null;
  }

  isFree(cell: number): boolean {
    return (this.bits[cell >> 5] & (1 << cell)) === 0;
  }

  freeCells(): FreeCells {
    return (this.free ??= new FreeCells(this, this.cells));
  }

  private flip(cell: number, changeOfFree: 1 | -1): void {
    this.bits[cell >> 5] ^= 1 << cell;
    this.free?.change(cell, changeOfFree);
  }
}
