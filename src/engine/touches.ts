// Which bodies touched in this step and in the one before: one entry a pair, whatever its points and substeps.
import { withRoom } from '../math/int-list.ts';
import { PairTable } from '../math/pair-table.ts';
import type { ContactPoint } from './contact-points.ts';
import type { RigidBody } from './rigid-body.ts';

export interface Touch {
  /** `a` was created first. */
  a: RigidBody;
  b: RigidBody;
  /** Where the impulse acted on average. */
  x: number;
  y: number;
  /** From `a` to `b`, at the point that pushed hardest. */
  normalX: number;
  normalY: number;
  impulse: number;
}

/** The numbers of a `Touch`. A heap has thousands, and objects are made of them only for those who ask. */
const enum Sum {
  x,
  y,
  normalX,
  normalY,
  impulse,
  hardestImpulse,
  size,
}

class TouchTable {
  /** By the serials of the bodies. */
  readonly pairs = new PairTable();
  /** Two for each pair. */
  private readonly bodies: RigidBody[] = [];
  private sums = new Float64Array(0);

  has(a: RigidBody, b: RigidBody): boolean {
    return this.pairs.indexOf(a.serial, b.serial) >= 0;
  }

  record(point: ContactPoint): void {
    const { a, b, impulse } = point;
    const index = this.pairs.indexOf(a.serial, b.serial);
    const at = (index < 0 ? this.open(a, b) : index) * Sum.size;
    const { sums } = this;
    const x = a.position[0] + point.armAX;
    const y = a.position[1] + point.armAY;
    const isFirst = sums[at + Sum.impulse] === 0;
    const total = (sums[at + Sum.impulse] += impulse);
    sums[at + Sum.x] = isFirst ? x : sums[at + Sum.x] + ((x - sums[at + Sum.x]) * impulse) / total;
    sums[at + Sum.y] = isFirst ? y : sums[at + Sum.y] + ((y - sums[at + Sum.y]) * impulse) / total;
    if (impulse <= sums[at + Sum.hardestImpulse]) return;
    sums[at + Sum.hardestImpulse] = impulse;
    sums[at + Sum.normalX] = point.normalX;
    sums[at + Sum.normalY] = point.normalY;
  }

  reinstate({ a, b, x, y, normalX, normalY, impulse }: Touch): void {
    const at = this.open(a, b) * Sum.size;
    this.sums.set([x, y, normalX, normalY, impulse], at);
  }

  /** The pairs that `others` lacks, by the serials of `a`, then `b`. */
  list(others: TouchTable | null): Touch[] {
    const { pairs } = this;
    const indices: number[] = [];
    for (let i = 0; i < pairs.count; i++) {
      if (others === null || others.pairs.indexOf(pairs.firstAt(i), pairs.secondAt(i)) < 0) indices.push(i);
    }
    indices.sort((i, j) => pairs.firstAt(i) - pairs.firstAt(j) || pairs.secondAt(i) - pairs.secondAt(j));
    return indices.map((index) => this.touchAt(index));
  }

  private open(a: RigidBody, b: RigidBody): number {
    const index = this.pairs.add(a.serial, b.serial);
    const at = index * Sum.size;
    if (at === this.sums.length) this.sums = withRoom(this.sums, at + Sum.size);
    this.bodies[2 * index] = a;
    this.bodies[2 * index + 1] = b;
    this.sums[at + Sum.impulse] = 0;
    this.sums[at + Sum.hardestImpulse] = -1;
    return index;
  }

  private touchAt(index: number): Touch {
    const { bodies, sums } = this;
    const at = index * Sum.size;
    return {
      a: bodies[2 * index],
      b: bodies[2 * index + 1],
      x: sums[at + Sum.x],
      y: sums[at + Sum.y],
      normalX: sums[at + Sum.normalX],
      normalY: sums[at + Sum.normalY],
      impulse: sums[at + Sum.impulse],
    };
  }
}

export class Touches {
  private present = new TouchTable();
  private earlier = new TouchTable();

  get count(): number {
    return this.present.pairs.count;
  }

  beginStep(): void {
    [this.present, this.earlier] = [this.earlier, this.present];
    this.present.pairs.clear();
  }

  /** Borders are not recorded. */
  record(point: ContactPoint): void {
    if (!point.b.isBorder) this.present.record(point);
  }

  /** Takes a pair of this step from a snapshot. */
  reinstate(touch: Touch): void {
    this.present.reinstate(touch);
  }

  touchedBefore(a: RigidBody, b: RigidBody): boolean {
    return this.earlier.has(a, b);
  }

  /** By the serials of `a`, then `b`. */
  list(): Touch[] {
    return this.present.list(null);
  }

  /** The pairs of the step before that no longer touch, in the same order. */
  listEnded(): Touch[] {
    return this.earlier.list(this.present);
  }
}
