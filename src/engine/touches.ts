// Which bodies touched in this step and in the one before: one entry a pair, whatever its points and substeps.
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
  hardestImpulse: number;
}

class TouchTable {
  /** Entries from `count` on are spare. */
  readonly items: Touch[] = [];
  readonly indices = new PairTable();
  count = 0;

  has(a: RigidBody, b: RigidBody): boolean {
    return this.indices.get(a.serial, b.serial) >= 0;
  }

  open(a: RigidBody, b: RigidBody): Touch {
    const index = this.indices.get(a.serial, b.serial);
    if (index >= 0) return this.items[index];
    this.indices.set(a.serial, b.serial, this.count);
    const touch = (this.items[this.count++] ??= {
      a,
      b,
      x: 0,
      y: 0,
      normalX: 0,
      normalY: 0,
      impulse: 0,
      hardestImpulse: 0,
    });
    touch.a = a;
    touch.b = b;
    touch.impulse = 0;
    touch.hardestImpulse = -1;
    return touch;
  }

  sorted(): Touch[] {
    return this.items.slice(0, this.count).sort((p, q) => p.a.serial - q.a.serial || p.b.serial - q.b.serial);
  }
}

export class Touches {
  private present = new TouchTable();
  private earlier = new TouchTable();

  get count(): number {
    return this.present.count;
  }

  beginStep(): void {
    [this.present, this.earlier] = [this.earlier, this.present];
    this.present.count = 0;
    this.present.indices.clear();
  }

  /** Borders are not recorded. */
  record(point: ContactPoint): void {
    const { a, b, impulse } = point;
    if (b.isBorder) return;
    const touch = this.present.open(a, b);
    const x = a.position[0] + point.armAX;
    const y = a.position[1] + point.armAY;
    const isFirst = touch.impulse === 0;
    touch.impulse += impulse;
    touch.x = isFirst ? x : touch.x + ((x - touch.x) * impulse) / touch.impulse;
    touch.y = isFirst ? y : touch.y + ((y - touch.y) * impulse) / touch.impulse;
    if (impulse <= touch.hardestImpulse) return;
    touch.hardestImpulse = impulse;
    touch.normalX = point.normalX;
    touch.normalY = point.normalY;
  }

  touchedBefore(a: RigidBody, b: RigidBody): boolean {
    return this.earlier.has(a, b);
  }

  /** By the serials of `a`, then `b`. The entries are reused two steps later. */
  list(): Touch[] {
    return this.present.sorted();
  }

  /** The pairs of the step before that no longer touch, in the same order. */
  listEnded(): Touch[] {
    return this.earlier.sorted().filter(({ a, b }) => !this.present.has(a, b));
  }
}
