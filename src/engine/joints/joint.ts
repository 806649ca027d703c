// What all joints share: two anchors, and the rows that the solver works on.
import type { Topology } from '../../math/topology.ts';
import type { RigidBody } from '../rigid-body.ts';
import { Anchor } from './anchor.ts';
import { Brace, JointRow } from './row.ts';

export abstract class Joint {
  readonly anchorA: Anchor;
  readonly anchorB: Anchor;
  abstract readonly rows: readonly JointRow[];
  /** Whether it holds a position, and so passes on an impact. */
  readonly isRigid: boolean = true;
  /** Whether its two bodies still collide with each other. */
  readonly collideConnected: boolean = true;
  breakForce = Infinity;
  isBroken = false;
  /** The sum of its tension times the time, for whoever reads and clears it. */
  carried = 0;
  /** For the turning of each body about its anchor. */
  protected readonly spinBraces: readonly [Brace, Brace];

  constructor(a: RigidBody, b: RigidBody | null) {
    this.anchorA = new Anchor(a);
    this.anchorB = new Anchor(b);
    this.spinBraces = [this.addBrace(), this.addBrace()];
    this.spinBraces[0].a.spin = this.spinBraces[1].b.spin = 1;
  }

  get bodies(): RigidBody[] {
    return [this.anchorA.body, this.anchorB.body].filter((body) => body !== null);
  }

  /** Its tension times the time, for the present impulses of its rows. */
  abstract get pull(): number;

  /** Sets the rows from where the bodies are now, for a step of `dt`. */
  abstract prepare(dt: number, topology: Topology): void;

  /**
   * Corrects the targets, so that the step ends on the constraint although the bodies move straight. Impulses along
   * the present directions that do so keep energy and angular momentum (the SHAKE method).
   */
  abstract aim(motions: Float64Array, dt: number): void;

  /** Sets the braces for the present impulses. True if any has changed. */
  brace(motions: Float64Array, dt: number): boolean {
    const load = Math.abs(this.pull) * dt;
    const { pinnedMass } = this;
    const [armA, armB] = [this.anchorA.reach, this.anchorB.reach];
    const hasChanged = this.spinBraces[0].adapt(motions, load * armA, pinnedMass * armA * armA);
    return this.spinBraces[1].adapt(motions, load * armB, pinnedMass * armB * armB) || hasChanged;
  }

  /** When the impulses of a step have been found. */
  finish(): void {
    this.carried += this.pull;
    for (const row of this.rows) row.steadyImpulse = row.impulse;
  }

  /** The mass that must swing round the anchor when one of the bodies turns. */
  protected get pinnedMass(): number {
    return 0;
  }

  protected releaseSpinBraces(): void {
    this.spinBraces[0].release(this.anchorA.body?.angularVelocity ?? 0);
    this.spinBraces[1].release(this.anchorB.body?.angularVelocity ?? 0);
  }

  protected addBrace(): Brace {
    return new Brace(this.anchorA, this.anchorB);
  }

  protected addRow(): JointRow {
    return new JointRow(this.anchorA, this.anchorB);
  }
}
