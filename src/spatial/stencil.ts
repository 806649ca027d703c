// The square of cells around a cell, for searches on a grid where no cell holds two bodies and there is no list to follow.
//
// The cells have a border, which is empty or repeats the far side of a torus, so no square needs a test for edges.
// Squares are spelt out, since V8 checks both arrays anew in every round of a loop. An empty cell is written and not
// counted, since a branch on it could not be predicted.
import { Bound } from '../math/int-list.ts';
import type { Domain } from './domain.ts';
import type { SlotStack } from './scan.ts';

/** As wide as the greatest reach. */
const BORDER = 3;
const WIDEST = 2 * BORDER + 1;

/** On a narrow torus, a square would meet a cell twice. */
export const fitsStencil = ({ xMax, yMax, geometry }: Domain, reach: number): boolean =>
  geometry !== 'Toroidal' || Math.min(xMax, yMax) > 2 * reach;

/** The lowest place of a column or row of a torus: that of its copy in the border, if there is one. */
const firstCopy = (strip: number, count: number): number => (strip - count >= -BORDER ? strip - count : strip);

export class Stencil {
  /** The slot on each cell, column by column, or 0. */
  private readonly cells: Int32Array;
  private readonly origin: number;
  private readonly columns: number;
  private readonly rows: number;
  /** From a cell to its right neighbour. */
  private readonly stride: number;
  private readonly wraps: boolean;

  constructor({ origin, xMax, yMax, geometry }: Domain) {
    this.origin = origin | 0;
    this.columns = xMax | 0;
    this.rows = yMax | 0;
    this.stride = (yMax + 2 * BORDER) | 0;
    this.wraps = geometry === 'Toroidal';
    this.cells = new Int32Array((xMax + 2 * BORDER) * this.stride);
  }

  /** `cell` counts column by column, without the border. */
  put(cell: number, slot: number): void {
    const { columns, rows } = this;
    const column = (cell / rows) | 0;
    const row = cell - column * rows;
    if (this.wraps === false) this.cells[this.indexOf(column, row)] = slot;
    else
      for (let across = firstCopy(column, columns); across < columns + BORDER; across += columns)
        for (let up = firstCopy(row, rows); up < rows + BORDER; up += rows) this.cells[this.indexOf(across, up)] = slot;
  }

  clear(): void {
    this.cells.fill(0);
  }

  /**
   * Writes the slots around a position above the top of the stack, last cell first and without `except`, and returns how
   * many they are. -1 if the position is no cell, or if `except` is not there. `reach` is 1, 2 or 3.
   */
  collect(x: number, y: number, reach: number, except: number, stack: SlotStack): number {
    const column = (x - this.origin) | 0;
    const row = (y - this.origin) | 0;
    if ((x | 0) !== x || (y | 0) !== y || column >>> 0 >= this.columns || row >>> 0 >= this.rows) return -1;
    const centre = this.indexOf(column, row);
    const includesCentre = except <= 0;
    if (!includesCentre && this.cells[centre] !== except) return -1;
    const found = stack.reserve(WIDEST * WIDEST);
    const start = stack.top & Bound.mask;
    if (reach === 1) return this.collect3by3(centre, includesCentre, found, start) - start;
    if (reach === 2) return this.collect5by5(centre, includesCentre, found, start) - start;
    return this.collect7by7(centre, includesCentre, found, start) - start;
  }

  private indexOf(column: number, row: number): number {
    return (Math.imul(column + BORDER, this.stride) + row + BORDER) & Bound.mask;
  }

  private collect3by3(centre: number, includesCentre: boolean, found: Int32Array, start: number): number {
    const { cells, stride } = this;
    let column = (centre + stride - 1) & Bound.mask;
    let end = start;
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 2]) !== 0);
    if (includesCentre) end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    return end;
  }

  private collect5by5(centre: number, includesCentre: boolean, found: Int32Array, start: number): number {
    const { cells, stride } = this;
    let column = (centre + stride + stride - 2) & Bound.mask;
    let end = start;
    end += +((found[end] = cells[column + 4]) !== 0);
    end += +((found[end] = cells[column + 3]) !== 0);
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 4]) !== 0);
    end += +((found[end] = cells[column + 3]) !== 0);
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 4]) !== 0);
    end += +((found[end] = cells[column + 3]) !== 0);
    if (includesCentre) end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 4]) !== 0);
    end += +((found[end] = cells[column + 3]) !== 0);
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    column = (column - stride) & Bound.mask;
    end += +((found[end] = cells[column + 4]) !== 0);
    end += +((found[end] = cells[column + 3]) !== 0);
    end += +((found[end] = cells[column + 2]) !== 0);
    end += +((found[end] = cells[column + 1]) !== 0);
    end += +((found[end] = cells[column]) !== 0);
    return end;
  }

  private collect7by7(centre: number, includesCentre: boolean, found: Int32Array, start: number): number {
    const { cells, stride } = this;
    let end = start;
    for (let across = 3; across >= -3; across--) {
      const column = (centre + Math.imul(across, stride) - 3) & Bound.mask;
      end &= Bound.mask;
      end += +((found[end] = cells[column + 6]) !== 0);
      end += +((found[end] = cells[column + 5]) !== 0);
      end += +((found[end] = cells[column + 4]) !== 0);
      if (across !== 0 || includesCentre) end += +((found[end] = cells[column + 3]) !== 0);
      end += +((found[end] = cells[column + 2]) !== 0);
      end += +((found[end] = cells[column + 1]) !== 0);
      end += +((found[end] = cells[column]) !== 0);
    }
    return end;
  }
}
