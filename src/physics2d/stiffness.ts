// Bounds on how fast springs swing and dampers slow, by Gershgorin's theorem: what acts on one body adds up.
import { Fault } from '../aor/common/fault.ts';
import type { Connector } from '../aor/entities/connectors.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { Field } from '../engine/core/layout.ts';
import { offsetOf, type RigidBody } from '../engine/rigid-body.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { withRoom } from '../math/int-list.ts';
import { cureFor, describeStep } from '../rates/ticks.ts';

/** For the Euler method, in radians a step. The period is wrong by the square of that, over 24: by 1% at `COARSE`. */
const UNSTABLE = 1.9;
const COARSE = 0.5;

/** The most that a unit of force at an anchor can accelerate that point. */
function mobility(body: RigidBody | null, anchorX: number, anchorY: number, records: Float64Array): number {
  if (body === null) return 0;
  const at = offsetOf(body.slot);
  return records[at + Field.invMass] + records[at + Field.invInertia] * (anchorX * anchorX + anchorY * anchorY);
}

export class Stiffness {
  /** By spring: the bound on the angular frequency at its ends, and that on the rate of decay. */
  frequencies = new Float64Array(0);
  decays = new Float64Array(0);
  /** By spring: the square of the frequency that it would have alone. */
  private ownSquares = new Float64Array(0);
  /** Two for each slot, after two for the world. */
  private sums = new Float64Array(0);
  private readonly world: BridgedWorld;

  constructor(world: BridgedWorld) {
    this.world = world;
  }

  measure(): void {
    const { dampedSprings: springs, bodies, core } = this.world;
    const records = core.bodies;
    const sums = (this.sums = withRoom(this.sums, 2 * bodies.length + 2).fill(0));
    const placeOf = (body: RigidBody | null): number => (body === null ? 0 : 2 * body.slot + 2);
    this.frequencies = withRoom(this.frequencies, springs.length);
    this.decays = withRoom(this.decays, springs.length);
    this.ownSquares = withRoom(this.ownSquares, springs.length);
    springs.forEach(({ a, b, anchorAX, anchorAY, anchorBX, anchorBY, stiffness, damping }, index) => {
      const [atA, atB] = [mobility(a, anchorAX, anchorAY, records), mobility(b, anchorBX, anchorBY, records)];
      sums[placeOf(a)] += stiffness * atA;
      sums[placeOf(b)] += stiffness * atB;
      sums[placeOf(a) + 1] += damping * atA;
      sums[placeOf(b) + 1] += damping * atB;
      this.ownSquares[index] = stiffness * (atA + atB);
    });
    springs.forEach(({ a, b }, index) => {
      this.frequencies[index] = Math.sqrt(sums[placeOf(a)] + sums[placeOf(b)]);
      this.decays[index] = sums[placeOf(a) + 1] + sums[placeOf(b) + 1];
    });
  }

  /** Of two springs, the one that is stiffer for its bodies. */
  stifferOf(one: number, other: number): number {
    return this.ownSquares[other] > this.ownSquares[one] ? other : one;
  }

  /** For the Euler method, which does not divide a step. `springs` are in the world's order. */
  demandStability(springs: readonly Connector[], { clock, spaceModel, warnings }: ModuleHost): void {
    const [{ dt }, { substeps }] = [clock, spaceModel];
    let [stiffest, frequency] = [0, 0];
    for (let index = 0; index < springs.length; index++) {
      stiffest = this.stifferOf(stiffest, index);
      frequency = Math.max(frequency, this.frequencies[index]);
    }
    if ((frequency * dt) / substeps <= COARSE) return;
    const spring = springs[stiffest];
    const [name, step, cure] = [spring.toString(), describeStep(dt), cureFor(dt, substeps, COARSE / frequency)];
    if ((frequency * dt) / substeps > UNSTABLE)
      throw new Fault('too-stiff', `${name} is too stiff for a step of ${step}. ${cure}`, { place: spring.$place });
    const message = `${name} is so stiff that a step of ${step} may make its period wrong by more than 1%. ${cure}`;
    warnings.warn(spring.$place, 'too-stiff', message);
  }
}
