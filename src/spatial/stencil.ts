// The square of cells around a cell, for searches on a grid where no cell holds two bodies and there is no list to follow.
import { Bound } from '../math/int-list.ts';
import type { SlotStack } from './scan.ts';

const MOST_CELLS = 7 * 7;

export class Stencil {
  /** The slot on each cell, column by column, or 0. */
  private readonly cells: Int32Array;
  private readonly rows: number;
  private readonly reach: number;
  // A square that crosses no edge has its centre within these, counted from the first cell.
  private readonly lastColumn: number;
  private readonly lastRow: number;

  /** `reach` is 1, 2 or 3. */
  constructor(cells: Int32Array, columns: number, rows: number, reach: number) {
    this.cells = cells;
    this.rows = rows;
    this.reach = reach;
    this.lastColumn = columns - 1 - reach;
    this.lastRow = rows - 1 - reach;
  }

  /**
   * Writes the slots around a cell above the top of the stack, last cell first and without `except`, and returns how many
   * they are. -1 if the square crosses an edge, if its centre is no cell, or if `except` is not there.
   */
  collect(column: number, row: number, except: number, stack: SlotStack): number {
    const { cells, rows, reach } = this;
    const isInside = column >= reach && row >= reach && column <= this.lastColumn && row <= this.lastRow;
    if (!isInside || (column | 0) !== column || (row | 0) !== row) return -1;
    const centre = (Math.imul(column, rows) + row) | 0;
    if (except > 0 && cells[centre] !== except) return -1;
    if (except > 0) cells[centre] = 0;
    const found = stack.reserve(MOST_CELLS);
    let end = stack.top & Bound.mask;
    let top = (centre + Math.imul(reach, rows + 1)) & Bound.mask;
    // A column is spelt out, since V8 checks both arrays anew in every round of a loop. An empty cell is written and not
    // counted, since a branch on it could not be predicted.
    for (let across = -reach; across <= reach; across++, top = (top - rows) & Bound.mask) {
      end = (end + +((found[end] = cells[top]) !== 0)) & Bound.mask;
      end = (end + +((found[end] = cells[top - 1]) !== 0)) & Bound.mask;
      end = (end + +((found[end] = cells[top - 2]) !== 0)) & Bound.mask;
      if (reach === 1) continue;
      end = (end + +((found[end] = cells[top - 3]) !== 0)) & Bound.mask;
      end = (end + +((found[end] = cells[top - 4]) !== 0)) & Bound.mask;
      if (reach === 2) continue;
      end = (end + +((found[end] = cells[top - 5]) !== 0)) & Bound.mask;
      end = (end + +((found[end] = cells[top - 6]) !== 0)) & Bound.mask;
    }
    if (except > 0) cells[centre] = except;
    return end - stack.top;
  }
}
