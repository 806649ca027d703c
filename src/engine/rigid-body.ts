// A p2 Body whose position is its centre of mass, and which its world moves.
import { cos, sin } from '../math/portable.ts';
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
  /** Rises with the order of creation, and names the body in pair tables. */
  readonly serial: number;
  /** Whatever the body stands for. The engine never looks at it. */
  readonly owner: unknown;
  /** Its index in `world.bodies`. */
  slot = -1;
  /** Its index in the running solver, or -1. */
  solverIndex = -1;
  /** Whether the solver has already added this step's acceleration, and left a push. */
  isSolved = false;
  /** Immovable by nature. A halted body is immovable only until it is released. */
  isFixed = false;
  isHalted = false;
  isBorder = false;
  isSolid = false;
  /** Whether the world's `admits` has a say in what it collides with. */
  isSelective = false;
  isDisc = false;
  isPlane = false;
  /** Besides gravity. */
  accelerationX = 0;
  accelerationY = 0;
  angularAcceleration = 0;
  /** The length that the tolerances of its contacts are shares of. Infinite if fixed: the other body decides. */
  grain = Infinity;
  /** How near another body must come for the solver to consider the pair. */
  margin = Infinity;
  /** The displacement by which the solver undoes overlaps in this step. */
  pushX = 0;
  pushY = 0;
  pushAngle = 0;
  /** Of `angle`, as of the last `orient`. */
  cos = 1;
  sin = 0;
  private orientedAngle = 0;
  /** The centre of mass in the frame that the figure was described in. */
  centroidX = 0;
  centroidY = 0;
  private inertiaPerMass = 0;
  surface = SMOOTH;

  constructor(serial: number, owner: unknown) {
    super({ type: Body.DYNAMIC });
    this.serial = serial;
    this.owner = owner;
    // p2 starts its vectors as arrays of integers. One kind of array for all bodies keeps loops over them fast.
    this.position = [-0, -0];
    this.velocity = [-0, -0];
    this.position.fill(0);
    this.velocity.fill(0);
  }

  get isMovable(): boolean {
    return !(this.isFixed || this.isHalted);
  }

  /** From the origin of the figure to the centre of mass, along the axes of the world, as of the last `orient`. */
  get centroidOffsetX(): number {
    return this.cos * this.centroidX - this.sin * this.centroidY;
  }

  get centroidOffsetY(): number {
    return this.sin * this.centroidX + this.cos * this.centroidY;
  }

  /** `pointGrain` stands in for the size of a figure that has none. */
  setFigure(figure: Figure, isFixed: boolean, pointGrain: number): void {
    this.shapes = [];
    for (const shape of figure.shapes) this.addShape(shape);
    this.isDisc = figure.shapes[0] instanceof Disc;
    this.isPlane = figure.shapes[0] instanceof HalfPlane;
    this.isFixed = isFixed || this.isPlane;
    this.grain = this.margin = this.isFixed ? Infinity : figure.size || pointGrain;
    [this.centroidX, this.centroidY] = figure.centroid;
    this.inertiaPerMass = figure.inertiaPerMass;
    this.updateMassProperties();
    this.setAngle(this.angle, cos(this.angle), sin(this.angle));
  }

  /** The caller gives the cosine and sine, which it may know exactly where radians cannot. */
  setAngle(angle: number, cosine: number, sine: number): void {
    this.angle = this.orientedAngle = angle;
    this.cos = cosine;
    this.sin = sine;
    if (!this.isDisc) for (const shape of this.shapes) if (shape instanceof Hull) shape.turn(cosine, sine);
  }

  /** Brings `cos`, `sin` and the shapes up to date with `angle`. */
  orient(): void {
    if (this.angle !== this.orientedAngle) this.setAngle(this.angle, cos(this.angle), sin(this.angle));
  }

  /** p2's own shares the mass equally among the shapes, and forgets the mass of a static body. */
  override updateMassProperties(): void {
    const { isMovable } = this;
    this.type = isMovable ? Body.DYNAMIC : Body.STATIC;
    this.inertia = this.mass * (this.inertiaPerMass || 0);
    this.invMass = isMovable ? 1 / this.mass : 0;
    this.invInertia = isMovable && this.inertia > 0 ? 1 / this.inertia : 0;
  }

  override integrate(dt: number): void {
    if (this.isMovable && dt > 0) this.world.sweeper.move(this, dt);
  }

  /** Bodies are driven by accelerations, which persist and need no division by the mass. */
  override setZeroForce(): void {}
}
