// The built-in attributes of a physical object. They live apart from the object, in one class for all types, so
// that loops over bodies meet a single layout however many types a scenario declares.
import type { Part } from '../../math/figures.ts';
import type { RoundBody } from '../../math/inertia.ts';
import type { Profile } from '../../math/profile.ts';
import type { AorObject, ObjectType } from './object.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { WrittenSlots } from './written-slots.ts';

export type Shape2D = 'rectangle' | 'circle' | 'polygon' | 'plane' | 'segment' | 'capsule' | 'curve';
export type PhysicsType = 'NORMAL' | 'INFINITE_MASS' | 'KINEMATIC' | 'IMMATERIAL' | 'PHANTOM';
export type MaterialType = 'Wood' | 'Iron' | 'Aluminium' | 'Rubber' | 'Stone';

/** One that stands in for the function of a restored curve carries the pieces that were saved. */
export type CurveFunction = ((x: number) => unknown) & { readonly saved?: Profile };

/** The attributes that seldom change. Lengths are in space units, angles in degrees, the rest is SI. */
export interface Traits {
  shape2D: Shape2D;
  /** False while `shape2D` is only the default, which a `radius` or the name `Plane` may replace. */
  shapeIsStated: boolean;
  /** A circle's diameter. */
  width: number;
  height: number;
  /** A polygon's outline around the position; `parsePoints` accepts it. */
  points: string;
  /** A curve's height as a function of x, its range, and the pieces fitted to it, or null until they are needed. */
  curve: CurveFunction | null;
  x0: number;
  x1: number;
  profile: Profile | null;
  /** Those of its type, if it is compound. `width` and `height` then are of a box around them. */
  parts: readonly Part[] | null;
  physicsType: PhysicsType;
  /** A number is in kg m². */
  inertia: RoundBody | number;
  fixedRotation: boolean;
  belt: number;
  layer: number;
  sensor: boolean;
  maxSpeed: number | null;
  /** A movable body with 0 behaves as if it had 1. */
  m: number;
  /** In kg/m², and the mass that it gives the present shape, or 0. */
  density: number | null;
  massOfArea: number;
  /** What `drive` was last given, in m/s. */
  leftWheel: number;
  rightWheel: number;

  ax: number;
  ay: number;
  alphaZ: number;
  materialType: MaterialType | null;
  /** Null where the scenario states none, and `materialType` decides. */
  restitution: number | null;
  friction: number | null;
  staticFriction: number | null;
  perceptionRadius: number;
  /** The full width of the field of view, 0 to 360. */
  perceptionAngle: number;
  /** The viewing direction, counter-clockwise from `rotZ`. */
  perceptionDirectionDeg: number;
  /** Any CSS colour, or empty. */
  color: string;
  label: string;
  /** The order of drawing, in two dimensions. */
  z: number;
  // The rest of the third dimension is kept for rules that compute such motion themselves.
  depth: number;
  vz: number;
  az: number;
  rotX: number;
  rotY: number;
  omegaX: number;
  omegaY: number;
  alphaX: number;
  alphaY: number;
}

export const DEFAULT_TRAITS: Readonly<Traits> = {
  shape2D: 'rectangle',
  shapeIsStated: false,
  width: 0,
  height: 0,
  points: '',
  curve: null,
  x0: 0,
  x1: 0,
  profile: null,
  parts: null,
  physicsType: 'NORMAL',
  inertia: 'disc',
  fixedRotation: false,
  belt: 0,
  layer: 0,
  sensor: false,
  maxSpeed: null,
  m: 0,
  density: null,
  massOfArea: 0,
  leftWheel: 0,
  rightWheel: 0,
  ax: 0,
  ay: 0,
  alphaZ: 0,
  materialType: null,
  restitution: null,
  friction: null,
  staticFriction: null,
  perceptionRadius: 0,
  perceptionAngle: 360,
  perceptionDirectionDeg: 0,
  color: '',
  label: '',
  z: 0,
  depth: 0,
  vz: 0,
  az: 0,
  rotX: 0,
  rotY: 0,
  omegaX: 0,
  omegaY: 0,
  alphaX: 0,
  alphaY: 0,
};

/** A body with no stated mass or density moves as one of 1 kg. */
export const massOf = (traits: Readonly<Traits>): number => traits.m || traits.massOfArea || 1;

/** Whether forces and impacts can move it. */
export const isMovable = ({ physicsType, shape2D }: Readonly<Traits>): boolean =>
  physicsType !== 'INFINITE_MASS' && physicsType !== 'KINEMATIC' && !isGround(shape2D);

/** Planes, segments and curves: the shapes that no force can move. */
export const isGround = (shape2D: string): boolean =>
  shape2D === 'plane' || shape2D === 'segment' || shape2D === 'curve';

/** Whether it stops other bodies, rays and lines of sight. */
export const isSolid = ({ physicsType, sensor }: Readonly<Traits>): boolean =>
  physicsType !== 'IMMATERIAL' && physicsType !== 'PHANTOM' && !sensor;

/** Bits of `PhysicalState.changed`. */
export const Changed = {
  position: 1,
  velocity: 2,
  rotZ: 4,
  omegaZ: 8,
  /** `ax`, `ay` or `alphaZ`. */
  acceleration: 16,
  /** `shape2D`, `width`, `height`, `points`, or anything else that the collider is made from. */
  shape: 32,
  mass: 64,
  /** `materialType`, `restitution`, `friction` or `belt`. */
  material: 128,
  /** One of the `perception*` attributes. */
  sensor: 256,
  /** `layer`, `sensor` or `maxSpeed`. */
  conduct: 512,
  load: 1024,
  everything: 2047,
} as const;

export class PhysicalState {
  /** The centre, in space units. */
  x: number;
  y: number;
  readonly type: ObjectType;
  /** What rules have written since the physics module last cleared this. Its own writes set no bit. */
  changed: number;
  /** Where the space's `BodyIndex` keeps this body, or 0. Negated once it has died. */
  indexSlot: number;
  isAlive: boolean;
  /** Degrees, counter-clockwise. */
  rotZ: number;
  readonly owner: PhysicalObject;
  /** Shared, with the type or with other bodies, until `ownTraits` is called. */
  traits: Readonly<Traits>;
  private ownsTraits: boolean;
  /** Rises with the order of creation, and is never used twice in a run. */
  serial: number;

  // Only a `MovingState` has room for these. Any other reads them from the prototype until they are written.
  /** Set by a physics module that wants to be told of writes. */
  declare written: WrittenSlots | null;
  /** The physics module's own index for this body, or -1. */
  declare slot: number;
  /** Metres per second, whatever the space unit; cells per step on a grid. */
  declare vx: number;
  declare vy: number;
  /** Degrees per second. */
  declare omegaZ: number;
  /** The connectors that end on it. */
  declare connectors: Set<AorObject> | null;
  /** What rules have applied for the next physics phase, in newtons and newton metres. */
  declare load: { fx: number; fy: number; torque: number } | null;

  /** Fields lie in memory in the order in which they are first assigned. What a move or a death needs comes first. */
  constructor(owner: PhysicalObject, type: ObjectType) {
    this.x = 0;
    this.y = 0;
    this.type = type;
    this.changed = Changed.everything;
    this.indexSlot = 0;
    this.isAlive = false;
    this.owner = owner;
    this.traits = type.traits;
    this.ownsTraits = false;
    this.serial = 0;
    this.rotZ = 0;
  }

  /** A rule has written what these bits of `Changed` stand for. */
  note(bits: number): void {
    this.changed |= bits;
    if (this.written !== null) this.written.add(this.slot);
  }

  /** The traits, for writing. */
  ownTraits(): Traits {
    if (!this.ownsTraits) this.traits = { ...this.traits };
    this.ownsTraits = true;
    return this.traits;
  }

  /** Drops its own traits if they equal the other's, as they do where an expression gives all bodies one value. */
  shareTraitsWith(other: PhysicalState): void {
    const { traits, type } = this;
    if (traits === type.traits || other.traits === type.traits || other.type !== type) return;
    for (const name in traits) if (!Object.is(traits[name as keyof Traits], other.traits[name as keyof Traits])) return;
    this.traits = other.traits;
    this.ownsTraits = other.ownsTraits = false;
  }
}

function bringToRest(state: PhysicalState): void {
  state.vx = 0;
  state.vy = 0;
  state.omegaZ = 0;
  state.slot = -1;
  state.written = null;
  state.connectors = null;
  state.load = null;
}

bringToRest(PhysicalState.prototype);

/** Bodies on a grid seldom move by themselves. They do without these fields, and so more of them fit in the cache. */
export class MovingState extends PhysicalState {
  constructor(owner: PhysicalObject, type: ObjectType) {
    super(owner, type);
    bringToRest(this);
  }
}

export const canSee = ({ type, traits }: PhysicalState): boolean => type.senses !== null && traits.perceptionRadius > 0;
