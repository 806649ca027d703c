// Moves the bodies through a step. One that has an immovable body in its way bounces at the instant of the impact and
// goes on for the rest of the step. No other body is involved, so none has its step divided.
import { Box } from '../math/box.ts';
import { bounded, IntList } from '../math/int-list.ts';
import { Field, Flag, Push } from './body-table.ts';
import { reboundSpeed, restitutionOf, setPartingSpeed } from './contact-law.ts';
import { ContactPoints, type ContactPoint } from './contact-points.ts';
import { ContactRows } from './contact-rows.ts';
import { Path } from './path.ts';
import type { RigidBody } from './rigid-body.ts';
import type { TunedWorld } from './world.ts';

/** A body that needs more stretches than this in one step gives up the rest of it. */
const MOST_STRETCHES = 32;
const NO_JOINTS = [] as const;

export class Sweeper {
  private readonly world: TunedWorld;
  private readonly path: Path;
  private readonly rows = new ContactRows();
  private readonly box = new Box();
  private readonly found = new IntList();
  private readonly obstacles: RigidBody[] = [];
  /** What is near the path and only reports it. */
  private readonly passed: RigidBody[] = [];
  private readonly probe: Path;
  private readonly crossings = new ContactPoints();

  constructor(world: TunedWorld) {
    this.world = world;
    this.path = new Path(world.topology);
    this.probe = new Path(world.topology);
  }

  moveAll(dt: number): void {
    const { world } = this;
    const { bodies } = world;
    const { numbers, offsets } = world.table;
    for (let slot = 0; slot < bodies.length; slot++) {
      const at = bounded(offsets[slot]);
      const flags = numbers[at + Field.flags];
      if (flags & Flag.immovable) continue;
      if (!(flags & Flag.solved)) world.accelerate(at, dt);
      if (flags & Flag.capped) bodies[slot].capSpeed();
      this.aim(at, dt);
      if (flags & Flag.solved) this.addPush(slot, at);
      if (this.searchPath(at) && this.keepObstacles(bodies[slot])) {
        this.moveAmongObstacles(bodies[slot], dt);
        world.driven.rewind();
      } else this.advance(at, 1);
    }
  }

  private addPush(slot: number, at: number): void {
    const { path } = this;
    const { numbers, pushes } = this.world.table;
    path.dx += pushes[slot * Push.size + Push.x];
    path.dy += pushes[slot * Push.size + Push.y];
    path.turn += pushes[slot * Push.size + Push.angle];
    numbers[at + Field.flags] &= ~Flag.solved;
  }

  private moveAmongObstacles(body: RigidBody, dt: number): void {
    const { path, world } = this;
    let elapsed = 0;
    for (let stretch = 0; stretch < MOST_STRETCHES; stretch++) {
      const planned = this.limitToOneLap();
      path.cast(body, this.obstacles);
      for (const other of this.passed) this.reportCrossing(body, other);
      this.advance(body.offset, path.freeShare);
      elapsed += (1 - elapsed) * planned * path.freeShare;
      if (path.obstacle === null && planned === 1) return;
      if (path.obstacle !== null) {
        if (world.halts(path.obstacle)) return world.halt(body);
        world.driven.showAt(this.obstacles, elapsed * dt);
        this.bounce(body, dt, elapsed);
      }
      this.aim(body.offset, dt * (1 - elapsed));
      if (!(this.searchPath(body.offset) && this.keepObstacles(body))) return this.advance(body.offset, 1);
      world.driven.showAt(this.obstacles, elapsed * dt);
    }
  }

  /** A fast body may cross a sensor between two steps. */
  private reportCrossing(body: RigidBody, other: RigidBody): void {
    const { path, probe, crossings } = this;
    probe.dx = path.dx * path.freeShare;
    probe.dy = path.dy * path.freeShare;
    probe.turn = path.turn * path.freeShare;
    probe.duration = path.duration * path.freeShare;
    probe.cast(body, [other]);
    if (probe.obstacle === null) return;
    crossings.count = 0;
    const { normalX, normalY } = probe.hit;
    const point = body.slot < other.slot ? crossings.add(body, other) : crossings.add(other, body);
    point.normalX = point.a === body ? -normalX : normalX;
    point.normalY = point.a === body ? -normalY : normalY;
    point.armAX = body.position[0] + probe.freeShare * probe.dx - body.grain * normalX - point.a.position[0];
    point.armAY = body.position[1] + probe.freeShare * probe.dy - body.grain * normalY - point.a.position[1];
    this.world.touches?.record(point);
  }

  /** Here and below, `at` is the offset of a record in the body table. */
  private aim(at: number, duration: number): void {
    const { path } = this;
    const { numbers } = this.world.table;
    path.dx = numbers[at + Field.velocityX] * duration;
    path.dy = numbers[at + Field.velocityY] * duration;
    path.turn = numbers[at + Field.angularVelocity] * duration;
    path.duration = duration;
  }

  /** Shortens a path that would meet too many images on a torus, and returns the share that is left. */
  private limitToOneLap(): number {
    const { path } = this;
    const { periodX, periodY } = this.world.topology;
    const laps = Math.max(Math.abs(path.dx) / periodX, Math.abs(path.dy) / periodY);
    if (!(laps > 1)) return 1;
    path.dx /= laps;
    path.dy /= laps;
    path.turn /= laps;
    path.duration /= laps;
    return 1 / laps;
  }

  private advance(at: number, share: number): void {
    const { path } = this;
    const { topology } = this.world;
    const { numbers } = this.world.table;
    numbers[at + Field.x] = topology.wrapX(numbers[at + Field.x] + share * path.dx);
    numbers[at + Field.y] = topology.wrapY(numbers[at + Field.y] + share * path.dy);
    numbers[at + Field.angle] += share * path.turn;
  }

  /** Finds the immovable bodies near the path; false if there are none. */
  private searchPath(at: number): boolean {
    const { path, box, found } = this;
    const { numbers } = this.world.table;
    const reach = numbers[at + Field.boundingRadius] + numbers[at + Field.margin];
    const x = numbers[at + Field.x] + path.dx / 2;
    const y = numbers[at + Field.y] + path.dy / 2;
    const halfWidth = reach + Math.abs(path.dx) / 2;
    const halfHeight = reach + Math.abs(path.dy) / 2;
    found.length = 0;
    this.world.scenery.search(box.set(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight), found);
    return found.length > 0;
  }

  /** Lists those of them that can stop the body or report it; false if there are none. */
  private keepObstacles(body: RigidBody): boolean {
    const { found, obstacles, passed, world } = this;
    found.sortUnique();
    obstacles.length = passed.length = 0;
    for (let i = 0; i < found.length; i++) {
      const other = world.bodies[found.items[i]];
      if (!(world.halts(other) || world.canCollide(body, other))) continue;
      if (other.isBorder || !(body.is(Flag.sensor) || other.is(Flag.sensor))) obstacles.push(other);
      else if (world.touches !== null) passed.push(other);
    }
    return obstacles.length + passed.length > 0;
  }

  /** Solves the impact together with all else that the body touches there, such as the other wall of a corner. */
  private bounce(body: RigidBody, dt: number, elapsed: number): void {
    const { narrowphase, touches } = this.world;
    narrowphase.reset();
    for (const other of this.obstacles) {
      if (this.world.halts(other)) continue;
      if (body.slot < other.slot) narrowphase.collideBodies(body, other);
      else narrowphase.collideBodies(other, body);
    }
    const { points } = narrowphase;
    for (let i = 0; i < points.count; i++) this.setRebound(points.items[i], body, dt, elapsed);
    this.rows.enlist(points, NO_JOINTS);
    this.rows.solveVelocities(points);
    for (let i = 0; i < points.count; i++) if (points.items[i].impulse > 0) touches?.record(points.items[i]);
    if (this.path.isCoreHit) this.stopApproach(body, this.path.obstacle!);
    if (body.is(Flag.capped)) body.capSpeed();
  }

  private setRebound(point: ContactPoint, body: RigidBody, dt: number, elapsed: number): void {
    point.gapAcceleration = 0;
    setPartingSpeed(point, dt);
    if (point.partingSpeed <= 0) return;
    const { gravity } = this.world;
    const x = body.record[Field.accelerationX] + gravity[0];
    const y = body.record[Field.accelerationY] + gravity[1];
    const gain = (x * point.normalX + y * point.normalY) * (body === point.a ? dt : -dt);
    point.partingSpeed = reboundSpeed(-point.normalSpeed(), restitutionOf(point.a, point.b), gain, elapsed);
  }

  /** So deep inside, the contact points may not face the way that the core came. */
  private stopApproach(body: RigidBody, obstacle: RigidBody): void {
    const { position } = body;
    const { normalX, normalY } = this.path.hit;
    const spin = obstacle.angularVelocity;
    const relativeX = body.velocityX - obstacle.velocityX + spin * (position[1] - obstacle.position[1]);
    const relativeY = body.velocityY - obstacle.velocityY - spin * (position[0] - obstacle.position[0]);
    const speed = Math.min(0, relativeX * normalX + relativeY * normalY);
    body.velocityX -= speed * normalX;
    body.velocityY -= speed * normalY;
  }
}
