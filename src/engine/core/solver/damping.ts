// A tick that is too long for the vibrations of a linkage makes the solver damp them, and all other sways with them.
// That is harmless at rest, and in a chain so long that it swings slowly.
import { locate, pullOf } from '../joints/geometry';
import { joints } from '../joints/joint';
import { Sway, describeSway, speedOfSway, swayCount } from '../joints/sway';
import { scratch } from '../pool';
import { links, memberAt, members } from './island';
import { Row } from './rows';

/** The share of its kinetic energy that a linkage may lose in a step. */
const LOSS: f64 = 1e-5;
/** It counts as at rest below this share of the sum of its tensions times their lengths. */
const REST: f64 = 1e-6;

const sway = scratch<Row>();

function kineticEnergy(): f64 {
  let sum: f64 = 0;
  for (let index = 0; index < members.length; index++) {
    const body = memberAt(index);
    sum += (body.vx * body.vx + body.vy * body.vy) / body.invMass;
    if (body.invInertia > 0) sum += (body.spin * body.spin) / body.invInertia;
  }
  return 0.5 * sum;
}

/** The longest tick at which the island in hand keeps its energy over a step of `duration`. */
export function tickOfLittleDamping(duration: f64): f64 {
  // The dampers' power for a tick of 1 s. Each has half its sway's stiffness times the tick.
  let power: f64 = 0;
  let work: f64 = 0;
  for (let index = 0; index < links.length; index++) {
    if (links.get(index) >= 0) continue;
    const joint = joints.at(~links.get(index));
    locate(joint, joint.bodyA, joint.bodyB);
    const tension = pullOf(joint, joint.firstForce, joint.secondForce);
    for (let which = 0; which < swayCount(joint) && tension > 0; which++) {
      const stiffness = describeSway(joint, which, sway);
      if (stiffness === 0) continue;
      const speed = speedOfSway(sway, joint);
      power += 0.5 * tension * stiffness * speed * speed;
      work += tension * (which <= Sway.turnOfB ? stiffness : 1 / stiffness);
    }
  }
  return power > 0 ? (LOSS * (kineticEnergy() + REST * work)) / (power * duration) : Infinity;
}
