// A spring with a damper. Unlike a joint it is only a force, which whoever gives the world its loads works out.
import type { RigidBody } from './rigid-body.ts';

export class DampedSpring {
  readonly a: RigidBody;
  /** Null for the world. */
  readonly b: RigidBody | null;
  // Fractions, so that V8 stores the fields as doubles from the start.
  /** From the centre of mass in the frame of the body, or a point of the world. */
  anchorAX = 0.5;
  anchorAY = 0.5;
  anchorBX = 0.5;
  anchorBY = 0.5;
  /** In the frame of B: the unit vector along which it measures from anchor B to anchor A, if it `hasAxis`. */
  axisX = 0.5;
  axisY = 0.5;
  stiffness = 0.5;
  restLength = 0.5;
  damping = 0.5;
  breakForce = Infinity;
  isBroken = false;
  /** The sum of its tension times the time, for whoever reads and clears it. */
  carried = 0;

  constructor(a: RigidBody, b: RigidBody | null) {
    this.a = a;
    this.b = b;
  }

  /** It is a slider's, and its length may be below 0. */
  get hasAxis(): boolean {
    return this.axisX !== 0 || this.axisY !== 0;
  }
}
