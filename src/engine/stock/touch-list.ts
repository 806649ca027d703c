// Sums up p2's contact equations over the substeps of a step, as one touch for each pair of bodies.
import type { Touch } from '../contact-set.ts';
import type { Contact } from './p2-parts.ts';
import { StockBody } from './stock-body.ts';

type OpenTouch = { -readonly [Name in keyof Touch]: Touch[Name] } & { hardestImpulse: number };

export class TouchList {
  private readonly touches = new Map<number, OpenTouch>();

  /** After a substep of a world with `bodyCount` bodies. Borders are not recorded. */
  add(contacts: readonly Contact[], duration: number, bodyCount: number): void {
    for (const contact of contacts) {
      const { bodyA, bodyB } = contact;
      if (!(bodyA instanceof StockBody && bodyB instanceof StockBody)) continue;
      const [a, b] = bodyA.slot < bodyB.slot ? [bodyA, bodyB] : [bodyB, bodyA];
      const key = a.slot * bodyCount + b.slot;
      const touch = this.touches.get(key) ?? {
        a,
        b,
        x: 0,
        y: 0,
        normalX: 0,
        normalY: 0,
        impulse: 0,
        hardestImpulse: -1,
      };
      this.touches.set(key, touch);
      addPoint(touch, contact, contact.enabled ? contact.multiplier * duration : 0);
    }
  }

  /** Leaves the list empty. */
  take(): Touch[] {
    const touches = [...this.touches.values()];
    this.touches.clear();
    return touches;
  }
}

/** The point lies halfway between the two surfaces, as they were before the move. */
function addPoint(touch: OpenTouch, contact: Contact, impulse: number): void {
  const { bodyA, bodyB, contactPointA, contactPointB, normalA } = contact;
  const middle = (axis: number): number =>
    (bodyA.previousPosition[axis] + contactPointA[axis] + bodyB.previousPosition[axis] + contactPointB[axis]) / 2;
  const share = touch.impulse === 0 ? 1 : impulse / (touch.impulse + impulse);
  touch.x += (middle(0) - touch.x) * share;
  touch.y += (middle(1) - touch.y) * share;
  touch.impulse += impulse;
  if (impulse <= touch.hardestImpulse) return;
  const sign = bodyA === touch.a ? 1 : -1;
  touch.hardestImpulse = impulse;
  touch.normalX = sign * normalA[0];
  touch.normalY = sign * normalA[1];
}
