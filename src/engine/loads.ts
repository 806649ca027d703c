// Forces that act for one step. They are added to the bodies' lasting accelerations, and taken off again afterwards,
// so that a body without any costs nothing.
import { Field, Flag } from './body-table.ts';
import type { RigidBody } from './rigid-body.ts';

export class Loads {
  private readonly bodies: RigidBody[] = [];
  /** Three for each of `bodies`. */
  private readonly lasting: number[] = [];

  /** An immovable body takes any force without effect. */
  applyForce(body: RigidBody, forceX: number, forceY: number, torque: number): void {
    if (body.isMovable) this.accelerate(body, forceX / body.mass, forceY / body.mass, torque * body.invInertia);
  }

  /** For a movable body. */
  accelerate(body: RigidBody, x: number, y: number, angular = 0): void {
    const { record } = body;
    if (!body.is(Flag.loaded)) {
      body.mark(Flag.loaded, true);
      this.bodies.push(body);
      this.lasting.push(record[Field.accelerationX], record[Field.accelerationY], record[Field.angularAcceleration]);
    }
    record[Field.accelerationX] += x;
    record[Field.accelerationY] += y;
    record[Field.angularAcceleration] += angular;
  }

  clear(): void {
    const { bodies, lasting } = this;
    for (let i = 0; i < bodies.length; i++) {
      const body = bodies[i];
      body.mark(Flag.loaded, false);
      // A border that halts a body also ends its lasting accelerations.
      if (body.is(Flag.halted)) continue;
      body.record[Field.accelerationX] = lasting[3 * i];
      body.record[Field.accelerationY] = lasting[3 * i + 1];
      body.record[Field.angularAcceleration] = lasting[3 * i + 2];
    }
    bodies.length = lasting.length = 0;
  }
}
