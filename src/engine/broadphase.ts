// Finds the pairs that may touch: movable bodies through a grid, immovable ones through the scenery.
// Pairs come in the order of their slots, so no result depends on where the cells happen to lie.
import { Box } from '../math/box.ts';
import { IntList, withRoom } from '../math/int-list.ts';
import { LayeredGrid } from '../math/layered-grid.ts';
import { PairList } from '../math/pair-list.ts';
import type { Topology } from '../math/topology.ts';
import { Circle } from '../math/uniform-grid.ts';
import type { Wedge } from '../math/wedge.ts';
import { Field, Flag } from './body-table.ts';
import { setTolerances } from './contact-law.ts';
import { Broadphase } from './p2.ts';
import type { RigidBody } from './rigid-body.ts';
import type { Scenery } from './scenery.ts';
import type { TunedWorld } from './world.ts';

/** Smaller cells offer fewer bodies in vain, larger ones take fewer rows to scan. */
const CELL_PER_REACH = 0.5;

export class GridBroadphase extends Broadphase {
  declare readonly result: RigidBody[];
  /** The pairs of two discs. They are kept out of `result`, and so out of p2's loop over shapes. */
  readonly discPairs = new PairList();
  /** By slot, a circle around each body, wrapped onto a torus. After `prepareSearch` it has no margin. */
  circles = new Float64Array(0);
  private readonly topology: Topology;
  private readonly scenery: Scenery;
  private readonly grid: LayeredGrid;
  private readonly members = new IntList();
  private readonly pairs = new PairList();
  private readonly found = new IntList();
  private readonly box = new Box();

  constructor(topology: Topology, scenery: Scenery) {
    super();
    this.topology = topology;
    this.scenery = scenery;
    this.grid = new LayeredGrid(topology);
  }

  override getCollisionPairs(world: TunedWorld): RigidBody[] {
    const { pairs, discPairs, result } = this;
    const { bodies } = world;
    pairs.clear();
    discPairs.clear();
    result.length = 0;
    this.gather(world);
    this.grid.build(this.circles, this.members, 0);
    this.grid.findPairs(pairs);
    pairs.sortUnique(bodies.length);
    for (let i = 0; i < pairs.length; i++) {
      const a = bodies[pairs.firsts.items[i]];
      const b = bodies[pairs.seconds.items[i]];
      if (!world.canCollide(a, b)) continue;
      if (a.isDisc && b.isDisc) discPairs.add(a.slot, b.slot);
      else result.push(a, b);
    }
    return result;
  }

  /** Indexes all bodies where they are now, for searches that reach about `reach` from their middle. */
  prepareSearch({ bodies, table }: TunedWorld, reach: number): void {
    const { numbers, offsets } = table;
    this.begin(bodies);
    for (let slot = 0; slot < bodies.length; slot++) {
      this.place(slot, numbers, offsets[slot], 0);
      if (!(numbers[offsets[slot] + Field.flags] & Flag.immovable)) this.members.push(slot);
    }
    this.grid.build(this.circles, this.members, CELL_PER_REACH * reach);
  }

  /** Appends the slots of the bodies that may reach into a wedge whose bounds are `box`; on a torus, some perhaps twice. */
  search(wedge: Wedge, box: Box, found: IntList): void {
    this.grid.search(wedge, box, found);
    this.scenery.searchBodies(box, found);
  }

  private begin(bodies: readonly RigidBody[]): void {
    this.scenery.refresh(bodies);
    this.circles = withRoom(this.circles, bodies.length * Circle.size);
    this.members.length = 0;
  }

  /** Lists the bodies for the grid, and pairs each with the scenery around it. */
  private gather(world: TunedWorld): void {
    const { box, found } = this;
    const { bodies, bodiesCollide } = world;
    const { numbers, offsets } = world.table;
    this.begin(bodies);
    for (let slot = 0; slot < bodies.length; slot++) {
      const at = offsets[slot];
      const flags = numbers[at + Field.flags];
      if (flags & Flag.fixed) continue;
      setTolerances(numbers, at, world);
      const margin = numbers[at + Field.margin];
      if (bodiesCollide && flags & Flag.solid && !(flags & Flag.halted)) {
        this.place(slot, numbers, at, margin / 2);
        this.members.push(slot);
      }
      box.setAround(numbers[at + Field.x], numbers[at + Field.y], numbers[at + Field.boundingRadius] + margin);
      found.length = 0;
      this.scenery.search(box, found);
      for (let i = 0; i < found.length; i++) if (found.items[i] !== slot) this.pairs.add(slot, found.items[i]);
    }
    if (world.touches !== null) for (const body of world.driven.all) if (!body.isPlane) this.gatherScenery(body);
  }

  /** A driven body passes through other scenery, but that is reported. */
  private gatherScenery({ slot, position, boundingRadius }: RigidBody): void {
    const { found } = this;
    found.length = 0;
    this.scenery.searchBodies(this.box.setAround(position[0], position[1], boundingRadius), found);
    for (let i = 0; i < found.length; i++) if (found.items[i] !== slot) this.pairs.add(slot, found.items[i]);
  }

  private place(slot: number, numbers: Float64Array, at: number, padding: number): void {
    const { circles, topology } = this;
    circles[slot * Circle.size + Circle.x] = topology.wrapX(numbers[at + Field.x]);
    circles[slot * Circle.size + Circle.y] = topology.wrapY(numbers[at + Field.y]);
    circles[slot * Circle.size + Circle.radius] = numbers[at + Field.boundingRadius] + padding;
  }
}
