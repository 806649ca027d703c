// A straight stretch of a body's motion, and how far along it the body gets before it meets an immovable shape.
// The method is conservative advancement: move by as much as surely keeps the two apart, and measure again.
import { firstImage, type Topology } from '../math/topology.ts';
import { Flag } from './body-table.ts';
import { Share } from './contact-law.ts';
import { Curve } from './curve.ts';
import type { RigidBody } from './rigid-body.ts';
import { Disc, HalfPlane, Hull, isCompact, Separation, type AnyShape } from './shapes.ts';

/** Past this many advances the body counts as arrived, which is safe. */
const MOST_ADVANCES = 40;
/** The radius of a shape's core, as a share of its inner radius. */
const CORE = 0.5;
/** A curve may bend toward the path, so its tangent is trusted only for this share of the grain. */
const TRUSTED_STRETCH = 0.25;

export class Path {
  dx = 0;
  dy = 0;
  turn = 0;
  /** The time that it takes. */
  duration = 0;
  /** After `cast`: the share of the path that is free, and what ends it. */
  freeShare = 1;
  obstacle: RigidBody | null = null;
  /** Whether it was the core that met the obstacle, and the normal out of the obstacle there. */
  isCoreHit = false;
  readonly hit = new Separation();
  private readonly topology: Topology;
  private readonly separation = new Separation();
  private readonly reverse = new Separation();
  /** The path as the obstacle in hand sees it. */
  private relativeX = 0;
  private relativeY = 0;
  private startAngle = 0;
  private startCos = 1;
  private startSin = 0;

  constructor(topology: Topology) {
    this.topology = topology;
  }

  /** Finds the first of `obstacles` in the way, and leaves the body where it was. */
  cast(body: RigidBody, obstacles: readonly RigidBody[]): void {
    if (!body.isDisc) body.orient();
    this.startAngle = body.angle;
    this.startCos = body.cos;
    this.startSin = body.sin;
    this.freeShare = 1;
    this.obstacle = null;
    for (const obstacle of obstacles) this.castAtImages(body, obstacle);
  }

  private castAtImages(body: RigidBody, obstacle: RigidBody): void {
    const x = body.position[0] - obstacle.position[0];
    const y = body.position[1] - obstacle.position[1];
    this.relativeX = this.dx - (obstacle.velocityX - obstacle.angularVelocity * y) * this.duration;
    this.relativeY = this.dy - (obstacle.velocityY + obstacle.angularVelocity * x) * this.duration;
    if (obstacle.isPlane || !this.topology.isTorus) {
      this.castShapes(body, obstacle, x, y);
      return;
    }
    const { periodX, periodY } = this.topology;
    const length = Math.max(Math.abs(this.relativeX), Math.abs(this.relativeY));
    const reach = body.boundingRadius + obstacle.boundingRadius + length;
    for (let imageX = firstImage(x, reach, periodX); imageX <= reach; imageX += periodX) {
      for (let imageY = firstImage(y, reach, periodY); imageY <= reach; imageY += periodY) {
        this.castShapes(body, obstacle, imageX, imageY);
      }
    }
  }

  /** The body starts at (x, y) from the obstacle. */
  private castShapes(body: RigidBody, obstacle: RigidBody, x: number, y: number): void {
    for (const shape of body.shapes) {
      if (!isCompact(shape)) continue;
      for (const fixed of obstacle.shapes) {
        this.castShape(shape, fixed, x, y);
        if (body.angle !== this.startAngle) body.setAngle(this.startAngle, this.startCos, this.startSin);
      }
    }
  }

  /**
   * A shape that already touches is the solver's business, and may slide or roll along. Only its core is cast then,
   * so that no load can press it through. A halting border has no solver, and stops whatever heads into it.
   * The solver also takes the impacts of a jointed body, which its joints share, and those of a polygon on a curve.
   */
  private castShape(shape: Disc | Hull, fixed: AnyShape, x: number, y: number): void {
    const { body } = shape;
    const { separation } = this;
    const arrival = Share.arrival * body.grain;
    const halts = body.world.halts(fixed.body);
    if (fixed instanceof Curve && !this.mayMeet(shape, fixed, x, y)) return;
    const isLeftToSolver = (body.is(Flag.jointed) && !halts) || (fixed instanceof Curve && shape instanceof Hull);
    if (!isLeftToSolver) this.measure(shape, fixed, x, y, false);
    const isTouching = isLeftToSolver || separation.distance <= (halts ? arrival : Share.skin * body.grain);
    const isCore = isTouching && !halts;
    if (isCore) this.measure(shape, fixed, x, y, true);
    const swing = body.isDisc ? 0 : Math.abs(this.turn) * swingRadius(shape, isCore);
    for (let share = 0, advances = 0; ; advances++) {
      const approach = -(this.relativeX * separation.normalX + this.relativeY * separation.normalY);
      if (separation.distance <= arrival || advances === MOST_ADVANCES) {
        if (!isTouching || approach > (halts ? 0 : arrival)) this.stopAt(share, fixed.body, isCore);
        return;
      }
      const free = approach + swing > 0 ? separation.distance / (approach + swing) : Infinity;
      share += fixed instanceof Curve ? Math.min(free, this.trustedShare(body, swing)) : free;
      if (!(share < this.freeShare)) return;
      if (!body.isDisc && this.turn !== 0) {
        body.angle = this.startAngle + share * this.turn;
        body.orient();
      }
      this.measure(shape, fixed, x + share * this.relativeX, y + share * this.relativeY, isCore);
    }
  }

  /** A polygon is cast at a curve only by its core. */
  private mayMeet(shape: Disc | Hull, { profile }: Curve, x: number, y: number): boolean {
    const size = shape instanceof Disc ? shape.radius : CORE * shape.innerRadius;
    const travel = Math.abs(this.dx) + Math.abs(this.dy) + Math.abs(this.turn) * swingRadius(shape, true);
    return profile.mayReach(x + shape.centreX, y + shape.centreY, size + travel + Share.skin * shape.body.grain);
  }

  private trustedShare({ grain }: RigidBody, swing: number): number {
    const length = Math.sqrt(this.dx * this.dx + this.dy * this.dy) + swing;
    return Math.max(this.separation.distance, TRUSTED_STRETCH * grain) / length;
  }

  private stopAt(share: number, obstacle: RigidBody, isCoreHit: boolean): void {
    this.freeShare = share;
    this.obstacle = obstacle;
    this.isCoreHit = isCoreHit;
    this.hit.set(0, this.separation.normalX, this.separation.normalY);
  }

  /** Sets `separation` from `fixed` to the shape, or to its core, whose body is at (x, y). */
  private measure(shape: Disc | Hull, fixed: AnyShape, x: number, y: number, isCore: boolean): void {
    const { separation, reverse } = this;
    if (shape instanceof Disc) {
      fixed.separate(x + shape.centreX, y + shape.centreY, separation);
      separation.distance -= isCore ? CORE * shape.radius : shape.radius;
    } else if (isCore || fixed instanceof Curve) {
      fixed.separate(x + shape.centreX, y + shape.centreY, separation);
      separation.distance -= CORE * shape.innerRadius;
    } else if (fixed instanceof HalfPlane) {
      fixed.separate(x, y, separation);
      separation.distance -= shape.extent(-separation.normalX, -separation.normalY);
    } else if (fixed instanceof Disc) {
      shape.separate(fixed.centreX - x, fixed.centreY - y, reverse);
      separation.set(reverse.distance - fixed.radius, -reverse.normalX, -reverse.normalY);
    } else {
      fixed.separateHull(shape, x, y, separation);
      shape.separateHull(fixed, -x, -y, reverse);
      if (reverse.distance > separation.distance) separation.set(reverse.distance, -reverse.normalX, -reverse.normalY);
    }
  }
}

/** No point of what is cast lies farther than this from the axis. Of what is round, only the centre counts. */
function swingRadius(shape: Disc | Hull, isCore: boolean): number {
  const { centreX, centreY } = shape;
  return isCore || shape instanceof Disc ? Math.sqrt(centreX * centreX + centreY * centreY) : shape.boundingRadius;
}
