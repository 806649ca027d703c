// A p2 Body whose position is its centre of mass, with a record in the core's table of bodies.
import type { Point } from '../math/points.ts';
import { cos, sin } from '../math/portable.ts';
import type { CoreState } from './core-state.ts';
import { Field, Flag, Reserved } from './core/layout.ts';
import { Curve } from './curve.ts';
import { sendCollider, type Collider } from './collider.ts';
import { Body } from './p2.ts';
import { refuse } from './refusals.ts';
import { Disc, HalfPlane, Hull, type AnyShape } from './shapes.ts';

/** A kinematic body moves by its own velocity, and nothing pushes it. */
export type Mobility = 'free' | 'kinematic' | 'fixed';

/** What a body needs of its world. */
interface WriteListener {
  /** Does `write`, which changes `field` of the body's record on behalf of a library module. */
  writeFromOutside(body: RigidBody, field: Field, write: () => void): void;
}

/** Where a slot's record starts among the core's `bodies`. */
export const offsetOf = (slot: number): number => (slot + Reserved.bodies) * Field.count;
/** Where the flags of the record at `offset` are among the core's `bodyFlags`. */
export const flagsAt = (offset: number): number => 2 * (offset + Field.flags);

const ORIGIN: Point = [0, 0];

export abstract class RigidBody extends Body {
  declare shapes: AnyShape[];
  readonly core: CoreState;
  /** Rises with the order of creation. */
  readonly serial: number;
  /** Whatever the body stands for. The engine never looks at it. */
  readonly owner: unknown;
  /** Its index in `world.bodies`, or -1 once it has been removed. */
  slot: number;
  isDisc = false;
  /** Whether its position lies inside one of its polygons. */
  holdsCentre = false;
  /** The centre of mass in the frame that the collider was described in. */
  centroid = ORIGIN;
  private inertiaPerMass = 0;

  constructor(core: CoreState, slot: number, serial: number, owner: unknown) {
    super({ type: Body.DYNAMIC });
    this.core = core;
    this.slot = slot;
    this.serial = serial;
    this.owner = owner;
  }

  get isPlane(): boolean {
    return this.shapes[0] instanceof HalfPlane;
  }

  get isMovable(): boolean {
    return !this.is(Flag.immovable);
  }

  /** Fixed, and not kinematic. */
  get isAtRest(): boolean {
    return this.is(Flag.fixed) && !this.is(Flag.kinematic);
  }

  /** From the origin of the collider to the centre of mass, along the axes of the world. */
  get centroidOffsetX(): number {
    return this.read(Field.cos) * this.centroid[0] - this.read(Field.sin) * this.centroid[1];
  }

  get centroidOffsetY(): number {
    return this.read(Field.sin) * this.centroid[0] + this.read(Field.cos) * this.centroid[1];
  }

  read(field: Field): number {
    return this.core.bodies[offsetOf(this.slot) + field];
  }

  write(field: Field, value: number): void {
    this.core.bodies[offsetOf(this.slot) + field] = value;
  }

  is(flags: Flag): boolean {
    return (this.core.bodyFlags[flagsAt(offsetOf(this.slot))] & flags) !== 0;
  }

  mark(flags: Flag, isSet = true): void {
    const { bodyFlags } = this.core;
    const at = flagsAt(offsetOf(this.slot));
    bodyFlags[at] = isSet ? bodyFlags[at] | flags : bodyFlags[at] & ~flags;
  }

  /** The caller gives the cosine and sine, which it may know exactly where radians cannot. */
  setAngle(angle: number, cos: number, sin: number): void {
    this.write(Field.angle, angle);
    this.write(Field.cos, cos);
    this.write(Field.sin, sin);
  }

  /** Writes to the record on behalf of a library module. */
  assign(field: Field, value: number): void {
    this.writeChecked(field, value, () => {
      if (field === Field.angle) this.setAngle(value, cos(value), sin(value));
      else this.write(field, value);
    });
  }

  /** Likewise for a force, which adds to what rules have applied in the meantime. */
  addTo(field: Field, value: number): void {
    this.writeChecked(field, value, () => this.write(field, this.read(field) + value));
  }

  private writeChecked(field: Field, value: number, write: () => void): void {
    if (this.slot < 0) refuse('Writing to a removed body', 'Its object has been destroyed.');
    if (!Number.isFinite(value)) throw new RangeError(`The motion of a body must be finite, but got ${value}`);
    (this.world as unknown as WriteListener).writeFromOutside(this, field, write);
  }

  /** Turns the shapes as the body lies, for whoever measures them next. */
  orient(): void {
    if (this.isDisc) return;
    const [cos, sin] = [this.read(Field.cos), this.read(Field.sin)];
    for (const shape of this.shapes) if (!(shape instanceof Curve)) shape.turn(cos, sin);
  }

  /** Ground is never free, and a collider without an area is never solid: `pointSize` is its size. `setMass` must follow. */
  setCollider(collider: Collider, mobility: Mobility, isSolid: boolean, pointSize: number): void {
    this.centroid = collider.centroid;
    this.inertiaPerMass = collider.inertiaPerMass;
    this.isDisc = collider.shapes[0] instanceof Disc && !collider.rounded;
    this.holdsCentre = collider.shapes.some((shape) => shape instanceof Hull && shape.holdsOrigin);
    this.mark(Flag.fixed, mobility !== 'free' || collider.isGround === true);
    this.mark(Flag.kinematic, mobility === 'kinematic');
    this.mark(Flag.solid, isSolid && collider.size > 0);
    this.mark(Flag.offCentre, collider.centroid[0] !== 0 || collider.centroid[1] !== 0);
    if (this.is(Flag.fixed)) this.mark(Flag.halted, false);
    this.write(Field.size, this.isAtRest ? Infinity : collider.size || pointSize);
    this.shapes = [];
    for (const shape of collider.shapes)
      Body.prototype.addShape.call(this, shape, shape instanceof Disc ? shape.offset : undefined);
    // An array that has been pushed to keeps room for sixteen more.
    this.shapes = this.shapes.slice();
    sendCollider(collider, this.core.exports, this.slot + Reserved.bodies);
  }

  /** Also to be called when the body has been released. An immovable body keeps its mass, with which it may attract. */
  setMass(mass: number, fixedRotation: boolean, inertia = mass * this.inertiaPerMass): void {
    this.write(Field.invMass, this.isMovable ? 1 / mass : 0);
    this.write(Field.invInertia, this.isMovable && inertia > 0 && !fixedRotation ? 1 / inertia : 0);
    this.showMass(mass, inertia, fixedRotation);
  }

  /** One of p2's three types. */
  protected get p2Type(): number {
    return this.isMovable ? Body.DYNAMIC : this.is(Flag.kinematic) ? Body.KINEMATIC : Body.STATIC;
  }

  /** p2's own shares the mass equally among the shapes, and forgets the mass of a static body. */
  override updateMassProperties(): void {}

  /** Gives p2's fields what `setMass` has set. */
  protected abstract showMass(mass: number, inertia: number, fixedRotation: boolean): void;

  /** The synchronizer calls it when it has written to the record. */
  abstract noteTransfer(): void;
}
