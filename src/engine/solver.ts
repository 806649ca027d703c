// The solver that p2's step calls: from this step's contact points to velocities, pushes and touches.
import { Field, Flag } from './body-table.ts';
import { setPartingSpeed, Share, UNCONSTRAINED } from './contact-law.ts';
import type { ContactPoint, ContactPoints } from './contact-points.ts';
import { ContactRows } from './contact-rows.ts';
import { ImpactWaves } from './impact-waves.ts';
import { ImpulseCache } from './impulse-cache.ts';
import { Solver } from './p2.ts';
import type { TunedWorld } from './world.ts';

export class FlatSolver extends Solver {
  /** All that the solver leaves to the next step. A snapshot takes its `list`, and restores it by `keep`. */
  readonly impulses = new ImpulseCache();
  private readonly rows = new ContactRows();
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
    this.impulses.keep(points);
  }

  private respond(points: ContactPoints, dt: number, world: TunedWorld): void {
    for (let i = 0; i < points.count; i++) {
      const point = points.items[i];
      this.impulses.handOver(point);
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
      body.record[Field.flags] |= Flag.solved;
    }
    world.reactions?.begin(bodies);
    this.rows.solveVelocities(points);
    world.reactions?.end(points, dt);
    this.rows.solveOverlaps(points, dt, world.table.pushes);
  }
}

function recordOverlaps({ items, count }: ContactPoints, { touches }: TunedWorld): void {
  for (let i = 0; i < count; i++) if (items[i].gap <= Share.rounding * items[i].grain) touches?.record(items[i]);
}

/** A body that slides off a dome parts slowly too, but it is not at rest, and its contact ends with the push. */
function isResting({ a, b, partingSpeed, grain }: ContactPoint, dt: number): boolean {
  const vx = b.velocityX - a.velocityX;
  const vy = b.velocityY - a.velocityY;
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
