// Moves a body through its step. Where an immovable body is in the way, it bounces at the instant of the impact and
// goes on for the rest of the step. No other body is involved, so none has its step divided.
import { Box } from '../math/box.ts';
import { IntList } from '../math/int-list.ts';
import { reboundSpeed, restitutionOf, setPartingSpeed } from './contact-law.ts';
import type { ContactPoint } from './contact-points.ts';
import { ContactRows } from './contact-rows.ts';
import { Path } from './path.ts';
import type { RigidBody } from './rigid-body.ts';
import type { TunedWorld } from './world.ts';

/** A body that needs more stretches than this in one step gives up the rest of it. */
const MOST_STRETCHES = 32;

export class Sweeper {
  private readonly world: TunedWorld;
  private readonly path: Path;
  private readonly rows = new ContactRows();
  private readonly box = new Box();
  private readonly found = new IntList();
  private readonly obstacles: RigidBody[] = [];

  constructor(world: TunedWorld) {
    this.world = world;
    this.path = new Path(world.topology);
  }

  move(body: RigidBody, dt: number): void {
    const { path } = this;
    if (!body.isSolved) this.world.accelerate(body, dt);
    this.aim(body, dt);
    if (body.isSolved) {
      path.dx += body.pushX;
      path.dy += body.pushY;
      path.turn += body.pushAngle;
      body.isSolved = false;
    }
    if (this.findObstacles(body)) this.moveAmongObstacles(body, dt);
    else this.advance(body, 1);
  }

  private moveAmongObstacles(body: RigidBody, dt: number): void {
    const { path, world } = this;
    let elapsed = 0;
    for (let stretch = 0; stretch < MOST_STRETCHES; stretch++) {
      const planned = this.limitToOneLap();
      path.cast(body, this.obstacles);
      this.advance(body, path.freeShare);
      elapsed += (1 - elapsed) * planned * path.freeShare;
      if (path.obstacle === null && planned === 1) return;
      if (path.obstacle !== null) {
        if (world.halts(path.obstacle)) return world.halt(body);
        this.bounce(body, dt, elapsed);
      }
      this.aim(body, dt * (1 - elapsed));
      if (!this.findObstacles(body)) return this.advance(body, 1);
    }
  }

  private aim(body: RigidBody, duration: number): void {
    const { path } = this;
    path.dx = body.velocity[0] * duration;
    path.dy = body.velocity[1] * duration;
    path.turn = body.angularVelocity * duration;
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
    return 1 / laps;
  }

  private advance(body: RigidBody, share: number): void {
    const { path } = this;
    const { topology } = this.world;
    const { position } = body;
    position[0] = topology.wrapX(position[0] + share * path.dx);
    position[1] = topology.wrapY(position[1] + share * path.dy);
    if (path.turn !== 0) body.angle += share * path.turn;
  }

  /** Lists the immovable bodies near the path; false if there are none. */
  private findObstacles(body: RigidBody): boolean {
    const { path, box, found } = this;
    const reach = body.boundingRadius + body.margin;
    const x = body.position[0] + path.dx / 2;
    const y = body.position[1] + path.dy / 2;
    const halfWidth = reach + Math.abs(path.dx) / 2;
    const halfHeight = reach + Math.abs(path.dy) / 2;
    found.length = 0;
    this.world.scenery.search(box.set(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight), found);
    return found.length > 0 && this.keepSolidObstacles(body);
  }

  private keepSolidObstacles(body: RigidBody): boolean {
    const { found, obstacles, world } = this;
    found.sortUnique();
    obstacles.length = 0;
    for (let i = 0; i < found.length; i++) {
      const other = world.bodies[found.items[i]];
      if (world.halts(other) || world.canCollide(body, other)) obstacles.push(other);
    }
    return obstacles.length > 0;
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
    this.rows.enlist(points);
    this.rows.solveVelocities(points);
    for (let i = 0; i < points.count; i++) if (points.items[i].impulse > 0) touches?.record(points.items[i]);
    if (this.path.isCoreHit) this.stopApproach(body);
  }

  private setRebound(point: ContactPoint, body: RigidBody, dt: number, elapsed: number): void {
    setPartingSpeed(point, dt);
    if (point.partingSpeed <= 0) return;
    const { gravity } = this.world;
    const along = (body.accelerationX + gravity[0]) * point.normalX + (body.accelerationY + gravity[1]) * point.normalY;
    const gain = (body === point.a ? along : -along) * dt;
    point.partingSpeed = reboundSpeed(-point.normalSpeed(), restitutionOf(point.a, point.b), gain, elapsed);
  }

  /** So deep inside, the contact points may not face the way that the core came. */
  private stopApproach({ velocity }: RigidBody): void {
    const { normalX, normalY } = this.path.hit;
    const speed = Math.min(0, velocity[0] * normalX + velocity[1] * normalY);
    velocity[0] -= speed * normalX;
    velocity[1] -= speed * normalY;
  }
}
