// Circles of any sizes: a uniform grid for each class of size, so that a giant does not coarsen the cells of the rest.
import { Box } from './box.ts';
import { IntList } from './int-list.ts';
import type { PairList } from './pair-list.ts';
import type { Topology } from './topology.ts';
import { Circle, UniformGrid } from './uniform-grid.ts';
import type { Wedge } from './wedge.ts';

/** The ratio of the largest to the smallest radius in a layer. */
const LAYER_SPREAD = 3;

export class LayeredGrid {
  private readonly topology: Topology;
  /** By class of size, smallest first. */
  private readonly allLayers = [new UniformGrid()];
  private layers: UniformGrid[] = [];
  private circles: Float64Array = new Float64Array(0);
  private readonly box = new Box();
  private readonly found = new IntList();

  constructor(topology: Topology) {
    this.topology = topology;
  }

  /**
   * Indexes the circles named by `ids`. On a torus their centres must be wrapped.
   * Searches are quickest for boxes a few times `smallestCell` across.
   */
  build(circles: Float64Array, ids: IntList, smallestCell: number): void {
    for (const layer of this.layers) layer.members.length = 0;
    this.circles = circles;
    const [lowest] = this.allLayers;
    lowest.members.resize(ids.length).set(ids.items.subarray(0, ids.length));
    lowest.measure(circles);
    const firstLimit = Math.max(smallestCell / 2, LAYER_SPREAD * lowest.smallestRadius);
    if (lowest.largestRadius > firstLimit) this.distribute(ids, firstLimit);
    this.layers = this.allLayers.filter((layer) => layer.members.length > 0);
    for (const layer of this.layers) layer.sort(circles, smallestCell);
  }

  /**
   * Appends the circles that reach into a wedge whose bounds are `box`. Near the seam of a torus it also appends some
   * others, and some twice, and then returns false.
   */
  search(wedge: Wedge, box: Box, found: IntList): boolean {
    const { layers, topology } = this;
    let isExact = true;
    for (let level = 0; level < layers.length; level++) {
      const layer = layers[level];
      const isPlain = !topology.isTorus || this.isClearOfSeams(wedge, box, layer.largestRadius);
      if (isPlain) layer.collectInWedge(wedge, box, found);
      else topology.search(layer, box, found);
      isExact &&= isPlain;
    }
    return isExact;
  }

  /** Adds every pair that touches, perhaps twice, and some that only come close. */
  findPairs(pairs: PairList): void {
    const { layers } = this;
    for (let level = 0; level < layers.length; level++) {
      const layer = layers[level];
      const { items: ids, length: count } = layer.members;
      layer.findPairs(pairs);
      if (this.topology.isTorus) this.pairAcrossSeams(layer, pairs);
      for (let larger = level + 1; larger < layers.length; larger++) {
        for (let i = 0; i < count; i++) this.pairWith(ids[i], layers[larger], pairs);
      }
    }
  }

  /** Beyond half a period, a circle is nearer the other way round. */
  private isClearOfSeams({ radius }: Wedge, box: Box, largestRadius: number): boolean {
    const { topology } = this;
    const isShort = 2 * (radius + largestRadius) < Math.min(topology.periodX, topology.periodY);
    return isShort && !topology.isNearSeam(box, largestRadius);
  }

  /** `firstLimit` is the largest radius of the lowest layer. */
  private distribute(ids: IntList, firstLimit: number): void {
    const { allLayers, circles } = this;
    allLayers[0].members.length = 0;
    for (let i = 0; i < ids.length; i++) {
      const radius = circles[ids.items[i] * Circle.size + Circle.radius];
      let level = 0;
      for (let limit = firstLimit; radius > limit; limit *= LAYER_SPREAD) level++;
      while (allLayers.length <= level) allLayers.push(new UniformGrid());
      allLayers[level].members.push(ids.items[i]);
    }
    for (const layer of allLayers) layer.measure(circles);
  }

  /** Of two circles that touch across a seam, one lies just above it. */
  private pairAcrossSeams(layer: UniformGrid, pairs: PairList): void {
    const { circles } = this;
    const { items: ids, length: count } = layer.members;
    const reach = 2 * layer.largestRadius;
    for (let i = 0; i < count; i++) {
      const at = ids[i] * Circle.size;
      if (circles[at + Circle.x] <= reach || circles[at + Circle.y] <= reach) this.pairWith(ids[i], layer, pairs);
    }
  }

  private pairWith(id: number, layer: UniformGrid, pairs: PairList): void {
    const { circles, box, found } = this;
    const at = id * Circle.size;
    box.setAround(circles[at + Circle.x], circles[at + Circle.y], circles[at + Circle.radius]);
    found.length = 0;
    this.topology.search(layer, box, found);
    for (let i = 0; i < found.length; i++) if (found.items[i] !== id) pairs.add(id, found.items[i]);
  }
}
