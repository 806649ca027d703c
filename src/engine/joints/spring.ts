// Hooke's law as a force, which keeps the energy of a swing, and a damper beside it as a soft row of the solver.
import type { Topology } from '../../math/topology.ts';
import type { Loads } from '../loads.ts';
import { Span, type Anchor } from './anchor.ts';
import { Joint } from './joint.ts';

export class DampedSpring extends Joint {
  readonly rows = [this.addRow()];
  override readonly isRigid = false;
  stiffness = 0;
  restLength = 0;
  damping = 0;
  private readonly span = new Span(this.anchorA, this.anchorB);
  private elasticPull = 0;

  get pull(): number {
    return this.elasticPull - this.rows[0].impulse;
  }

  /** Before each step. */
  load(loads: Loads, dt: number, topology: Topology): void {
    const { span } = this;
    span.locate(topology);
    const tension = this.stiffness * (span.distance - this.restLength);
    this.isBroken ||= Math.abs(tension) > this.breakForce;
    this.elasticPull = this.isBroken ? 0 : tension * dt;
    this.rows[0].impulse = 0;
    if (this.isBroken) return;
    pullOn(this.anchorA, loads, tension * span.normalX, tension * span.normalY);
    pullOn(this.anchorB, loads, -tension * span.normalX, -tension * span.normalY);
  }

  /** The square of the angular frequency at which it would swing one of its ends, as of the last `load`. */
  squaredFrequencyAt(anchor: Anchor): number {
    return this.stiffness * anchor.mobility(this.span.normalX, this.span.normalY);
  }

  /** The damper acts at the mean of the old and the new speed; where that would overshoot, at the new one. */
  prepare(dt: number): void {
    const { anchorA, anchorB } = this;
    const { normalX: x, normalY: y } = this.span;
    const [row] = this.rows;
    const strength = this.damping * dt;
    const overshoots = strength * (anchorA.mobility(x, y) + anchorB.mobility(x, y)) > 1;
    row.a.setAlong(-x, -y);
    row.b.setAlong(x, y);
    row.bound(-Infinity, Infinity);
    row.softness = (overshoots ? 1 : 2) / strength;
    row.target = overshoots ? 0 : anchorA.speedAlong(x, y) - anchorB.speedAlong(x, y);
  }

  /** It holds no position. */
  aim(): void {}

  override brace(): boolean {
    return false;
  }
}

function pullOn({ body, armX, armY }: Anchor, loads: Loads, x: number, y: number): void {
  if (body !== null) loads.applyForce(body, x, y, armX * y - armY * x);
}
