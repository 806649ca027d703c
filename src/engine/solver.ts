// The solver that p2's step calls: from this step's contact points to velocities, pushes and touches.
import { PairTable } from '../math/pair-table.ts';
import { Field, Flag } from './body-table.ts';
import { setPartingSpeed, Share, UNCONSTRAINED } from './contact-law.ts';
import { ContactPoints, type ContactPoint } from './contact-points.ts';
import { ContactRows } from './contact-rows.ts';
import { ImpactWaves } from './impact-waves.ts';
import { Solver } from './p2.ts';
import type { TunedWorld } from './world.ts';

/** A point inherits the impulses of one that lay within this share of the grain in the step before. */
const SAME_POINT = 0.5;

export class FlatSolver extends Solver {
  private readonly rows = new ContactRows();
  /** The points of the step before, and the first of each pair among them: all that one step leaves to the next. */
  private earlier = new ContactPoints();
  private readonly firstOfPair = new PairTable();

  private readonly waves: ImpactWaves;

  constructor(world: TunedWorld) {
    super();
    this.waves = new ImpactWaves(world);
  }

  override solve(dt: number, world: TunedWorld): void {
    const { bodies, narrowphase } = world;
    const { firsts, seconds, length } = world.broadphase.discPairs;
    for (let i = 0; i < length; i++) narrowphase.collideDiscs(bodies[firsts.items[i]], bodies[seconds.items[i]]);
    const { points } = narrowphase;
    recordOverlaps(narrowphase.grazes, world);
    if (dt === 0) {
      recordOverlaps(points, world);
      return;
    }
    this.respond(points, dt, world);
    recordTouches(points, dt, world);
    narrowphase.points = this.earlier;
    this.remember(points);
  }

  private respond(points: ContactPoints, dt: number, world: TunedWorld): void {
    for (let i = 0; i < points.count; i++) {
      const point = points.items[i];
      this.inheritImpulses(point);
      setPartingSpeed(point, dt);
      if (point.partingSpeed === UNCONSTRAINED) point.steadyNormalImpulse = point.steadyTangentImpulse = 0;
    }
    const { blocks } = world.linkage;
    for (const block of blocks) block.beginStep(dt, world.topology);
    if (this.waves.pass(points, blocks, dt)) for (const block of blocks) block.beginStep(dt, world.topology);
    const bodies = this.rows.enlist(points, blocks);
    for (const body of bodies) {
      if (!body.isMovable) continue;
      world.accelerate(body.offset, dt);
      if (body.is(Flag.capped)) body.capSpeed();
      body.mark(Flag.solved, true);
    }
    world.reactions?.begin(bodies);
    this.rows.solveVelocities(points);
    world.reactions?.end(points, dt);
    this.rows.solveOverlaps(points, dt);
  }

  /** Starting from the last answer is what lets a stack stand with few sweeps. */
  private inheritImpulses(point: ContactPoint): void {
    const { a, b } = point;
    const { items, count } = this.earlier;
    let source: ContactPoint | null = null;
    let nearest = SAME_POINT * point.grain;
    for (let i = this.firstOfPair.get(a.serial, b.serial); i >= 0 && i < count; i++) {
      const candidate = items[i];
      if (candidate.a !== a || candidate.b !== b) break;
      const shift = Math.min(
        Math.abs(candidate.armAX - point.armAX) + Math.abs(candidate.armAY - point.armAY),
        Math.abs(candidate.armBX - point.armBX) + Math.abs(candidate.armBY - point.armBY),
      );
      if (shift < nearest) {
        nearest = shift;
        source = candidate;
      }
    }
    if (source === null) return;
    point.steadyNormalImpulse = source.steadyNormalImpulse;
    point.steadyTangentImpulse = source.steadyTangentImpulse;
    source.steadyNormalImpulse = source.steadyTangentImpulse = 0;
  }

  private remember(points: ContactPoints): void {
    this.earlier = points;
    this.firstOfPair.clear();
    for (let i = points.count - 1; i >= 0; i--)
      this.firstOfPair.set(points.items[i].a.serial, points.items[i].b.serial, i);
  }
}

function recordOverlaps({ items, count }: ContactPoints, { touches }: TunedWorld): void {
  for (let i = 0; i < count; i++) if (items[i].gap <= Share.rounding * items[i].grain) touches?.record(items[i]);
}

/** A body that slides off a dome parts slowly too, but it is not at rest, and its contact ends with the push. */
function isResting({ a, b, partingSpeed, grain }: ContactPoint, dt: number): boolean {
  const [vx, vy] = [b.velocity[0] - a.velocity[0], b.velocity[1] - a.velocity[1]];
  const slow = Math.max(a.record[Field.restingSpeed], b.record[Field.restingSpeed], (Share.skin * grain) / dt);
  return partingSpeed !== UNCONSTRAINED && vx * vx + vy * vy <= slow * slow;
}

/** Bodies touch if they push or stay overlapped. Once they do, a resting pair holds on through a small gap. */
function recordTouches({ items, count }: ContactPoints, dt: number, { touches }: TunedWorld): void {
  if (touches === null) return;
  for (let i = 0; i < count; i++) {
    const point = items[i];
    const isTouching =
      point.impulse > 0 ||
      point.gap + Math.max(0, point.normalSpeed() * dt) <= Share.rounding * point.grain ||
      (isResting(point, dt) && touches.touchedBefore(point.a, point.b));
    if (isTouching) touches.record(point);
  }
}
