// Motion, collisions and perception in one dimension. A body is an interval along x, and its y is its lane.
import type { Sighting } from '../aor/common/space-model.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { PhysicalState } from '../aor/entities/physical-state.ts';
import type { Contact } from '../aor/events/physics-events.ts';
import type { ModuleHost, PhysicsModule } from '../aor/modules.ts';
import { shortWay, wrap } from '../math/angles.ts';
import { LaneCollisions, type Touch } from './lane-collisions.ts';
import { canPerceive, isWatching } from './senses.ts';

interface Interval {
  readonly x: number;
  readonly y: number;
  readonly halfWidth: number;
}

type SavedTouches = { touches: (Omit<Touch, 'a' | 'b'> & Record<'a' | 'b', PhysicalObject>)[] };

const keyOf = ({ a, b }: Touch): string => `${a.serial} ${b.serial}`;

class LanePhysics implements PhysicsModule {
  private readonly host: ModuleHost;
  private readonly collisions: LaneCollisions;
  private touches: readonly Touch[] = [];
  private earlierTouches: readonly Touch[] = [];
  /** Where each body was when it was sensed. */
  private sensed = new Map<PhysicalState, Interval>();

  constructor(host: ModuleHost) {
    this.host = host;
    this.collisions = new LaneCollisions(host.spaceModel, host.clock.dt);
  }

  get contactCount(): number {
    return this.touches.length;
  }

  notifySimStepStart(): void {
    const { host, collisions } = this;
    const { autoKinematics, autoCollisionDetection, autoCollisionHandling } = host.spaceModel;
    const bodies = host.population.bodies();
    const isHandled = autoKinematics && autoCollisionHandling;
    if (autoKinematics) for (const body of bodies) this.move(body);
    const touches = isHandled ? collisions.resolve(bodies) : autoCollisionDetection ? collisions.detect(bodies) : [];
    if (autoKinematics) for (const body of bodies) this.confine(body);
    this.earlierTouches = this.touches;
    this.touches = autoCollisionDetection
      ? touches.sort((p, q) => p.a.serial - q.a.serial || p.b.serial - q.b.serial)
      : [];
    host.space.forgetPositions();
    if (bodies.some(isWatching)) this.sense(bodies);
  }

  save(): SavedTouches {
    return { touches: this.touches.map((touch) => ({ ...touch, a: touch.a.owner, b: touch.b.owner })) };
  }

  load({ touches }: SavedTouches): void {
    this.touches = touches.map((touch) => ({ ...touch, a: touch.a.$state, b: touch.b.$state }));
    this.noteIntervals(this.host.percepts.present.roster);
  }

  contacts(): Contact[] {
    const known = new Set(this.earlierTouches.map(keyOf));
    return this.touches.map((touch) => ({ isNew: known.size < known.add(keyOf(touch)).size, ...touch }));
  }

  endedContacts(): Contact[] {
    const known = new Set(this.touches.map(keyOf));
    const ended = this.earlierTouches.filter((touch) => known.size < known.add(keyOf(touch)).size);
    return ended.map((touch) => ({ ...touch, impulse: 0, isNew: false }));
  }

  /** Another lane is always straight to the left or right, however far along it the body is. */
  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void {
    const [from, to] = [this.sensed.get(agent), this.sensed.get(perceived)] as Interval[];
    result.dx = this.offset(to.x - from.x);
    result.dy = to.y - from.y;
    result.distance = Math.abs(Math.abs(result.dx) - to.halfWidth);
    result.ahead = result.dy === 0 ? result.dx : 0;
    result.left = result.dy;
  }

  private offset(delta: number): number {
    const { geometry, xMax } = this.host.spaceModel;
    return geometry === 'Toroidal' ? shortWay(delta, xMax) : delta;
  }

  private move(body: PhysicalState): void {
    const [{ dt }, { spaceModel }] = [this.host.clock, this.host];
    body.vx += body.traits.ax * dt;
    if (body.type.hasBounds) body.owner.$clamp();
    body.x += (body.vx * dt) / spaceModel.metresPerUnit;
    if (spaceModel.geometry === 'Toroidal') body.x = wrap(body.x, spaceModel.xMax);
  }

  private confine(body: PhysicalState): void {
    const { geometry, xMax } = this.host.spaceModel;
    const halfWidth = body.traits.width / 2;
    if (geometry === 'Toroidal') body.x = wrap(body.x, xMax);
    else if ((body.vx < 0 && body.x <= halfWidth) || (body.vx > 0 && body.x >= xMax - halfWidth)) {
      body.x = Math.max(0, Math.min(xMax, body.x));
      body.vx = 0;
      if (body.traits.ax !== 0) body.ownTraits().ax = 0;
    }
    if (body.type.hasBounds) body.owner.$clamp();
  }

  private noteIntervals(bodies: readonly PhysicalState[]): void {
    this.sensed = new Map(bodies.map((body) => [body, { x: body.x, y: body.y, halfWidth: body.traits.width / 2 }]));
  }

  private sense(bodies: readonly PhysicalState[]): void {
    const { percepts } = this.host;
    this.noteIntervals(bodies);
    const widest = bodies.reduce((width, body) => Math.max(width, body.traits.width), 0);
    percepts.fill(bodies, (agent) => {
      const reach = agent.traits.perceptionRadius;
      if (!isWatching(agent) || reach <= agent.traits.width / 2) return [];
      const isSeen = (other: PhysicalState): boolean =>
        Math.abs(this.offset(other.x - agent.x)) <= reach + other.traits.width / 2 && canPerceive(agent, other);
      return this.host.space.bodiesNear(agent, reach + widest / 2).filter(isSeen);
    });
  }
}

export function createLanePhysics(host: ModuleHost): PhysicsModule {
  return new LanePhysics(host);
}
