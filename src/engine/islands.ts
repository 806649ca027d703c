// Groups contacts and joints that act on each other through movable bodies. Each group is solved alone, so what happens
// in one place never changes a bit of what happens in another.
import { IntList, withRoom } from '../math/int-list.ts';
import type { PointList } from './contact-points.ts';
import type { JointBlock } from './joints/block.ts';

export class Islands {
  /** The indices of the points, island by island, each in its first order. */
  order = new Int32Array(0);
  /** Where each island ends in `order`. */
  readonly ends = new IntList();
  /** By their place in `ends`, the joints of the islands that have any. */
  readonly jointed = new Map<number, JointBlock[]>();
  /** By point, the solver indices of its movable bodies; the same one twice if it has only one. */
  moversA = new Int32Array(0);
  moversB = new Int32Array(0);
  private readonly blocksByRoot = new Map<number, JointBlock[]>();
  private parents = new Int32Array(0);
  private roots = new Int32Array(0);
  private cursors = new Int32Array(0);

  /** The bodies of the points have solver indices below `bodyCount`. */
  split({ items: points, count }: PointList, bodyCount: number, blocks: readonly JointBlock[]): void {
    const parents = (this.parents = withRoom(this.parents, bodyCount));
    const roots = (this.roots = withRoom(this.roots, count));
    const moversA = (this.moversA = withRoom(this.moversA, count));
    const moversB = (this.moversB = withRoom(this.moversB, count));
    for (let body = 0; body < bodyCount; body++) parents[body] = body;
    for (let i = 0; i < count; i++) {
      const { a, b } = points[i];
      moversA[i] = a.isMovable ? a.solverIndex : b.solverIndex;
      moversB[i] = b.isMovable ? b.solverIndex : moversA[i];
      parents[this.rootOf(moversB[i])] = this.rootOf(moversA[i]);
    }
    if (blocks.length + this.jointed.size > 0) this.joinBlocks(blocks);
    for (let i = 0; i < count; i++) roots[i] = this.rootOf(moversA[i]);
    this.sortByRoot(count, bodyCount);
  }

  private joinBlocks(blocks: readonly JointBlock[]): void {
    const { parents, blocksByRoot } = this;
    const members = blocks.map(({ bodies }) => bodies.filter((body) => body.isMovable).map((body) => body.solverIndex));
    for (const indices of members) for (const index of indices) parents[this.rootOf(index)] = this.rootOf(indices[0]);
    blocksByRoot.clear();
    this.jointed.clear();
    blocks.forEach((block, i) => {
      if (members[i].length === 0) return;
      const root = this.rootOf(members[i][0]);
      (blocksByRoot.get(root) ?? blocksByRoot.set(root, []).get(root)!).push(block);
    });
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
    const hasJoints = this.blocksByRoot.size > 0;
    for (let root = 0, start = 0; root < bodyCount; root++) {
      const size = cursors[root];
      cursors[root] = start;
      start += size;
      const blocks = hasJoints ? this.blocksByRoot.get(root) : undefined;
      if (blocks) this.jointed.set(ends.length, blocks);
      if (size > 0 || blocks) ends.push(start);
    }
    for (let i = 0; i < count; i++) order[cursors[roots[i]]++] = i;
  }
}
