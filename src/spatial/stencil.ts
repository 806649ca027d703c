// The square of cells around a cell, for searches on a grid where no cell holds two bodies and there is no list to follow.
//
// Squares and columns are spelt out, since V8 checks both arrays anew in every round of a loop. An empty cell is written and
// not counted, since a branch on it could not be predicted.
import { Bound } from '../math/int-list.ts';
import type { Domain } from './domain.ts';
import type { SlotStack } from './scan.ts';

const MOST_CELLS = 7 * 7;

export class Stencil {
  /** The slot on each cell, column by column, or 0. */
  private readonly cells: Int32Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly reach: number;
  private readonly wraps: boolean;
  /** The least coordinate of a cell whose square lies inside the grid, and how many columns and rows have such cells. */
  private readonly firstInner: number;
  private readonly innerColumns: number;
  private readonly innerRows: number;

  /** `reach` is 1, 2 or 3. */
  constructor({ origin, xMax, yMax, geometry }: Domain, cells: Int32Array, reach: number) {
    this.cells = cells;
    this.columns = xMax | 0;
    this.rows = yMax | 0;
    this.reach = reach;
    this.wraps = geometry === 'Toroidal';
    this.firstInner = (origin + reach) | 0;
    this.innerColumns = Math.max(xMax - 2 * reach, 0) | 0;
    this.innerRows = Math.max(yMax - 2 * reach, 0) | 0;
  }

  /**
   * Writes the slots around a position above the top of the stack, last cell first and without `except`, and returns how
   * many they are. -1 if the square crosses a seam, if its centre is no cell, or if `except` is not there.
   */
  collect(x: number, y: number, except: number, stack: SlotStack): number {
    if ((x | 0) !== x || (y | 0) !== y) return -1;
    const left = (x - this.firstInner) | 0;
    const bottom = (y - this.firstInner) | 0;
    const found = stack.reserve(MOST_CELLS);
    const start = stack.top & Bound.mask;
    if ((left | bottom) < 0 || left >= this.innerColumns || bottom >= this.innerRows)
      return this.collectAtEdge(left, bottom, except, found, start);
    const corner = (Math.imul(left, this.rows) + bottom) & Bound.mask;
    return this.reach === 1
      ? this.collectSmall(corner, except, found, start)
      : this.collectLarge(corner, except, found, start);
  }

  /** `corner` is the first cell of the square. */
  private collectSmall(corner: number, except: number, found: Int32Array, start: number): number {
    const { cells, rows } = this;
    const middle = (corner + rows) & Bound.mask;
    const right = (middle + rows) & Bound.mask;
    let end = start;
    end += +((found[end] = cells[right + 2]) !== 0);
    end += +((found[end] = cells[right + 1]) !== 0);
    end += +((found[end] = cells[right]) !== 0);
    end += +((found[end] = cells[middle + 2]) !== 0);
    if (except <= 0) end += +((found[end] = cells[middle + 1]) !== 0);
    else if (cells[middle + 1] !== except) return -1;
    end += +((found[end] = cells[middle]) !== 0);
    end += +((found[end] = cells[corner + 2]) !== 0);
    end += +((found[end] = cells[corner + 1]) !== 0);
    return end + +((found[end] = cells[corner]) !== 0) - start;
  }

  private collectLarge(corner: number, except: number, found: Int32Array, start: number): number {
    const { cells, rows, reach } = this;
    const toCentre = Math.imul(reach, rows + 1);
    const centre = (corner + toCentre) & Bound.mask;
    if (except > 0 && cells[centre] !== except) return -1;
    if (except > 0) cells[centre] = 0;
    let end = start;
    for (let across = -reach, top = centre + toCentre; across <= reach; across++, top -= rows) {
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
    if (except > 0) cells[centre] = except;
    return end - start;
  }

  private collectAtEdge(left: number, bottom: number, except: number, found: Int32Array, start: number): number {
    const { cells, columns, rows, reach } = this;
    const column = left + reach;
    const row = bottom + reach;
    if (this.wraps === true || column < 0 || row < 0 || column >= columns || row >= rows) return -1;
    if (except > 0 && cells[column * rows + row] !== except) return -1;
    const lowest = Math.max(bottom, 0);
    const highest = Math.min(row + reach, rows - 1);
    let end = start;
    for (let across = Math.min(column + reach, columns - 1); across >= Math.max(left, 0); across--) {
      const base = Math.imul(across, rows);
      for (let cell = base + highest; cell >= base + lowest; cell--) {
        const slot = (found[end] = cells[cell]);
        end += +(slot !== 0) & +(slot !== except);
      }
    }
    return end - start;
  }
}
