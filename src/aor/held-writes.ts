// Holds back what a synchronous loop writes to cells, so that the loop reads the grid as it was.
import { fieldsOf } from './entity.ts';
import type { Cell } from './grid.ts';
import type { Run } from './run.ts';

/** Cell, field and value, three entries a write. */
type Writes = unknown[];

function apply(writes: Writes, at: number): void {
  fieldsOf(writes[at] as Cell)[writes[at + 1] as string] = writes[at + 2];
}

export class HeldWrites {
  private readonly run: Run;
  /** The watch that was on when the loop began, if it stands inside another. */
  private readonly outer: HeldWrites | null;
  private readonly held: Writes = [];
  /** What undoes the writes of the code being watched. */
  private readonly undo: Writes = [];

  constructor(run: Run) {
    this.run = run;
    this.outer = run.cellWatch;
  }

  /** Before code that may write cells. It sees its own writes, until `retract`. */
  watch(): void {
    this.run.cellWatch = this;
  }

  /** A cell's setter calls this before it writes. */
  note(cell: Cell, field: string): void {
    this.undo.push(cell, field, fieldsOf(cell)[field]);
  }

  /** Takes back what the watched code changed, and holds it. */
  retract(): void {
    const { undo } = this;
    this.run.cellWatch = null;
    for (let at = 0; at < undo.length; at += 3) {
      const [cell, field] = [undo[at] as Cell, undo[at + 1] as string];
      const value = fieldsOf(cell)[field];
      if (!Object.is(value, undo[at + 2])) this.hold(cell, field, value);
    }
    for (let at = undo.length - 3; at >= 0; at -= 3) apply(undo, at);
    undo.length = 0;
    this.run.cellWatch = this.outer;
  }

  hold(cell: Cell, field: string, value: unknown): void {
    this.held.push(cell, field, value);
  }

  /** Of several writes to one property, the last stands. */
  commit(): void {
    for (let at = 0; at < this.held.length; at += 3) apply(this.held, at);
  }
}
