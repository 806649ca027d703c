// An object with a body. Its built-in attributes read and write its `PhysicalState`, and note what has changed.
import { cosDeg, directionDeg, sinDeg } from '../math/angles.ts';
import { addAccessors, clamp, fieldsOf } from './entity.ts';
import { inertiaPerMass } from './inertia.ts';
import { AorObject } from './object.ts';
import { Changed, PhysicalState } from './physical-state.ts';
import type { Run } from './run.ts';
import { TRAITS, finite, storeTrait, writeTrait, type TraitName } from './traits.ts';

interface Vector {
  x: number;
  y: number;
  z: number;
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
    const { space } = this.$run;
    const state = this.$state;
    state.x = space.wrapX(finite(x, 'x'));
    state.y = space.wrapY(finite(y, 'y'));
    if (state.type.hasBounds) this.$clamp();
    space.noteMove(state);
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
    if (state.type.hasBounds) this.$clamp();
  }
}

const TRAIT_NAMES = Object.keys(TRAITS) as TraitName[];
const MOTION_NAMES = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ'];
export const PHYSICAL_ATTRIBUTES: readonly string[] = [...MOTION_NAMES, ...TRAIT_NAMES];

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
