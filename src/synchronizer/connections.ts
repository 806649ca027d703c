// Keeps a joint or a spring in the world for every connector, and carries settings one way and forces the other.
import { Pivot, Pulley, Rod, Spring, type Connector } from '../aor/connectors.ts';
import { locate } from '../aor/fault.ts';
import type { PhysicsHost } from '../aor/modules.ts';
import { JointField, JointFlag, JointKind } from '../engine/core/layout.ts';
import { jointFlagsAt } from '../engine/joint-table.ts';
import type { RigidBody } from '../engine/rigid-body.ts';
import { DampedSpring } from '../engine/spring.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { RADIANS_PER_DEGREE } from '../math/angles.ts';
import type { Point } from '../math/points.ts';

function kindOf(connector: Connector): JointKind {
  if (connector instanceof Pivot) return JointKind.pivot;
  return connector instanceof Rod ? JointKind.rod : connector instanceof Pulley ? JointKind.pulley : JointKind.rope;
}

/** The world measures from the centre of mass. */
function anchorOn(body: RigidBody | null, [x, y]: Point): Point {
  return body === null ? [x, y] : [x - body.centroid[0], y - body.centroid[1]];
}

export class Connections {
  /** In the order of the world's joints, and of its springs. */
  joints: Connector[] = [];
  springs: Connector[] = [];
  private readonly known = new Set<Connector>();
  private readonly host: PhysicsHost;
  private readonly world: BridgedWorld;
  private layoutVersion = -1;
  /** The host's `connectorsVersion` when connectors were last removed, and when they were last transferred. */
  private removedVersion = -1;
  private transferredVersion = -1;

  constructor(host: PhysicsHost, world: BridgedWorld) {
    this.host = host;
    this.world = world;
  }

  /** Before the bodies are given to the world, which cannot drop one that still has a joint. */
  removeDestroyed(): void {
    const { joints, springs, world } = this;
    if (this.removedVersion === this.host.connectorsVersion) return;
    this.removedVersion = this.host.connectorsVersion;
    const isGone = ({ $isAlive }: Connector): boolean => !$isAlive;
    if (!joints.some(isGone) && !springs.some(isGone)) return;
    for (const connector of this.known) if (isGone(connector)) this.known.delete(connector);
    world.joints.remove((index) => isGone(joints[index]));
    world.dampedSprings = world.dampedSprings.filter((_, index) => !isGone(springs[index]));
    this.joints = joints.filter((connector) => !isGone(connector));
    this.springs = springs.filter((connector) => !isGone(connector));
  }

  /** After the bodies have been given to the world. `layoutVersion` is the synchronizer's: a new shape moves anchors. */
  fromAorToP2(layoutVersion: number): void {
    const { host, world } = this;
    if (this.transferredVersion === host.connectorsVersion && layoutVersion === this.layoutVersion) return;
    this.transferredVersion = host.connectorsVersion;
    if (host.connectors.size > this.known.size) this.add([...host.connectors].filter((each) => !this.known.has(each)));
    if (this.known.size === 0) return;
    const { joints, springs } = this;
    const { numbers } = world.joints;
    const areAllChanged = layoutVersion !== this.layoutVersion;
    for (let index = 0; index < joints.length; index++)
      if (areAllChanged || joints[index].$isChanged) this.transferJoint(index, numbers);
    for (let index = 0; index < springs.length; index++)
      if (areAllChanged || springs[index].$isChanged) this.transferSpring(springs[index], world.dampedSprings[index]);
    this.layoutVersion = layoutVersion;
  }

  /** Gives the connectors their forces, and destroys those that broke. */
  fromP2ToAor(): void {
    if (this.known.size === 0) return;
    const { joints, springs, world } = this;
    const { dt, spaceModel } = this.host;
    const { metresPerUnit } = spaceModel;
    const { numbers, flags } = world.joints;
    const broken: Connector[] = [];
    for (let index = 0, at = 0; index < joints.length; index++, at += JointField.count) {
      const connector = joints[index];
      // Adding 0 turns -0 into 0.
      connector.$force = (numbers[at + JointField.carried] * metresPerUnit) / dt + 0;
      if (numbers[at + JointField.maxMotorTorque] > 0)
        connector.$torque = (numbers[at + JointField.driven] * metresPerUnit * metresPerUnit) / dt + 0;
      if (numbers[at + JointField.lengthRate] !== 0) numbers[at + JointField.length] = connector.$settings.length!;
      numbers[at + JointField.carried] = numbers[at + JointField.driven] = numbers[at + JointField.lengthRate] = 0;
      if (flags[jointFlagsAt(at)] & JointFlag.broken) broken.push(connector);
    }
    world.dampedSprings.forEach((spring, index) => {
      springs[index].$force = (spring.carried * metresPerUnit) / dt + 0;
      spring.carried = 0;
      if (spring.isBroken) broken.push(springs[index]);
    });
    for (const connector of broken) connector.$run.destroy(connector);
  }

  /** Their bodies are in the world. Their settings follow with the next `fromAorToP2`. */
  add(connectors: readonly Connector[]): void {
    const { world } = this;
    const [firstNew, springs] = [this.joints.length, [...world.dampedSprings]];
    for (const connector of connectors) {
      const [a, b] = [world.bodies[connector.$a!.slot], connector.$b && world.bodies[connector.$b.slot]];
      this.known.add(connector);
      connector.$isChanged = true;
      (connector instanceof Spring ? this.springs : this.joints).push(connector);
      if (connector instanceof Spring) springs.push(new DampedSpring(a, b));
      else world.joints.add({ kind: kindOf(connector), a, b });
    }
    world.dampedSprings = springs;
    const { numbers } = world.joints;
    for (let index = firstNew; index < this.joints.length; index++)
      numbers[index * JointField.count + JointField.length] = this.joints[index].$settings.length ?? 0;
  }

  private transferSpring(connector: Connector, spring: DampedSpring): void {
    const { $settings: settings } = connector;
    [spring.anchorAX, spring.anchorAY] = anchorOn(spring.a, settings.anchorA);
    [spring.anchorBX, spring.anchorBY] = anchorOn(spring.b, settings.anchorB!);
    spring.stiffness = settings.stiffness!;
    spring.restLength = settings.restLength!;
    spring.damping = settings.damping;
    spring.breakForce = (settings.breakForce ?? Infinity) / this.host.spaceModel.metresPerUnit;
    connector.$isChanged = false;
  }

  /** A length that a rule has changed is reached evenly, by the end of the step. */
  private transferJoint(index: number, numbers: Float64Array): void {
    const [connector, { a, b }, at] = [this.joints[index], this.world.joints.all[index], index * JointField.count];
    const { anchorA, anchorB, wheelA, wheelB, length, breakForce } = connector.$settings;
    const { metresPerUnit } = this.host.spaceModel;
    [numbers[at + JointField.anchorAX], numbers[at + JointField.anchorAY]] = anchorOn(a, anchorA);
    [numbers[at + JointField.anchorBX], numbers[at + JointField.anchorBY]] = anchorOn(b, anchorB!);
    if (wheelA && wheelB) numbers.set([...wheelA, ...wheelB], at + JointField.wheelAX);
    numbers[at + JointField.lengthRate] = ((length ?? 0) - numbers[at + JointField.length]) / this.host.dt;
    numbers[at + JointField.breakForce] = (breakForce ?? Infinity) / metresPerUnit;
    if (connector instanceof Pivot) transferPivot(connector, numbers, at, metresPerUnit);
    connector.$isChanged = false;
  }
}

function transferPivot(pivot: Pivot, numbers: Float64Array, at: number, metresPerUnit: number): void {
  const { minAngle, maxAngle, motorSpeed, maxMotorTorque } = pivot.$settings;
  try {
    pivot.$checkStops();
  } catch (error) {
    throw locate(error, pivot.$place);
  }
  const torque = maxMotorTorque ?? (motorSpeed === null ? 0 : Infinity);
  if (torque === 0) pivot.$torque = 0;
  numbers[at + JointField.minAngle] = (pivot.$startDeg + (minAngle ?? -Infinity)) * RADIANS_PER_DEGREE;
  numbers[at + JointField.maxAngle] = (pivot.$startDeg + (maxAngle ?? Infinity)) * RADIANS_PER_DEGREE;
  numbers[at + JointField.motorSpeed] = (motorSpeed ?? 0) * RADIANS_PER_DEGREE;
  numbers[at + JointField.maxMotorTorque] = torque / (metresPerUnit * metresPerUnit);
}
