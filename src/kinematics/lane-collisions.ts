// Overlaps and impacts of intervals on lanes.
import type { SpaceModel } from '../aor/common/space-model.ts';
import { MATERIALS } from '../aor/entities/materials.ts';
import { massOf, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { Contact } from '../aor/events/physics-events.ts';
import { shortWay } from '../math/angles.ts';

type Pair = readonly [PhysicalState, PhysicalState];
export type Touch = Omit<Contact, 'isNew'>;

/** Further impacts wait for the next step. */
const MAX_ROUNDS = 10;

const isFixed = (body: PhysicalState): boolean => body.traits.physicsType === 'INFINITE_MASS';
export const isSolidOnLane = (body: PhysicalState): boolean =>
  body.traits.width > 0 && (isFixed(body) || body.traits.physicsType === 'NORMAL');
const reachOf = ([a, b]: Pair): number => (a.traits.width + b.traits.width) / 2;

export class LaneCollisions {
  private readonly space: SpaceModel;
  /** Space units that 1 m/s covers in a step. */
  private readonly stride: number;

  constructor(space: SpaceModel, dt: number) {
    this.space = space;
    this.stride = space.autoKinematics ? dt / space.metresPerUnit : 0;
  }

  /** Each pair that overlaps where it stands. */
  detect(bodies: readonly PhysicalState[]): Touch[] {
    return this.overlaps(bodies).map(([a, b]) => {
      const isAhead = a.vx === b.vx ? this.offset(b.x - a.x) >= 0 : a.vx > b.vx;
      return this.touch(isAhead ? [a, b] : [b, a], a.x + this.offset(b.x - a.x) / 2, 0);
    });
  }

  /** Takes each overlapping pair back to its moment of contact, earliest first, and on at its new speeds. */
  resolve(bodies: readonly PhysicalState[]): Touch[] {
    const touches: Touch[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const impacts = this.overlaps(bodies).flatMap((pair) => this.impactOf(pair) ?? []);
      const struck = new Set<PhysicalState>();
      for (const { pair, since } of impacts.sort((a, b) => b.since - a.since)) {
        // What has just changed its course must be looked at anew.
        if (pair.some((body) => struck.has(body))) continue;
        for (const body of pair) if (!isFixed(body)) struck.add(body);
        touches.push(this.bounce(pair, since));
      }
      if (impacts.length === 0) break;
    }
    return touches;
  }

  private offset(delta: number): number {
    return this.space.geometry === 'Toroidal' ? shortWay(delta, this.space.xMax) : delta;
  }

  /** Sweeps along each lane in the order of the left ends, and once more round a torus. */
  private overlaps(bodies: readonly PhysicalState[]): Pair[] {
    const leftOf = (body: PhysicalState): number => body.x - body.traits.width / 2;
    const sorted = bodies.filter(isSolidOnLane).sort((a, b) => a.y - b.y || leftOf(a) - leftOf(b));
    const pairs = new Map<string, Pair>();
    const consider = (a: PhysicalState, b: PhysicalState): void => {
      const pair: Pair = a.serial < b.serial ? [a, b] : [b, a];
      const overlaps = Math.abs(this.offset(b.x - a.x)) <= reachOf(pair);
      if (overlaps && a !== b && !(isFixed(a) && isFixed(b))) pairs.set(`${pair[0].serial} ${pair[1].serial}`, pair);
    };
    let laneStart = 0;
    sorted.forEach((body, index) => {
      if (body.y !== sorted[laneStart].y) laneStart = index;
      const sweep = (from: number, end: number): void => {
        for (let next = from; sorted[next]?.y === body.y && leftOf(sorted[next]) <= end; next++)
          consider(body, sorted[next]);
      };
      const right = body.x + body.traits.width / 2;
      sweep(index + 1, right);
      if (this.space.geometry === 'Toroidal') sweep(laneStart, right - this.space.xMax);
    });
    return [...pairs.values()];
  }

  /** The pair with the one behind first, and the share of the step since they met. Null if they are parting. */
  private impactOf([a, b]: Pair): { pair: Pair; since: number } | null {
    const [behind, ahead] = a.vx > b.vx ? [a, b] : [b, a];
    const closing = (behind.vx - ahead.vx) * this.stride;
    const gap = this.offset(ahead.x - behind.x);
    if (a.vx === b.vx || gap + closing < 0) return null;
    return { pair: [behind, ahead], since: Math.min(1, (reachOf([a, b]) - gap) / closing || 0) };
  }

  private bounce(pair: Pair, since: number): Touch {
    const [behind, ahead] = pair;
    const stated = pair.flatMap(({ traits }) => traits.restitution ?? []);
    const restitution =
      stated.length > 0
        ? Math.max(...stated)
        : Math.min(...pair.map(({ traits }) => MATERIALS[traits.materialType ?? 'none'].restitution));
    const point = behind.x - behind.vx * since * this.stride + behind.traits.width / 2;
    const [m1, m2] = [massOf(behind.traits), massOf(ahead.traits)];
    const shared = ((1 + restitution) * (behind.vx - ahead.vx) * m1 * m2) / (m1 + m2);
    let impulse = shared;
    for (const body of pair) {
      if (isFixed(body)) continue;
      const change = pair.some(isFixed)
        ? -(1 + restitution) * body.vx
        : (body === behind ? -shared : shared) / massOf(body.traits);
      body.vx += change;
      body.x += change * since * this.stride;
      impulse = Math.abs(change) * massOf(body.traits);
    }
    return this.touch(pair, point, impulse);
  }

  private touch([behind, ahead]: Pair, x: number, impulse: number): Touch {
    const isInOrder = behind.serial < ahead.serial;
    return {
      a: isInOrder ? behind : ahead,
      b: isInOrder ? ahead : behind,
      x,
      y: behind.y,
      nx: isInOrder ? 1 : -1,
      ny: 0,
      impulse,
    };
  }
}
