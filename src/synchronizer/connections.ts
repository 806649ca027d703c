// Keeps a joint or a spring in the world for every connector, and a joint for the wheels of every driven body.
import { Connector } from '../aor/entities/connectors.ts';
import type { PhysicalObject } from '../aor/entities/physical-object.ts';
import type { ModuleHost } from '../aor/modules.ts';
import { JointField, JointFlag, JointKind } from '../engine/core/layout.ts';
import { jointFlagsAt, jointKindAt } from '../engine/joint-table.ts';
import { DampedSpring } from '../engine/spring.ts';
import type { BridgedWorld } from '../engine/world.ts';
import { anchorOn, kindOf, readForces, readSliderForces, writeJoint, writeWheels } from './joint-records.ts';

/** An object stands for its wheels. */
export type Link = Connector | PhysicalObject;

const isGone = ({ $isAlive }: Link): boolean => !$isAlive;
const isSpring = ({ $type }: Connector): boolean => $type.name === 'Spring';
const isSprung = (connector: Connector): boolean =>
  isSpring(connector) ||
  (connector.$type.name === 'Slider' && connector.$settings.stiffness! + connector.$settings.damping > 0);

export class Connections {
  /** In the order of the world's joints, and of its springs. A slider may have both. */
  joints: Link[] = [];
  springs: Connector[] = [];
  private readonly jointed = new Set<Link>();
  private readonly sprung = new Map<Connector, DampedSpring>();
  private readonly host: ModuleHost;
  private readonly world: BridgedWorld;
  private readonly hasDrives: boolean;
  private layoutVersion = -1;
  /** The `version` when links were last removed, and when they were last transferred. */
  private removedVersion = -1;
  private transferredVersion = -1;

  constructor(host: ModuleHost, world: BridgedWorld, hasDrives: boolean) {
    this.host = host;
    this.world = world;
    this.hasDrives = hasDrives;
  }

  /** Rises whenever a link comes, changes or goes. */
  private get version(): number {
    return this.host.connectors.version + (this.hasDrives ? this.host.population.bodiesVersion : 0);
  }

  /** Before the bodies are given to the world, which cannot drop one that still has a joint. */
  removeDestroyed(): void {
    const { joints, springs, world } = this;
    if (this.removedVersion === this.version) return;
    this.removedVersion = this.version;
    if (!joints.some(isGone) && !springs.some(isGone)) return;
    for (const link of joints.filter(isGone)) this.jointed.delete(link);
    for (const connector of springs.filter(isGone)) this.sprung.delete(connector);
    world.joints.remove((index) => isGone(joints[index]));
    world.dampedSprings = world.dampedSprings.filter((_, index) => !isGone(springs[index]));
    this.joints = joints.filter((link) => !isGone(link));
    this.springs = springs.filter((connector) => !isGone(connector));
  }

  /** After the bodies have been given to the world. `layoutVersion` is the synchronizer's: a new shape moves anchors. */
  fromAorToP2(layoutVersion: number): void {
    if (this.transferredVersion !== this.version || layoutVersion !== this.layoutVersion) {
      this.addNew();
      this.transferSettings(layoutVersion !== this.layoutVersion);
      [this.transferredVersion, this.layoutVersion] = [this.version, layoutVersion];
    }
    if (!this.hasDrives) return;
    const { numbers, all } = this.world.joints;
    this.joints.forEach(({ $state }, index) => {
      if ($state !== null) writeWheels($state, all[index].a, numbers, index * JointField.count, this.host);
    });
  }

  /** Gives the connectors their forces, and destroys those that broke. */
  fromP2ToAor(): void {
    const { joints, springs, world, host } = this;
    if (joints.length + springs.length === 0) return;
    const { numbers, flags } = world.joints;
    const broken: Connector[] = [];
    for (let index = 0, at = 0; index < joints.length; index++, at += JointField.count) {
      const kind = jointKindAt(flags, at);
      if (kind !== JointKind.drive) {
        const connector = joints[index] as Connector;
        const slides = kind === JointKind.slider || kind === JointKind.sprungWheel;
        if (slides) readSliderForces(connector, numbers, at, this.sprung.get(connector)?.carried ?? 0, host);
        else readForces(connector, kind, numbers, at, host);
        if (numbers[at + JointField.lengthRate] !== 0) numbers[at + JointField.length] = connector.$settings.length!;
        // The core knows nothing of a slider's spring.
        const isStrained = slides && connector.$force > (connector.$settings.breakForce ?? Infinity);
        if (flags[jointFlagsAt(at)] & JointFlag.broken || isStrained) broken.push(connector);
      }
      numbers[at + JointField.carried] =
        numbers[at + JointField.driven] =
        numbers[at + JointField.stopped] =
        numbers[at + JointField.lengthRate] =
          0;
    }
    for (let index = 0; index < springs.length; index++) {
      const spring = world.dampedSprings[index];
      if (!spring.hasAxis) springs[index].$force = (spring.carried * host.spaceModel.metresPerUnit) / host.clock.dt + 0;
      spring.carried = 0;
      if (spring.isBroken) broken.push(springs[index]);
    }
    for (const connector of broken) host.lifecycle.destroy(connector);
  }

  /** Their bodies are in the world. Their settings follow with the next `fromAorToP2`. */
  addJoints(links: readonly Link[]): void {
    const { world } = this;
    const firstNew = this.joints.length;
    for (const link of links) {
      this.jointed.add(link);
      this.joints.push(link);
      if (link instanceof Connector) world.joints.add({ kind: kindOf(link), ...this.endsOf(link) });
      else world.joints.add({ kind: JointKind.drive, a: world.bodies[link.$state.slot], b: null });
    }
    const { numbers } = world.joints;
    links.forEach((link, index) => {
      if (!(link instanceof Connector)) return;
      link.$isChanged = true;
      numbers[(firstNew + index) * JointField.count + JointField.length] = link.$settings.length ?? 0;
    });
  }

  private endsOf({ $a, $b }: Connector): Pick<DampedSpring, 'a' | 'b'> {
    return { a: this.world.bodies[$a!.slot], b: $b && this.world.bodies[$b.slot] };
  }

  private addNew(): void {
    const { host, world } = this;
    const connectors = [...host.connectors];
    const driven = this.hasDrives
      ? host.population.bodies().flatMap(({ type, owner }) => (type.drive ? owner : []))
      : [];
    const rigid = connectors.filter((connector) => !isSpring(connector));
    this.addJoints([...rigid, ...driven].filter((link) => !this.jointed.has(link)));
    const count = this.sprung.size;
    for (const connector of connectors.filter((each) => isSprung(each) && !this.sprung.has(each))) {
      const { a, b } = this.endsOf(connector);
      this.sprung.set(connector, new DampedSpring(a, b));
      connector.$isChanged = true;
    }
    if (this.sprung.size === count) return;
    // In the order of creation, which a restored run has too.
    this.springs = connectors.filter((connector) => this.sprung.has(connector));
    world.dampedSprings = this.springs.map((connector) => this.sprung.get(connector)!);
  }

  private transferSettings(areAllChanged: boolean): void {
    const { numbers, all } = this.world.joints;
    this.joints.forEach((link, index) => {
      if (!(link instanceof Connector) || !(areAllChanged || link.$isChanged)) return;
      const record = numbers.subarray(index * JointField.count, (index + 1) * JointField.count);
      writeJoint(link, all[index].a, all[index].b, record, this.host);
    });
    for (const [connector, spring] of this.sprung)
      if (areAllChanged || connector.$isChanged) this.transferSpring(connector, spring);
    for (const connector of this.host.connectors) connector.$isChanged = false;
  }

  private transferSpring({ $settings: settings }: Connector, spring: DampedSpring): void {
    [spring.anchorAX, spring.anchorAY] = anchorOn(spring.a, settings.anchorA);
    [spring.anchorBX, spring.anchorBY] = anchorOn(spring.b, settings.anchorB!);
    [spring.axisX, spring.axisY] = settings.line ?? [0, 0];
    spring.stiffness = settings.stiffness!;
    spring.restLength = settings.restLength ?? 0;
    spring.damping = settings.damping;
    spring.breakForce = (settings.breakForce ?? Infinity) / this.host.spaceModel.metresPerUnit;
  }
}
