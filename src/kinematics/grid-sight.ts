// Who sees whom on a grid. What a viewer asks about its neighbours is listed first, so that none is fetched from memory.
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { sortRun, withRoom, type IntList } from '../math/int-list.ts';
import { isPerceptible, isWatching } from './senses.ts';

const UNSEEN = -1;

export class GridSight {
  /** By `indexSlot`, in turn: the body's place in the roster, and the index of its type or `UNSEEN`. */
  private targets = new Int32Array(0);

  /** Fills this step's percepts. `roster` lists all bodies, and never changes. */
  sense({ percepts, space }: ModuleHost, roster: readonly PhysicalState[]): void {
    const { slots, starts } = percepts.open(roster);
    this.listTargets(roster, space.index.slotsOfAll());
    for (const agent of roster) {
      if (isWatching(agent)) this.look(space, agent, slots);
      starts.push(slots.length);
    }
  }

  private listTargets(roster: readonly PhysicalState[], indexSlots: number): void {
    const targets = (this.targets = withRoom(this.targets, 2 * indexSlots));
    for (let slot = 0; slot < roster.length; slot++) {
      const body = roster[slot];
      body.slot = slot;
      targets[2 * body.indexSlot] = slot;
      targets[2 * body.indexSlot + 1] = isPerceptible(body) ? body.type.index : UNSEEN;
    }
  }

  /** Appends the row of `agent` to `seen`. */
  private look(space: ModuleHost['space'], agent: PhysicalState, seen: IntList): void {
    const { targets } = this;
    const count = space.index.search(agent.owner, agent.traits.perceptionRadius);
    const { slots: found, top } = space.index.stack;
    const perceives = agent.type.senses?.perceives;
    const from = seen.length;
    for (let next = top + count - 1; next >= top; next--) {
      const type = targets[2 * found[next] + 1];
      if (type !== UNSEEN && (perceives?.[type] ?? true)) seen.push(targets[2 * found[next]]);
    }
    sortRun(seen.items, from, seen.length);
  }
}
