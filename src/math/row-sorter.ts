// Sorts many short rows of indices at once, with no comparison: the rows are turned into columns and back.
import { countBelow, withRoom, type IntList } from './int-list.ts';

export class RowSorter {
  private columnEnds = new Int32Array(0);
  private rowsByColumn = new Int32Array(0);
  private cursors = new Int32Array(0);

  /** The rows follow each other in `list`. `starts` has where each begins, then the end. Every item is below `limit`. */
  sort(list: IntList, starts: IntList, limit: number): void {
    this.columnEnds = withRoom(this.columnEnds, limit + 1);
    this.rowsByColumn = withRoom(this.rowsByColumn, list.length);
    this.cursors = withRoom(this.cursors, starts.length);
    countBelow(list, limit, this.columnEnds);
    this.fillColumns(list, starts);
    this.refillRows(list, limit);
  }

  private fillColumns({ items }: IntList, starts: IntList): void {
    const { columnEnds, rowsByColumn, cursors } = this;
    for (let row = 0, i = 0; row < starts.length - 1; row++) {
      cursors[row] = i;
      for (const end = starts.items[row + 1]; i < end; i++) rowsByColumn[columnEnds[items[i]]++] = row;
    }
  }

  private refillRows({ items }: IntList, limit: number): void {
    const { columnEnds, rowsByColumn, cursors } = this;
    for (let column = 0, i = 0; column < limit; column++) {
      for (const end = columnEnds[column]; i < end; i++) items[cursors[rowsByColumn[i]]++] = column;
    }
  }
}
