// A p2 Body whose position is its centre of mass, and whose motion lives in its world's body table.
import { cos, sin } from '../math/portable.ts';
import { Field, Flag } from './body-table.ts';
import type { Figure } from './figure.ts';
import { Body } from './p2.ts';
import { Disc, HalfPlane, Hull, type AnyShape } from './shapes.ts';
import type { TunedWorld } from './world.ts';

export interface Surface {
  readonly restitution: number;
  readonly friction: number;
  /** A stated value overrules the other body's, unless that is stated too. */
  readonly statesRestitution: boolean;
  readonly statesFriction: boolean;
}

const SMOOTH: Surface = { restitution: 0, friction: 0, statesRestitution: false, statesFriction: false };

export class RigidBody extends Body {
  declare world: TunedWorld;
  declare shapes: AnyShape[];
  /** Views on the body table, as `record` is. */
  declare position: Float64Array;
  declare velocity: Float64Array;
  record!: Float64Array;
  /** Where `record` starts in the table. */
  offset = 0;
  /** Rises with the order of creation, and names the body in pair tables. */
  readonly serial: number;
  /** Whatever the body stands for. The engine never looks at it. */
  readonly owner: unknown;
  /** Its index in `world.bodies`. */
  slot = -1;
  /** Its index in the running solver, or -1. */
  solverIndex = -1;
  isBorder = false;
  /** Whether the world's `admits` has a say in what it collides with. */
  isSelective = false;
  isDisc = false;
  isPlane = false;
  surface = SMOOTH;
  /** The displacement by which the solver undoes overlaps in this step. */
  pushX = 0;
  pushY = 0;
  pushAngle = 0;
  /** The centre of mass in the frame that the figure was described in. */
  private centroidX = 0;
  private centroidY = 0;
  private inertiaPerMass = 0;

  constructor(world: TunedWorld, serial: number, owner: unknown) {
    super({ type: Body.DYNAMIC });
    this.world = world;
    this.serial = serial;
    this.owner = owner;
    world.table.admit(this);
  }

  // p2's constructor sets these two, and updates the mass properties, before the body has a record.
  override get angle(): number {
    return this.record[Field.angle];
  }

  override set angle(angle: number) {
    if (this.world !== null) this.record[Field.angle] = angle;
  }

  override get angularVelocity(): number {
    return this.record[Field.angularVelocity];
  }

  override set angularVelocity(angularVelocity: number) {
    if (this.world !== null) this.record[Field.angularVelocity] = angularVelocity;
  }

  /** Of `angle`, as of the last `orient`. */
  get cos(): number {
    return this.record[Field.cos];
  }

  get sin(): number {
    return this.record[Field.sin];
  }

  get grain(): number {
    return this.record[Field.grain];
  }

  get margin(): number {
    return this.record[Field.margin];
  }

  get isMovable(): boolean {
    return !this.is(Flag.immovable);
  }

  /** From the origin of the figure to the centre of mass, along the axes of the world, as of the last `orient`. */
  get centroidOffsetX(): number {
    return this.cos * this.centroidX - this.sin * this.centroidY;
  }

  get centroidOffsetY(): number {
    return this.sin * this.centroidX + this.cos * this.centroidY;
  }

  is(flags: Flag): boolean {
    return (this.record[Field.flags] & flags) !== 0;
  }

  mark(flag: Flag, isSet: boolean): void {
    const flags = this.record[Field.flags];
    this.record[Field.flags] = isSet ? flags | flag : flags & ~flag;
  }

  attach(numbers: Float64Array, offset: number): void {
    this.offset = offset;
    // The record starts with x and y, so it serves as the position too.
    this.position = this.record = numbers.subarray(offset, offset + Field.size);
    this.velocity = numbers.subarray(offset + Field.velocityX, offset + Field.velocityY + 1);
  }

  /** A plane is always fixed, and a figure without an area is never solid. `setAngle` must follow. */
  setFigure(figure: Figure, isFixed: boolean, isSolid: boolean): void {
    const { record } = this;
    [this.centroidX, this.centroidY] = figure.centroid;
    this.inertiaPerMass = figure.inertiaPerMass;
    this.isDisc = figure.shapes[0] instanceof Disc;
    this.isPlane = figure.shapes[0] instanceof HalfPlane;
    this.mark(Flag.fixed, isFixed || this.isPlane);
    this.mark(Flag.solid, isSolid && figure.size > 0);
    this.mark(Flag.offCentre, this.centroidX !== 0 || this.centroidY !== 0);
    this.shapes = [];
    for (const shape of figure.shapes) this.addShape(shape);
    record[Field.boundingRadius] = this.boundingRadius;
    record[Field.grain] = record[Field.margin] = this.is(Flag.fixed) ? Infinity : figure.size || this.world.pointGrain;
    record[Field.restingSpeed] = 0;
  }

  /** The caller gives the cosine and sine, which it may know exactly where radians cannot. */
  setAngle(angle: number, cosine: number, sine: number): void {
    const { record } = this;
    record[Field.angle] = record[Field.orientedAngle] = angle;
    record[Field.cos] = cosine;
    record[Field.sin] = sine;
    if (!this.isDisc) for (const shape of this.shapes) if (shape instanceof Hull) shape.turn(cosine, sine);
  }

  /** Brings `cos`, `sin` and the shapes up to date with `angle`. */
  orient(): void {
    const { angle } = this;
    if (angle !== this.record[Field.orientedAngle]) this.setAngle(angle, cos(angle), sin(angle));
  }

  /** p2's own shares the mass equally among the shapes, and forgets the mass of a static body. */
  override updateMassProperties(): void {
    if (this.world === null) return;
    const { isMovable } = this;
    this.type = isMovable ? Body.DYNAMIC : Body.STATIC;
    this.inertia = this.mass * this.inertiaPerMass;
    this.invMass = isMovable ? 1 / this.mass : 0;
    this.invInertia = isMovable && this.inertia > 0 ? 1 / this.inertia : 0;
  }

  /** The sweeper moves all bodies together, when p2 emits `postStep`. */
  override integrate(): void {}

  /** Bodies are driven by accelerations, which persist and need no division by the mass. */
  override setZeroForce(): void {}
}
