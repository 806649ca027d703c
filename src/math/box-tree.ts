// A bounding-box hierarchy, built once, for things that stay where they are. Unlike a grid it suits long thin walls.
import { Box, type BoxIndex } from './box.ts';
import type { IntList } from './int-list.ts';

export interface BoxedItem {
  /** Not negative. */
  readonly id: number;
  readonly box: Box;
}

/** Nodes are stored depth first, so a search needs no stack: it steps into a node or skips past its subtree. */
const enum Node {
  minX,
  minY,
  maxX,
  maxY,
  size,
}

const BRANCH = -1;

export class BoxTree implements BoxIndex {
  readonly bounds: Box;
  private readonly boxes: Float64Array;
  private readonly ids: Int32Array;
  private readonly subtreeEnds: Int32Array;

  constructor(items: readonly BoxedItem[]) {
    const nodeCount = Math.max(0, 2 * items.length - 1);
    this.boxes = new Float64Array(nodeCount * Node.size);
    this.ids = new Int32Array(nodeCount);
    this.subtreeEnds = new Int32Array(nodeCount);
    this.bounds = nodeCount > 0 ? this.place([...items], 0) : new Box();
  }

  collect(box: Box, found: IntList): void {
    const { boxes, ids, subtreeEnds } = this;
    const { minX, minY, maxX, maxY } = box;
    for (let node = 0; node < ids.length;) {
      const at = node * Node.size;
      const overlaps =
        boxes[at + Node.minX] <= maxX &&
        boxes[at + Node.maxX] >= minX &&
        boxes[at + Node.minY] <= maxY &&
        boxes[at + Node.maxY] >= minY;
      if (overlaps && ids[node] !== BRANCH) found.push(ids[node]);
      node = overlaps ? node + 1 : subtreeEnds[node];
    }
  }

  /** Writes the subtree of `items` from `node` on, and returns its bounds. */
  private place(items: BoxedItem[], node: number): Box {
    const bounds = new Box();
    for (const { box } of items) {
      bounds.include(box.minX, box.minY);
      bounds.include(box.maxX, box.maxY);
    }
    this.boxes.set([bounds.minX, bounds.minY, bounds.maxX, bounds.maxY], node * Node.size);
    this.subtreeEnds[node] = node + 2 * items.length - 1;
    this.ids[node] = items.length === 1 ? items[0].id : BRANCH;
    if (items.length > 1) {
      sortAlongWidestSpread(items);
      const half = items.length >> 1;
      this.place(items.slice(0, half), node + 1);
      this.place(items.slice(half), node + 2 * half);
    }
    return bounds;
  }
}

function sortAlongWidestSpread(items: BoxedItem[]): void {
  const spread = new Box();
  for (const { box } of items) spread.include(box.minX + box.maxX, box.minY + box.maxY);
  if (spread.maxX - spread.minX >= spread.maxY - spread.minY) {
    items.sort(({ box: a }, { box: b }) => a.minX + a.maxX - (b.minX + b.maxX));
  } else {
    items.sort(({ box: a }, { box: b }) => a.minY + a.maxY - (b.minY + b.maxY));
  }
}
