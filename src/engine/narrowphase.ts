// p2's narrowphase, reaching across the seams of a torus and a margin beyond the surfaces. Its contact equations are
// read into contact points; two circles, by far the commonest pair, go there directly.
import { shortWay } from '../math/angles.ts';
import { firstImage, type Topology } from '../math/topology.ts';
import { Flag } from './body-table.ts';
import { grazesCorner } from './contact-law.ts';
import { ContactPoints } from './contact-points.ts';
import { CurveContacts } from './curve-contacts.ts';
import { Curve } from './curve.ts';
import { HullManifold } from './hull-manifold.ts';
import { Narrowphase, Shape, type ContactEquation, type Vector } from './p2.ts';
import type { RigidBody } from './rigid-body.ts';
import { Disc, isCompact, Separation, type AnyShape, type Hull } from './shapes.ts';

export class MarginNarrowphase extends Narrowphase {
  /** What has been found since the last `reset`. */
  readonly points = new ContactPoints();
  /** Likewise, of the pairs that cannot push each other. */
  readonly grazes = new ContactPoints();
  private readonly curveContacts = new CurveContacts();
  private readonly topology: Topology;
  private readonly manifold = new HullManifold();
  private readonly separation = new Separation();
  /** Of the pair in hand: its margin, and where the resolver is told that the second body is. */
  private margin = 0;
  private readonly positionB: Vector = [0.5, 0.5];

  constructor(topology: Topology) {
    super();
    this.topology = topology;
    // The solver derives friction from the contacts themselves.
    this.enableFriction = false;
    this[Shape.CIRCLE] = this[Shape.CIRCLE | Shape.CONVEX] = (_a, disc, discAt, _angle, _b, other, otherAt) =>
      this.discAgainst(disc as Disc, other as Disc | Hull, discAt[0] - otherAt[0], discAt[1] - otherAt[1]);
    this[Shape.CONVEX] = (_a, first, firstAt, _angle, _b, second, secondAt) =>
      this.hullHull(first as Hull, second as Hull, secondAt[0] - firstAt[0], secondAt[1] - firstAt[1]);
  }

  override reset(): void {
    this.points.count = this.grazes.count = 0;
  }

  /** p2 asks this to allow a bounce only in a pair's first step. The contact law decides that by speed. */
  override collidedLastStep(): boolean {
    return false;
  }

  /** The circle lane. Here and below, `a` has the lower slot. */
  collideDiscs(a: RigidBody, b: RigidBody): void {
    const { separation, topology } = this;
    const dx = shortWay(b.position[0] - a.position[0], topology.periodX);
    separation.setAlong(dx, shortWay(b.position[1] - a.position[1], topology.periodY));
    const gap = separation.distance - a.boundingRadius - b.boundingRadius;
    if (gap > Math.min(a.margin, b.margin)) return;
    const point = this.listFor(a, b).add(a, b);
    point.gap = gap;
    point.normalX = separation.normalX;
    point.normalY = separation.normalY;
    point.armAX = a.boundingRadius * separation.normalX;
    point.armAY = a.boundingRadius * separation.normalY;
    point.armBX = -b.boundingRadius * separation.normalX;
    point.armBY = -b.boundingRadius * separation.normalY;
    point.joinArms();
  }

  collideBodies(a: RigidBody, b: RigidBody): void {
    if (a.isDisc && b.isDisc) this.collideDiscs(a, b);
    else for (const shapeA of a.shapes) for (const shapeB of b.shapes) this.collideShapes(shapeA, shapeB);
  }

  collideShapes(shapeA: AnyShape, shapeB: AnyShape): void {
    const { body: a } = shapeA;
    const { body: b } = shapeB;
    if (!a.isDisc) a.orient();
    if (!b.isDisc) b.orient();
    this.margin = Math.min(a.margin, b.margin);
    if (!isCompact(shapeA) && !isCompact(shapeB)) return;
    if (shapeA instanceof Curve) this.collideWithCurve(shapeA, shapeB as Disc | Hull);
    else if (shapeB instanceof Curve) this.collideWithCurve(shapeB, shapeA as Disc | Hull);
    else if (a.isPlane) this.collideWithPlane(shapeA, shapeB);
    else if (b.isPlane) this.collideWithPlane(shapeB, shapeA);
    else this.collideImages(shapeA, shapeB);
  }

  private listFor(a: RigidBody, b: RigidBody): ContactPoints {
    const isPassing = (a.is(Flag.sensor) || b.is(Flag.sensor)) && !a.isBorder && !b.isBorder;
    return isPassing || (a.is(Flag.fixed) && b.is(Flag.fixed)) ? this.grazes : this.points;
  }

  private collideWithCurve(curve: Curve, shape: Disc | Hull): void {
    const { periodX, periodY } = this.topology;
    const { position, boundingRadius } = shape.body;
    const reach = curve.boundingRadius + boundingRadius + this.margin;
    for (let x = firstImage(position[0], reach, periodX); x <= reach; x += periodX) {
      for (let y = firstImage(position[1], reach, periodY); y <= reach; y += periodY) {
        this.curveContacts.find(curve, shape, x, y, this.listFor(curve.body, shape.body));
      }
    }
  }

  private collideImages(shapeA: AnyShape, shapeB: AnyShape): void {
    const { positionB } = this;
    const { periodX, periodY } = this.topology;
    const from = shapeA.body.position;
    const to = shapeB.body.position;
    const reach = shapeA.body.boundingRadius + shapeB.body.boundingRadius + this.margin;
    for (let dx = firstImage(to[0] - from[0], reach, periodX); dx <= reach; dx += periodX) {
      for (let dy = firstImage(to[1] - from[1], reach, periodY); dy <= reach; dy += periodY) {
        positionB[0] = from[0] + dx;
        positionB[1] = from[1] + dy;
        this.resolve(shapeA, shapeB);
        for (const equation of this.contactEquations) {
          const { normalA: normal, contactPointA, contactPointB } = equation;
          const sign = equation.bodyA === shapeA.body ? 1 : -1;
          const gapX = sign * dx + contactPointB[0] - contactPointA[0];
          const gapY = sign * dy + contactPointB[1] - contactPointA[1];
          this.adopt(equation, shapeA.body, shapeB.body, gapX * normal[0] + gapY * normal[1]);
        }
        this.releaseEquations();
      }
    }
  }

  /** p2's resolvers for planes are sound but know no margin, so they are shown the plane lifted by it. */
  private collideWithPlane(plane: AnyShape, shape: AnyShape): void {
    const { separation, positionB, margin } = this;
    const { position: origin, cos, sin } = plane.body;
    const { position } = shape.body;
    // p2 takes a circle to be at the position of its body.
    const centreX = shape instanceof Disc ? shape.centreX : 0;
    const centreY = shape instanceof Disc ? shape.centreY : 0;
    positionB[0] = origin[0] - sin * margin - centreX;
    positionB[1] = origin[1] + cos * margin - centreY;
    this.resolve(shape, plane);
    for (const equation of this.contactEquations) {
      const { normalA, contactPointA, contactPointB } = equation;
      setVector(contactPointB, contactPointB[0] + centreX, contactPointB[1] + centreY);
      const x = position[0] - origin[0] + contactPointB[0];
      const y = position[1] - origin[1] + contactPointB[1];
      plane.separate(x, y, separation);
      // This normal is exact at right angles, where p2's, made from radians, is not.
      setVector(normalA, separation.normalX, separation.normalY);
      setVector(contactPointA, x - separation.distance * normalA[0], y - separation.distance * normalA[1]);
      this.adopt(equation, plane.body, shape.body, separation.distance);
    }
    this.releaseEquations();
  }

  private resolve(shapeA: AnyShape, shapeB: AnyShape): void {
    const { body: a } = shapeA;
    const { body: b } = shapeB;
    const types = shapeA.type | shapeB.type;
    if (shapeA.type <= shapeB.type) this[types](a, shapeA, a.position, a.angle, b, shapeB, this.positionB, b.angle);
    else this[types](b, shapeB, this.positionB, b.angle, a, shapeA, a.position, a.angle);
  }

  private adopt(equation: ContactEquation, one: RigidBody, other: RigidBody, gap: number): void {
    const points = this.listFor(one, other);
    const point = one.slot < other.slot ? points.add(one, other) : points.add(other, one);
    const isInOrder = equation.bodyA === point.a;
    const armA = isInOrder ? equation.contactPointA : equation.contactPointB;
    const armB = isInOrder ? equation.contactPointB : equation.contactPointA;
    point.gap = gap;
    point.normalX = isInOrder ? equation.normalA[0] : -equation.normalA[0];
    point.normalY = isInOrder ? equation.normalA[1] : -equation.normalA[1];
    point.armAX = armA[0];
    point.armAY = armA[1];
    point.armBX = armB[0];
    point.armBY = armB[1];
    point.joinArms();
  }

  private releaseEquations(): void {
    const { contactEquations, contactEquationPool } = this;
    while (contactEquations.length > 0) contactEquationPool.release(contactEquations.pop()!);
  }

  /**
   * Replaces p2's `circleConvex`, which misses a circle whose rim has passed through a thin wall, and turns every
   * corner again for every edge. The disc's body is at (dx, dy).
   */
  private discAgainst(disc: Disc, other: Disc | Hull, dx: number, dy: number): void {
    const x = dx + disc.centreX;
    const y = dy + disc.centreY;
    other.separate(x, y, this.separation);
    const { distance, normalX, normalY } = this.separation;
    if (distance - disc.radius > this.margin) return;
    if (this.slidesPast(disc, other)) return;
    const equation = this.addEquation(other, disc, this.separation);
    setVector(equation.contactPointA, x - distance * normalX, y - distance * normalY);
    setVector(equation.contactPointB, disc.centreX - disc.radius * normalX, disc.centreY - disc.radius * normalY);
  }

  /** A ball that rolls from one fixed piece of ground onto the next must not be thrown up by its corner. */
  private slidesPast({ body }: Disc, other: Disc | Hull): boolean {
    if (other instanceof Disc || other.body.grain < Infinity || other.body.is(Flag.sensor)) return false;
    return body.isMovable && grazesCorner(body, this.separation) && !other.isFromEdge(this.separation);
  }

  /**
   * Replaces p2's `convexConvex`, which looks only for corners inside the other shape: it loses contacts between
   * equal boxes in line, and finds none where two bars cross. The second hull is at (dx, dy).
   */
  private hullHull(first: Hull, second: Hull, dx: number, dy: number): void {
    const { manifold, margin } = this;
    const apartX = dx + second.centreX - first.centreX;
    const apartY = dy + second.centreY - first.centreY;
    const reach = first.outerRadius + second.outerRadius + margin;
    if (apartX * apartX + apartY * apartY > reach * reach || !manifold.find(first, second, dx, dy, margin)) return;
    const { isFlipped, separation, x, y, gap } = manifold;
    const sign = isFlipped ? -1 : 1;
    for (let end = 0; end < 2; end++) {
      if (gap[end] > margin) continue;
      const equation = this.addEquation(isFlipped ? second : first, isFlipped ? first : second, separation);
      setVector(equation.contactPointA, x[end] - gap[end] * separation.normalX, y[end] - gap[end] * separation.normalY);
      setVector(equation.contactPointB, x[end] - sign * dx, y[end] - sign * dy);
    }
  }

  private addEquation(shapeA: AnyShape, shapeB: AnyShape, { normalX, normalY }: Separation): ContactEquation {
    const equation = this.createContactEquation(shapeA.body, shapeB.body, shapeA, shapeB);
    setVector(equation.normalA, normalX, normalY);
    this.contactEquations.push(equation);
    return equation;
  }
}

function setVector(vector: Vector, x: number, y: number): void {
  vector[0] = x;
  vector[1] = y;
}
