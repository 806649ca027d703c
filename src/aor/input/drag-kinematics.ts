// The bodies that rigid connectors tie to one body, moved by geometry alone when that one is dragged.
// Each connector in turn moves its ends until it fits (position-based dynamics), so no body gains any speed.
import { DEGREES_PER_RADIAN, RADIANS_PER_DEGREE } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';
import { hypot } from '../../math/portable.ts';
import { Rod, Spring, type Connector } from '../entities/connectors.ts';
import { clamp } from '../entities/entity.ts';
import { inertiaPerMass } from '../entities/inertia.ts';
import { Gear, Joint, Pivot, Slider } from '../entities/joints.ts';
import { isMovable, type PhysicalState } from '../entities/physical-state.ts';
import type { Space } from '../space/space.ts';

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

/** From the anchor of `a` to the nearest point between the stops. */
function pathToLine(slider: Slider): Point[] {
  const [[now, start], [x, y], { min, max }] = [slider.$path(), slider.$direction, slider.$settings];
  const travel = clamp(slider.position, min ?? -Infinity, max ?? Infinity);
  return [now, [start[0] + travel * x, start[1] + travel * y]];
}

export class DragKinematics {
  private readonly held: PhysicalState;
  private readonly space: Space;
  /** Outward from the held body. */
  private readonly links = new Set<Connector>();
  /** The bodies that may move, each with how readily it turns: mass over inertia, or 0. */
  private readonly bodies = new Map<PhysicalState | null, number>();
  /** The shortest length or lever. A pull much longer would swing a link too far for its linear correction. */
  private scale = Infinity;

  constructor(held: PhysicalState, space: Space) {
    this.held = held;
    this.space = space;
    this.add(held);
    for (const body of this.bodies.keys()) {
      for (const link of (body?.connectors ?? []) as Iterable<Connector>) {
        if (link instanceof Spring) continue;
        this.links.add(link);
        for (const end of [link.$a, link.$b]) if (end && isMovable(end.traits)) this.add(end);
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
    const inertia = isMovable(body.traits) ? inertiaPerMass(body.traits, this.space.model.metresPerUnit) : 0;
    this.bodies.set(body, inertia > 0 ? 1 / inertia : 0);
  }

  /** True if all fitted already. */
  private fitAll(): boolean {
    let worst = 0;
    for (const link of this.links) {
      if (!(link instanceof Gear)) worst = Math.max(worst, this.fit(link));
      if (link instanceof Joint) this.fitTurn(link);
    }
    return worst <= TOLERANCE * Math.min(1, this.scale);
  }

  /** Returns the misfit that it found. */
  private fit(link: Connector): number {
    const path = link instanceof Slider ? pathToLine(link) : link.$path();

    const a = this.endOf(link.$a, path[0], path[1]);
    const b = this.endOf(link.$b, path[path.length - 1], path[path.length - 2]);
    const excess = a.span + (path.length > 2 ? b.span : 0) - (link.$settings.length ?? 0);
    const mobility = this.mobilityOf(a) + this.mobilityOf(b);
    if (mobility === 0 || (excess < 0 && !(link instanceof Rod))) return 0;
    this.shift(a, -excess / mobility);
    this.shift(b, -excess / mobility);
    return Math.abs(excess);
  }

  private fitTurn(joint: Joint): void {
    const { minAngle, maxAngle, turns, ratio } = joint.$settings;
    const allowedDeg =
      joint instanceof Pivot || turns ? clamp(joint.$angle, minAngle ?? -Infinity, maxAngle ?? Infinity) : 0;
    const excessDeg = joint.$angle - allowedDeg;
    const [a, b] = [ratio * (this.bodies.get(joint.$a) ?? 0), this.bodies.get(joint.$b) ?? 0];
    if (excessDeg === 0) return;
    if (joint.$a && a !== 0) joint.$a.owner.rotZ -= (excessDeg * a) / (ratio * a + b);
    if (joint.$b && b > 0) joint.$b.owner.rotZ += (excessDeg * b) / (ratio * a + b);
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
