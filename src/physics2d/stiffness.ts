// Whether the step is short enough for the springs. Beyond two radians of their fastest swing in a step they explode.
import type { Connector } from '../aor/connectors.ts';
import { Fault } from '../aor/fault.ts';
import type { Anchor } from '../engine/joints/anchor.ts';
import type { Joint } from '../engine/joints/joint.ts';
import { DampedSpring } from '../engine/joints/spring.ts';
import type { RigidBody } from '../engine/rigid-body.ts';

/** In radians a step. The period is wrong by the square of that, over 24: by 1% at `COARSE`. */
const UNSTABLE = 1.9;
const COARSE = 0.5;

/** Two digits, rounded down. */
function describeStep(seconds: number): string {
  const [digits, exponent] = (seconds * 1000).toExponential(6).split('e');
  return `${Number(`${digits.slice(0, 3)}e${exponent}`)} ms`;
}

/** The spring that swings fastest, and a bound on its angular frequency. Springs on one body add up. */
function stiffestOf(joints: ReadonlyMap<Connector, Joint>): [Connector | null, number] {
  const sums = new Map<RigidBody | null, number>();
  const sumAt = ({ body }: Anchor): number => sums.get(body) ?? 0;
  for (const joint of joints.values()) {
    if (!(joint instanceof DampedSpring) || joint.isBroken) continue;
    for (const end of [joint.anchorA, joint.anchorB]) sums.set(end.body, sumAt(end) + joint.squaredFrequencyAt(end));
  }
  let [stiffest, greatest, greatestStiffness]: [Connector | null, number, number] = [null, 0, 0];
  for (const [connector, joint] of joints) {
    if (!(joint instanceof DampedSpring)) continue;
    const squared = sumAt(joint.anchorA) + sumAt(joint.anchorB);
    greatest = Math.max(greatest, squared);
    const own = joint.squaredFrequencyAt(joint.anchorA) + joint.squaredFrequencyAt(joint.anchorB);
    if (own > greatestStiffness) [stiffest, greatestStiffness] = [connector, own];
  }
  return [stiffest, Math.sqrt(greatest)];
}

/** After the springs have been loaded, for a step of `dt` in `substeps` parts. */
export function checkStiffness(joints: ReadonlyMap<Connector, Joint>, dt: number, substeps: number): void {
  const [spring, frequency] = stiffestOf(joints);
  if (spring === null || (frequency * dt) / substeps <= COARSE) return;
  const parts = Math.ceil((frequency * dt) / COARSE);
  const cure = `A step of ${describeStep((COARSE * substeps) / frequency)} would do, or substeps="${parts}" on the space.`;
  const [name, step] = [spring.toString(), describeStep(dt)];
  if ((frequency * dt) / substeps > UNSTABLE)
    throw new Fault('too-stiff', `${name} is too stiff for a step of ${step}. ${cure}`, { place: spring.$place });
  const message = `${name} is so stiff that a step of ${step} may make its period wrong by more than 1%. ${cure}`;
  spring.$run.warn(spring.$place, 'too-stiff', message);
}
