// Where a disc or a convex polygon touches a curve, from either side.
import { grazesCorner } from './contact-law.ts';
import type { ContactPoint, ContactPoints } from './contact-points.ts';
import type { Curve } from './curve.ts';
import { Disc, Edge, Separation, type Hull } from './shapes.ts';

/** A ball that nearly fills a hollow would turn infinitely fast in it. This is the least share of room it is given. */
const LEAST_ROOM = 0.1;
/** The radius, as a share of the grain, that a corner is taken to have where the curve bends sharply. */
const CORNER_RADIUS = 0.05;

export class CurveContacts {
  private readonly separation = new Separation();
  // The pair in hand. The shape's body is at (x, y).
  private curve!: Curve;
  private points!: ContactPoints;
  private x = 0;
  private y = 0;

  find(curve: Curve, shape: Disc | Hull, x: number, y: number, points: ContactPoints): void {
    this.curve = curve;
    this.points = points;
    this.x = x;
    this.y = y;
    if (shape instanceof Disc) return this.touchDisc(shape);
    if (!curve.profile.mayReach(x + shape.centreX, y + shape.centreY, shape.outerRadius + shape.body.margin)) return;
    for (let at = 0; at < shape.edges.length; at += Edge.size) this.touchCorner(shape, at);
    for (let at = 0; at < shape.edges.length; at += Edge.size) this.touchEdge(shape, at);
  }

  private touchDisc(disc: Disc): void {
    const { curve, separation } = this;
    const { centreX, centreY, radius, body } = disc;
    const [x, y] = [this.x + centreX, this.y + centreY];
    curve.profile.feet(x, y, radius + body.margin, (footX) => {
      curve.separateFrom(footX, x, y, separation);
      if ((footX === curve.profile.x0 || footX === curve.profile.x1) && grazesCorner(body, separation)) return;
      separation.distance -= radius;
      if (separation.distance > body.margin) return;
      const point = this.add(disc, centreX - radius * separation.normalX, centreY - radius * separation.normalY);
      point.gapAcceleration = this.gapAcceleration(disc, footX, centreX, centreY, radius);
    });
  }

  /** The ends of the curve are left to `touchEdge`. */
  private touchCorner(hull: Hull, at: number): void {
    const { separation } = this;
    const { profile } = this.curve;
    const [armX, armY] = [hull.edges[at + Edge.x], hull.edges[at + Edge.y]];
    const [x, y] = [this.x + armX, this.y + armY];
    const [centreX, centreY] = [this.x + hull.centreX, this.y + hull.centreY];
    separation.setAlong(x - centreX, y - centreY);
    const isThrough =
      profile.rayEntry(centreX, centreY, separation.normalX, separation.normalY, separation.distance) < Infinity;
    const footX = profile.nearest(x, y, isThrough ? hull.outerRadius : hull.body.margin);
    const footY = profile.heightAt(footX);
    if (footX === profile.x0 || footX === profile.x1) return;
    separation.setAlong(x - footX, y - footY);
    const gap = isThrough ? -separation.distance : separation.distance;
    if (gap > hull.body.margin) return;
    separation.setAlong(-profile.slopeAt(footX), 1);
    const side = (centreX - footX) * separation.normalX + (centreY - footY) * separation.normalY < 0 ? -1 : 1;
    separation.set(gap, side * separation.normalX, side * separation.normalY);
    const point = this.add(hull, armX, armY);
    point.gapAcceleration = this.gapAcceleration(hull, footX, armX, armY, CORNER_RADIUS * point.grain);
  }

  /** The crests and the ends of the curve that come near the edge at `at`. */
  private touchEdge(hull: Hull, at: number): void {
    const { separation } = this;
    const { profile } = this.curve;
    const { edges, body } = hull;
    const [normalX, normalY] = [edges[at + Edge.normalX], edges[at + Edge.normalY]];
    const [middle, reach] = [this.x + hull.centreX, hull.outerRadius + body.margin];
    const rise = (_x: number, _y: number, slope: number): number => normalX + normalY * slope;
    profile.minima(middle - reach, middle + reach, rise, (crestX) => {
      const [x, y] = [crestX - this.x, profile.heightAt(crestX) - this.y];
      hull.separate(x, y, separation);
      const gap = separation.distance;
      if (gap > body.margin || separation.normalX !== normalX || separation.normalY !== normalY) return;
      separation.set(gap, -normalX, -normalY);
      this.add(hull, x - gap * normalX, y - gap * normalY);
    });
  }

  /** Of a circle on the shape, whose centre is at the end of the arm and follows the curve at `footX`. */
  private gapAcceleration({ body }: Disc | Hull, footX: number, armX: number, armY: number, radius: number): number {
    const { profile } = this.curve;
    if (footX === profile.x0 || footX === profile.x1) return 0;
    const { normalX, normalY } = this.separation;
    const spin = body.angularVelocity;
    const along = (body.velocityY + spin * armX) * normalX - (body.velocityX - spin * armY) * normalY;
    const curvature = normalY < 0 ? -profile.curvatureAt(footX) : profile.curvatureAt(footX);
    const pathCurvature = curvature / Math.max(1 - curvature * radius, LEAST_ROOM);
    return -pathCurvature * along * along - spin * spin * (armX * normalX + armY * normalY);
  }

  /** The arm ends on the shape's surface, and `separation` points out of the curve. */
  private add({ body }: Disc | Hull, armX: number, armY: number): ContactPoint {
    const { distance, normalX, normalY } = this.separation;
    const ground = this.curve.body;
    const isFirst = body.slot < ground.slot;
    const point = isFirst ? this.points.add(body, ground) : this.points.add(ground, body);
    const [groundX, groundY] = [this.x + armX - distance * normalX, this.y + armY - distance * normalY];
    point.gap = distance;
    point.normalX = isFirst ? -normalX : normalX;
    point.normalY = isFirst ? -normalY : normalY;
    point.armAX = isFirst ? armX : groundX;
    point.armAY = isFirst ? armY : groundY;
    point.armBX = isFirst ? groundX : armX;
    point.armBY = isFirst ? groundY : armY;
    point.joinArms();
    return point;
  }
}
