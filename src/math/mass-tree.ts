// The inverse-square field of point masses: summed pair by pair, or through a tree by the method of Barnes and Hut.
import { shortWay } from './angles.ts';
import { Box } from './box.ts';
import { withRoom } from './int-list.ts';
import type { Topology } from './topology.ts';

/** A point mass, and the field that the others make at it, for a constant of gravitation of 1. */
export const enum Mass {
  x,
  y,
  mass,
  fieldX,
  fieldY,
  size,
}

/** Nodes lie in depth-first order. */
const enum Node {
  /** Its centre of mass. */
  x,
  y,
  mass,
  /** The second moments of its masses about that centre. */
  spreadXX,
  spreadXY,
  spreadYY,
  /** The diagonal of the box around its masses. */
  width,
  /** Its masses, in `order`. */
  from,
  to,
  /** The first node that is not below it. */
  next,
  size,
}

const LEAF_SIZE = 4;

export class MassTree {
  masses = new Float64Array(0);
  count = 0;
  /** The distance in the law is clamped to these. */
  minDistance = 0;
  maxDistance = Infinity;
  private readonly topology: Topology;
  private readonly box = new Box();
  private order = new Int32Array(0);
  private nodes = new Float64Array(0);
  private nodesEnd = 0;

  constructor(topology: Topology) {
    this.topology = topology;
  }

  add(x: number, y: number, mass: number): void {
    const at = this.count++ * Mass.size;
    const masses = (this.masses = withRoom(this.masses, at + Mass.size));
    masses[at + Mass.x] = x;
    masses[at + Mass.y] = y;
    masses[at + Mass.mass] = mass;
    masses[at + Mass.fieldX] = masses[at + Mass.fieldY] = 0;
  }

  /** Each pair is visited once, so momentum is kept to rounding. */
  sumPairs(): void {
    const { masses } = this;
    const { periodX, periodY } = this.topology;
    for (let a = 0, end = this.count * Mass.size; a < end; a += Mass.size) {
      for (let b = a + Mass.size; b < end; b += Mass.size) {
        const dx = shortWay(masses[b + Mass.x] - masses[a + Mass.x], periodX);
        const dy = shortWay(masses[b + Mass.y] - masses[a + Mass.y], periodY);
        const strength = this.strength(dx * dx + dy * dy);
        masses[a + Mass.fieldX] += masses[b + Mass.mass] * strength * dx;
        masses[a + Mass.fieldY] += masses[b + Mass.mass] * strength * dy;
        masses[b + Mass.fieldX] -= masses[a + Mass.mass] * strength * dx;
        masses[b + Mass.fieldY] -= masses[a + Mass.mass] * strength * dy;
      }
    }
  }

  /** The field at one mass, summed over all others. */
  sumFor(index: number): void {
    const { masses } = this;
    const { periodX, periodY } = this.topology;
    const a = index * Mass.size;
    for (let b = 0, end = this.count * Mass.size; b < end; b += Mass.size) {
      const dx = shortWay(masses[b + Mass.x] - masses[a + Mass.x], periodX);
      const dy = shortWay(masses[b + Mass.y] - masses[a + Mass.y], periodY);
      const strength = masses[b + Mass.mass] * this.strength(dx * dx + dy * dy);
      masses[a + Mass.fieldX] += strength * dx;
      masses[a + Mass.fieldY] += strength * dy;
    }
  }

  /** For the masses that are wanted, by index. A group is taken whole where its width is below `theta` times its distance. */
  sumGroups(theta: number, isWanted: (index: number) => boolean = () => true): void {
    this.plant();
    for (let i = 0; i < this.count; i++) if (isWanted(this.order[i] / Mass.size)) this.gather(i, theta);
  }

  /** Of all pairs, and 0 for a pair that is infinitely far apart unless `maxDistance` keeps it pulling. */
  potentialEnergy(theta: number): number {
    this.plant();
    let sum = 0;
    for (let i = 0; i < this.count; i++) sum += this.masses[this.order[i] + Mass.mass] * this.potentialAt(i, theta);
    return sum / 2;
  }

  private plant(): void {
    const { count } = this;
    this.order = withRoom(this.order, count);
    this.nodes = withRoom(this.nodes, 2 * count * Node.size);
    this.nodesEnd = 0;
    for (let i = 0; i < count; i++) this.order[i] = i * Mass.size;
    if (count > 0) this.build(0, count);
  }

  /** At the mass that is `i`th in `order`. */
  private potentialAt(i: number, theta: number): number {
    const { masses, nodes, order } = this;
    let sum = 0;
    for (let node = 0; node < this.nodesEnd;) {
      const [from, to, next] = [nodes[node + Node.from], nodes[node + Node.to], nodes[node + Node.next]];
      const distance = this.distanceFrom(order[i], nodes[node + Node.x], nodes[node + Node.y]);
      const isFar = (i < from || i >= to) && nodes[node + Node.width] < theta * distance;
      if (isFar) sum += nodes[node + Node.mass] * this.potential(distance);
      for (let j = from; !isFar && next === node + Node.size && j < to; j++) {
        const at = order[j];
        if (j !== i)
          sum +=
            masses[at + Mass.mass] *
            this.potential(this.distanceFrom(order[i], masses[at + Mass.x], masses[at + Mass.y]));
      }
      node = isFar ? next : node + Node.size;
    }
    return sum;
  }

  private distanceFrom(at: number, x: number, y: number): number {
    const dx = shortWay(x - this.masses[at + Mass.x], this.topology.periodX);
    const dy = shortWay(y - this.masses[at + Mass.y], this.topology.periodY);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Of a unit mass. Where the distance is clamped the field is constant, so this goes on in a straight line. */
  private potential(distance: number): number {
    const clamped = Math.min(Math.max(distance, this.minDistance), this.maxDistance);
    return clamped > 0 ? (distance - 2 * clamped) / (clamped * clamped) : 0;
  }

  /** The field of a unit mass, divided by the distance. Masses on one spot have no direction to pull in. */
  private strength(squaredDistance: number): number {
    const distance = Math.sqrt(squaredDistance);
    const clamped = Math.min(Math.max(distance, this.minDistance), this.maxDistance);
    return distance > 0 ? 1 / (clamped * clamped * distance) : 0;
  }

  private build(from: number, to: number): void {
    const { nodes, box } = this;
    const node = this.nodesEnd;
    this.nodesEnd += Node.size;
    this.weigh(node, from, to);
    const isWide = box.maxX - box.minX > box.maxY - box.minY;
    const middle = isWide ? (box.minX + box.maxX) / 2 : (box.minY + box.maxY) / 2;
    const split = to - from > LEAF_SIZE ? this.partition(from, to, isWide ? Mass.x : Mass.y, middle) : from;
    if (split > from && split < to) {
      this.build(from, split);
      this.build(split, to);
    }
    nodes[node + Node.next] = this.nodesEnd;
  }

  /** Fills in a node, and leaves the bounds of its masses in `box`. */
  private weigh(node: number, from: number, to: number): void {
    const { masses, nodes, order } = this;
    const box = this.box.clear();
    let [total, momentX, momentY] = [0, 0, 0];
    for (let i = from; i < to; i++) {
      const at = order[i];
      total += masses[at + Mass.mass];
      momentX += masses[at + Mass.mass] * masses[at + Mass.x];
      momentY += masses[at + Mass.mass] * masses[at + Mass.y];
      box.include(masses[at + Mass.x], masses[at + Mass.y]);
    }
    const [width, height] = [box.maxX - box.minX, box.maxY - box.minY];
    nodes[node + Node.x] = momentX / total;
    nodes[node + Node.y] = momentY / total;
    nodes[node + Node.mass] = total;
    nodes[node + Node.width] = Math.sqrt(width * width + height * height);
    nodes[node + Node.from] = from;
    nodes[node + Node.to] = to;
    nodes.fill(0, node + Node.spreadXX, node + Node.spreadYY + 1);
    for (let i = from; i < to; i++) {
      const mass = masses[order[i] + Mass.mass];
      const x = masses[order[i] + Mass.x] - nodes[node + Node.x];
      const y = masses[order[i] + Mass.y] - nodes[node + Node.y];
      nodes[node + Node.spreadXX] += mass * x * x;
      nodes[node + Node.spreadXY] += mass * x * y;
      nodes[node + Node.spreadYY] += mass * y * y;
    }
  }

  private partition(from: number, to: number, axis: Mass, middle: number): number {
    const { masses, order } = this;
    let split = from;
    for (let i = from; i < to; i++) {
      const at = order[i];
      if (masses[at + axis] >= middle) continue;
      order[i] = order[split];
      order[split++] = at;
    }
    return split;
  }

  /** Sums the field at the mass that is `i`th in `order`. */
  private gather(i: number, theta: number): void {
    const { masses, nodes, order } = this;
    const { periodX, periodY } = this.topology;
    const at = order[i];
    for (let node = 0; node < this.nodesEnd;) {
      const [from, to, next] = [nodes[node + Node.from], nodes[node + Node.to], nodes[node + Node.next]];
      const width = nodes[node + Node.width];
      const dx = shortWay(nodes[node + Node.x] - masses[at + Mass.x], periodX);
      const dy = shortWay(nodes[node + Node.y] - masses[at + Mass.y], periodY);
      // Half a torus away, the members of a group pull in opposite directions.
      const isOneWay = 2 * (Math.abs(dx) + width) < periodX && 2 * (Math.abs(dy) + width) < periodY;
      const isFar = (i < from || i >= to) && isOneWay && width * width < theta * theta * (dx * dx + dy * dy);
      if (isFar) this.attractByGroup(at, node, dx, dy);
      else if (next === node + Node.size) for (let j = from; j < to; j++) this.attract(at, order[j]);
      node = isFar ? next : node + Node.size;
    }
  }

  /** With the quadrupole term: in a plane, a group's mass alone always pulls too weakly. */
  private attractByGroup(at: number, node: number, dx: number, dy: number): void {
    const { masses, nodes, minDistance, maxDistance } = this;
    const squared = dx * dx + dy * dy;
    const strength = this.strength(squared);
    const isClamped = squared < minDistance * minDistance || squared > maxDistance * maxDistance;
    const fine = isClamped ? 0 : strength / squared;
    const spreadX = nodes[node + Node.spreadXX] * dx + nodes[node + Node.spreadXY] * dy;
    const spreadY = nodes[node + Node.spreadXY] * dx + nodes[node + Node.spreadYY] * dy;
    const trace = nodes[node + Node.spreadXX] + nodes[node + Node.spreadYY];
    const pull =
      nodes[node + Node.mass] * strength + fine * ((7.5 * (spreadX * dx + spreadY * dy)) / squared - 1.5 * trace);
    masses[at + Mass.fieldX] += pull * dx - 3 * fine * spreadX;
    masses[at + Mass.fieldY] += pull * dy - 3 * fine * spreadY;
  }

  private attract(at: number, source: number): void {
    const { masses, topology } = this;
    const dx = shortWay(masses[source + Mass.x] - masses[at + Mass.x], topology.periodX);
    const dy = shortWay(masses[source + Mass.y] - masses[at + Mass.y], topology.periodY);
    const pull = masses[source + Mass.mass] * this.strength(dx * dx + dy * dy);
    masses[at + Mass.fieldX] += pull * dx;
    masses[at + Mass.fieldY] += pull * dy;
  }
}
