// Keeps a joint in the world for every connector, and carries settings one way and forces the other.
import { Pivot, Pulley, Rod, Spring, type Connector } from '../aor/connectors.ts';
import { locate } from '../aor/fault.ts';
import type { PhysicsHost } from '../aor/modules.ts';
import { Hinge } from '../engine/joints/hinge.ts';
import type { Joint } from '../engine/joints/joint.ts';
import { DampedSpring } from '../engine/joints/spring.ts';
import { Tether } from '../engine/joints/tether.ts';
import type { TunedWorld } from '../engine/world.ts';
import { RADIANS_PER_DEGREE } from '../math/angles.ts';

/** A spring without a damper is only a force, and none of the solver's business. */
const needsSolver = (joint: Joint): boolean => !(joint instanceof DampedSpring) || joint.damping > 0;

export class Connections {
  /** In the order of creation. */
  readonly joints = new Map<Connector, Joint>();
  private readonly host: PhysicsHost;
  private readonly world: TunedWorld;
  private solved: readonly Joint[] = [];
  private layoutVersion = -1;

  constructor(host: PhysicsHost, world: TunedWorld) {
    this.host = host;
    this.world = world;
  }

  /** After the bodies have been given to the world; `layoutVersion` is the synchronizer's. */
  fromAorToP2(layoutVersion: number): void {
    const { joints, host } = this;
    if (joints.size + host.connectors.size === 0) return;
    for (const connector of joints.keys()) if (!connector.$isAlive) joints.delete(connector);
    for (const connector of host.connectors) this.transfer(connector, this.jointOf(connector));
    const solved = [...joints.values()].filter(needsSolver);
    const isSame = solved.length === this.solved.length && solved.every((joint, i) => joint === this.solved[i]);
    if (!isSame || layoutVersion !== this.layoutVersion) this.world.linkage.setJoints(solved);
    this.solved = solved;
    this.layoutVersion = layoutVersion;
  }

  /** Before each substep. A length that a rule has changed is reached evenly, by the end of the step. */
  load(dt: number, substepsLeft: number): void {
    const { loads, topology } = this.world;
    for (const [{ $settings: settings }, joint] of this.joints) {
      if (joint instanceof Tether) joint.nextLength = joint.length + (settings.length! - joint.length) / substepsLeft;
      if (!(joint instanceof DampedSpring)) continue;
      joint.load(loads, dt, topology);
      if (!needsSolver(joint)) joint.finish();
    }
  }

  /** Gives the connectors their forces, and destroys those that broke. */
  fromP2ToAor(): void {
    const { dt, spaceModel } = this.host;
    const { metresPerUnit } = spaceModel;
    for (const [connector, joint] of this.joints) {
      // Adding 0 turns -0 into 0.
      connector.$force = (joint.carried * metresPerUnit) / dt + 0;
      joint.carried = 0;
      if (connector instanceof Pivot && joint instanceof Hinge) {
        connector.$torque = (joint.driven * metresPerUnit * metresPerUnit) / dt + 0;
        joint.driven = 0;
      }
      if (joint.isBroken) connector.$run.destroy(connector);
    }
  }

  /** It is made when first asked for. */
  jointOf(connector: Connector): Joint {
    if (!this.joints.has(connector)) this.joints.set(connector, this.jointFor(connector));
    return this.joints.get(connector)!;
  }

  private jointFor(connector: Connector): Joint {
    const { bodies } = this.world;
    const [a, b] = [bodies[connector.$a!.slot], connector.$b && bodies[connector.$b.slot]];
    if (connector instanceof Spring) return new DampedSpring(a, b);
    if (connector instanceof Pivot) return new Hinge(a, b);
    const tether = new Tether(a, b, connector instanceof Rod ? 'rod' : connector instanceof Pulley ? 'pulley' : 'rope');
    tether.length = connector.$settings.length!;
    return tether;
  }

  private transfer(connector: Connector, joint: Joint): void {
    const { $settings: settings } = connector;
    const { metresPerUnit } = this.host.spaceModel;
    joint.anchorA.offset = settings.anchorA;
    joint.anchorB.offset = settings.anchorB!;
    joint.breakForce = (settings.breakForce ?? Infinity) / metresPerUnit;
    if (joint instanceof DampedSpring) {
      joint.stiffness = settings.stiffness!;
      joint.restLength = settings.restLength!;
      joint.damping = settings.damping;
    } else if (joint instanceof Tether && connector instanceof Pulley) {
      [joint.wheels[0].offset, joint.wheels[1].offset] = [settings.wheelA!, settings.wheelB!];
    } else if (joint instanceof Hinge && connector instanceof Pivot) {
      transferHinge(connector, joint, metresPerUnit);
    }
  }
}

function transferHinge(pivot: Pivot, hinge: Hinge, metresPerUnit: number): void {
  const { minAngle, maxAngle, motorSpeed, maxMotorTorque } = pivot.$settings;
  try {
    pivot.$checkStops();
  } catch (error) {
    throw locate(error, pivot.$place);
  }
  hinge.minAngle = (pivot.$startDeg + (minAngle ?? -Infinity)) * RADIANS_PER_DEGREE;
  hinge.maxAngle = (pivot.$startDeg + (maxAngle ?? Infinity)) * RADIANS_PER_DEGREE;
  hinge.motorSpeed = (motorSpeed ?? 0) * RADIANS_PER_DEGREE;
  hinge.maxMotorTorque = (maxMotorTorque ?? (motorSpeed === null ? 0 : Infinity)) / (metresPerUnit * metresPerUnit);
}
