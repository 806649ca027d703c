// The module that gives walkers their velocities, before the physics moves them. It keeps nothing between steps.
import { Fault, locate } from '../aor/common/fault.ts';
import { Changed, isMovable, isSolid, type PhysicalState } from '../aor/entities/physical-state.ts';
import { notNegative } from '../aor/entities/traits.ts';
import type { ModuleHost, ScenarioModule } from '../aor/modules.ts';
import { suggest } from '../diagnostics/suggest.ts';
import { MemberField } from '../engine/core/layout.ts';
import { directionDeg } from '../math/angles.ts';
import { Area } from '../outlines/area.ts';
import { ofTypes } from '../outlines/watched-bodies.ts';
import { Crowd } from './crowd.ts';
import type { Route } from './route.ts';
import { Signposts } from './signposts.ts';
import { SpeedModel } from './speed-model.ts';
import type { WayMap } from './way-map.ts';

interface Walker {
  readonly route: string | null;
  readonly walkSpeed: number;
  readonly timeGap: number;
}

/** Each turn costs the physics some work. */
const LEAST_TURN_DEG = 2;

/** Within a quarter of a degree, and several times as quick as the arc tangent. */
function roughDirectionDeg(x: number, y: number): number {
  const slope = (Math.abs(y) - Math.abs(x)) / (Math.abs(y) + Math.abs(x));
  const inQuadrant = 45 + slope * (45 + 15.66 * (1 - Math.abs(slope)));
  // The signs differ from walker to walker, so branches on them could not be foreseen.
  const isLeft = Number(x < 0);
  return (1 - 2 * Number(y < 0)) * (180 * isLeft + (1 - 2 * isLeft) * inQuadrant);
}

const walkerOf = ({ owner }: PhysicalState): Walker => owner as unknown as Walker;

function radiusOf({ traits: { shape2D, width, height } }: PhysicalState): number {
  return (shape2D === 'circle' ? width : Math.max(width, height)) / 2;
}

/** The radius rounded down by less than a fifth, so that walkers of many sizes share a few maps. */
function clearanceFor(radius: number): number {
  if (radius === 0) return 0;
  let unit = 1 / 32;
  while (radius < 4 * unit) unit /= 2;
  while (radius >= 8 * unit) unit *= 2;
  return Math.floor(radius / unit) * unit;
}

export class Walking implements ScenarioModule {
  private readonly host: ModuleHost;
  private readonly routes: ReadonlyMap<string, Route>;
  private readonly isWalker: (body: PhysicalState) => boolean;
  private readonly area: Area;
  private readonly crowd = new Crowd();
  private readonly model: SpeedModel;
  private readonly signposts = new WeakMap<WayMap, Signposts>();
  /** Those of this step, by route and clearance, and the last that was asked for. */
  private readonly current = new Map<string, Map<number, Signposts>>();
  private last: { readonly name: string; readonly radius: number; readonly signposts: Signposts } | null = null;
  /** By index in the crowd. Null for whoever is none. */
  private readonly walkers: (PhysicalState | null)[] = [];

  constructor(host: ModuleHost, routes: Readonly<Record<string, Route>>, typeNames: readonly string[]) {
    this.host = host;
    this.routes = new Map(Object.entries(routes));
    this.isWalker = ofTypes(host, typeNames);
    this.area = new Area(host.spaceModel);
    this.model = new SpeedModel(host, this.crowd, this.area);
  }

  notifySimStepStart(): void {
    const { crowd, walkers } = this;
    this.gather();
    if (crowd.count === 0) return;
    this.findWishes();
    const numbers = this.model.steer();
    for (let index = 0; index < crowd.count; index++) {
      const body = walkers[index];
      if (body !== null) this.move(body, numbers, index * MemberField.count);
    }
  }

  /** It does little besides reading, so that the processor can wait for several objects at once. */
  private gather(): void {
    const { crowd, area } = this;
    const bodies = this.host.population.bodies();
    crowd.clear(bodies.length);
    this.current.clear();
    this.last = null;
    for (let at = 0; at < bodies.length; at++) {
      const body = bodies[at];
      const isWalker = this.isWalker(body);
      if (!isWalker && !isRoundAndLoose(body)) continue;
      const index = crowd.add(area.wrapX(body.x), area.wrapY(body.y), radiusOf(body), body.traits.layer);
      this.walkers[index] = isWalker ? body : null;
      if (isWalker) crowd.signposts[index] = this.readGait(body, index * MemberField.count);
    }
    this.walkers.length = crowd.signposts.length = crowd.obstacles.length = crowd.count;
  }

  /** Null if it stands. */
  private readGait(body: PhysicalState, at: number): Signposts | null {
    const { numbers } = this.crowd;
    const { route, walkSpeed, timeGap } = walkerOf(body);
    if (!(walkSpeed >= 0 && timeGap >= 0 && walkSpeed + timeGap < Infinity)) refuseGait(body);
    if (!route || walkSpeed === 0) return null;
    const radius = numbers[at + MemberField.radius];
    if (this.last?.name !== route || this.last.radius !== radius)
      this.last = { name: route, radius, signposts: this.signpostsFor(body, route, clearanceFor(radius)) };
    numbers[at + MemberField.speed] = walkSpeed;
    numbers[at + MemberField.timeGap] = timeGap;
    return this.last.signposts;
  }

  private findWishes(): void {
    const { count, numbers, obstacles, mayBeNearWall } = this.crowd;
    const { metresPerUnit } = this.host.spaceModel;
    const { dt } = this.host.clock;
    for (let index = 0; index < count; index++) {
      const signposts = this.crowd.signposts[index];
      if (signposts === null) continue;
      const at = index * MemberField.count;
      mayBeNearWall[index] = Number(signposts.guide(numbers, at));
      const rest = numbers[at + MemberField.rest];
      // It must not reach whoever is ahead within one step, nor pass a small target.
      numbers[at + MemberField.timeGap] = Math.max(numbers[at + MemberField.timeGap], dt);
      numbers[at + MemberField.speed] = Math.min(numbers[at + MemberField.speed] / metresPerUnit, rest / dt);
      if (rest !== 0) obstacles[index] = signposts.map.obstacles;
    }
  }

  private move(body: PhysicalState, numbers: Float64Array, at: number): void {
    const { metresPerUnit } = this.host.spaceModel;
    body.vx = numbers[at + MemberField.vx] * metresPerUnit;
    body.vy = numbers[at + MemberField.vy] * metresPerUnit;
    body.note(Changed.velocity);
    if (body.omegaZ !== 0) body.owner.omegaZ = 0;
    if (numbers[at + MemberField.rest] === 0) return;
    // It faces along its route, since its steps in a crowd go every way.
    const x = numbers[at + MemberField.wishX];
    const y = numbers[at + MemberField.wishY];
    if (Math.abs(roughDirectionDeg(x, y) - body.rotZ) > LEAST_TURN_DEG) body.owner.rotZ = directionDeg(x, y);
  }

  private signpostsFor({ owner }: PhysicalState, name: string, clearance: number): Signposts {
    const known = this.current.get(name)?.get(clearance);
    if (known) return known;
    const route = this.routes.get(name);
    if (!route) {
      const details = { hint: suggest(String(name), this.routes.keys()), place: owner.$place };
      throw new Fault('unknown-route', `There is no route ${name}, which ${owner.toString()} is to walk`, details);
    }
    const map = route.$map(clearance);
    const signposts = this.signposts.get(map) ?? new Signposts(map);
    this.signposts.set(map, signposts);
    this.current.set(name, (this.current.get(name) ?? new Map<number, Signposts>()).set(clearance, signposts));
    return signposts;
  }
}

function isRoundAndLoose({ traits }: PhysicalState): boolean {
  return traits.shape2D === 'circle' && isMovable(traits) && isSolid(traits);
}

function refuseGait(body: PhysicalState): void {
  try {
    for (const name of ['walkSpeed', 'timeGap'] as const)
      notNegative(walkerOf(body)[name], `${name} of ${body.owner.toString()}`);
  } catch (error) {
    throw locate(error, body.owner.$place);
  }
}
