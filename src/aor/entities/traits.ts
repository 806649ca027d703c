// What may be written to the seldom changing attributes of a body, and whom a change concerns.
import { suggest } from '../../diagnostics/suggest.ts';
import { parsePoints } from '../../math/points.ts';
import { Fault } from '../common/fault.ts';
import { demandNoMass } from './ground.ts';
import { laminaOfBody } from './inertia.ts';
import { refuseWithP2 } from './p2-limits.ts';
import { Changed, type PhysicalState, type Traits } from './physical-state.ts';

/** Returns the value to store, or throws. */
export type Check = (value: unknown, name: string) => unknown;

function refuse(name: string, expected: string, value: unknown, hint?: string): never {
  const found = typeof value === 'string' ? `"${value}"` : String(value);
  throw new Fault('wrong-value', `${name} must be ${expected}, but is ${found}`, { hint });
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, 'a finite number', value);
}

function within(min: number, max = Infinity): Check {
  const expected = max === Infinity ? `at least ${min}` : `from ${min} to ${max}`;
  return (value, name) => {
    const number = finite(value, name);
    return number >= min && number <= max ? number : refuse(name, expected, value);
  };
}

export const notNegative = within(0) as (value: unknown, name: string) => number;

/** A list of so many numbers. A point may also be anything with `x` and `y`. */
export function numbers(value: unknown, name: string, count: number): readonly number[] {
  const { x, y } = (value ?? {}) as { x?: unknown; y?: unknown };
  const items: unknown[] = Array.isArray(value) ? [...(value as unknown[])] : [x, y];
  const isSound = items.length === count && items.every(Number.isFinite);
  return isSound ? Object.freeze(items as number[]) : refuse(name, `an array of ${count} finite numbers`, value);
}

export const truth: Check = (value, name) =>
  typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
const whole: Check = (value, name) => (Number.isInteger(value) ? value : refuse(name, 'a whole number', value));
const functionOfX: Check = (value, name) =>
  typeof value === 'function' ? value : refuse(name, 'a function such as (x) => x * x', value);

function oneOf(...words: string[]): Check {
  return (value, name) =>
    words.find((word) => word.toLowerCase() === String(value).trim().toLowerCase()) ??
    refuse(name, `one of ${words.join(', ')}`, value, suggest(String(value), words));
}

export function orNull(check: Check): Check {
  return (value, name) => (value === null ? null : check(value, name));
}

/** Takes pairs of numbers as well as AORSL's text. */
const outline: Check = (value, name) => {
  const text = Array.isArray(value) ? value.join(' ') : String(value);
  return parsePoints(text) ? text : refuse(name, 'pairs of numbers such as "0,2 -1,0 1,0"', value);
};

export type TraitName = Exclude<
  keyof Traits,
  'shapeIsStated' | 'profile' | 'parts' | 'massOfArea' | 'leftWheel' | 'rightWheel' | 'perceptionDirectionDeg'
>;

/** What the parts of a compound body take the place of. */
export const SHAPE_TRAITS = ['shape2D', 'width', 'height', 'radius', 'points', 'curve'];

const roundBody = oneOf('disc', 'sphere', 'hoop');
const momentOfInertia: Check = (value, name) =>
  typeof value !== 'number'
    ? roundBody(value, name)
    : finite(value, name) > 0
      ? value
      : refuse(name, 'above 0', value, 'For a body that never turns, set fixedRotation.');

export const TRAITS: Readonly<Record<TraitName, readonly [check: Check, changes: number]>> = {
  shape2D: [oneOf('rectangle', 'circle', 'polygon', 'plane', 'segment', 'capsule', 'curve'), Changed.shape],
  width: [within(0), Changed.shape],
  height: [within(0), Changed.shape],
  points: [outline, Changed.shape],
  x0: [finite, Changed.shape],
  x1: [finite, Changed.shape],
  curve: [functionOfX, Changed.shape],
  physicsType: [
    oneOf('NORMAL', 'INFINITE_MASS', 'KINEMATIC', 'IMMATERIAL', 'PHANTOM'),
    Changed.shape | Changed.mass | Changed.velocity | Changed.omegaZ | Changed.acceleration,
  ],
  inertia: [momentOfInertia, Changed.shape],
  fixedRotation: [truth, Changed.shape | Changed.acceleration],
  belt: [finite, Changed.material],
  layer: [whole, Changed.conduct],
  sensor: [truth, Changed.conduct],
  maxSpeed: [orNull(within(0)), Changed.conduct],
  m: [within(0), Changed.mass],
  density: [orNull(within(0)), Changed.mass],
  ax: [finite, Changed.acceleration],
  ay: [finite, Changed.acceleration],
  alphaZ: [finite, Changed.acceleration],
  materialType: [orNull(oneOf('Wood', 'Iron', 'Aluminium', 'Rubber', 'Stone')), Changed.material],
  restitution: [orNull(within(0)), Changed.material],
  friction: [orNull(within(0)), Changed.material],
  staticFriction: [orNull(within(0)), Changed.material],
  perceptionRadius: [within(0), Changed.sensor],
  perceptionAngle: [within(0, 360), Changed.sensor],
  color: [(value) => String(value), 0],
  label: [(value) => String(value), 0],
  z: [finite, 0],
  depth: [within(0), 0],
  vz: [finite, 0],
  az: [finite, 0],
  rotX: [finite, 0],
  rotY: [finite, 0],
  omegaX: [finite, 0],
  omegaY: [finite, 0],
  alphaX: [finite, 0],
  alphaY: [finite, 0],
};

/** A write that changes nothing leaves the traits shared with the type. */
export function storeTrait<K extends keyof Traits>(
  state: PhysicalState,
  name: K,
  value: Traits[K],
  bits: number,
): void {
  if (state.traits[name] === value) return;
  state.ownTraits()[name] = value;
  state.note(bits);
  if (name === 'sensor' && state.isAlive) state.owner.$run.space.noteChange(state);
  if (bits & Changed.shape) {
    state.ownTraits().profile = null;
    if (state.isAlive) state.owner.$run.space.noteShape(state);
  }
}

/** After the density or the shape has been given. */
export function weigh(state: PhysicalState): void {
  const { metresPerUnit } = state.owner.$run.spaceModel;
  const mass = (state.traits.density ?? 0) * laminaOfBody(state.traits).area * metresPerUnit * metresPerUnit;
  storeTrait(state, 'massOfArea', mass, Changed.mass);
}

export function writeTrait(state: PhysicalState, name: TraitName, value: unknown): void {
  const [check, bits] = TRAITS[name];
  if (state.traits.parts !== null && SHAPE_TRAITS.includes(name))
    throw new Fault('read-only', `A ${state.type.name} has the shape of its parts, so its ${name} cannot be written`);
  storeTrait(state, name, check(value, name) as never, bits);
  if (name === 'density' || (state.traits.density !== null && bits & Changed.shape)) weigh(state);
  if (name === 'staticFriction' && value !== null) refuseWithP2(state.owner.$run.spaceModel, 'static friction');
  if (name === 'shape2D') storeTrait(state, 'shapeIsStated', true, 0);
  if (name === 'shape2D' && state.isAlive && state.traits.shape2D === 'curve')
    refuseWithP2(state.owner.$run.spaceModel, 'curves');
  if (name === 'm' && state.isAlive) demandNoMass(state.traits);
}
