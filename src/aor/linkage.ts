// The bodies that rods, ropes, pulleys and pivots tie to one body, moved by geometry alone when that one is dragged.
// Each connector in turn moves its ends until it fits (position-based dynamics), so no body gains any speed.
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from '../math/angles.ts';
import type { Point } from '../math/points.ts';
import { hypot } from '../math/portable.ts';
import { Pivot, Rod, Spring, type Connector } from './connectors.ts';
import { clamp } from './entity.ts';
import { isGround } from './ground.ts';
import { inertiaPerMass } from './inertia.ts';
import type { PhysicalState } from './physical-state.ts';
import type { Space } from './space.ts';

/** Passes over all connectors after the last pull; they end early once everything fits. */
const SETTLING_PASSES = 200;
/** Of the linkage's shortest length. */
const TOLERANCE = 1e-9;
/** Keeps one pull on a cloth of thousands of rods within a frame. The physics mends what misfit is left. */
const MOST_FITS = 50_000;

/** One end of a connector: the unit vector along which it lengthens the connector, and that vector's lever. */
interface End {
  readonly body: PhysicalState | null;
  readonly nx: number;
  readonly ny: number;
  readonly lever: number;
  readonly span: number;
}

const isFree = ({ traits }: PhysicalState): boolean =>
  traits.physicsType !== 'INFINITE_MASS' && traits.physicsType !== 'KINEMATIC' && !isGround(traits.shape2D);

export class Linkage {
  private readonly held: PhysicalState;
  private readonly space: Space;
  /** Outward from the held body. */
  private readonly links = new Set<Connector>();
  /** The bodies that may move, each with how readily it turns: mass over inertia, or 0. */
  private readonly bodies = new Map<PhysicalState | null, number>();
  /** The shortest length or lever. A pull much longer would swing a link too far for its linear correction. */
  private scale = Infinity;

  constructor(held: PhysicalState) {
    this.held = held;
    this.space = held.owner.$run.space;
    this.add(held);
    for (const body of this.bodies.keys()) {
      for (const link of (body?.connectors ?? []) as Iterable<Connector>) {
        if (link instanceof Spring) continue;
        this.links.add(link);
        for (const end of [link.$a, link.$b]) if (end && isFree(end)) this.add(end);
      }
    }
    for (const { $settings, $b } of this.links) {
      const { length, anchorA, anchorB } = $settings;
      for (const size of [length ?? 0, hypot(...anchorA), $b && anchorB ? hypot(...anchorB) : 0])
        if (size > 0) this.scale = Math.min(this.scale, size);
    }
  }

  get isEmpty(): boolean {
    return this.links.size === 0;
  }

  /** Brings the held body as near to `target` as the connectors allow, in so many pulls. */
  pull(target: { x: number; y: number }, pulls: number): void {
    const { held, space } = this;
    const passes = Math.ceil(MOST_FITS / 5 / this.links.size);
    const stride = Math.max(this.scale / 4, pulls > 2 ? (2 * space.distance(held, target)) / pulls : 0);
    for (let left = Math.min(pulls, passes); left > 0; left--) {
      const share = Math.min(1, stride / space.distance(held, target));
      held.owner.$moveTo(held.x + share * space.dx(held, target), held.y + share * space.dy(held, target));
      const fits = this.fitAll();
      if (fits && share === 1) return;
      // A turn leaves a misfit of its own, which would add up over the pulls and bias the result.
      if (!fits) for (let again = 0; again < 3; again++) this.fitAll();
    }
    for (let left = Math.min(SETTLING_PASSES, passes); left > 0; left--) if (this.fitAll()) return;
  }

  private add(body: PhysicalState): void {
    if (this.bodies.has(body)) return;
    const inertia = isFree(body) ? inertiaPerMass(body.traits) : 0;
    this.bodies.set(body, inertia > 0 ? 1 / inertia : 0);
  }

  /** True if all fitted already. */
  private fitAll(): boolean {
    let worst = 0;
    for (const link of this.links) {
      worst = Math.max(worst, this.fit(link));
      if (link instanceof Pivot) this.stop(link);
    }
    return worst <= TOLERANCE * Math.min(1, this.scale);
  }

  /** Returns the misfit that it found. */
  private fit(link: Connector): number {
    const path = link.$path();
    const a = this.endOf(link.$a, path[0], path[1]);
    const b = this.endOf(link.$b, path[path.length - 1], path[path.length - 2]);
    const excess = a.span + (path.length > 2 ? b.span : 0) - (link.$settings.length ?? 0);
    const mobility = this.mobilityOf(a) + this.mobilityOf(b);
    if (mobility === 0 || (excess < 0 && !(link instanceof Rod))) return 0;
    this.shift(a, -excess / mobility);
    this.shift(b, -excess / mobility);
    return Math.abs(excess);
  }

  private stop(pivot: Pivot): void {
    const { minAngle, maxAngle } = pivot.$settings;
    const excessDeg = pivot.angle - clamp(pivot.angle, minAngle ?? -Infinity, maxAngle ?? Infinity);
    const [a, b] = [this.bodies.get(pivot.$a) ?? 0, this.bodies.get(pivot.$b) ?? 0];
    if (excessDeg === 0) return;
    if (pivot.$a && a > 0) pivot.$a.owner.rotZ -= (excessDeg * a) / (a + b);
    if (pivot.$b && b > 0) pivot.$b.owner.rotZ += (excessDeg * b) / (a + b);
  }

  private endOf(body: PhysicalState | null, [x, y]: Point, [farX, farY]: Point): End {
    const { space } = this;
    const [at, far] = [
      { x, y },
      { x: farX, y: farY },
    ];
    const span = space.distance(far, at);
    const [nx, ny] = span > 0 ? [space.dx(far, at) / span, space.dy(far, at) / span] : [0, 0];
    return { body, nx, ny, span, lever: body ? space.dx(body, at) * ny - space.dy(body, at) * nx : 0 };
  }

  private mobilityOf({ body, lever }: End): number {
    const turning = this.bodies.get(body);
    return turning === undefined ? 0 : 1 + turning * lever * lever;
  }

  private shift({ body, nx, ny, lever }: End, distance: number): void {
    const turning = this.bodies.get(body);
    if (body === null || turning === undefined || distance === 0) return;
    body.owner.$moveTo(body.x + nx * distance, body.y + ny * distance);
    const most = 30 * RADIANS_PER_DEGREE;
    if (turning * lever !== 0) body.owner.rotZ += clamp(turning * lever * distance, -most, most) * DEGREES_PER_RADIAN;
  }
}
