// A body that p2 itself moves. Its fields are p2's plain ones, which are copied to and from its record.
import { cos, sin } from '../../math/portable.ts';
import type { CoreState } from '../core-state.ts';
import { Field, Flag } from '../core/layout.ts';
import type { Collider } from '../collider.ts';
import { Body } from '../p2.ts';
import { CONSTANT_FIELDS, refuseBodyMethods, refuseField, type OwnedField } from '../refusals.ts';
import { offsetOf, RigidBody, type Mobility } from '../rigid-body.ts';
import { standInsFor, type StandIn } from './stand-ins.ts';

/** What a body needs of its world. */
export interface Surroundings {
  readonly core: CoreState;
  readonly options: { readonly moves: boolean };
  readonly gravityVector: readonly number[];
  nextShapeId(): number;
}

const NO_STAND_INS: readonly (StandIn | undefined)[] = [];
const MOTION = [Field.x, Field.y, Field.vx, Field.vy, Field.angle, Field.spin];
const FORCES = [Field.forceX, Field.forceY, Field.torque];

export class StockBody extends RigidBody {
  /** By the index of a shape. */
  standIns = NO_STAND_INS;
  /** Whether an impact has changed its velocity in this substep. */
  isStruck = false;
  private readonly surroundings: Surroundings;
  /** What the fields that a library module may not write must hold. */
  private readonly settings: Record<string, unknown> = { ...CONSTANT_FIELDS };

  constructor(surroundings: Surroundings, slot: number, owner: { readonly serial: number }) {
    super(surroundings.core, slot, owner.serial, owner);
    this.surroundings = surroundings;
    // p2 sets it in `updateMassProperties`, which `setMass` replaces.
    this.massMultiplier.fill(1);
  }

  override setCollider(collider: Collider, mobility: Mobility, isSolid: boolean, pointSize: number): void {
    super.setCollider(collider, mobility, isSolid, pointSize);
    for (const shape of this.shapes) shape.id = this.surroundings.nextShapeId();
    this.standIns = standInsFor(collider);
  }

  protected showMass(mass: number, inertia: number, fixedRotation: boolean): void {
    const inverses = { invMass: this.read(Field.invMass), invInertia: this.read(Field.invInertia) };
    Object.assign(this.settings, inverses, { mass, inertia, fixedRotation, type: this.p2Type });
    Object.assign(this, this.settings);
  }

  noteTransfer(): void {
    const { position, velocity, force } = this;
    const [records, at] = [this.core.bodies, offsetOf(this.slot)];
    position[0] = records[at + Field.x];
    position[1] = records[at + Field.y];
    velocity[0] = records[at + Field.vx];
    velocity[1] = records[at + Field.vy];
    force[0] = records[at + Field.forceX];
    force[1] = records[at + Field.forceY];
    this.angle = records[at + Field.angle];
    this.angularVelocity = records[at + Field.spin];
    this.angularForce = records[at + Field.torque];
    this.collisionResponse = this.settings.collisionResponse = this.is(Flag.solid) && !this.is(Flag.sensor);
    this.aabbNeedsUpdate = true;
  }

  /** Takes into the record what differs in p2's fields. */
  collectWrites(): void {
    this.refuseChangedSettings();
    if (this.agreesWithRecord()) return;
    // The first `assign` may bring in what rules have written, which overwrites p2's fields.
    const values = [...this.position, ...this.velocity, this.angle, this.angularVelocity];
    const written = MOTION.map((field, i) => [field, values[i]]).filter(([field, value]) => value !== this.read(field));
    const added = [...this.force, this.angularForce].map((value, i) => value - this.read(FORCES[i]));
    for (const [field, value] of written) this.assign(field, value);
    FORCES.forEach((field, i) => added[i] !== 0 && this.addTo(field, added[i]));
    this.noteTransfer();
  }

  /** Before a substep: the accelerations that need no force laws, as the core works them out. */
  resetLoad(): void {
    const [records, at] = [this.core.bodies, offsetOf(this.slot)];
    const gravity = this.surroundings.gravityVector;
    const weight = this.type === Body.DYNAMIC ? 1 : 0;
    for (let axis = 0; axis < 2; axis++) {
      const applied = records[at + Field.forceX + axis] * this.invMass;
      records[at + Field.loadX + axis] = records[at + Field.lastingX + axis] + weight * gravity[axis] + applied;
    }
    records[at + Field.loadSpin] = records[at + Field.lastingSpin] + records[at + Field.torque] * this.invInertia;
  }

  /** Hands p2 the load as a force, less the gravity that p2 adds. What no force can speed up gets it as velocity. */
  applyLoad(duration: number): void {
    const [records, at] = [this.core.bodies, offsetOf(this.slot)];
    const gravity = this.surroundings.gravityVector;
    for (let axis = 0; axis < 2; axis++) {
      const load = records[at + Field.loadX + axis];
      if (this.type === Body.DYNAMIC) this.force[axis] += this.mass * (load - gravity[axis]);
      else this.velocity[axis] += load * duration;
    }
    if (this.invInertia > 0) this.angularForce += this.inertia * records[at + Field.loadSpin];
    else this.angularVelocity += records[at + Field.loadSpin] * duration;
    this.isStruck = false;
  }

  /** p2's own, within `maxSpeed`. */
  override integrate(duration: number): void {
    const { position, previousPosition, velocity } = this;
    super.integrate(this.surroundings.options.moves ? duration : 0);
    if (this.type === Body.STATIC || !this.is(Flag.capped) || !this.surroundings.options.moves) return;
    const factor = this.read(Field.maxSpeed) / Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
    for (let axis = 0; axis < 2 && factor < 1; axis++) {
      velocity[axis] *= factor;
      position[axis] = previousPosition[axis] + velocity[axis] * duration;
    }
  }

  /** After a substep. Drag expects the reaction to last, so an impact leaves none. */
  recordMotion(duration: number): void {
    const [records, at] = [this.core.bodies, offsetOf(this.slot)];
    const hasReaction = this.type === Body.DYNAMIC && !this.isStruck && !this.is(Flag.capped);
    for (let axis = 0; axis < 2; axis++) {
      const acceleration = (this.velocity[axis] - records[at + Field.vx + axis]) / duration;
      records[at + Field.reactionX + axis] = hasReaction ? acceleration - records[at + Field.loadX + axis] : 0;
      records[at + Field.x + axis] = this.position[axis];
      records[at + Field.vx + axis] = this.velocity[axis];
    }
    records[at + Field.spin] = this.angularVelocity;
    if (this.angle !== records[at + Field.angle]) this.setAngle(this.angle, cos(this.angle), sin(this.angle));
  }

  /** Stops it, and makes it immovable until the synchronizer releases it. */
  halt(): void {
    this.velocity.fill(0);
    this.angularVelocity = 0;
    for (const field of [Field.vx, Field.vy, Field.spin, Field.lastingX, Field.lastingY, Field.lastingSpin])
      this.write(field, 0);
    this.mark(Flag.halted | Flag.newlyHalted);
    this.setMass(this.mass, this.fixedRotation);
  }

  private agreesWithRecord(): boolean {
    const { position, velocity, force } = this;
    const [records, at] = [this.core.bodies, offsetOf(this.slot)];
    for (let axis = 0; axis < 2; axis++) {
      if (position[axis] !== records[at + Field.x + axis]) return false;
      if (velocity[axis] !== records[at + Field.vx + axis]) return false;
      if (force[axis] !== records[at + Field.forceX + axis]) return false;
    }
    const turnsAlike = this.angle === records[at + Field.angle] && this.angularVelocity === records[at + Field.spin];
    return turnsAlike && this.angularForce === records[at + Field.torque];
  }

  private refuseChangedSettings(): void {
    for (const name in this.settings)
      if (!Object.is(Reflect.get(this, name), this.settings[name])) refuseField(name as OwnedField);
  }
}

refuseBodyMethods(StockBody.prototype);
