// A point that is fixed in a body, or in the world.
import { shortWay } from '../../math/angles.ts';
import { cos, sin } from '../../math/portable.ts';
import type { Topology } from '../../math/topology.ts';
import { Motion } from '../motions.ts';
import type { RigidBody } from '../rigid-body.ts';
import { Separation } from '../shapes.ts';

/** An arc is followed for this many radians of a step. Beyond that no impulse along the tangent could reach its end. */
const GREATEST_TURN = 0.5;

export class Anchor {
  /** Null for the world. */
  readonly body: RigidBody | null;
  /** In the frame of the body's figure, or of the world. */
  offset: readonly [x: number, y: number] = [0, 0];
  /** Set by `locate`: where it is, and the arm from the centre of mass. */
  x = 0;
  y = 0;
  armX = 0;
  armY = 0;
  /** Set by `predict`: how far it moves in the step. */
  shiftX = 0;
  shiftY = 0;
  /** Where the running solver keeps the body. */
  motion = 0;

  constructor(body: RigidBody | null) {
    this.body = body;
  }

  /** The length of the arm. */
  get reach(): number {
    return Math.sqrt(this.armX * this.armX + this.armY * this.armY);
  }

  locate(): void {
    const { body } = this;
    const [x, y] = this.offset;
    if (body === null) {
      [this.x, this.y] = this.offset;
      return;
    }
    if (!body.isDisc || x !== 0 || y !== 0) body.orient();
    this.armX = body.cos * x - body.sin * y - body.centroidOffsetX;
    this.armY = body.sin * x + body.cos * y - body.centroidOffsetY;
    this.x = body.position[0] + this.armX;
    this.y = body.position[1] + this.armY;
  }

  /** Along the true arc, at the solver's present velocities. */
  predict(motions: Float64Array, dt: number): void {
    const { armX, armY, motion } = this;
    this.shiftX = motions[motion + Motion.x] * dt;
    this.shiftY = motions[motion + Motion.y] * dt;
    if (armX === 0 && armY === 0) return;
    const turn = motions[motion + Motion.spin] * dt;
    const followed = Math.min(Math.max(turn, -GREATEST_TURN), GREATEST_TURN);
    const [inward, onward] = [cos(followed) - 1, sin(followed) + turn - followed];
    this.shiftX += inward * armX - onward * armY;
    this.shiftY += onward * armX + inward * armY;
  }

  /** How fast a unit impulse along a unit direction makes it move that way. */
  mobility(x: number, y: number): number {
    const lever = this.armX * y - this.armY * x;
    return this.body === null ? 0 : this.body.invMass + this.body.invInertia * lever * lever;
  }

  speedAlong(x: number, y: number): number {
    if (this.body === null) return 0;
    const { velocityX, velocityY, angularVelocity } = this.body;
    return velocityX * x + velocityY * y + angularVelocity * (this.armX * y - this.armY * x);
  }
}

/** The straight line from one anchor to another, the short way round a torus. */
export class Span extends Separation {
  readonly from: Anchor;
  readonly to: Anchor;

  constructor(from: Anchor, to: Anchor) {
    super();
    this.from = from;
    this.to = to;
  }

  locate({ periodX, periodY }: Topology): void {
    const { from, to } = this;
    from.locate();
    to.locate();
    this.setAlong(shortWay(to.x - from.x, periodX), shortWay(to.y - from.y, periodY));
  }

  /** Its length after the anchors' predicted shifts. Swinging adds at most `greatestSwing`, which keeps it solvable. */
  nextLength(greatestSwing: number): number {
    const { from, to, normalX, normalY } = this;
    const [x, y] = [to.shiftX - from.shiftX, to.shiftY - from.shiftY];
    const along = this.distance + x * normalX + y * normalY;
    const across = y * normalX - x * normalY;
    return along + Math.min(Math.sqrt(along * along + across * across) - Math.abs(along), greatestSwing);
  }
}
