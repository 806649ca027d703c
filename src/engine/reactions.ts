// The steady acceleration that contacts and joints gave each body in the last step. A force that depends on the
// velocity needs it to foresee that velocity: a body on a floor is not about to fall.
import type { PointList } from './contact-points.ts';
import type { RigidBody } from './rigid-body.ts';

type Pair = readonly [x: number, y: number];

const NONE: Pair = [0, 0];

export class Reactions {
  readonly byBody = new Map<RigidBody, Pair>();

  of(body: RigidBody): Pair {
    return this.byBody.get(body) ?? NONE;
  }

  /** Before the solver changes the velocities of `bodies`. */
  begin(bodies: readonly RigidBody[]): void {
    this.byBody.clear();
    for (const body of bodies) this.byBody.set(body, [body.velocity[0], body.velocity[1]]);
  }

  end({ items, count }: PointList, dt: number): void {
    const { byBody } = this;
    for (let i = 0; i < count; i++) {
      if (!items[i].isImpact || items[i].impulse === 0) continue;
      byBody.delete(items[i].a);
      byBody.delete(items[i].b);
    }
    for (const [body, [x, y]] of byBody) byBody.set(body, [(body.velocity[0] - x) / dt, (body.velocity[1] - y) / dt]);
  }
}
