// p2's constraints for the joints. Each takes its settings from a joint's record, and reports to it.
import { JointField } from '../core/layout.ts';
import {
  DistanceConstraint,
  EXACT,
  GearConstraint,
  PrismaticConstraint,
  RIGID,
  RevoluteConstraint,
  RotationalVelocityEquation,
  type Equation,
  type P2Body,
} from './p2-parts.ts';

/**
 * p2 applies a limit only while it is exceeded, so a load that rests on it would drop every few steps. It is therefore
 * told of a limit that comes earlier by this share of the length, or by so many radians, and then aims at the true one.
 */
const EARLY = 1e-4;

export interface JointConstraint {
  /** Before a substep. `record` is the joint's. */
  configure(record: Float64Array): void;
  /** In the last substep, as `JointField` has their sums: what it has carried, its motor, and its stops. */
  readonly force: number;
  readonly torque: number;
  readonly stopForce?: number;
}

/** Just above `breakForce`: a joint that breaks has given no more than that, and can be told from one that holds. */
const boundOf = (record: Float64Array): number => record[JointField.breakForce] * (1 + 1e-9) + 1e-100;

function bound(equation: Equation, most: number): void {
  [equation.minForce, equation.maxForce] = [-most, most];
}

function copyPoint(point: number[], record: Float64Array, field: JointField): void {
  [point[0], point[1]] = [record[field], record[field + 1]];
}

export class Rod extends DistanceConstraint implements JointConstraint {
  readonly torque = 0;

  configure(record: Float64Array): void {
    copyPoint(this.localAnchorA, record, JointField.anchorAX);
    copyPoint(this.localAnchorB, record, JointField.anchorBX);
    this.distance = record[JointField.length];
    this.maxForce = boundOf(record);
    bound(this.equations[0], this.maxForce);
    this.equations[0].stiffness = RIGID;
    this.equations[0].relativeVelocity = -record[JointField.lengthRate];
  }

  get force(): number {
    return this.equations[0].enabled ? -this.equations[0].multiplier : 0;
  }
}

export class Rope extends Rod {
  override update(): void {
    const { distance } = this;
    this.upperLimitEnabled = true;
    this.upperLimit = distance * (1 - EARLY);
    super.update();
    this.distance = distance;
  }
}

/** p2 counts the turn of its second body against its first, so it is given the two in reverse. */
export class Pivot extends RevoluteConstraint implements JointConstraint {
  private readonly a: P2Body;
  private readonly b: P2Body;
  private minAngle = -Infinity;
  private maxAngle = Infinity;

  constructor(a: P2Body, b: P2Body) {
    super(b, a, { localPivotA: [0, 0], localPivotB: [0, 0] });
    [this.a, this.b] = [a, b];
    for (const equation of [...this.equations, this.motorEquation, this.lowerLimitEquation, this.upperLimitEquation])
      equation.stiffness = RIGID;
    this.motorEquation.relaxation = EXACT;
  }

  configure(record: Float64Array): void {
    const canTurn = this.a.invInertia + this.b.invInertia > 0;
    copyPoint(this.pivotA, record, JointField.anchorBX);
    copyPoint(this.pivotB, record, JointField.anchorAX);
    bound(this.equations[0], boundOf(record));
    bound(this.equations[1], boundOf(record));
    this.minAngle = canTurn ? record[JointField.lowerStop] : -Infinity;
    this.maxAngle = canTurn ? record[JointField.upperStop] : Infinity;
    this.setLimits(this.minAngle + EARLY, this.maxAngle - EARLY);
    if (canTurn && record[JointField.motorLimit] > 0) this.enableMotor();
    else this.disableMotor();
    bound(this.motorEquation, record[JointField.motorLimit]);
    this.motorEquation.relativeVelocity = -record[JointField.motorSpeed];
  }

  override update(): void {
    super.update();
    this.lowerLimitEquation.angle = this.minAngle;
    this.upperLimitEquation.angle = this.maxAngle;
  }

  get force(): number {
    const [x, y] = [this.equations[0].multiplier, this.equations[1].multiplier];
    return Math.sqrt(x * x + y * y);
  }

  get torque(): number {
    return this.motorEnabled ? this.motorEquation.multiplier : 0;
  }
}

export class Gear extends GearConstraint implements JointConstraint {
  readonly torque = 0;

  configure(record: Float64Array): void {
    [this.ratio, this.angle] = [record[JointField.ratio], -record[JointField.restAngle]];
    this.equations[0].stiffness = RIGID;
    bound(this.equations[0], boundOf(record));
  }

  get force(): number {
    return this.equations[0].multiplier;
  }
}

/** The equation of a gear of ratio 1. p2's own locks fail for bodies that share a centre, or that start at different angles. */
function angleLock(a: P2Body, b: P2Body): Equation & { angle: number } {
  return Object.assign(new GearConstraint(a, b).equations[0], { stiffness: RIGID, angle: 0 });
}

export class Weld extends Pivot {
  private readonly lock: ReturnType<typeof angleLock>;

  constructor(a: P2Body, b: P2Body) {
    super(a, b);
    this.lock = angleLock(a, b);
    if (a.invInertia + b.invInertia > 0) this.equations.push(this.lock);
  }

  override configure(record: Float64Array): void {
    super.configure(record);
    this.lock.angle = -record[JointField.restAngle];
  }
}

/** p2's line is fixed in its first body, so it is given the two in reverse. */
export class Slider extends PrismaticConstraint implements JointConstraint {
  private readonly lock: ReturnType<typeof angleLock>;

  constructor(a: P2Body, b: P2Body) {
    super(b, a, { disableRotationalLock: true });
    this.lock = angleLock(a, b);
    for (const equation of [...this.equations, this.motorEquation, this.lowerLimitEquation, this.upperLimitEquation])
      equation.stiffness = RIGID;
    this.motorEquation.relaxation = EXACT;
    if (a.invInertia + b.invInertia > 0) this.equations.push(this.turning(a, b));
  }

  configure(record: Float64Array): void {
    copyPoint(this.localAnchorA, record, JointField.anchorBX);
    copyPoint(this.localAnchorB, record, JointField.anchorAX);
    copyPoint(this.localAxisA, record, JointField.axisX);
    bound(this.equations[0], boundOf(record));
    this.setLimits(record[JointField.lowerStop], record[JointField.upperStop]);
    this.lock.angle = -record[JointField.restAngle];
    this.configureMotor(record);
  }

  get force(): number {
    return this.equations[0].multiplier;
  }

  get torque(): number {
    return this.motorEnabled ? -this.motorEquation.multiplier : 0;
  }

  get stopForce(): number {
    const forceOf = (stop: Equation): number => (this.equations.includes(stop) ? stop.multiplier : 0);
    return forceOf(this.lowerLimitEquation) - forceOf(this.upperLimitEquation);
  }

  /** The equation for the turn of `a` against `b`. */
  protected turning(a: P2Body, b: P2Body): Equation;
  protected turning(): Equation {
    return this.lock;
  }

  protected configureMotor(record: Float64Array): void {
    if (record[JointField.motorLimit] > 0) this.enableMotor();
    else this.disableMotor();
    bound(this.motorEquation, record[JointField.motorLimit]);
    this.motorSpeed = record[JointField.motorSpeed];
  }
}

export class SprungWheel extends Slider {
  declare private spin: Equation | undefined;

  override get torque(): number {
    return this.spin?.enabled ? this.spin.multiplier : 0;
  }

  protected override turning(a: P2Body, b: P2Body): Equation {
    return (this.spin = Object.assign(new RotationalVelocityEquation(b, a), { stiffness: RIGID, relaxation: EXACT }));
  }

  protected override configureMotor(record: Float64Array): void {
    if (this.spin === undefined) return;
    this.spin.enabled = record[JointField.motorLimit] > 0;
    bound(this.spin, record[JointField.motorLimit]);
    this.spin.relativeVelocity = -record[JointField.motorSpeed];
  }
}
