// The impulses that the contact points of the step before ended with. Starting from the last answer is what lets a
// stack stand with few sweeps.
import { IntList, withRoom } from '../math/int-list.ts';
import { PairTable } from '../math/pair-table.ts';
import { ContactPoints, type ContactPoint, type PointList } from './contact-points.ts';
import type { RigidBody } from './rigid-body.ts';

/** What is kept of a point. */
const enum Kept {
  armAX,
  armAY,
  armBX,
  armBY,
  normalImpulse,
  tangentImpulse,
  size,
}

/** A point inherits the impulses of one that lay within this share of the grain in the step before. */
const SAME_POINT = 0.5;

export class ImpulseCache {
  /** By the serials of the bodies. */
  private readonly pairs = new PairTable();
  /** Where the points of each pair start in `numbers`, then the end of the last. */
  private readonly starts = new IntList();
  private numbers = new Float64Array(0);

  /** Replaces all that is kept. */
  keep({ items, count }: PointList): void {
    const { pairs, starts } = this;
    const numbers = (this.numbers = withRoom(this.numbers, count * Kept.size));
    pairs.clear();
    starts.length = 0;
    for (let i = 0, at = 0; i < count; i++, at += Kept.size) {
      const point = items[i];
      if (i === 0 || !point.sharesBodiesWith(items[i - 1])) {
        pairs.add(point.a.serial, point.b.serial);
        starts.push(at);
      }
      numbers[at + Kept.armAX] = point.armAX;
      numbers[at + Kept.armAY] = point.armAY;
      numbers[at + Kept.armBX] = point.armBX;
      numbers[at + Kept.armBY] = point.armBY;
      numbers[at + Kept.normalImpulse] = point.steadyNormalImpulse;
      numbers[at + Kept.tangentImpulse] = point.steadyTangentImpulse;
    }
    starts.push(count * Kept.size);
  }

  /** All that is kept, as points that `keep` would take. `bodies` are those of the last step. */
  list(bodies: readonly RigidBody[]): PointList {
    const { pairs, starts, numbers } = this;
    const bySerial = new Map(bodies.map((body) => [body.serial, body]));
    const points = new ContactPoints();
    for (let pair = 0; pair < pairs.count; pair++) {
      for (let at = starts.items[pair]; at < starts.items[pair + 1]; at += Kept.size) {
        const point = points.add(bySerial.get(pairs.firstAt(pair))!, bySerial.get(pairs.secondAt(pair))!);
        point.armAX = numbers[at + Kept.armAX];
        point.armAY = numbers[at + Kept.armAY];
        point.armBX = numbers[at + Kept.armBX];
        point.armBY = numbers[at + Kept.armBY];
        point.steadyNormalImpulse = numbers[at + Kept.normalImpulse];
        point.steadyTangentImpulse = numbers[at + Kept.tangentImpulse];
      }
    }
    return points;
  }

  /** Moves the impulses of the nearest kept point to `point`, so that no other inherits them too. */
  handOver(point: ContactPoint): void {
    const { numbers } = this;
    const at = this.nearestTo(point);
    if (at < 0) return;
    point.steadyNormalImpulse = numbers[at + Kept.normalImpulse];
    point.steadyTangentImpulse = numbers[at + Kept.tangentImpulse];
    numbers[at + Kept.normalImpulse] = numbers[at + Kept.tangentImpulse] = 0;
  }

  /** An offset in `numbers`, or -1. */
  private nearestTo(point: ContactPoint): number {
    const { numbers, starts } = this;
    const pair = this.pairs.indexOf(point.a.serial, point.b.serial);
    if (pair < 0) return -1;
    let nearest = -1;
    let least = SAME_POINT * point.grain;
    for (let at = starts.items[pair]; at < starts.items[pair + 1]; at += Kept.size) {
      const onA = Math.abs(numbers[at + Kept.armAX] - point.armAX) + Math.abs(numbers[at + Kept.armAY] - point.armAY);
      const onB = Math.abs(numbers[at + Kept.armBX] - point.armBX) + Math.abs(numbers[at + Kept.armBY] - point.armBY);
      if (!(onA < least || onB < least)) continue;
      nearest = at;
      if (at + Kept.size < starts.items[pair + 1]) least = Math.min(onA, onB);
    }
    return nearest;
  }
}
