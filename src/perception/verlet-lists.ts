// Keeps the result of a wider search for a group that sees only discs, for as long as the crowd is calm. It changes no
// percept, so it is no part of a snapshot.
import type { Constant, CoreState } from '../engine/core-state.ts';
import { Table } from '../engine/core/layout.ts';

/** Lists that last for fewer steps than this cost more than they save, and are given up for `PAUSE` steps. */
const LEAST_LIFE = 4;
const PAUSE = 100;
/** With more than this many percepts, the lists would take too much memory. */
const MOST_PERCEPTS = 4_000_000;
/** As a share of the skin, it keeps rounding from hiding a body. */
const SAFE_SHARE = 0.999;

export class VerletLists {
  private lists: { blocks: Constant; marks: Constant } | null = null;
  private age = 0;
  /** Steps that are still to be searched plainly. */
  private pause = LEAST_LIFE;
  private skin = 0;
  private lever = 0;

  /** When bodies or views have changed. A skin of 0 keeps no lists. `lever` is how far a view reaches from its body. */
  reset(skin: number, lever: number): void {
    this.lists = null;
    this.pause = Math.max(this.pause, LEAST_LIFE);
    this.skin = skin;
    this.lever = lever;
  }

  /** Leaves the finds in the core's tables, as `search` does, which it calls with a skin. The core has the views. */
  find(core: CoreState, search: (skin: number) => void): void {
    if (this.lists !== null && !this.areCurrent(core)) {
      if (this.age < LEAST_LIFE) this.pause = PAUSE;
      this.lists = null;
    }
    if (this.lists === null && (this.skin === 0 || this.pause-- > 0)) {
      search(0);
      if (core.integersOf(Table.sighted).length > MOST_PERCEPTS) this.pause = PAUSE;
      return;
    }
    if (this.lists === null) this.make(core, search);
    else core.provide(Table.blocks, this.lists.blocks);
    this.age++;
    core.exports.siftVerletLists();
  }

  private areCurrent(core: CoreState): boolean {
    core.provide(Table.marks, this.lists!.marks);
    return core.exports.measureDrift(this.lever) < SAFE_SHARE * this.skin;
  }

  private make(core: CoreState, search: (skin: number) => void): void {
    search(this.skin);
    core.exports.makeVerletLists();
    core.exports.measureDrift(0);
    this.lists = { blocks: core.take(Table.blocks), marks: core.take(Table.marks) };
    this.age = this.pause = 0;
  }
}
