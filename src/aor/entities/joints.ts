// The connectors that also hold or drive a turn: pivots, welds, sliders and gears.
import { cosDeg, sinDeg } from '../../math/angles.ts';
import type { Point } from '../../math/points.ts';
import { hypot } from '../../math/portable.ts';
import { Connector, placeOf, worldPoint } from './connectors.ts';
import { reserveFields } from './entity.ts';
import type { PhysicalState } from './physical-state.ts';
import { numbers } from './traits.ts';

const ORIGIN: Point = [0, 0];
const ALONG_X: Point = [1, 0];

function turned(point: Point, angleDeg: number): Point {
  const cos = cosDeg(angleDeg);
  const sin = sinDeg(angleDeg);
  return [cos * point[0] - sin * point[1], sin * point[0] + cos * point[1]];
}

export class Joint extends Connector {
  /** The turn of `a` against `b` from which its angle counts. */
  $startDeg = 0;

  /** How far `a` has turned against `b` since it was made. */
  get $angle(): number {
    return (this.$a?.rotZ ?? 0) - (this.$b?.rotZ ?? 0) - this.$startDeg;
  }

  /** Throws if its settings contradict each other. Rules may write them one by one, so this waits for the physics. */
  $checkSettings(): void {}

  protected override $fillIn(): void {
    this.$settings.anchorB ??= this.$offsetIn(this.$b, worldPoint(this.$a, this.$settings.anchorA));
    this.$startDeg = this.$angle;
    this.$checkSettings();
  }

  protected $offsetIn(body: PhysicalState | null, [x, y]: Point): Point {
    if (body === null) return [x, y];
    const [dx, dy] = [this.$run.space.dx(body, { x, y }), this.$run.space.dy(body, { x, y })];
    const [cos, sin] = [cosDeg(body.rotZ), sinDeg(body.rotZ)];
    return [cos * dx + sin * dy, cos * dy - sin * dx];
  }
}

export class Weld extends Joint {}

export class Pivot extends Joint {
  private $statedAt: Point | null = null;

  get at(): Point {
    return this.$path()[0];
  }

  set at(value: Point) {
    this.$demandUnborn('at');
    this.$statedAt = numbers(value, 'at', 2) as Point;
  }

  get angle(): number {
    return this.$angle;
  }

  /** Of the motor on `a`, in newton metres, as a mean over the last step. */
  get torque(): number {
    return this.$torque;
  }

  override $checkSettings(): void {
    const { minAngle, maxAngle } = this.$settings;
    if ((minAngle ?? -Infinity) > (maxAngle ?? Infinity)) this.$refuse('has a minAngle above its maxAngle');
  }

  protected override $fillIn(): void {
    const { $settings: settings, $statedAt: at } = this;
    if (at && (settings.anchorB || settings.anchorA.some(Boolean))) this.$refuse('takes at or anchors, but not both');
    if (at) [settings.anchorA, settings.anchorB] = [this.$offsetIn(this.$a, at), this.$offsetIn(this.$b, at)];
    super.$fillIn();
  }
}

/** What is wrong with the settings of a slider, to follow "This Slider", and the attribute to blame. */
export function faultOfSlider(stated: Readonly<Record<string, unknown>>): [problem: string, culprit: string] | null {
  const { axis, min, max, turns, maxMotorForce, maxMotorTorque } = stated;
  if (Array.isArray(axis) && !axis.some(Boolean)) return ['has an axis of length 0', 'axis'];
  if (typeof min === 'number' && typeof max === 'number' && min > max) return ['has a min above its max', 'min'];
  if (turns && maxMotorForce != null)
    return ['turns, so its motor takes maxMotorTorque and not maxMotorForce', 'maxMotorForce'];
  if (!turns && maxMotorTorque != null)
    return ['does not turn, so its motor takes maxMotorForce and not maxMotorTorque', 'maxMotorTorque'];
  return null;
}

export class Slider extends Joint {
  /** The unit vector of its line, as that now lies in the world. */
  get $direction(): Point {
    return turned(this.$settings.line ?? ALONG_X, this.$b?.rotZ ?? 0);
  }

  /** The travel of `a` from its start. */
  get position(): number {
    const { $a: a, $b: b, $settings: settings } = this;
    const { space } = this.$run;
    const now = placeOf(a, settings.anchorA);
    const start = placeOf(b, settings.anchorB ?? ORIGIN);
    const direction = b === null ? (settings.line ?? ALONG_X) : this.$direction;
    return space.dx(start, now) * direction[0] + space.dy(start, now) * direction[1] + 0;
  }

  /** Of a motor that turns `a`, in newton metres, as a mean over the last step. */
  get torque(): number {
    return this.$torque;
  }

  override $checkSettings(): void {
    const fault = faultOfSlider(this.$settings as object as Record<string, unknown>);
    if (fault) this.$refuse(fault[0]);
  }

  protected override $fillIn(): void {
    const [x, y] = this.$settings.axis;
    this.$settings.stiffness ??= 0;
    super.$fillIn();
    this.$settings.line = turned([x / hypot(x, y), y / hypot(x, y)], -(this.$b?.rotZ ?? 0));
  }
}

export const GEAR_RATIO_HINT = 'To keep b from turning, give it fixedRotation="true".';

export class Gear extends Joint {
  /** By how much `b` lags behind where the ratio puts it. */
  override get $angle(): number {
    return this.$settings.ratio * (this.$a?.rotZ ?? 0) - (this.$b?.rotZ ?? 0) - this.$startDeg;
  }

  /** A new ratio holds from where the bodies are. */
  $changeRatio(ratio: number): void {
    if (ratio === 0) this.$refuse('has a ratio of 0', GEAR_RATIO_HINT);
    if (this.$isAlive) this.$startDeg += (ratio - this.$settings.ratio) * (this.$a?.rotZ ?? 0);
  }
}

reserveFields(Joint.prototype, ['$startDeg']);
reserveFields(Pivot.prototype, ['$statedAt']);
