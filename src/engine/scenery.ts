// The immovable bodies of a world, indexed until one of them changes.
import { BoxTree, type BoxedItem } from '../math/box-tree.ts';
import { Box } from '../math/box.ts';
import type { IntList } from '../math/int-list.ts';
import type { Topology } from '../math/topology.ts';
import type { RigidBody } from './rigid-body.ts';

export class Scenery {
  private readonly topology: Topology;
  private readonly borders: readonly RigidBody[];
  /** What the borders enclose. */
  private readonly interior: Box;
  private tree = new BoxTree([]);
  private planes: RigidBody[] = [];
  private holdsBodies = false;
  private isStale = true;

  constructor(topology: Topology, borders: readonly RigidBody[], interior: Box) {
    this.topology = topology;
    this.borders = borders;
    this.interior = interior;
  }

  invalidate(): void {
    this.isStale = true;
  }

  refresh(bodies: readonly RigidBody[]): void {
    if (!this.isStale) return;
    const immovables = bodies.filter((body) => !body.isMovable && !body.isBorder);
    this.planes = immovables.filter((body) => body.isPlane);
    this.tree = new BoxTree(immovables.filter((body) => !body.isPlane).map((body) => this.boxed(body)));
    this.holdsBodies = immovables.length > 0;
    this.isStale = false;
  }

  /** Appends the slots of the bodies that may reach into `box`; on a torus, some perhaps twice. */
  searchBodies(box: Box, found: IntList): void {
    if (!this.holdsBodies) return;
    this.topology.search(this.tree, box, found);
    collectPlanes(this.planes, box, found);
  }

  /** As `searchBodies`, with the borders. */
  search(box: Box, found: IntList): void {
    this.searchBodies(box, found);
    if (!this.interior.surrounds(box)) collectPlanes(this.borders, box, found);
  }

  private boxed(body: RigidBody): BoxedItem {
    body.orient();
    body.updateAABB();
    const [minX, minY] = body.aabb.lowerBound;
    const [maxX, maxY] = body.aabb.upperBound;
    const shiftX = this.topology.wrapX(minX) - minX;
    const shiftY = this.topology.wrapY(minY) - minY;
    return { id: body.slot, box: new Box().set(minX + shiftX, minY + shiftY, maxX + shiftX, maxY + shiftY) };
  }
}

function collectPlanes(planes: readonly RigidBody[], box: Box, found: IntList): void {
  for (let i = 0; i < planes.length; i++) {
    const { cos, sin, position, slot } = planes[i];
    const lowestX = sin > 0 ? box.maxX : box.minX;
    const lowestY = cos > 0 ? box.minY : box.maxY;
    if (!((lowestY - position[1]) * cos - (lowestX - position[0]) * sin > 0)) found.push(slot);
  }
}
