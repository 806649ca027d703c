// Finds the pairs that may touch: movable bodies through a grid, immovable ones through the scenery.
// Pairs come in the order of their slots, so no result depends on where the cells happen to lie.
import { Box } from '../math/box.ts';
import { bounded, IntList, withRoom } from '../math/int-list.ts';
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
const CELL_PER_REACH = 0.7;

/** Bodies at one place make pairs by the square of their number, in tables that no limit of the heap holds back. */
const [PAIRS_FOR_ALL, PAIRS_PER_BODY] = [1_000_000, 32];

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
  private readonly chosen = new IntList();
  private readonly pairs = new PairList();
  private readonly found = new IntList();
  private readonly box = new Box();
  private skin = 0;

  constructor(topology: Topology, scenery: Scenery) {
    super();
    this.topology = topology;
    this.scenery = scenery;
    this.grid = new LayeredGrid(topology);
  }

  override getCollisionPairs(world: TunedWorld): RigidBody[] {
    const { pairs, discPairs, result } = this;
    const bodies = (world.bodies = world.allBodies);
    pairs.clear();
    pairs.firsts.limit = PAIRS_FOR_ALL + PAIRS_PER_BODY * bodies.length;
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

  /** Notes where the bodies are now, each wider by `skin`. `index` must follow. */
  prepareSearch({ bodies, table }: TunedWorld, skin = 0): void {
    this.skin = skin;
    const { numbers, offsets } = table;
    this.begin(bodies);
    for (let slot = 0; slot < bodies.length; slot++) {
      this.place(slot, numbers, bounded(offsets[slot]), skin);
      if (!(numbers[offsets[slot] + Field.flags] & Flag.immovable)) this.members.push(slot);
    }
  }

  /** Lets searches that reach about `reach` find the scenery, and the movable bodies that are not 0 in `wanted`. */
  index(reach: number, wanted: Uint8Array): void {
    const { chosen } = this;
    const { items: members, length: count } = this.members;
    const slots = chosen.resize(count);
    let length = 0;
    for (let i = 0; i < count; i++) if (wanted[members[i]] !== 0) slots[length++] = members[i];
    chosen.length = length;
    this.grid.build(this.circles, chosen, CELL_PER_REACH * reach);
  }

  /**
   * Appends the slots of the bodies that may reach into a wedge whose bounds are `box`, each once. Those before the
   * place that it returns are movable, are not its owner, and are known to reach it with their bounding circles.
   */
  search(wedge: Wedge, box: Box, found: IntList): number {
    const { skin } = this;
    const from = found.length;
    const isExact = this.grid.search(wedge, box, found);
    const movableEnd = found.length;
    if (skin > 0) box.set(box.minX - skin, box.minY - skin, box.maxX + skin, box.maxY + skin);
    this.scenery.searchBodies(box, found);
    if (isExact && (!this.topology.isTorus || found.length <= movableEnd + 1)) return movableEnd;
    // A body may have been found on both sides of a seam.
    found.sortUnique(from);
    return from;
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
      const at = bounded(offsets[slot]);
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
