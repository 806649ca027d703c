// One agent's view of other bodies: its sector, placed in the world and reaching across the seams of a torus.
import { Field, Role, ViewField } from '../engine/core/layout.ts';
import { offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import { Disc } from '../engine/shapes.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { shortWay } from '../math/angles.ts';
import { firstImage, type Topology } from '../math/topology.ts';
import { Sector } from './sector.ts';

/** A body that begins within this share of the distance to the target lies beside it, not before it. */
const ABREAST = 1e-9;

export class Sensor {
  readonly sector = new Sector();
  /** Set by `locate`: the distance to the nearest perceived point, and the direction of it. */
  distance = 0;
  towardX = 0;
  towardY = 0;
  private readonly world: BridgedWorld;
  private readonly topology: Topology;
  /** Stands in for any disc. */
  private readonly disc = new Disc(1);

  constructor(world: BridgedWorld) {
    this.world = world;
    this.topology = world.topology;
  }

  /** Places the view in that row of `views` where its agent is now. */
  mount(views: Float64Array, row: number): this {
    const { sector } = this;
    const numbers = this.world.core.bodies;
    const view = row * ViewField.count;
    const at = offsetOf(views[view + ViewField.slot]);
    const cos = numbers[at + Field.cos];
    const sin = numbers[at + Field.sin];
    sector.x = numbers[at + Field.x] + (cos * views[view + ViewField.apexX] - sin * views[view + ViewField.apexY]);
    sector.y = numbers[at + Field.y] + (sin * views[view + ViewField.apexX] + cos * views[view + ViewField.apexY]);
    sector.aheadX = cos * views[view + ViewField.aheadX] - sin * views[view + ViewField.aheadY];
    sector.aheadY = sin * views[view + ViewField.aheadX] + cos * views[view + ViewField.aheadY];
    sector.radius = views[view + ViewField.radius];
    sector.cosHalf = views[view + ViewField.cosHalf];
    sector.sinHalf = views[view + ViewField.sinHalf];
    return this;
  }

  /** Whether any part of a body that is no disc lies in the sector. One that is filled may show that by its centre. */
  reaches(slot: number, role: Role): boolean {
    const { sector, topology } = this;
    const numbers = this.world.core.bodies;
    const dx = shortWay(numbers[offsetOf(slot) + Field.x] - sector.x, topology.periodX);
    const dy = shortWay(numbers[offsetOf(slot) + Field.y] - sector.y, topology.periodY);
    if (role === Role.filled && sector.holds(dx, dy)) return true;
    this.locate(slot, false);
    return this.distance <= sector.radius;
  }

  /** Finds the nearest point of the body within the angle of the sector; `distance` is infinite if there is none. */
  locate(slot: number, isDisc: boolean): void {
    const numbers = this.world.core.bodies;
    const at = offsetOf(slot);
    const dx = numbers[at + Field.x] - this.sector.x;
    const dy = numbers[at + Field.y] - this.sector.y;
    if (isDisc) this.locateDisc(dx, dy, numbers[at + Field.reach]);
    else this.locateCollider(this.world.bodies[slot], dx, dy, numbers[at + Field.reach]);
  }

  private locateDisc(dx: number, dy: number, radius: number): void {
    const { sector, disc, topology } = this;
    disc.radius = radius;
    this.distance = sector.approach(disc, shortWay(dx, topology.periodX), shortWay(dy, topology.periodY));
    this.towardX = sector.towardX;
    this.towardY = sector.towardY;
  }

  private locateCollider(body: RigidBody, dx: number, dy: number, reach: number): void {
    const { periodX, periodY, isTorus } = this.topology;
    this.distance = Infinity;
    body.orient();
    if (!isTorus || body.isPlane) return this.locateImage(body, dx, dy);
    // A long wall may be nearest by an image whose centre is not.
    const reachX = periodX / 2 + reach;
    const reachY = periodY / 2 + reach;
    for (let imageX = firstImage(dx, reachX, periodX); imageX <= reachX; imageX += periodX) {
      for (let imageY = firstImage(dy, reachY, periodY); imageY <= reachY; imageY += periodY) {
        this.locateImage(body, imageX, imageY);
      }
    }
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
    body.orient();
    const clearLength = this.distance * (1 - ABREAST);
    for (const shape of body.shapes) if (shape.rayEntry(-dx, -dy, towardX, towardY) < clearLength) return true;
    return false;
  }
}
