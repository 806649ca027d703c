// The square of cells around a cell, for searches on a grid where no cell holds two bodies and there is no list to follow.
import { Bound } from '../math/int-list.ts';

export class Stencil {
  /** The slot on each cell, column by column, or 0. */
  private readonly cells: Int32Array;
  private readonly rows: number;
  private readonly reach: number;
  // A square that crosses no edge has its centre within these, counted from the first cell.
  private readonly lastColumn: number;
  private readonly lastRow: number;
  /** From the centre to each other cell, last cell first. On either side of the centre they are a multiple of 4. */
  private readonly offsets: Int32Array;

  /** `reach` is at least 1. */
  constructor(cells: Int32Array, columns: number, rows: number, reach: number) {
    this.cells = cells;
    this.rows = rows;
    this.reach = reach;
    this.lastColumn = columns - 1 - reach;
    this.lastRow = rows - 1 - reach;
    const offsets: number[] = [];
    for (let dx = reach; dx >= -reach; dx--) {
      for (let dy = reach; dy >= -reach; dy--) if (dx !== 0 || dy !== 0) offsets.push(dx * rows + dy);
    }
    this.offsets = new Int32Array(offsets);
  }

  /**
   * Writes the slots around a cell into `found` from `start` on, last cell first, and returns where they end. `except` is
   * left out if it is on that cell. -1 if the square crosses an edge, or its centre is no cell.
   */
  collect(column: number, row: number, except: number, found: Int32Array, start: number): number {
    const { cells, offsets, reach } = this;
    const isInside = column >= reach && row >= reach && column <= this.lastColumn && row <= this.lastRow;
    if (!isInside || (column | 0) !== column || (row | 0) !== row) return -1;
    const centre = (Math.imul(column, this.rows) + row) | 0;
    const own = cells[centre];
    const ownAt = own === except || own === 0 ? -1 : offsets.length >> 1;
    let end = start | 0;
    // Four at a time, so that the reads overlap. An empty cell is written and not counted, since a branch on it could
    // not be predicted.
    for (let at = 0; at < offsets.length; at += 4) {
      if (at === ownAt) found[end++] = own;
      const first = cells[(centre + offsets[at]) & Bound.mask];
      const second = cells[(centre + offsets[at + 1]) & Bound.mask];
      const third = cells[(centre + offsets[at + 2]) & Bound.mask];
      const fourth = cells[(centre + offsets[at + 3]) & Bound.mask];
      found[end] = first;
      found[(end = (end + +(first !== 0)) & Bound.mask)] = second;
      found[(end = (end + +(second !== 0)) & Bound.mask)] = third;
      found[(end = (end + +(third !== 0)) & Bound.mask)] = fourth;
      end = (end + +(fourth !== 0)) & Bound.mask;
    }
    return end;
  }
}
