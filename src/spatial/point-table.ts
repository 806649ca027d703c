// The positions and types of the points that searches ask about, by slot.
import { shortWay } from '../math/angles.ts';
import type { Domain } from './domain.ts';
import { NONE, grown } from './uniform-grid.ts';

/** Rounding could file a body that is still nearer to the far seam in the first strip. */
const INSIDE = 1 - 1e-12;

export class PointTable {
  /** Slot 0, which is no point's, included. */
  length = 1;
  /** x and y in turn. */
  positions = new Float64Array(0);
  /** What masks of types are indexed by; 0 once a point is removed. */
  typeKeys = new Int32Array(0);
  /** How many are not `isRegular`. */
  irregulars = 0;
  private deaths = 0;
  private readonly space: Domain;
  private readonly isGrid: boolean;
  private readonly isLanes: boolean;
  private readonly wraps: boolean;

  constructor(space: Domain) {
    this.space = space;
    this.isGrid = space.kind === 'grid';
    this.isLanes = space.kind === 'lanes';
    this.wraps = space.geometry === 'Toroidal' && space.kind !== 'none';
  }

  get capacity(): number {
    return this.typeKeys.length;
  }

  /** Whether most slots are of removed points. */
  get isWasteful(): boolean {
    return 2 * this.deaths > this.length + 256;
  }

  clear(): void {
    this.length = 1;
    this.irregulars = this.deaths = 0;
  }

  grow(capacity: number): void {
    this.positions = grown(this.positions, 2 * capacity);
    this.typeKeys = grown(this.typeKeys, capacity);
  }

  /** In the next slot. */
  add(typeKey: number, x: number, y: number): void {
    this.typeKeys[this.length] = typeKey;
    this.store(this.length++, x, y);
  }

  remove(slot: number): void {
    if (this.irregulars > 0) this.forgetIrregular(slot);
    this.typeKeys[slot] = NONE;
    this.deaths++;
  }

  move(slot: number, x: number, y: number): void {
    if (this.irregulars > 0) this.forgetIrregular(slot);
    this.store(slot, x, y);
  }

  /** Whether the quick searches can rely on a position: on a grid it is a cell, and on another torus it lies inside. */
  isRegular(x: number, y: number): boolean {
    if (this.isGrid === true) return this.isCell(x, y);
    const { xMax, yMax } = this.space;
    return this.wraps === false || (x >= 0 && y >= 0 && x < INSIDE * xMax && y < INSIDE * yMax);
  }

  /** On a grid. */
  isCell(x: number, y: number): boolean {
    const { origin, xMax, yMax } = this.space;
    return (x | 0) === x && (y | 0) === y && x >= origin && y >= origin && x < origin + xMax && y < origin + yMax;
  }

  /** Keeps those of `found`, from `start` to `end`, that lie within `radius` of a point. Returns their end. */
  keepWithin(found: Int32Array, start: number, end: number, x: number, y: number, radius: number): number {
    const { isGrid } = this;
    let kept = start;
    for (let index = start; index < end; index++) {
      const slot = found[index];
      const dx = this.dx(slot, x);
      const dy = this.dy(slot, y);
      const distance = isGrid ? Math.max(Math.abs(dx), Math.abs(dy)) : Math.sqrt(dx * dx + dy * dy);
      found[kept] = slot;
      kept = (kept + Number(distance <= radius)) | 0;
    }
    return kept;
  }

  /** Keeps those of `found` that are nearest to a point, in a straight line and within `radius`. Returns their end. */
  keepNearest(found: Int32Array, start: number, end: number, x: number, y: number, radius: number): number {
    let kept = start;
    let least = radius;
    for (let index = start; index < end; index++) {
      const slot = found[index];
      const dx = this.dx(slot, x);
      const dy = this.dy(slot, y);
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance < least) kept = start;
      if (distance <= least) found[kept++] = slot;
      least = Math.min(least, distance);
    }
    return kept;
  }

  private dx(slot: number, x: number): number {
    const offset = this.positions[2 * slot] - x;
    return this.wraps ? shortWay(offset, this.space.xMax) : offset;
  }

  private dy(slot: number, y: number): number {
    const offset = this.isLanes ? 0 : this.positions[2 * slot + 1] - y;
    return this.wraps ? shortWay(offset, this.space.yMax) : offset;
  }

  private store(slot: number, x: number, y: number): void {
    this.positions[2 * slot] = x;
    this.positions[2 * slot + 1] = y;
    if (!this.isRegular(x, y)) this.irregulars++;
  }

  private forgetIrregular(slot: number): void {
    if (!this.isRegular(this.positions[2 * slot], this.positions[2 * slot + 1])) this.irregulars--;
  }
}
