// What a joint's record takes from its connector, or from the wheels of a driven body, and what it gives back.
import { locate } from '../aor/common/fault.ts';
import type { Connector } from '../aor/entities/connectors.ts';
import { Joint } from '../aor/entities/joints.ts';
import { massOf, type PhysicalState } from '../aor/entities/physical-state.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { JointField, JointKind } from '../engine/core/layout.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { RADIANS_PER_DEGREE } from '../math/angles.ts';
import type { Point } from '../math/points.ts';

/** In m/s²: what one wheel with no stated limit can give its body. Without any, a robot could not be blocked. */
const STRONGEST_WHEEL = 500;

/** By type name, since an `instanceof` that fails reaches the proxy at the end of an entity's prototypes, which is slow. */
const KINDS: Readonly<Record<string, JointKind>> = {
  Rod: JointKind.rod,
  Rope: JointKind.rope,
  Pulley: JointKind.pulley,
  Pivot: JointKind.pivot,
  Slider: JointKind.slider,
  Weld: JointKind.weld,
  Gear: JointKind.gear,
};

/** Of any connector but a spring. */
export const kindOf = ({ $type, $settings }: Connector): JointKind =>
  $settings.turns ? JointKind.sprungWheel : KINDS[$type.name];

/** The world measures from the centre of mass. */
export function anchorOn(body: RigidBody | null, [x, y]: Point): Point {
  return body === null ? [x, y] : [x - body.centroid[0], y - body.centroid[1]];
}

/** Newtons for a unit of the world's force. The `force` of a gear is a torque. */
export const forceUnitOf = (connector: Connector, metresPerUnit: number): number =>
  connector.$type.name === 'Gear' ? metresPerUnit * metresPerUnit : metresPerUnit;

function writePoint(record: Float64Array, field: JointField, point: Point): void {
  record[field] = point[0];
  record[field + 1] = point[1];
}

/** A length that a rule has changed is reached evenly, by the end of the step. */
export function writeJoint(
  connector: Connector,
  a: RigidBody,
  b: RigidBody | null,
  record: Float64Array,
  host: ModuleHost,
): void {
  const { anchorA, anchorB, wheelA, wheelB, length, breakForce } = connector.$settings;
  const { metresPerUnit } = host.spaceModel;
  writePoint(record, JointField.anchorAX, anchorOn(a, anchorA));
  writePoint(record, JointField.anchorBX, anchorOn(b, anchorB!));
  if (wheelA && wheelB) record.set([...wheelA, ...wheelB], JointField.wheelAX);
  record[JointField.lengthRate] = ((length ?? 0) - record[JointField.length]) / host.clock.dt;
  record[JointField.breakForce] = (breakForce ?? Infinity) / forceUnitOf(connector, metresPerUnit);
  if (connector instanceof Joint) writeTurning(connector, record, metresPerUnit);
}

function writeTurning(joint: Joint, record: Float64Array, metresPerUnit: number): void {
  const { minAngle, maxAngle, min, max, line, turns, ratio, motorSpeed, maxMotorTorque, maxMotorForce } =
    joint.$settings;
  try {
    joint.$checkSettings();
  } catch (error) {
    throw locate(error, joint.$place);
  }
  const stopAt = (angleDeg: number): number => (joint.$startDeg + angleDeg) * RADIANS_PER_DEGREE;
  writePoint(record, JointField.axisX, line ?? [0, 0]);
  record[JointField.restAngle] = stopAt(0);
  record[JointField.ratio] = ratio;
  record[JointField.lowerStop] = line ? (min ?? -Infinity) : stopAt(minAngle ?? -Infinity);
  record[JointField.upperStop] = line ? (max ?? Infinity) : stopAt(maxAngle ?? Infinity);
  const limit = maxMotorTorque ?? maxMotorForce ?? (motorSpeed === null ? 0 : Infinity);
  const isLinear = line !== null && !turns;
  if (limit === 0) joint.$torque = 0;
  record[JointField.motorSpeed] = isLinear ? (motorSpeed ?? 0) / metresPerUnit : (motorSpeed ?? 0) * RADIANS_PER_DEGREE;
  record[JointField.motorLimit] = limit / (isLinear ? metresPerUnit : metresPerUnit * metresPerUnit);
}

/** Into the record at `at`. The axle runs through the position of the object. */
export function writeWheels(
  state: PhysicalState,
  body: RigidBody,
  numbers: Float64Array,
  at: number,
  host: ModuleHost,
): void {
  const { metresPerUnit } = host.spaceModel;
  const { traits, type, owner } = state;
  const [track, maxForce] = type.drive!(owner.$run);
  numbers[at + JointField.anchorAX] = 0 - body.centroid[0];
  numbers[at + JointField.anchorAY] = 0 - body.centroid[1];
  numbers[at + JointField.halfTrack] = track / 2;
  numbers[at + JointField.motorSpeed] = traits.leftWheel / metresPerUnit;
  numbers[at + JointField.rightSpeed] = traits.rightWheel / metresPerUnit;
  numbers[at + JointField.motorLimit] =
    (maxForce < Infinity ? maxForce : STRONGEST_WHEEL * massOf(traits)) / metresPerUnit;
  numbers[at + JointField.breakForce] = Infinity;
}

/** From the record at `at`, of any joint but a slider. */
export function readForces(
  connector: Connector,
  kind: JointKind,
  numbers: Float64Array,
  at: number,
  host: ModuleHost,
): void {
  const { metresPerUnit } = host.spaceModel;
  const unit = kind === JointKind.gear ? -metresPerUnit * metresPerUnit : metresPerUnit;
  // Adding 0 turns -0 into 0.
  connector.$force = (numbers[at + JointField.carried] * unit) / host.clock.dt + 0;
  readTorque(connector, numbers, at, host);
}

/** `pull` is the sum over time of the tension of its spring. */
export function readSliderForces(
  slider: Connector,
  numbers: Float64Array,
  at: number,
  pull: number,
  host: ModuleHost,
): void {
  const { turns } = slider.$settings;
  const across = numbers[at + JointField.carried];
  const along = numbers[at + JointField.stopped] + (turns ? 0 : numbers[at + JointField.driven]) - pull;
  slider.$force = (Math.sqrt(across * across + along * along) * host.spaceModel.metresPerUnit) / host.clock.dt;
  if (turns) readTorque(slider, numbers, at, host);
}

function readTorque(connector: Connector, numbers: Float64Array, at: number, { clock, spaceModel }: ModuleHost): void {
  if (numbers[at + JointField.motorLimit] === 0) return;
  const { metresPerUnit } = spaceModel;
  connector.$torque = (numbers[at + JointField.driven] * metresPerUnit * metresPerUnit) / clock.dt + 0;
}
