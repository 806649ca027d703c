// The immovable bodies of a world. Those that have changed lately are indexed apart from the rest, so that one
// paddle moved by a rule does not have a maze of walls indexed again in every step.
import { BoxTree } from '../math/box-tree.ts';
import { Box } from '../math/box.ts';
import type { IntList } from '../math/int-list.ts';
import type { Topology } from '../math/topology.ts';
import { travelOf } from './driven-bodies.ts';
import type { RigidBody } from './rigid-body.ts';

/** A tree over bodies, from which some may be struck out. */
class BodyTree {
  readonly size: number;
  private readonly topology: Topology;
  private readonly tree: BoxTree;
  private readonly bodies: (RigidBody | null)[];
  private readonly ids: Map<RigidBody, number>;

  constructor(bodies: readonly RigidBody[], topology: Topology) {
    this.size = bodies.length;
    this.topology = topology;
    this.tree = new BoxTree(bodies.map((body, id) => ({ id, box: boundsOf(body, topology) })));
    this.bodies = [...bodies];
    this.ids = new Map(bodies.map((body, id) => [body, id]));
  }

  strikeOut(body: RigidBody): void {
    const id = this.ids.get(body);
    if (id !== undefined) this.bodies[id] = null;
  }

  search(box: Box, found: IntList): void {
    let kept = found.length;
    this.topology.search(this.tree, box, found);
    for (let i = kept; i < found.length; i++) {
      const body = this.bodies[found.items[i]];
      if (body !== null) found.items[kept++] = body.slot;
    }
    found.length = kept;
  }
}

export class Scenery {
  private readonly topology: Topology;
  private readonly borders: readonly RigidBody[];
  /** What the borders enclose. */
  private readonly interior: Box;
  private settled: BodyTree;
  private recent: BodyTree;
  private planes: RigidBody[] = [];
  /** The bodies that have changed since `settled` was built, and how many have been indexed apart since then. */
  private readonly changed = new Set<RigidBody>();
  private workSinceSettling = 0;
  private isStale = false;

  constructor(topology: Topology, borders: readonly RigidBody[], interior: Box) {
    this.topology = topology;
    this.borders = borders;
    this.interior = interior;
    this.settled = this.recent = new BodyTree([], topology);
  }

  /** For a body that is or was immovable, and has come, gone, moved or changed its shape. */
  invalidate(body: RigidBody): void {
    this.settled.strikeOut(body);
    this.changed.add(body);
    this.isStale = true;
  }

  refresh(bodies: readonly RigidBody[]): void {
    if (this.isStale) this.reindex(bodies);
    this.isStale = false;
  }

  /** Appends the slots of the bodies that may reach into `box`; on a torus, some perhaps twice. */
  searchBodies(box: Box, found: IntList): void {
    if (this.settled.size > 0) this.settled.search(box, found);
    if (this.recent.size > 0) this.recent.search(box, found);
    if (this.planes.length > 0) collectPlanes(this.planes, box, found);
  }

  /** As `searchBodies`, with the borders. */
  search(box: Box, found: IntList): void {
    this.searchBodies(box, found);
    if (!this.interior.surrounds(box)) collectPlanes(this.borders, box, found);
  }

  /** Builds the whole index anew once keeping the changes apart has cost as much as that would. */
  private reindex(bodies: readonly RigidBody[]): void {
    const { changed, topology } = this;
    const belongs = (body: RigidBody): boolean => bodies[body.slot] === body && !body.isMovable && !body.isBorder;
    const treeOf = (candidates: readonly RigidBody[]): BodyTree =>
      new BodyTree(
        candidates.filter((body) => belongs(body) && !body.isPlane),
        topology,
      );
    this.planes = [...new Set([...this.planes, ...changed])].filter((body) => body.isPlane && belongs(body));
    this.workSinceSettling += changed.size;
    if (this.workSinceSettling > this.settled.size) {
      this.settled = treeOf(bodies);
      this.workSinceSettling = 0;
      changed.clear();
    }
    this.recent = treeOf([...changed]);
  }
}

/** On a torus, those of the image that starts within the space. */
function boundsOf(body: RigidBody, topology: Topology): Box {
  body.orient();
  body.updateAABB();
  const travel = travelOf(body);
  const { lowerBound, upperBound } = body.aabb;
  const [minX, minY] = [lowerBound[0] - travel, lowerBound[1] - travel];
  const [maxX, maxY] = [upperBound[0] + travel, upperBound[1] + travel];
  const shiftX = topology.wrapX(minX) - minX;
  const shiftY = topology.wrapY(minY) - minY;
  return new Box().set(minX + shiftX, minY + shiftY, maxX + shiftX, maxY + shiftY);
}

function collectPlanes(planes: readonly RigidBody[], box: Box, found: IntList): void {
  for (let i = 0; i < planes.length; i++) {
    const { cos, sin, position, slot } = planes[i];
    const lowestX = sin > 0 ? box.maxX : box.minX;
    const lowestY = cos > 0 ? box.minY : box.maxY;
    if (!((lowestY - position[1]) * cos - (lowestX - position[0]) * sin > travelOf(planes[i]))) found.push(slot);
  }
}
