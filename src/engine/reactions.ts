// The steady acceleration that contacts and joints gave each body in the last step. A force that depends on the
// velocity needs it to foresee that velocity: a body on a floor is not about to fall.
import { withRoom } from '../math/int-list.ts';
import { Field } from './body-table.ts';
import type { PointList } from './contact-points.ts';
import type { RigidBody } from './rigid-body.ts';

/** Where a reaction is kept for the record at `at`. A record lies vacant for a step before another body gets it. */
const placeOf = (at: number): number => 2 * ((at / Field.size) | 0);

export class Reactions {
  /** All others have none. */
  readonly bodies: RigidBody[] = [];
  private numbers = new Float64Array(0);

  /** Of the body whose record is at `at`; along x for axis 0, and along y for 1. */
  of(at: number, axis: 0 | 1): number {
    const place = placeOf(at);
    return place < this.numbers.length ? this.numbers[place + axis] : 0;
  }

  add(body: RigidBody, x: number, y: number): void {
    this.bodies.push(body);
    this.numbers = withRoom(this.numbers, placeOf(body.offset) + 2);
    this.set(body, x, y);
  }

  /** Before the solver changes the velocities of `bodies`. */
  begin(bodies: readonly RigidBody[]): void {
    for (const body of this.bodies) this.set(body, 0, 0);
    this.bodies.length = 0;
    for (const body of bodies) this.add(body, body.velocityX, body.velocityY);
  }

  end({ items, count }: PointList, dt: number): void {
    for (const body of this.bodies) {
      this.set(body, (body.velocityX - this.of(body.offset, 0)) / dt, (body.velocityY - this.of(body.offset, 1)) / dt);
    }
    for (let i = 0; i < count; i++) {
      if (!items[i].isImpact || items[i].impulse === 0) continue;
      this.set(items[i].a, 0, 0);
      this.set(items[i].b, 0, 0);
    }
  }

  private set({ offset }: RigidBody, x: number, y: number): void {
    this.numbers[placeOf(offset)] = x;
    this.numbers[placeOf(offset) + 1] = y;
  }
}
