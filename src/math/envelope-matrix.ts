// A symmetric, positive definite matrix whose rows start near the diagonal, factored as L D Lᵀ. For a chain the cost
// grows only with the number of rows.
import { withRoom } from './int-list.ts';

export class EnvelopeMatrix {
  private size = 0;
  private firstColumns: readonly number[] = [];
  /** Entry (row, column) is at `origins[row] + column`. */
  private origins = new Int32Array(0);
  private entries = new Float64Array(0);

  /** `firstColumns` gives, for each row, the first column that is not 0. */
  factor(firstColumns: readonly number[], entryAt: (row: number, column: number) => number): void {
    this.size = firstColumns.length;
    this.firstColumns = firstColumns;
    this.origins = withRoom(this.origins, this.size);
    for (let row = 0, used = 0; row < this.size; row++) {
      this.origins[row] = used - firstColumns[row];
      used += row - firstColumns[row] + 1;
      this.entries = withRoom(this.entries, used);
      for (let column = firstColumns[row]; column <= row; column++) this.eliminate(row, column, entryAt(row, column));
    }
  }

  /** Replaces the right-hand side by the solution. */
  solve(values: Float64Array): void {
    const { size, firstColumns, origins, entries } = this;
    for (let row = 0; row < size; row++) {
      for (let k = firstColumns[row]; k < row; k++) values[row] -= entries[origins[row] + k] * values[k];
    }
    for (let row = 0; row < size; row++) values[row] /= entries[origins[row] + row];
    for (let row = size - 1; row > 0; row--) {
      for (let k = firstColumns[row]; k < row; k++) values[k] -= entries[origins[row] + k] * values[row];
    }
  }

  private eliminate(row: number, column: number, entry: number): void {
    const { firstColumns, origins, entries } = this;
    let rest = entry;
    for (let k = Math.max(firstColumns[row], firstColumns[column]); k < column; k++) {
      rest -= entries[origins[row] + k] * entries[origins[column] + k] * entries[origins[k] + k];
    }
    entries[origins[row] + column] = column < row ? rest / entries[origins[column] + column] : rest;
  }
}
