// A joint that holds a length: a rod, a rope, or a rope that runs over two fixed wheels.
import type { Topology } from '../../math/topology.ts';
import type { RigidBody } from '../rigid-body.ts';
import { Anchor, Span } from './anchor.ts';
import { Joint } from './joint.ts';
import type { Brace, JointRow } from './row.ts';

export class Tether extends Joint {
  readonly rows: readonly JointRow[];
  /** None, or one for each body. */
  readonly wheels: readonly Anchor[];
  /** What it holds now, and what it must hold after the coming step. Reeling in does work on the bodies. */
  length = 0;
  nextLength = 0;
  private readonly canPush: boolean;
  private readonly spans: readonly Span[];
  /** One across each span. */
  private readonly swingBraces: readonly Brace[];
  /** The distance that the step must end on. */
  private goal = 0;
  /** A rope that was hauled in also stops its load, or a jump in its length would fling that. */
  wasHauled = false;

  constructor(a: RigidBody, b: RigidBody | null, kind: 'rod' | 'rope' | 'pulley') {
    super(a, b);
    this.canPush = kind === 'rod';
    this.wheels = kind === 'pulley' ? [new Anchor(null), new Anchor(null)] : [];
    this.spans =
      kind === 'pulley'
        ? [new Span(this.anchorA, this.wheels[0]), new Span(this.wheels[1], this.anchorB)]
        : [new Span(this.anchorA, this.anchorB)];
    this.swingBraces = this.spans.map(() => this.addBrace());
    this.rows = [this.addRow(), ...this.swingBraces, ...this.spinBraces];
  }

  get pull(): number {
    return -this.rows[0].impulse;
  }

  prepare(dt: number, topology: Topology): void {
    const { spans, length } = this;
    const [row] = this.rows;
    let distance = 0;
    for (const span of spans) {
      span.locate(topology);
      distance += span.distance;
    }
    const [first, last] = [spans[0], spans[spans.length - 1]];
    const isStiff = this.canPush || this.wasHauled;
    row.a.setAlong(-first.normalX, -first.normalY);
    row.b.setAlong(last.normalX, last.normalY);
    row.bound(-Infinity, isStiff ? Infinity : 0);
    row.error = isStiff ? distance - length : Math.max(0, distance - length);
    row.scale = Math.max(length, distance);
    this.goal = this.nextLength + row.error;
    row.target = (this.goal - distance) / dt;
    this.releaseBraces();
  }

  override brace(motions: Float64Array, dt: number): boolean {
    const { spans, swingBraces } = this;
    const tension = Math.max(0, this.pull) * dt;
    let hasChanged = super.brace(motions, dt);
    for (let i = 0; i < spans.length; i++) {
      if (spans[i].distance > 0 && swingBraces[i].adapt(motions, tension / spans[i].distance)) hasChanged = true;
    }
    return hasChanged;
  }

  aim(motions: Float64Array, dt: number): void {
    const [row] = this.rows;
    this.anchorA.predict(motions, dt);
    this.anchorB.predict(motions, dt);
    let excess = -this.goal;
    for (const span of this.spans) excess += span.nextLength(this.goal / 2);
    row.target = row.speed(motions) - excess / dt;
  }

  override finish(): void {
    super.finish();
    this.wasHauled = this.nextLength < this.length && this.pull > 0;
    this.length = this.nextLength;
  }

  private releaseBraces(): void {
    this.releaseSpinBraces();
    this.spans.forEach(({ from, to, normalX, normalY }, i) => {
      const brace = this.swingBraces[i];
      if (from === this.anchorA) brace.a.setAlong(normalY, -normalX);
      if (to === this.anchorB) brace.b.setAlong(-normalY, normalX);
      brace.release(from.speedAlong(normalY, -normalX) + to.speedAlong(-normalY, normalX));
    });
  }
}
