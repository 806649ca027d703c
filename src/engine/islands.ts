// Groups contacts that act on each other through movable bodies. Each group is solved alone, so what happens in one
// place never changes a bit of what happens in another.
import { IntList, withRoom } from '../math/int-list.ts';
import type { ContactPoints } from './contact-points.ts';

export class Islands {
  /** The indices of the points, island by island, each in its first order. */
  order = new Int32Array(0);
  /** Where each island ends in `order`. */
  readonly ends = new IntList();
  private parents = new Int32Array(0);
  private roots = new Int32Array(0);
  private cursors = new Int32Array(0);

  /** The bodies of the points have solver indices below `bodyCount`. */
  split({ items: points, count }: ContactPoints, bodyCount: number): void {
    const parents = (this.parents = withRoom(this.parents, bodyCount));
    const roots = (this.roots = withRoom(this.roots, count));
    for (let body = 0; body < bodyCount; body++) parents[body] = body;
    for (let i = 0; i < count; i++) {
      const { a, b } = points[i];
      roots[i] = a.isMovable ? a.solverIndex : b.solverIndex;
      if (a.isMovable && b.isMovable) parents[this.rootOf(b.solverIndex)] = this.rootOf(a.solverIndex);
    }
    for (let i = 0; i < count; i++) roots[i] = this.rootOf(roots[i]);
    this.sortByRoot(count, bodyCount);
  }

  private rootOf(body: number): number {
    const { parents } = this;
    let root = body;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  private sortByRoot(count: number, bodyCount: number): void {
    const { roots, ends } = this;
    const cursors = (this.cursors = withRoom(this.cursors, bodyCount)).fill(0, 0, bodyCount);
    const order = (this.order = withRoom(this.order, count));
    for (let i = 0; i < count; i++) cursors[roots[i]]++;
    ends.length = 0;
    for (let root = 0, start = 0; root < bodyCount; root++) {
      const size = cursors[root];
      cursors[root] = start;
      start += size;
      if (size > 0) ends.push(start);
    }
    for (let i = 0; i < count; i++) order[cursors[roots[i]]++] = i;
  }
}
