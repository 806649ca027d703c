// The bodies that may hide others from one agent, filed by the directions that they cover, so that a line of sight is
// tested only against those near it. The full turn is one bin on level 0, and each level halves the bins. A body goes
// into the finest level on which two bins hold it.
import { Field, Flag } from '../engine/core/layout.ts';
import { flagsAt, offsetOf } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { bounded, IntList, withRoom } from '../math/int-list.ts';
import { firstImage } from '../math/topology.ts';
import type { Sensor } from './sensor.ts';

/** The bounding circle of a filed body, from the agent. On a torus each image has its own. */
const enum Entry {
  dx,
  dy,
  radius,
  size,
}

/** In turns. It keeps rounding from filing a body beside a line that touches it. */
const SLACK = 1e-9;

/** From 0 to 1, rising with the angle of the vector, and by at most a quarter for each radian. */
function turnsOf(x: number, y: number): number {
  const quarter = x / (Math.abs(x) + Math.abs(y));
  return (y >= 0 ? 1 - quarter : 3 + quarter) / 4;
}

/** The bins of a level that has `count` of them are numbered from `count` on. */
function binOf(turns: number, count: number): number {
  return count + (Math.floor(turns * count) & (count - 1));
}

export class Shadows {
  private readonly world: BridgedWorld;
  private readonly sensor: Sensor;
  private finestCount = 1;
  /** A list for each bin: its last entry, and for each entry the one before it; -1 ends it. */
  private lastEntries = new Int32Array(0);
  private readonly earlierEntries = new IntList();
  private readonly slots = new IntList();
  private circles = new Float64Array(0);

  constructor(world: BridgedWorld, sensor: Sensor) {
    this.world = world;
    this.sensor = sensor;
  }

  /** For the sensor as it is mounted, from the slots of all other bodies that reach into its sector. */
  cast(candidates: Int32Array): void {
    let count = 1;
    while (count < candidates.length) count *= 2;
    this.finestCount = count;
    this.lastEntries = withRoom(this.lastEntries, 2 * count);
    for (let bin = 1; bin < 2 * count; bin++) this.lastEntries[bin] = -1;
    this.earlierEntries.length = this.slots.length = 0;
    for (const slot of candidates) this.fileImages(slot);
  }

  /** Whether another body cuts the line to the point that the sensor has located on the body in `targetSlot`. */
  hide(targetSlot: number): boolean {
    const { distance, towardX, towardY } = this.sensor;
    // No line leads to a body around the agent, or to one that only grazes an edge of the sector.
    if (distance === 0 || distance === Infinity) return false;
    const turns = turnsOf(towardX, towardY);
    // Wide bodies come first, as the likeliest to hide it.
    for (let count = 1; count <= this.finestCount; count *= 2) {
      if (this.isBlockedFrom(this.lastEntries[binOf(turns, count)], targetSlot)) return true;
    }
    return false;
  }

  private isBlockedFrom(lastEntry: number, targetSlot: number): boolean {
    const { sensor, circles, earlierEntries, slots } = this;
    for (let entry = lastEntry; entry >= 0; entry = earlierEntries.items[entry]) {
      const at = bounded(entry * Entry.size);
      const dx = circles[at + Entry.dx];
      const dy = circles[at + Entry.dy];
      if (Math.abs(dx * sensor.towardY - dy * sensor.towardX) > circles[at + Entry.radius]) continue;
      const slot = slots.items[entry];
      if (slot !== targetSlot && sensor.isBlockedBy(this.world.bodies[slot], dx, dy)) return true;
    }
    return false;
  }

  private fileImages(slot: number): void {
    const { sector } = this.sensor;
    const { core, topology, bodies } = this.world;
    const { periodX, periodY, isTorus } = topology;
    const numbers = core.bodies;
    const at = offsetOf(slot);
    const flags = core.bodyFlags[flagsAt(at)];
    if (!(flags & Flag.solid) || flags & Flag.sensor) return;
    const dx = numbers[at + Field.x] - sector.x;
    const dy = numbers[at + Field.y] - sector.y;
    const radius = numbers[at + Field.reach];
    if (!isTorus || bodies[slot].isPlane) return this.file(slot, dx, dy, radius);
    const reach = Math.min(sector.radius, periodX + periodY) + radius;
    for (let x = firstImage(dx, reach, periodX); x <= reach; x += periodX) {
      for (let y = firstImage(dy, reach, periodY); y <= reach; y += periodY) this.file(slot, x, y, radius);
    }
  }

  private file(slot: number, dx: number, dy: number, radius: number): void {
    // The tangent of half the angle that the circle covers is more than that angle. From inside it is NaN.
    const half = radius / Math.sqrt(dx * dx + dy * dy - radius * radius) / 4 + SLACK;
    let count = 1;
    while (count < this.finestCount && 4 * half * count <= 1) count *= 2;
    const turns = count === 1 ? 0 : turnsOf(dx, dy);
    const first = binOf(turns - half, count);
    const last = binOf(turns + half, count);
    for (let bin = first, left = last === first ? 1 : 2; left > 0; bin = last, left--) {
      const at = this.enter(slot, bin) * Entry.size;
      this.circles[at + Entry.dx] = dx;
      this.circles[at + Entry.dy] = dy;
      this.circles[at + Entry.radius] = radius;
    }
  }

  /** Returns the new entry. */
  private enter(slot: number, bin: number): number {
    const entry = this.slots.length;
    this.earlierEntries.push(this.lastEntries[bin]);
    this.lastEntries[bin] = entry;
    this.slots.push(slot);
    if (this.circles.length < (entry + 1) * Entry.size) this.circles = withRoom(this.circles, (entry + 1) * Entry.size);
    return entry;
  }
}
