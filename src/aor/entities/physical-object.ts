// An object with a body. Its built-in attributes read and write its `PhysicalState`, and note what has changed.
import { DEGREES_PER_RADIAN, cosDeg, directionDeg, sinDeg } from '../../math/angles.ts';
import { hypot } from '../../math/portable.ts';
import type { ObjectRecord } from '../api/values.ts';
import { Fault } from '../common/fault.ts';
import type { Located, SpaceModel } from '../common/space-model.ts';
import { addAccessors, clamp, fieldsOf } from './entity.ts';
import { checkGround, profileOf } from './ground.ts';
import { centreOfMass, inertiaPerMass } from './inertia.ts';
import { AorObject, type ObjectHost } from './object.ts';
import { refuseWithP2 } from './p2-limits.ts';
import { Changed, isGround, isMovable, massOf, MovingState, PhysicalState } from './physical-state.ts';
import { plainValue } from './records.ts';
import { TRAITS, finite, storeTrait, weigh, writeTrait, type TraitName } from './traits.ts';

interface Vector {
  x: number;
  y: number;
  z: number;
}

function refuseMove(x: unknown, y: unknown): void {
  finite(x, 'x');
  finite(y, 'y');
}

/** The cosine of 60° is a hair above a half, and that of 120° a hair less than a half below 0. */
const ROUNDING = 1e-9;

/** The cell nearest to `from + offset`. Of two equally near it is the farther on, so that no direction is favoured. */
function cellAlong(from: number, offset: number): number {
  return Math.round(from + offset + Math.sign(offset) * ROUNDING) + 0;
}

export interface BodyHost extends ObjectHost {
  readonly spaceModel: SpaceModel;
  /** Whether bodies are likely to have velocities. It only decides their layout in memory. */
  readonly hasMotion: boolean;
  readonly space: {
    dx(from: Located, to: Located): number;
    dy(from: Located, to: Located): number;
    confine(body: PhysicalState): void;
    noteMove(body: PhysicalState): void;
    noteShape(body: PhysicalState): void;
    noteTurn(body: PhysicalState): void;
    noteChange(body: PhysicalState): void;
  };
  readonly percepts: { of(agent: PhysicalState): PhysicalState[] };
  readonly lifecycle: { destroy(object: AorObject): void };
}

function destroyAll({ lifecycle }: BodyHost, objects: Iterable<AorObject>): void {
  for (const object of objects) lifecycle.destroy(object);
}

export class PhysicalObject extends AorObject {
  declare readonly $run: BodyHost;
  declare readonly $state: PhysicalState;

  constructor(run: BodyHost, id: number) {
    super(run, id);
    this.$state = run.hasMotion === true ? new MovingState(this, this.$type) : new PhysicalState(this, this.$type);
  }

  get x(): number {
    return this.$state.x;
  }

  set x(value: number) {
    this.$state.x = finite(value, 'x');
    this.$run.space.noteMove(this.$state);
  }

  get y(): number {
    return this.$state.y;
  }

  set y(value: number) {
    this.$state.y = finite(value, 'y');
    this.$run.space.noteMove(this.$state);
  }

  get vx(): number {
    return this.$state.vx;
  }

  set vx(value: number) {
    this.$state.vx = finite(value, 'vx');
    this.$state.note(Changed.velocity);
  }

  get vy(): number {
    return this.$state.vy;
  }

  set vy(value: number) {
    this.$state.vy = finite(value, 'vy');
    this.$state.note(Changed.velocity);
  }

  get rotZ(): number {
    return this.$state.rotZ;
  }

  set rotZ(value: number) {
    this.$state.rotZ = finite(value, 'rotZ');
    this.$state.note(Changed.rotZ);
    this.$run.space.noteTurn(this.$state);
  }

  get omegaZ(): number {
    return this.$state.omegaZ;
  }

  set omegaZ(value: number) {
    this.$state.omegaZ = finite(value, 'omegaZ');
    this.$state.note(Changed.omegaZ);
  }

  /** The mass that it moves with. Only on a plane and on lanes does a mass play a part. */
  get m(): number {
    const { traits } = this.$state;
    if (traits.m > 0 || traits.massOfArea > 0) return massOf(traits);
    const { kind, hasAorslDefaults } = this.$run.spaceModel;
    return !hasAorslDefaults && (kind === 'plane' || kind === 'lanes') && isMovable(traits) ? massOf(traits) : 0;
  }

  set m(value: number) {
    writeTrait(this.$state, 'm', value);
  }

  get radius(): number {
    return this.$state.traits.width / 2;
  }

  set radius(value: number) {
    const state = this.$state;
    writeTrait(state, 'width', 2 * finite(value, 'radius'));
    if (!state.traits.shapeIsStated) storeTrait(state, 'shape2D', 'circle', Changed.shape);
    if (state.traits.density !== null) weigh(state);
  }

  /** A vector in the body's own frame. */
  get perceptionDirection(): number[] {
    const angleDeg = this.$state.traits.perceptionDirectionDeg;
    return [cosDeg(angleDeg), sinDeg(angleDeg)];
  }

  set perceptionDirection([x, y = 0]: number[]) {
    const angleDeg = directionDeg(finite(x, 'perceptionDirection'), finite(y, 'perceptionDirection'));
    storeTrait(this.$state, 'perceptionDirectionDeg', angleDeg, Changed.sensor);
  }

  get speed(): number {
    const { vx, vy } = this.$state;
    return Math.sqrt(vx * vx + vy * vy);
  }

  /** In joules, spin included. */
  get kineticEnergy(): number {
    const { vx, vy, omegaZ, traits } = this.$state;
    const { metresPerUnit } = this.$run.spaceModel;
    const spin = ((omegaZ * Math.PI) / 180) * metresPerUnit;
    return (massOf(traits) * (vx * vx + vy * vy + inertiaPerMass(traits, metresPerUnit) * spin * spin)) / 2;
  }

  get perceived(): PhysicalObject[] {
    return this.$run.percepts.of(this.$state).map((state) => state.owner);
  }

  /** Wraps on a torus. */
  moveTo(x: number, y: number): void {
    this.$moveTo(x, y);
  }

  $moveTo(x: number, y: number): void {
    // Both are checked first, since code may catch the fault, and the space would not know of half a move.
    if (!(Number.isFinite(x) && Number.isFinite(y))) refuseMove(x, y);
    const body = this.$state;
    body.x = x;
    body.y = y;
    this.$run.space.confine(body);
  }

  /** Along the heading `rotZ`; on a grid, to the nearest cell. */
  forward(distance: number): void {
    const { x, y, rotZ } = this.$state;
    const [dx, dy] = [distance * cosDeg(rotZ), distance * sinDeg(rotZ)];
    if (this.$run.spaceModel.kind === 'grid') this.$moveTo(cellAlong(x, dx), cellAlong(y, dy));
    else this.$moveTo(x + dx, y + dy);
  }

  turn(degrees: number): void {
    this.rotZ += degrees;
  }

  /** In newtons, at a point of the world or else the centre of mass. Forces add up, and act throughout the next physics phase. */
  applyForce(fx: number, fy: number, x?: number, y?: number): void {
    const load = this.$load('applyForce');
    const torque = this.$moment(finite(fx, 'fx'), finite(fy, 'fy'), x, y);
    load.fx += fx;
    load.fy += fy;
    load.torque += torque;
  }

  /** In newton metres, counter-clockwise. */
  applyTorque(torque: number): void {
    this.$load('applyTorque').torque += finite(torque, 'A torque');
  }

  /** In newton seconds. It changes the velocity at once, unless nothing can push the body. */
  applyImpulse(jx: number, jy: number, x?: number, y?: number): void {
    const { traits } = this.$state;
    const [dvx, dvy] = [finite(jx, 'jx') / massOf(traits), finite(jy, 'jy') / massOf(traits)];
    if (this.$run.spaceModel.kind === 'grid') throw new Fault('no-physics', 'applyImpulse has no meaning on a grid');
    const moment = this.$moment(jx, jy, x, y);
    if (!isMovable(traits)) return;
    this.vx += dvx;
    this.vy += dvy;
    const { metresPerUnit } = this.$run.spaceModel;
    const inertia = moment && massOf(traits) * inertiaPerMass(traits, metresPerUnit) * metresPerUnit * metresPerUnit;
    if (inertia > 0) this.omegaZ += (moment / inertia) * DEGREES_PER_RADIAN;
  }

  /** Of a force or an impulse at a point, about the centre of mass and with the lever in metres. 0 without a point. */
  private $moment(alongX: number, alongY: number, x?: number, y?: number): number {
    if (x === undefined && y === undefined) return 0;
    const { space, spaceModel } = this.$run;
    const [centreX, centreY] = centreOfMass(this.$state);
    const [centre, point] = [
      { x: centreX, y: centreY },
      { x: finite(x, 'x'), y: finite(y, 'y') },
    ];
    return (space.dx(centre, point) * alongY - space.dy(centre, point) * alongX) * spaceModel.metresPerUnit;
  }

  /** What a type with a `Drive` has as `drive`. */
  $drive(left: number, right: number): void {
    const speeds = [finite(left, 'The speed of the left wheel'), finite(right, 'The speed of the right wheel')];
    // As an applied force does, it sets a halted body free.
    storeTrait(this.$state, 'leftWheel', speeds[0], Changed.load);
    storeTrait(this.$state, 'rightWheel', speeds[1], Changed.load);
  }

  heightAt(x: number): number {
    return profileOf(this.$state).heightAt(this.$onCurve(x));
  }

  /** Of the tangent of a curve, in degrees. */
  angleAt(x: number): number {
    return directionDeg(1, profileOf(this.$state).slopeAt(this.$onCurve(x)));
  }

  /** The centre of a ball that lies on a curve and touches it at `x`. */
  centerAt(x: number, radius: number): { x: number; y: number } {
    const slope = profileOf(this.$state).slopeAt(this.$onCurve(x));
    const rise = finite(radius, 'radius') / hypot(1, slope);
    return { x: x - slope * rise, y: profileOf(this.$state).heightAt(x) + rise };
  }

  private $onCurve(x: number): number {
    const { x0, x1 } = this.$state.traits;
    if (x >= x0 && x <= x1) return x;
    throw new Fault('wrong-value', `The curve runs from x = ${x0} to ${x1}, so it has no point at ${x}`);
  }

  private $load(call: string): NonNullable<PhysicalState['load']> {
    const { kind, autoKinematics } = this.$run.spaceModel;
    if (kind !== 'plane' || !autoKinematics)
      throw new Fault('no-physics', `${call} needs a two-dimensional space with physics="true"`);
    this.$state.note(Changed.load);
    return (this.$state.load ??= { fx: 0, fy: 0, torque: 0 });
  }

  getPos(): Vector {
    return { x: this.x, y: this.y, z: this.$state.traits.z };
  }

  getV(): Vector {
    return { x: this.vx, y: this.vy, z: this.$state.traits.vz };
  }

  getA(): Vector {
    const { ax, ay, az } = this.$state.traits;
    return { x: ax, y: ay, z: az };
  }

  getRot(): Vector {
    const { rotX, rotY } = this.$state.traits;
    return { x: rotX, y: rotY, z: this.rotZ };
  }

  /** Brings the built-in attributes back within their bounds. */
  $clamp(): void {
    const { bounds } = this.$type;
    for (const name in bounds) {
      const value = fieldsOf(this)[name] as number;
      const clamped = clamp(value, ...bounds[name]);
      if (clamped !== value) fieldsOf(this)[name] = clamped;
    }
  }

  override $record(): ObjectRecord {
    const record = super.$record();
    for (const name of PHYSICAL_ATTRIBUTES) if (!(name in record)) record[name] = fieldsOf(this)[name];
    for (const name of this.$type.sensorNames ?? []) record[name] = plainValue(fieldsOf(this)[name]);
    return record;
  }

  override $complete(): void {
    const { traits, type } = this.$state;
    const isOrdinary = traits.curve === null && traits.density === null && !isGround(traits.shape2D);
    if (!isOrdinary || type.hasBounds === true || this.$name === 'Plane') this.$completeUnusual();
  }

  private $completeUnusual(): void {
    const state = this.$state;
    if (this.$name === 'Plane' && !state.traits.shapeIsStated) storeTrait(state, 'shape2D', 'plane', Changed.shape);
    if (state.traits.curve !== null && !state.traits.shapeIsStated)
      storeTrait(state, 'shape2D', 'curve', Changed.shape);
    if (state.type.hasBounds) this.$clamp();
    if (state.traits.density !== null) weigh(state);
    if (state.traits.shape2D === 'curve') refuseWithP2(this.$run.spaceModel, 'curves');
    checkGround(state);
  }

  override $depart(): void {
    const { connectors } = this.$state;
    if (connectors !== null) destroyAll(this.$run, connectors);
  }
}

const TRAIT_NAMES = Object.keys(TRAITS) as TraitName[];
const MOTION_NAMES = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ'];
/** Those that are data. */
export const PHYSICAL_ATTRIBUTES: readonly string[] = [...MOTION_NAMES, ...TRAIT_NAMES.filter((n) => n !== 'curve')];

for (const name of TRAIT_NAMES.filter((each) => each !== 'm')) {
  Object.defineProperty(PhysicalObject.prototype, name, {
    get(this: PhysicalObject): unknown {
      return this.$state.traits[name];
    },
    set(this: PhysicalObject, value: unknown): void {
      writeTrait(this.$state, name, value);
    },
  });
}

addAccessors(PhysicalObject.prototype, [
  ...PHYSICAL_ATTRIBUTES,
  ...['radius', 'perceptionDirection', 'speed', 'kineticEnergy', 'perceived'],
  ...['x', 'y', 'z'].map((axis) => ({ name: `_${axis}`, field: axis, type: 'Float' })),
  ...['X', 'Y', 'Z'].map((axis) => ({ name: `rotationAngle${axis}`, field: `rot${axis}`, type: 'Float' })),
]);
