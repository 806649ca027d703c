// A joint that keeps two points together, with stops and a motor. Its angle is that of `a` against `b`.
import { shortWay } from '../../math/angles.ts';
import type { Topology } from '../../math/topology.ts';
import { Joint } from './joint.ts';
import type { JointRow } from './row.ts';

export class Hinge extends Joint {
  /** Along x and y, the lower and the upper stop, the motor, and the braces. */
  readonly rows = [this.addRow(), this.addRow(), this.addRow(), this.addRow(), this.addRow(), ...this.spinBraces];
  /** Hinged bodies usually overlap around the pin. */
  override readonly collideConnected = false;
  /** In radians. */
  minAngle = -Infinity;
  maxAngle = Infinity;
  motorSpeed = 0;
  /** 0 without a motor. */
  maxMotorTorque = 0;
  /** The sum of the motor's torque times the time, for whoever reads and clears it. */
  driven = 0;

  get pull(): number {
    const [{ impulse: x }, { impulse: y }] = this.rows;
    return Math.sqrt(x * x + y * y);
  }

  prepare(dt: number, { periodX, periodY }: Topology): void {
    const { anchorA, anchorB } = this;
    const [alongX, alongY, lowerStop, upperStop, motor] = this.rows;
    anchorA.locate();
    anchorB.locate();
    this.pin(alongX, 1, 0, shortWay(anchorB.x - anchorA.x, periodX));
    this.pin(alongY, 0, 1, shortWay(anchorB.y - anchorA.y, periodY));
    const angle = (anchorA.body?.angle ?? 0) - (anchorB.body?.angle ?? 0);
    stop(lowerStop, 1, angle - this.minAngle, dt);
    stop(upperStop, -1, this.maxAngle - angle, dt);
    this.releaseSpinBraces();
    turn(motor, 1);
    motor.target = this.motorSpeed;
    motor.bound(-this.maxMotorTorque * dt, this.maxMotorTorque * dt);
  }

  aim(motions: Float64Array, dt: number): void {
    const { anchorA, anchorB } = this;
    const [alongX, alongY] = this.rows;
    anchorA.predict(motions, dt);
    anchorB.predict(motions, dt);
    alongX.target = alongX.speed(motions) - (anchorB.shiftX - anchorA.shiftX) / dt;
    alongY.target = alongY.speed(motions) - (anchorB.shiftY - anchorA.shiftY) / dt;
  }

  override finish(): void {
    super.finish();
    this.driven += this.rows[4].impulse;
  }

  protected override get pinnedMass(): number {
    return 1 / ((this.anchorA.body?.invMass ?? 0) + (this.anchorB.body?.invMass ?? 0));
  }

  private pin(row: JointRow, x: number, y: number, error: number): void {
    const sizeOf = ({ body }: typeof this.anchorA): number =>
      body?.isMovable ? Math.max(body.boundingRadius, body.grain) : 0;
    row.a.setAlong(-x, -y);
    row.b.setAlong(x, y);
    row.bound(-Infinity, Infinity);
    row.target = 0;
    row.error = error;
    row.scale = Math.max(sizeOf(this.anchorA), sizeOf(this.anchorB));
  }
}

function turn(row: JointRow, sense: number): void {
  row.a.spin = sense;
  row.b.spin = -sense;
}

/** `room` is the angle that is left before the stop, and grows with turning in `sense`. */
function stop(row: JointRow, sense: number, room: number, dt: number): void {
  const exists = room < Infinity;
  turn(row, sense);
  row.bound(0, exists ? Infinity : 0);
  row.target = exists ? -Math.max(room, 0) / dt : 0;
  row.error = Math.min(room, 0);
  row.scale = 1;
}
