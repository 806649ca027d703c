// The numbers of all bodies that every step reads or writes, in one array. A p2 Body is spread over some twenty cache
// lines, so loops over all bodies walk this table, and only bodies in contact are handled as objects.
import { withRoom } from '../math/int-list.ts';
import type { RigidBody } from './rigid-body.ts';

/** The layout of a body's record. */
export const enum Field {
  x,
  y,
  velocityX,
  velocityY,
  angle,
  angularVelocity,
  boundingRadius,
  flags,
  /** Besides gravity. */
  accelerationX,
  accelerationY,
  angularAcceleration,
  /** The length that the tolerances of its contacts are shares of. Infinite if fixed: the other body decides. */
  grain,
  /** How near another body must come for the solver to consider the pair. */
  margin,
  /** Slower than this, it rests on what it meets. */
  restingSpeed,
  /** An angle that the body has had, with its cosine and sine. */
  orientedAngle,
  cos,
  sin,
  size,
}

/** The bits of `Field.flags`. */
export const enum Flag {
  /** Immovable by nature. */
  fixed = 1,
  /** Immovable until it is released. */
  halted = 2,
  immovable = fixed | halted,
  solid = 4,
  /** Its centre of mass is not the origin of its figure. */
  offCentre = 8,
  /** The solver has already added this step's acceleration, and left a push. */
  solved = 16,
  /** Fixed, but moving by its own velocity. */
  driven = 32,
  /** Its contacts are reported, and push nothing. */
  sensor = 64,
  /** It has a greatest speed. */
  capped = 128,
  /** A rigid joint holds it. */
  jointed = 256,
  /** Its acceleration includes forces of this step. */
  loaded = 512,
}

/** The displacement by which the solver undoes a body's overlaps. It holds with `Flag.solved`. */
export const enum Push {
  x,
  y,
  angle,
  size,
}

export class BodyTable {
  numbers = new Float64Array(0);
  /** By slot, where each body's record starts. A record stays in place while slots shift, so its views stay valid. */
  offsets = new Int32Array(0);
  /** By slot. */
  pushes = new Float64Array(0);
  private readonly tenants: (RigidBody | null)[] = [];
  private readonly vacancies: number[] = [];

  /** Makes room for this many more bodies at once, which wastes less than growing for each. */
  reserve(count: number): void {
    const size = (this.tenants.length + Math.max(0, count - this.vacancies.length)) * Field.size;
    if (size <= this.numbers.length) return;
    this.numbers = withRoom(this.numbers, size);
    this.tenants.forEach((tenant, place) => tenant?.attach(this.numbers, place * Field.size));
  }

  /** Gives the body a record of zeros. */
  admit(body: RigidBody): void {
    this.reserve(1);
    const index = this.vacancies.pop() ?? this.tenants.length;
    this.tenants[index] = body;
    body.attach(this.numbers, index * Field.size);
    body.record.fill(0);
  }

  /** Gives the bodies their slots, frees the records of all others, and returns those others. */
  arrange(bodies: readonly RigidBody[]): RigidBody[] {
    const { tenants } = this;
    const gone: RigidBody[] = [];
    const offsets = (this.offsets = withRoom(this.offsets, bodies.length));
    this.pushes = withRoom(this.pushes, bodies.length * Push.size);
    bodies.forEach((body, slot) => {
      body.slot = slot;
      offsets[slot] = body.offset;
    });
    tenants.forEach((tenant, index) => {
      if (tenant === null || bodies[tenant.slot] === tenant) return;
      tenants[index] = null;
      this.vacancies.push(index);
      gone.push(tenant);
    });
    return gone;
  }
}
