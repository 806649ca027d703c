// A p2 Body whose position is its centre of mass, and whose motion lives in its world's body table.
import { cos, sin } from '../math/portable.ts';
import { Field, Flag } from './body-table.ts';
import { Curve } from './curve.ts';
import type { Figure } from './figure.ts';
import { AABB, Body, shareFields, type Vector } from './p2.ts';
import { Disc, HalfPlane, Hull, type AnyShape } from './shapes.ts';
import type { TunedWorld } from './world.ts';

export interface Surface {
  readonly restitution: number;
  readonly friction: number;
  /** A stated value overrules the other body's, unless that is stated too. */
  readonly statesRestitution: boolean;
  readonly statesFriction: boolean;
  /** The speed at which it runs clockwise around the body. */
  readonly belt: number;
}

/** A driven body moves by its own velocity, and nothing pushes it. */
export type Mobility = 'free' | 'driven' | 'fixed';

const NO_FORCE: Vector = [0, 0];
const SMOOTH: Surface = { restitution: 0, friction: 0, statesRestitution: false, statesFriction: false, belt: 0 };

export class RigidBody extends Body {
  declare world: TunedWorld;
  declare shapes: AnyShape[];
  /** A view on the body table, as `record` is. */
  declare position: Float64Array;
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
  /** Whether its position lies inside one of its polygons. */
  holdsCentre = false;
  surface = SMOOTH;
  /** It collides only with bodies on the same one. */
  layer = 0;
  /** Holds with `Flag.capped`. */
  maxSpeed = 0;
  /** The centre of mass in the frame that the figure was described in. */
  private centroidX = 0;
  private centroidY = 0;
  private inertiaPerMass = 0;
  /** What `mark` has set in the record, which is two waits for memory farther away. */
  private flags = 0;

  constructor(world: TunedWorld, serial: number, owner: unknown) {
    super({ type: Body.DYNAMIC });
    this.world = world;
    this.serial = serial;
    this.owner = owner;
    this.clearForce();
    world.table.admit(this);
  }

  // p2's constructor sets these, and updates the mass properties, before the body has a record.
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

  override get boundingRadius(): number {
    return this.record[Field.boundingRadius];
  }

  override set boundingRadius(radius: number) {
    if (this.world !== null) this.record[Field.boundingRadius] = radius;
  }

  /** It follows from the mass and the figure. */
  override get inertia(): number {
    return this.mass * this.inertiaPerMass;
  }

  override set inertia(_: number) {}

  /** A new view each time, since one that is kept costs a hundred bytes a body. The engine reads the two parts. */
  override get velocity(): Vector {
    return this.record.subarray(Field.velocityX, Field.velocityY + 1);
  }

  override set velocity(velocity: Vector) {
    if (this.world !== null) this.record.set(velocity, Field.velocityX);
  }

  get velocityX(): number {
    return this.record[Field.velocityX];
  }

  set velocityX(velocityX: number) {
    this.record[Field.velocityX] = velocityX;
  }

  get velocityY(): number {
    return this.record[Field.velocityY];
  }

  set velocityY(velocityY: number) {
    this.record[Field.velocityY] = velocityY;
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
    return (this.flags & Flag.immovable) === 0;
  }

  /** Fixed, and not driven. */
  get isAtRest(): boolean {
    return this.is(Flag.fixed) && !this.is(Flag.driven);
  }

  /** False once the world has let it go, when its record may serve another body. */
  get isPresent(): boolean {
    return this.world.bodies[this.slot] === this;
  }

  /** From the origin of the figure to the centre of mass, along the axes of the world, as of the last `orient`. */
  get centroidOffsetX(): number {
    return this.cos * this.centroidX - this.sin * this.centroidY;
  }

  get centroidOffsetY(): number {
    return this.sin * this.centroidX + this.cos * this.centroidY;
  }

  /** How far a turn of one radian moves its outline or the origin of its figure, at most. */
  get swing(): number {
    return this.isDisc ? 0 : this.boundingRadius + Math.abs(this.centroidX) + Math.abs(this.centroidY);
  }

  /** Here and in `mark`, `solved` and `loaded` have no place: they last for part of a step, and only in the table. */
  is(flags: Flag): boolean {
    return (this.flags & flags) !== 0;
  }

  mark(flag: Flag, isSet: boolean): void {
    const flags = this.record[Field.flags];
    this.flags = isSet ? this.flags | flag : this.flags & ~flag;
    this.record[Field.flags] = isSet ? flags | flag : flags & ~flag;
  }

  attach(numbers: Float64Array, offset: number): void {
    this.offset = offset;
    // The record starts with x and y, so it serves as the position too.
    this.position = this.record = numbers.subarray(offset, offset + Field.size);
  }

  /** Ground is never free, and a figure without an area is never solid. `setAngle` must follow. */
  setFigure(figure: Figure, mobility: Mobility, isSolid: boolean): void {
    const { record } = this;
    [this.centroidX, this.centroidY] = figure.centroid;
    this.inertiaPerMass = figure.inertiaPerMass;
    this.isDisc = figure.shapes[0] instanceof Disc;
    this.isPlane = figure.shapes[0] instanceof HalfPlane;
    this.holdsCentre = figure.shapes.some((shape) => shape instanceof Hull && shape.holdsOrigin());
    this.mark(Flag.fixed, mobility !== 'free' || figure.isGround === true);
    this.mark(Flag.driven, mobility === 'driven');
    if (mobility === 'driven') this.world.driven.all.add(this);
    else this.world.driven.all.delete(this);
    this.mark(Flag.solid, isSolid && figure.size > 0);
    this.mark(Flag.offCentre, this.centroidX !== 0 || this.centroidY !== 0);
    this.shapes = [];
    for (const shape of figure.shapes) this.addShape(shape, shape instanceof Disc ? shape.offset : undefined);
    // An array that has been pushed to keeps room for sixteen more.
    this.shapes = this.shapes.slice();
    record[Field.grain] = record[Field.margin] = this.isAtRest ? Infinity : figure.size || this.world.pointGrain;
    record[Field.restingSpeed] = 0;
  }

  /** The caller gives the cosine and sine, which it may know exactly where radians cannot. */
  setAngle(angle: number, cosine: number, sine: number): void {
    const { record } = this;
    record[Field.angle] = record[Field.orientedAngle] = angle;
    record[Field.cos] = cosine;
    record[Field.sin] = sine;
    if (!this.isDisc) for (const shape of this.shapes) if (!(shape instanceof Curve)) shape.turn(cosine, sine);
  }

  /** Brings `cos`, `sin` and the shapes up to date with `angle`. */
  orient(): void {
    const { angle } = this;
    if (angle !== this.record[Field.orientedAngle]) this.setAngle(angle, cos(angle), sin(angle));
  }

  capSpeed(): void {
    const { velocityX, velocityY, maxSpeed } = this;
    const speed = Math.sqrt(velocityX * velocityX + velocityY * velocityY);
    if (speed <= maxSpeed) return;
    this.velocityX *= maxSpeed / speed;
    this.velocityY *= maxSpeed / speed;
  }

  clearForce(): void {
    this.force = NO_FORCE;
    this.angularForce = 0;
  }

  /** p2's own shares the mass equally among the shapes, and forgets the mass of a static body. */
  override updateMassProperties(): void {
    if (this.world === null) return;
    const { isMovable } = this;
    this.type = isMovable ? Body.DYNAMIC : Body.STATIC;
    this.invMass = isMovable ? 1 / this.mass : 0;
    this.invInertia = isMovable && this.inertia > 0 && !this.fixedRotation ? 1 / this.inertia : 0;
  }

  /** The sweeper moves all bodies together, when p2 emits `postStep`. */
  override integrate(): void {}

  /** A force lasts for all the substeps of a step, so whoever applies it clears it. */
  override setZeroForce(): void {}
}

const UNUSED_VECTOR = Object.freeze([0, 0]);

shareFields(RigidBody.prototype, {
  // Only the scenery asks for bounds, and it copies them at once.
  aabb: new AABB(),
  aabbNeedsUpdate: true,
  // p2's integrator and solver.
  ...{ damping: 0, angularDamping: 0, gravityScale: 1, fixedX: false, fixedY: false, massMultiplier: UNUSED_VECTOR },
  ...{ invMassSolve: 0, invInertiaSolve: 0, vlambda: UNUSED_VECTOR, wlambda: 0, collisionResponse: true },
  ...{ previousPosition: UNUSED_VECTOR, previousAngle: 0, interpolatedPosition: UNUSED_VECTOR, interpolatedAngle: 0 },
  ...{ ccdSpeedThreshold: -1, ccdIterations: 0, concavePath: null },
  // Nothing sleeps.
  ...{ allowSleep: false, wantsToSleep: false, sleepState: 0, _wakeUpAfterNarrowphase: false },
  ...{ sleepSpeedLimit: 0, sleepTimeLimit: 0, idleTime: 0, timeLastSleepy: 0 },
});
