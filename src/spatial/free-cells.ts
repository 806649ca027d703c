// Counts the free cells of a grid, so that the n-th of them is found without a pass over all.

export interface CellTest {
  /** Cells count column by column, from 0. */
  isFree(index: number): boolean;
  /** Where a count is kept up to date. */
  freeCells?(): FreeCells;
}

const BLOCK_SIZE = 32;

export class FreeCells {
  count = 0;
  private readonly test: CellTest;
  /** A Fenwick tree, from index 1, of the free cells in each block. */
  private readonly tree: Int32Array;

  constructor(test: CellTest, cells: number) {
    this.test = test;
    this.tree = new Int32Array(Math.ceil(cells / BLOCK_SIZE) + 1);
    for (let index = 0; index < cells; index++) if (test.isFree(index)) this.change(index, 1);
  }

  /** With 1 for a cell that has become free, and -1 for one that has been taken. */
  change(index: number, difference: 1 | -1): void {
    const { tree } = this;
    this.count += difference;
    for (let node = Math.floor(index / BLOCK_SIZE) + 1; node < tree.length; node += node & -node)
      tree[node] += difference;
  }

  /** The index of the free cell that has `rank` free ones before it; -1 if there is none. */
  at(rank: number): number {
    if (!(rank < this.count)) return -1;
    const { tree } = this;
    let block = 0;
    let left = rank;
    for (let stride = 1 << (31 - Math.clz32(tree.length)); stride > 0; stride >>= 1) {
      if (block + stride >= tree.length || tree[block + stride] > left) continue;
      block += stride;
      left -= tree[block];
    }
    let index = block * BLOCK_SIZE;
    while (!this.test.isFree(index) || left-- > 0) index++;
    return index;
  }
}
