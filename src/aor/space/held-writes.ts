// Holds back what a synchronous loop writes to cells, so that the loop reads the grid as it was.
import { fieldsOf } from '../entities/entity.ts';
import type { Cell, Grid } from './grid.ts';

/** Cell, field and value, three entries a write. */
type Writes = unknown[];

function apply(writes: Writes, at: number): void {
  fieldsOf(writes[at] as Cell)[writes[at + 1] as string] = writes[at + 2];
}

export class HeldWrites {
  private readonly grid: Grid;
  /** The watch that was on when the loop began, if it stands inside another. */
  private readonly outer: Grid['watcher'];
  private readonly held: Writes = [];
  /** What undoes the writes of the code being watched. */
  private readonly undo: Writes = [];

  constructor(grid: Grid) {
    this.grid = grid;
    this.outer = grid.watcher;
  }

  /** Before code that may write cells. It sees its own writes, until `retract`. */
  watch(): void {
    this.grid.watcher = this;
  }

  /** A cell's setter calls this before it writes. */
  note(cell: Cell, field: string): void {
    this.undo.push(cell, field, fieldsOf(cell)[field]);
  }

  /** Takes back what the watched code changed, and holds it. */
  retract(): void {
    const { undo } = this;
    this.grid.watcher = null;
    for (let at = 0; at < undo.length; at += 3) {
      const [cell, field] = [undo[at] as Cell, undo[at + 1] as string];
      const value = fieldsOf(cell)[field];
      if (!Object.is(value, undo[at + 2])) this.hold(cell, field, value);
    }
    for (let at = undo.length - 3; at >= 0; at -= 3) apply(undo, at);
    undo.length = 0;
    this.grid.watcher = this.outer;
  }

  hold(cell: Cell, field: string, value: unknown): void {
    this.held.push(cell, field, value);
  }

  /** Of several writes to one property, the last stands. */
  commit(): void {
    for (let at = 0; at < this.held.length; at += 3) apply(this.held, at);
  }
}
