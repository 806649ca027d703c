// The square of cells around a cell, for searches on a grid where no cell holds two bodies and there is no list to follow.
//
// Squares and columns are spelt out, since V8 checks both arrays anew in every round of a loop. An empty cell is written and
// not counted, since a branch on it could not be predicted.
import { Bound } from '../math/int-list.ts';
import type { SlotStack } from './scan.ts';

const MOST_CELLS = 7 * 7;

export class Stencil {
  /** The slot on each cell, column by column, or 0. */
  private readonly cells: Int32Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly reach: number;
  private readonly wraps: boolean;

  /** `reach` is 1, 2 or 3. */
  constructor(cells: Int32Array, columns: number, rows: number, reach: number, wraps: boolean) {
    this.cells = cells;
    this.columns = columns;
    this.rows = rows;
    this.reach = reach;
    this.wraps = wraps;
  }

  /**
   * Writes the slots around a cell above the top of the stack, last cell first and without `except`, and returns how many
   * they are. -1 if the square crosses a seam, if its centre is no cell, or if `except` is not there.
   */
  collect(column: number, row: number, except: number, stack: SlotStack): number {
    const { cells, columns, rows, reach } = this;
    if ((column | 0) !== column || (row | 0) !== row || (column | row) < 0 || column >= columns || row >= rows)
      return -1;
    const centre = (Math.imul(column, rows) + row) & Bound.mask;
    const isInside = column >= reach && row >= reach && column < columns - reach && row < rows - reach;
    if ((except > 0 && cells[centre] !== except) || (!isInside && this.wraps === true)) return -1;
    const found = stack.reserve(MOST_CELLS);
    const start = stack.top & Bound.mask;
    if (except > 0) cells[centre] = 0;
    let end;
    if (!isInside) end = this.collectAtEdge(column, row, found, start);
    else end = reach === 1 ? this.collectSmall(centre, found, start) : this.collectLarge(centre, found, start);
    if (except > 0) cells[centre] = except;
    return end - start;
  }

  private collectSmall(centre: number, found: Int32Array, start: number): number {
    const { cells, rows } = this;
    const right = (centre + rows) & Bound.mask;
    const left = (centre - rows) & Bound.mask;
    let end = start;
    end += +((found[end] = cells[right + 1]) !== 0);
    end += +((found[end] = cells[right]) !== 0);
    end += +((found[end] = cells[right - 1]) !== 0);
    end += +((found[end] = cells[centre + 1]) !== 0);
    end += +((found[end] = cells[centre]) !== 0);
    end += +((found[end] = cells[centre - 1]) !== 0);
    end += +((found[end] = cells[left + 1]) !== 0);
    end += +((found[end] = cells[left]) !== 0);
    return end + +((found[end] = cells[left - 1]) !== 0);
  }

  private collectLarge(centre: number, found: Int32Array, start: number): number {
    const { cells, rows, reach } = this;
    let end = start;
    let top = centre + Math.imul(reach, rows + 1);
    for (let across = -reach; across <= reach; across++, top -= rows) {
      end &= Bound.mask;
      top &= Bound.mask;
      end += +((found[end] = cells[top]) !== 0);
      end += +((found[end] = cells[top - 1]) !== 0);
      end += +((found[end] = cells[top - 2]) !== 0);
      end += +((found[end] = cells[top - 3]) !== 0);
      end += +((found[end] = cells[top - 4]) !== 0);
      if (reach === 2) continue;
      end += +((found[end] = cells[top - 5]) !== 0);
      end += +((found[end] = cells[top - 6]) !== 0);
    }
    return end;
  }

  private collectAtEdge(column: number, row: number, found: Int32Array, start: number): number {
    const { cells, columns, rows, reach } = this;
    const left = Math.max(column - reach, 0);
    const bottom = Math.max(row - reach, 0);
    const top = Math.min(row + reach, rows - 1);
    let end = start;
    for (let across = Math.min(column + reach, columns - 1); across >= left; across--) {
      const base = Math.imul(across, rows);
      for (let cell = base + top; cell >= base + bottom; cell--) end += +((found[end] = cells[cell]) !== 0);
    }
    return end;
  }
}
