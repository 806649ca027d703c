// Circles of similar size, sorted by the cell of their centre. Cells are numbered row by row, modulo the size of a
// table that depends only on the number of circles. Distant cells may share an entry, so empty space costs nothing.
import { Box, type BoxIndex } from './box.ts';
import { accumulate, Bound, bounded, IntList, withRoom } from './int-list.ts';
import type { PairList } from './pair-list.ts';
import type { Wedge } from './wedge.ts';

/** The layout of a circle in a flat array. */
export const enum Circle {
  x,
  y,
  radius,
  size,
}

/** A circle among the sorted ones. Its id lies with it, so that a hit needs no second wait for memory. */
const enum Sorted {
  x,
  y,
  radius,
  id,
  size,
}

const SMALLEST_TABLE = 64;
/** Keeps rounding from putting two touching circles two cells apart. */
const CELL_SLACK = 1.000001;
/** A cell is at most this many times as high as it is wide. */
const SLIMMEST_CELL = 4;

export class UniformGrid implements BoxIndex {
  /** The circles that the next `sort` takes. */
  readonly members = new IntList();
  readonly bounds = new Box();
  largestRadius = 0;
  /** Points are left out. */
  smallestRadius = Infinity;
  private columnsPerUnit = 1;
  private rowsPerUnit = 1;
  private tableSize = SMALLEST_TABLE;
  private rowStride = 3;
  /** The circles of entry `e` are `starts[e]` up to `starts[e + 1]` in the sorted array. */
  private starts = new Int32Array(0);
  private readonly entries = new IntList();
  private sorted = new Float64Array(0);
  /** Set by `cover`: where each run of circles begins and ends in the sorted array. */
  private readonly runs = new IntList();

  /** Finds the bounds and radii of the members. `circles` is indexed by id. */
  measure(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    let smallest = Infinity;
    let largest = 0;
    for (let i = 0; i < count; i++) {
      const at = bounded(ids[i] * Circle.size);
      const x = circles[at + Circle.x];
      const y = circles[at + Circle.y];
      const radius = circles[at + Circle.radius];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
      if (radius < smallest && radius > 0) smallest = radius;
      if (radius > largest) largest = radius;
    }
    this.bounds.set(minX - largest, minY - largest, maxX + largest, maxY + largest);
    this.smallestRadius = smallest;
    this.largestRadius = largest;
  }

  /** After `measure`. A cell is at least `smallestCell` high, and holds the largest circle. */
  sort(circles: Float64Array, smallestCell: number): void {
    this.layOut(smallestCell);
    this.starts = withRoom(this.starts, this.tableSize + 1).fill(0, 0, this.tableSize + 1);
    this.countEntries(circles);
    accumulate(this.starts, this.tableSize);
    this.placeCircles(circles);
  }

  collect(box: Box, found: IntList): void {
    this.cover(box, found);
    const { sorted, runs } = this;
    const { minX, minY, maxX, maxY } = box;
    for (let run = 0; run < runs.length; run += 2) {
      for (let other = runs.items[run], end = runs.items[run + 1]; other < end; other++) {
        const at = bounded(other * Sorted.size);
        const x = sorted[at + Sorted.x];
        const y = sorted[at + Sorted.y];
        const radius = sorted[at + Sorted.radius];
        // Written always and kept only if it overlaps: a branch here would be mispredicted half of the time.
        found.items[found.length] = sorted[at + Sorted.id];
        found.length += +(x + radius >= minX) & +(x - radius <= maxX) & +(y + radius >= minY) & +(y - radius <= maxY);
      }
    }
  }

  /**
   * Appends the circles that reach into a wedge whose bounds are `box`, except its owner. The test is that of
   * `reachesCircle`, spelt out because a call would read the wedge again for each circle.
   */
  collectInWedge(wedge: Wedge, box: Box, found: IntList): void {
    this.cover(box, found);
    const { sorted } = this;
    const { x, y, radius, aheadX, aheadY, cosHalf, sinHalf, owner } = wedge;
    const { items: runs, length: runCount } = this.runs;
    const { items } = found;
    let length = bounded(found.length);
    for (let run = 0; run < runCount; run += 2) {
      const end = bounded(runs[run + 1] * Sorted.size);
      for (let at = bounded(runs[run] * Sorted.size); at < end; at += Sorted.size) {
        const dx = sorted[at + Sorted.x] - x;
        const dy = sorted[at + Sorted.y] - y;
        const size = sorted[at + Sorted.radius];
        const id = sorted[at + Sorted.id] | 0;
        const ahead = dx * aheadX + dy * aheadY;
        const aside = Math.abs(dy * aheadX - dx * aheadY);
        const beyondEdge = aside * cosHalf - ahead * sinHalf;
        let isReached = +(beyondEdge <= size) & +(dx * dx + dy * dy <= (radius + size) * (radius + size));
        // Only the few that straddle the line of an edge take a branch. They may lie past either end of it.
        if (isReached & +(beyondEdge > 0)) {
          const alongEdge = ahead * cosHalf + aside * sinHalf;
          const offEnds = alongEdge < 0 ? alongEdge : alongEdge > radius ? alongEdge - radius : 0;
          isReached = +(offEnds * offEnds + beyondEdge * beyondEdge <= size * size);
        }
        items[length] = id;
        length = (length + (isReached & +(id !== owner))) | 0;
      }
    }
    found.length = length;
  }

  /** Adds every pair of circles that touch. Each looks only ahead: along its own row, and into the next. */
  findPairs(pairs: PairList): void {
    const { sorted, columnsPerUnit, rowsPerUnit, rowStride } = this;
    const count = this.members.length;
    for (let own = 0; own < count; own++) {
      const at = (own * Sorted.size) & Bound.mask;
      const x = sorted[at + Sorted.x];
      const y = sorted[at + Sorted.y];
      const radius = sorted[at + Sorted.radius];
      const entry = this.entryOf(Math.floor(x * columnsPerUnit), Math.floor(y * rowsPerUnit));
      const inOwnRow = this.startOf(entry + 2) - own - 1;
      const nextRow = this.startOf(entry + rowStride - 1);
      const candidates = inOwnRow + this.startOf(entry + rowStride + 2) - nextRow;
      for (let i = 0; i < candidates; i++) {
        const place = i < inOwnRow ? own + 1 + i : nextRow + i - inOwnRow;
        const other = ((place < count ? place : place - count) * Sorted.size) & Bound.mask;
        const dx = sorted[other + Sorted.x] - x;
        const dy = sorted[other + Sorted.y] - y;
        const reach = sorted[other + Sorted.radius] + radius;
        if (dx * dx + dy * dy <= reach * reach) pairs.add(sorted[at + Sorted.id] | 0, sorted[other + Sorted.id] | 0);
      }
    }
  }

  /** Finds the runs that hold every circle near `box`, and makes room for those in `found`. */
  private cover(box: Box, found: IntList): void {
    const { bounds, columnsPerUnit, rowsPerUnit, largestRadius, rowStride, tableSize } = this;
    const firstColumn = Math.floor(Math.max(box.minX - largestRadius, bounds.minX) * columnsPerUnit);
    const firstRow = Math.floor(Math.max(box.minY - largestRadius, bounds.minY) * rowsPerUnit);
    const columns = Math.floor(Math.min(box.maxX + largestRadius, bounds.maxX) * columnsPerUnit) - firstColumn + 1;
    const rows = Math.floor(Math.min(box.maxY + largestRadius, bounds.maxY) * rowsPerUnit) - firstRow + 1;
    const span = (rows - 1) * rowStride + columns;
    const first = this.entryOf(firstColumn, firstRow);
    this.runs.length = 0;
    found.reserve(this.members.length + 1);
    if (!(columns > 0 && rows > 0)) return;
    // Rows that would run into each other are scanned as one, so that no circle is met twice.
    if (span >= tableSize || columns >= rowStride) this.addRuns(first, Math.min(span, tableSize) | 0, 1);
    else this.addRuns(first, columns | 0, rows | 0);
  }

  /** Of `length` entries each, a row stride apart. One that passes the end of the table goes on at its start. */
  private addRuns(firstEntry: number, length: number, count: number): void {
    const { starts, rowStride, tableSize, runs } = this;
    runs.reserve(2 * count + 2);
    const { items } = runs;
    let next = 0;
    for (let run = 0, first = firstEntry; run < count; run++, first = (first + rowStride) & (tableSize - 1)) {
      let end = first + length;
      items[next++] = starts[first];
      if (end > tableSize) {
        items[next++] = starts[tableSize];
        items[next++] = 0;
        end -= tableSize;
      }
      items[next++] = starts[end];
    }
    runs.length = next;
  }

  private entryOf(column: number, row: number): number {
    return (Math.imul(row, this.rowStride) + (column | 0)) & (this.tableSize - 1);
  }

  /** An entry past the end of the table starts a second lap through the sorted circles. */
  private startOf(entry: number): number {
    return entry < this.tableSize ? this.starts[entry] : this.starts[entry - this.tableSize] + this.members.length;
  }

  /** A search scans whole rows, so slim cells spare it circles at no cost, while the table has entries for them. */
  private layOut(smallestCell: number): void {
    const { minX, minY, maxX, maxY } = this.bounds;
    let tableSize = SMALLEST_TABLE;
    while (tableSize < 2 * this.members.length) tableSize *= 2;
    const diameter = 2 * this.largestRadius * CELL_SLACK;
    const height = Math.max(smallestCell, diameter) || 1;
    const rows = Math.min((maxY - minY) / height + 4, Math.sqrt(tableSize));
    const fillingWidth = ((maxX - minX) * (maxY - minY + 4 * height)) / (height * tableSize);
    const width = Math.min(height, Math.max(diameter, height / SLIMMEST_CELL, fillingWidth));
    const columns = (maxX - minX) / width + 1;
    // With a stride of 3 modulo 8, circles along a column or a diagonal still spread over the table.
    this.rowStride = (Math.min(columns + 7, tableSize / rows) & ~7) + 3;
    this.tableSize = tableSize;
    this.columnsPerUnit = 1 / width;
    this.rowsPerUnit = 1 / height;
  }

  /** Notes the entry of each circle, and leaves in `starts` how many each entry has. */
  private countEntries(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    const { columnsPerUnit, rowsPerUnit, starts } = this;
    const entries = this.entries.resize(count);
    for (let i = 0; i < count; i++) {
      const at = bounded(ids[i] * Circle.size);
      const column = Math.floor(circles[at + Circle.x] * columnsPerUnit);
      starts[(entries[i] = this.entryOf(column, Math.floor(circles[at + Circle.y] * rowsPerUnit)))]++;
    }
  }

  /** Fills each entry from its end, which leaves its start in `starts`. */
  private placeCircles(circles: Float64Array): void {
    const { items: ids, length: count } = this.members;
    const { starts } = this;
    const entries = this.entries.items;
    const sorted = (this.sorted = withRoom(this.sorted, count * Sorted.size));
    for (let i = 0; i < count; i++) {
      const place = --starts[entries[i]];
      const from = bounded(ids[i] * Circle.size);
      const to = bounded(place * Sorted.size);
      sorted[to + Sorted.id] = ids[i];
      sorted[to + Sorted.x] = circles[from + Circle.x];
      sorted[to + Sorted.y] = circles[from + Circle.y];
      sorted[to + Sorted.radius] = circles[from + Circle.radius];
    }
  }
}
