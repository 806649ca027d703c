// One agent's view of other bodies: its sector, placed in the world and reaching across the seams of a torus.
import { Field, Flag } from '../engine/body-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { Disc } from '../engine/shapes.ts';
import type { TunedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { Bound, bounded, type IntList } from '../math/int-list.ts';
import { firstImage, type Topology } from '../math/topology.ts';
import { Circle } from '../math/uniform-grid.ts';
import { reachesCircle } from '../math/wedge.ts';
import { Role } from './audience.ts';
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
    const { numbers, offsets } = this.world.table;
    const at = bounded(offsets[slot]);
    if (numbers[at + Field.angle] !== numbers[at + Field.orientedAngle]) this.world.bodies[slot].orient();
    sector.owner = slot;
    sector.x = numbers[at + Field.x];
    sector.y = numbers[at + Field.y];
    sector.aheadX = numbers[at + Field.cos];
    sector.aheadY = numbers[at + Field.sin];
    if (numbers[at + Field.flags] & Flag.offCentre) this.moveToOrigin(slot);
    if (directionDeg !== 0) sector.turn(directionDeg);
  }

  private moveToOrigin(slot: number): void {
    const body = this.world.bodies[slot];
    this.sector.x -= body.centroidOffsetX;
    this.sector.y -= body.centroidOffsetY;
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

  /**
   * Appends to `seen` those of `candidates[from]` up to `candidates[to]` that have a part in the sector and are noticed.
   * `seen` must have room for them, and may be where they lie. The test of a disc is that of `reachesCircle`, spelt out
   * because a call would read the sector again for each.
   */
  sift(candidates: Int32Array, from: number, to: number, roles: Uint8Array, seen: IntList): void {
    const { x, y, radius, aheadX, aheadY, cosHalf, sinHalf } = this.sector;
    const { circles } = this.world.broadphase;
    const { periodX, periodY, isTorus } = this.topology;
    const { items } = seen;
    const owner = bounded(this.sector.owner);
    let length = bounded(seen.length);
    for (let i = bounded(from), end = bounded(to); i < end; i++) {
      const other = (items[length] = candidates[i]);
      const role: Role = roles[other];
      if (role < Role.disc || other === owner) continue;
      if (role > Role.disc) {
        if (this.reachesShape(other, role)) length++;
        continue;
      }
      const at = (other * Circle.size) & Bound.mask;
      let dx = circles[at + Circle.x] - x;
      let dy = circles[at + Circle.y] - y;
      if (isTorus === true) {
        dx = shortWay(dx, periodX);
        dy = shortWay(dy, periodY);
      }
      const size = circles[at + Circle.radius];
      const ahead = dx * aheadX + dy * aheadY;
      const aside = Math.abs(dy * aheadX - dx * aheadY);
      const beyondEdge = aside * cosHalf - ahead * sinHalf;
      let isReached = +(beyondEdge <= size) & +(dx * dx + dy * dy <= (radius + size) * (radius + size));
      if (isReached & +(beyondEdge > 0)) {
        const alongEdge = ahead * cosHalf + aside * sinHalf;
        const offEnds = alongEdge < 0 ? alongEdge : alongEdge > radius ? alongEdge - radius : 0;
        isReached = +(offEnds * offEnds + beyondEdge * beyondEdge <= size * size);
      }
      length = (length + isReached) & Bound.mask;
    }
    seen.length = length;
  }

  /** A filled shape whose centre is in the sector needs no look at its body. */
  private reachesShape(slot: number, role: Role): boolean {
    const { broadphase, bodies } = this.world;
    const { circles } = broadphase;
    const at = slot * Circle.size;
    if (role === Role.filled && this.reachesDisc(circles[at + Circle.x], circles[at + Circle.y], 0)) return true;
    return this.reaches(bodies[slot]);
  }

  private reachesDisc(x: number, y: number, radius: number): boolean {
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
