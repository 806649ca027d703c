// Circles of similar size, sorted by the cell of their centre. Cells are numbered row by row, modulo the size of a
// table that depends only on the number of circles. Distant cells may share an entry, so empty space costs nothing.
import { Box, type BoxIndex } from './box.ts';
import { countBelow, IntList, withRoom } from './int-list.ts';
import type { PairList } from './pair-list.ts';
import type { Wedge } from './wedge.ts';

/** The layout of a circle in a flat array. */
export const enum Circle {
  x,
  y,
  radius,
  size,
}

const SMALLEST_TABLE = 64;
/** Keeps rounding from putting two touching circles two cells apart. */
const CELL_SLACK = 1.000001;

export class UniformGrid implements BoxIndex {
  /** The circles that the next `sort` takes. */
  readonly members = new IntList();
  readonly bounds = new Box();
  largestRadius = 0;
  private cellsPerUnit = 1;
  private tableSize = SMALLEST_TABLE;
  private rowStride = 3;
  /** The circles of entry `e` are `starts[e]` up to `starts[e + 1]` in the sorted arrays. */
  private starts = new Int32Array(0);
  private readonly entries = new IntList();
  private sortedIds = new Int32Array(0);
  private sorted = new Float64Array(0);
  /** Set by `cover`: `runCount` runs of `runLength` entries, a row stride apart. */
  private firstRun = 0;
  private runLength = 0;
  private runCount = 0;

  /** `circles` is indexed by id. A cell is at least `smallestCell` wide, and as wide as the largest circle. */
  sort(circles: Float64Array, smallestCell: number): void {
    this.measure(circles);
    this.layOut(Math.max(smallestCell, 2 * this.largestRadius * CELL_SLACK) || 1);
    this.findEntries(circles);
    this.starts = withRoom(this.starts, this.tableSize + 1);
    countBelow(this.entries, this.tableSize, this.starts);
    this.placeCircles(circles);
    this.starts.copyWithin(1, 0, this.tableSize)[0] = 0;
  }

  collect(box: Box, found: IntList): void {
    this.cover(box, found);
    const { sorted, sortedIds, starts, firstRun, runLength, runCount, rowStride, tableSize } = this;
    const { minX, minY, maxX, maxY } = box;
    const count = this.members.length;
    for (let run = 0; run < runCount; run++) {
      const first = (firstRun + run * rowStride) & (tableSize - 1);
      for (let place = starts[first], end = this.startOf(first + runLength); place < end; place++) {
        const other = place < count ? place : place - count;
        const x = sorted[other * Circle.size + Circle.x];
        const y = sorted[other * Circle.size + Circle.y];
        const radius = sorted[other * Circle.size + Circle.radius];
        // Written always and kept only if it overlaps: a branch here would be mispredicted half of the time.
        found.items[found.length] = sortedIds[other];
        found.length += +(x + radius >= minX) & +(x - radius <= maxX) & +(y + radius >= minY) & +(y - radius <= maxY);
      }
    }
  }

  /** Appends the circles that reach into a wedge whose bounds are `box`, and a few that only come near its corners. */
  collectInWedge(wedge: Wedge, box: Box, found: IntList): void {
    this.cover(box, found);
    const { x, y, radius: range, aheadX, aheadY, cosHalf, sinHalf } = wedge;
    const { sorted, sortedIds, starts, firstRun, runLength, runCount, rowStride, tableSize } = this;
    const count = this.members.length;
    const { items } = found;
    let { length } = found;
    for (let run = 0; run < runCount; run++) {
      const first = (firstRun + run * rowStride) & (tableSize - 1);
      for (let place = starts[first], end = this.startOf(first + runLength); place < end; place++) {
        const other = place < count ? place : place - count;
        const dx = sorted[other * Circle.size + Circle.x] - x;
        const dy = sorted[other * Circle.size + Circle.y] - y;
        const radius = sorted[other * Circle.size + Circle.radius];
        const beyondEdge = Math.abs(dy * aheadX - dx * aheadY) * cosHalf - (dx * aheadX + dy * aheadY) * sinHalf;
        items[length] = sortedIds[other];
        length += +(beyondEdge <= radius) & +(dx * dx + dy * dy <= (range + radius) * (range + radius));
      }
    }
    found.length = length;
  }

  /** Adds every pair of circles that touch. Each looks only ahead: along its own row, and into the next. */
  findPairs(pairs: PairList): void {
    const { sorted, sortedIds, cellsPerUnit, rowStride } = this;
    const count = this.members.length;
    for (let own = 0; own < count; own++) {
      const x = sorted[own * Circle.size + Circle.x];
      const y = sorted[own * Circle.size + Circle.y];
      const radius = sorted[own * Circle.size + Circle.radius];
      const entry = this.entryOf(Math.floor(x * cellsPerUnit), Math.floor(y * cellsPerUnit));
      const inOwnRow = this.startOf(entry + 2) - own - 1;
      const nextRow = this.startOf(entry + rowStride - 1);
      const candidates = inOwnRow + this.startOf(entry + rowStride + 2) - nextRow;
      for (let i = 0; i < candidates; i++) {
        const place = i < inOwnRow ? own + 1 + i : nextRow + i - inOwnRow;
        const other = place < count ? place : place - count;
        const dx = sorted[other * Circle.size + Circle.x] - x;
        const dy = sorted[other * Circle.size + Circle.y] - y;
        const reach = sorted[other * Circle.size + Circle.radius] + radius;
        if (dx * dx + dy * dy <= reach * reach) pairs.add(sortedIds[own], sortedIds[other]);
      }
    }
  }

  /** Finds the runs of entries that hold every circle near `box`, and makes room for those in `found`. */
  private cover(box: Box, found: IntList): void {
    const { bounds, cellsPerUnit, largestRadius, rowStride, tableSize } = this;
    const firstColumn = Math.floor(Math.max(box.minX - largestRadius, bounds.minX) * cellsPerUnit);
    const firstRow = Math.floor(Math.max(box.minY - largestRadius, bounds.minY) * cellsPerUnit);
    const columns = Math.floor(Math.min(box.maxX + largestRadius, bounds.maxX) * cellsPerUnit) - firstColumn + 1;
    const rows = Math.floor(Math.min(box.maxY + largestRadius, bounds.maxY) * cellsPerUnit) - firstRow + 1;
    const span = (rows - 1) * rowStride + columns;
    // Rows that would run into each other are scanned as one, so that no circle is met twice.
    const isOneRun = span >= tableSize || columns >= rowStride;
    this.firstRun = this.entryOf(firstColumn, firstRow);
    this.runLength = (isOneRun ? Math.min(span, tableSize) : columns) | 0;
    this.runCount = columns > 0 && rows > 0 ? (isOneRun ? 1 : rows | 0) : 0;
    found.reserve(this.members.length + 1);
  }

  private entryOf(column: number, row: number): number {
    return (Math.imul(row, this.rowStride) + (column | 0)) & (this.tableSize - 1);
  }

  /** An entry past the end of the table starts a second lap through the sorted circles. */
  private startOf(entry: number): number {
    return entry < this.tableSize ? this.starts[entry] : this.starts[entry - this.tableSize] + this.members.length;
  }

  private measure(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    const bounds = this.bounds.clear();
    let largest = 0;
    for (let i = 0; i < count; i++) {
      const at = ids[i] * Circle.size;
      bounds.include(circles[at + Circle.x], circles[at + Circle.y]);
      if (circles[at + Circle.radius] > largest) largest = circles[at + Circle.radius];
    }
    bounds.set(bounds.minX - largest, bounds.minY - largest, bounds.maxX + largest, bounds.maxY + largest);
    this.largestRadius = largest;
  }

  private layOut(cellSize: number): void {
    const { minX, minY, maxX, maxY } = this.bounds;
    let tableSize = SMALLEST_TABLE;
    while (tableSize < 2 * this.members.length) tableSize *= 2;
    const columns = (maxX - minX) / cellSize + 1;
    const rows = Math.min((maxY - minY) / cellSize + 4, Math.sqrt(tableSize));
    // With a stride of 3 modulo 8, circles along a column or a diagonal still spread over the table.
    this.rowStride = (Math.min(columns + 7, tableSize / rows) & ~7) + 3;
    this.tableSize = tableSize;
    this.cellsPerUnit = 1 / cellSize;
  }

  private findEntries(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    const { cellsPerUnit, entries } = this;
    entries.length = 0;
    for (let i = 0; i < count; i++) {
      const at = ids[i] * Circle.size;
      const column = Math.floor(circles[at + Circle.x] * cellsPerUnit);
      entries.push(this.entryOf(column, Math.floor(circles[at + Circle.y] * cellsPerUnit)));
    }
  }

  /** Leaves in `starts` the end of each entry. */
  private placeCircles(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    const { starts } = this;
    const entries = this.entries.items;
    const sortedIds = (this.sortedIds = withRoom(this.sortedIds, count));
    const sorted = (this.sorted = withRoom(this.sorted, count * Circle.size));
    for (let i = 0; i < count; i++) {
      const place = starts[entries[i]]++;
      const from = ids[i] * Circle.size;
      const to = place * Circle.size;
      sortedIds[place] = ids[i];
      sorted[to + Circle.x] = circles[from + Circle.x];
      sorted[to + Circle.y] = circles[from + Circle.y];
      sorted[to + Circle.radius] = circles[from + Circle.radius];
    }
  }
}
