// One agent's view of other bodies: its sector, placed in the world and reaching across the seams of a torus.
import { Field, Flag } from '../engine/body-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { Disc } from '../engine/shapes.ts';
import type { TunedWorld } from '../engine/world.ts';
import { cosDeg, shortWay, sinDeg } from '../math/angles.ts';
import { bounded } from '../math/int-list.ts';
import { firstImage, type Topology } from '../math/topology.ts';
import { reachesCircle } from '../math/wedge.ts';
import { Sector } from './sector.ts';

/** A body that begins within this share of the distance to the target lies beside it, not before it. */
const ABREAST = 1e-9;

export class Sensor {
  readonly sector = new Sector();
  /** Set by `locate`: the distance to the nearest perceived point, and the direction of it. */
  distance = 0;
  towardX = 0;
  towardY = 0;
  private readonly world: TunedWorld;
  private readonly topology: Topology;
  /** Stands in for any disc. */
  private readonly disc = new Disc(1);

  constructor(world: TunedWorld) {
    this.world = world;
    this.topology = world.topology;
  }

  /** Puts the apex at the agent's own position, which for a polygon is not its centre of mass. */
  mount(slot: number, directionDeg: number): void {
    const { sector } = this;
    const { bodies, table } = this.world;
    const { numbers } = table;
    const at = bounded(table.offsets[slot]);
    if (numbers[at + Field.angle] !== numbers[at + Field.orientedAngle]) bodies[slot].orient();
    const isOffCentre = numbers[at + Field.flags] & Flag.offCentre;
    const cos = numbers[at + Field.cos];
    const sin = numbers[at + Field.sin];
    sector.x = numbers[at + Field.x] - (isOffCentre ? bodies[slot].centroidOffsetX : 0);
    sector.y = numbers[at + Field.y] - (isOffCentre ? bodies[slot].centroidOffsetY : 0);
    sector.aheadX = directionDeg === 0 ? cos : cos * cosDeg(directionDeg) - sin * sinDeg(directionDeg);
    sector.aheadY = directionDeg === 0 ? sin : sin * cosDeg(directionDeg) + cos * sinDeg(directionDeg);
  }

  /** Whether any part of the body lies in the sector. */
  reaches(body: RigidBody): boolean {
    const reachesBounds = this.reachesDisc(body.position[0], body.position[1], body.boundingRadius);
    if (body.isDisc) return reachesBounds;
    const { periodX, periodY } = this.topology;
    const mayReachFarImage = 2 * (this.sector.radius + body.boundingRadius) >= Math.min(periodX, periodY);
    if (!reachesBounds && !mayReachFarImage) return false;
    this.locate(body);
    return this.distance <= this.sector.radius;
  }

  reachesDisc(x: number, y: number, radius: number): boolean {
    const { isTorus, periodX, periodY } = this.topology;
    const dx = isTorus ? shortWay(x - this.sector.x, periodX) : x - this.sector.x;
    const dy = isTorus ? shortWay(y - this.sector.y, periodY) : y - this.sector.y;
    return reachesCircle(this.sector, dx, dy, radius) === 1;
  }

  /** Finds the nearest point of the body within the angle of the sector; `distance` is infinite if there is none. */
  locate(body: RigidBody): void {
    const { periodX, periodY, isTorus } = this.topology;
    const dx = body.position[0] - this.sector.x;
    const dy = body.position[1] - this.sector.y;
    this.distance = Infinity;
    if (!body.isDisc) body.orient();
    if (!isTorus || body.isPlane) return this.locateImage(body, dx, dy);
    if (body.isDisc) return this.locateImage(body, shortWay(dx, periodX), shortWay(dy, periodY));
    // A long wall may be nearest by an image whose centre is not.
    const reachX = periodX / 2 + body.boundingRadius;
    const reachY = periodY / 2 + body.boundingRadius;
    for (let imageX = firstImage(dx, reachX, periodX); imageX <= reachX; imageX += periodX) {
      for (let imageY = firstImage(dy, reachY, periodY); imageY <= reachY; imageY += periodY) {
        this.locateImage(body, imageX, imageY);
      }
    }
  }

  /** As `locate`, for a disc, from the body table alone. */
  locateDisc(slot: number): void {
    const { sector, disc, topology } = this;
    const { numbers, offsets } = this.world.table;
    const at = bounded(offsets[slot]);
    const dx = shortWay(numbers[at + Field.x] - sector.x, topology.periodX);
    const dy = shortWay(numbers[at + Field.y] - sector.y, topology.periodY);
    disc.radius = numbers[at + Field.boundingRadius];
    this.distance = sector.approach(disc, dx, dy);
    this.towardX = sector.towardX;
    this.towardY = sector.towardY;
  }

  private locateImage(body: RigidBody, dx: number, dy: number): void {
    const { sector } = this;
    for (const shape of body.shapes) {
      const distance = sector.approach(shape, dx, dy);
      if (distance >= this.distance) continue;
      this.distance = distance;
      this.towardX = sector.towardX;
      this.towardY = sector.towardY;
    }
  }

  /** Whether the body, seen at (dx, dy), cuts the line to the point that has been located. */
  isBlockedBy(body: RigidBody, dx: number, dy: number): boolean {
    const { towardX, towardY } = this;
    if (!body.isDisc) body.orient();
    const clearLength = this.distance * (1 - ABREAST);
    for (const shape of body.shapes) if (shape.rayEntry(-dx, -dy, towardX, towardY) < clearLength) return true;
    return false;
  }
}
