// An object with a body. Its built-in attributes read and write its `PhysicalState`, and note what has changed.
import { cosDeg, directionDeg, sinDeg } from '../math/angles.ts';
import { hypot } from '../math/portable.ts';
import { addAccessors, clamp, fieldsOf } from './entity.ts';
import { Fault } from './fault.ts';
import { checkGround, isGround, profileOf } from './ground.ts';
import { inertiaPerMass } from './inertia.ts';
import { AorObject } from './object.ts';
import { refuseWithP2 } from './p2-limits.ts';
import { Changed, PhysicalState } from './physical-state.ts';
import type { Run } from './run.ts';
import { TRAITS, finite, storeTrait, writeTrait, type TraitName } from './traits.ts';

interface Vector {
  x: number;
  y: number;
  z: number;
}

function refuseMove(x: unknown, y: unknown): void {
  finite(x, 'x');
  finite(y, 'y');
}

export class PhysicalObject extends AorObject {
  declare readonly $state: PhysicalState;

  constructor(run: Run, id: number) {
    super(run, id);
    this.$state = new PhysicalState(this, this.$type);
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
    this.$state.changed |= Changed.velocity;
  }

  get vy(): number {
    return this.$state.vy;
  }

  set vy(value: number) {
    this.$state.vy = finite(value, 'vy');
    this.$state.changed |= Changed.velocity;
  }

  get rotZ(): number {
    return this.$state.rotZ;
  }

  set rotZ(value: number) {
    this.$state.rotZ = finite(value, 'rotZ');
    this.$state.changed |= Changed.rotZ;
  }

  get omegaZ(): number {
    return this.$state.omegaZ;
  }

  set omegaZ(value: number) {
    this.$state.omegaZ = finite(value, 'omegaZ');
    this.$state.changed |= Changed.omegaZ;
  }

  get radius(): number {
    return this.$state.traits.width / 2;
  }

  set radius(value: number) {
    const state = this.$state;
    writeTrait(state, 'width', 2 * finite(value, 'radius'));
    if (!state.traits.shapeIsStated) storeTrait(state, 'shape2D', 'circle', Changed.shape);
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
    const spin = ((omegaZ * Math.PI) / 180) * this.$run.spaceModel.metresPerUnit;
    return ((traits.m || 1) * (vx * vx + vy * vy + inertiaPerMass(traits) * spin * spin)) / 2;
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
    this.$run.space.move(this.$state, x, y);
  }

  /** Along the heading `rotZ`; on a grid, to the nearest cell. */
  forward(distance: number): void {
    const { x, y, rotZ } = this.$state;
    const [toX, toY] = [x + distance * cosDeg(rotZ), y + distance * sinDeg(rotZ)];
    if (this.$run.grid) this.$moveTo(Math.round(toX), Math.round(toY));
    else this.$moveTo(toX, toY);
  }

  turn(degrees: number): void {
    this.rotZ += degrees;
  }

  /** In newtons. Forces add up, act throughout the next physics phase, and then end. */
  applyForce(fx: number, fy: number): void {
    const load = this.$load('applyForce');
    load.fx += finite(fx, 'fx');
    load.fy += finite(fy, 'fy');
  }

  /** In newton metres, counter-clockwise. */
  applyTorque(torque: number): void {
    this.$load('applyTorque').torque += finite(torque, 'A torque');
  }

  /** In newton seconds. It changes the velocity at once, unless nothing can push the body. */
  applyImpulse(jx: number, jy: number): void {
    const { traits } = this.$state;
    const [dvx, dvy] = [finite(jx, 'jx') / (traits.m || 1), finite(jy, 'jy') / (traits.m || 1)];
    if (this.$run.grid) throw new Fault('no-physics', 'applyImpulse has no meaning on a grid');
    if (traits.physicsType === 'INFINITE_MASS' || traits.physicsType === 'KINEMATIC' || isGround(traits.shape2D))
      return;
    this.vx += dvx;
    this.vy += dvy;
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
    this.$state.changed |= Changed.load;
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

  override $complete(): void {
    const state = this.$state;
    if (this.$name === 'Plane' && !state.traits.shapeIsStated) storeTrait(state, 'shape2D', 'plane', Changed.shape);
    if (state.traits.curve !== null && !state.traits.shapeIsStated)
      storeTrait(state, 'shape2D', 'curve', Changed.shape);
    if (state.type.hasBounds) this.$clamp();
    if (state.traits.shape2D === 'curve') refuseWithP2(this.$run.spaceModel, 'curves');
    checkGround(state);
  }

  override $depart(): void {
    const { connectors } = this.$state;
    if (connectors !== null) for (const connector of connectors) this.$run.destroy(connector);
  }
}

const TRAIT_NAMES = Object.keys(TRAITS) as TraitName[];
const MOTION_NAMES = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ'];
/** Those that are data. */
export const PHYSICAL_ATTRIBUTES: readonly string[] = [...MOTION_NAMES, ...TRAIT_NAMES.filter((n) => n !== 'curve')];

for (const name of TRAIT_NAMES) {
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
