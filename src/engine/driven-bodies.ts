// Kinematic bodies. To all others they are scenery with a velocity; they move when those have been swept against them.
import { Field, Flag } from './body-table.ts';
import type { RigidBody } from './rigid-body.ts';
import type { TunedWorld } from './world.ts';

type Pose = readonly [x: number, y: number, angle: number, cos: number, sin: number];

export class DrivenBodies {
  readonly all = new Set<RigidBody>();
  private readonly world: TunedWorld;
  /** Those that are shown at some instant within the step, with their poses at its start. */
  private readonly displaced = new Map<RigidBody, Pose>();

  constructor(world: TunedWorld) {
    this.world = world;
  }

  /** Gives them the velocities of the coming step. Gravity is not among their accelerations. */
  accelerate(dt: number): void {
    for (const body of this.all) {
      const { record } = body;
      record[Field.velocityX] += record[Field.accelerationX] * dt;
      record[Field.velocityY] += record[Field.accelerationY] * dt;
      record[Field.angularVelocity] += record[Field.angularAcceleration] * dt;
      if (body.is(Flag.capped)) body.capSpeed();
      if (isMoving(body)) this.world.scenery.invalidate(body);
    }
  }

  /** Puts the driven ones among `bodies` where they are `time` into the step, until `rewind`. */
  showAt(bodies: readonly RigidBody[], time: number): void {
    for (const body of bodies) {
      if (!body.is(Flag.driven)) continue;
      const start = this.displaced.get(body) ?? poseOf(body);
      this.displaced.set(body, start);
      place(body, start, time);
    }
  }

  rewind(): void {
    if (this.displaced.size === 0) return;
    for (const [body, [x, y, angle, cos, sin]] of this.displaced) {
      body.position[0] = x;
      body.position[1] = y;
      body.setAngle(angle, cos, sin);
    }
    this.displaced.clear();
  }

  move(dt: number): void {
    for (const body of this.all) {
      if (!isMoving(body)) continue;
      place(body, poseOf(body), dt);
      this.world.scenery.invalidate(body);
    }
  }
}

/** The farthest that any part of a fixed body gets in the running step; of a plane, any part near its position. */
export function travelOf(body: RigidBody): number {
  if (!body.is(Flag.driven)) return 0;
  const { velocityX, velocityY, angularVelocity, boundingRadius, world } = body;
  const swing = body.isPlane ? 0 : Math.min(2, Math.abs(angularVelocity) * world.lastTimeStep) * boundingRadius;
  return (Math.abs(velocityX) + Math.abs(velocityY)) * world.lastTimeStep + swing;
}

function isMoving({ velocityX, velocityY, angularVelocity }: RigidBody): boolean {
  return velocityX !== 0 || velocityY !== 0 || angularVelocity !== 0;
}

function poseOf({ position, angle, cos, sin }: RigidBody): Pose {
  return [position[0], position[1], angle, cos, sin];
}

function place(body: RigidBody, [x, y, angle]: Pose, time: number): void {
  const { topology } = body.world;
  body.position[0] = topology.wrapX(x + body.velocityX * time);
  body.position[1] = topology.wrapY(y + body.velocityY * time);
  body.angle = angle + body.angularVelocity * time;
  body.orient();
}
