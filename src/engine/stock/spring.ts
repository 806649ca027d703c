// p2's spring for one of ours: it breaks, and reports its tension.
import { Field } from '../core/layout.ts';
import type { DampedSpring } from '../spring.ts';
import { LinearSpring, type P2Body } from './p2-parts.ts';

/** p2's springs have no length below 0, so a slider's starts so many times the size of its body back along its line. */
const LEAD = 1000;

export class StockSpring extends LinearSpring {
  /** In the last substep. */
  tension = 0;
  readonly source: DampedSpring;
  private readonly endA = [0, 0];
  private readonly endB = [0, 0];

  constructor(source: DampedSpring, ground: P2Body) {
    super(source.a, source.b ?? ground);
    this.source = source;
  }

  configure(dampingShare: number): void {
    const { source, localAnchorA, localAnchorB } = this;
    [localAnchorA[0], localAnchorA[1]] = [source.anchorAX, source.anchorAY];
    const lead = source.hasAxis ? LEAD * source.a.read(Field.reach) + 1 : 0;
    [localAnchorB[0], localAnchorB[1]] = [source.anchorBX - lead * source.axisX, source.anchorBY - lead * source.axisY];
    this.stiffness = source.stiffness;
    this.restLength = source.restLength + lead;
    this.damping = dampingShare * source.damping;
  }

  /** p2 keeps no tension, so it is read from what the spring adds to the force on its first body. */
  override applyForce(): void {
    const { source, endA, endB } = this;
    const { force } = this.bodyA;
    this.getWorldAnchorA(endA);
    this.getWorldAnchorB(endB);
    const [dx, dy] = [endB[0] - endA[0], endB[1] - endA[1]];
    const length = Math.sqrt(dx * dx + dy * dy);
    source.isBroken ||= Math.abs(this.stiffness * (length - this.restLength)) > source.breakForce;
    const [forceX, forceY] = force;
    if (!source.isBroken) super.applyForce();
    this.tension = length > 0 ? ((force[0] - forceX) * dx + (force[1] - forceY) * dy) / length : 0;
  }
}
