// Sorts many short rows of indices at once, with no comparison: the rows are turned into columns and back.
import { accumulate, countBelow, IntList, withRoom } from './int-list.ts';

export class RowSorter {
  /** The rows that have been closed, and where each ends in the list. */
  private readonly rows = new IntList();
  private readonly ends = new IntList();
  private columnEnds = new Int32Array(0);
  private rowsByColumn = new Int32Array(0);

  /** Notes that the items since the row before, up to `end`, belong to `row`. Rows may come in any order, each once. */
  closeRow(row: number, end: number): void {
    this.rows.push(row);
    this.ends.push(end);
  }

  /**
   * Brings the rows of `list` and their items into order, and sets `starts` to where each row begins, then the end.
   * Rows and items are below `limit`.
   */
  sort(list: IntList, starts: IntList, limit: number): void {
    this.columnEnds = withRoom(this.columnEnds, limit + 1);
    this.rowsByColumn = withRoom(this.rowsByColumn, list.length);
    countBelow(list, limit, this.columnEnds);
    // One place on, a row's start serves as its cursor, and so becomes the start of the next.
    const cursors = starts
      .resize(limit + 2)
      .fill(0, 0, limit + 2)
      .subarray(1);
    starts.length = limit + 1;
    this.fillColumns(list, cursors);
    accumulate(cursors, limit);
    this.refillRows(list, cursors, limit);
    this.rows.length = this.ends.length = 0;
  }

  /** Also leaves each row's length at the place after its own in `lengths`. */
  private fillColumns({ items }: IntList, lengths: Int32Array): void {
    const { columnEnds, rowsByColumn, rows, ends } = this;
    for (let closed = 0, i = 0; closed < rows.length; closed++) {
      const row = rows.items[closed];
      const end = ends.items[closed];
      lengths[row + 1] = end - i;
      for (; i < end; i++) rowsByColumn[columnEnds[items[i]]++] = row;
    }
  }

  private refillRows({ items }: IntList, cursors: Int32Array, limit: number): void {
    const { columnEnds, rowsByColumn } = this;
    for (let column = 0, i = 0; column < limit; column++) {
      for (const end = columnEnds[column]; i < end; i++) items[cursors[rowsByColumn[i]]++] = column;
    }
  }
}
