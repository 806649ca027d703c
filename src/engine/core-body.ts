// A body of our engine. p2's fields for its motion are views on its record, so they are never out of date.
import { Field, Flag } from './core/layout.ts';
import { AABB, Body, type Bounds, type Vector } from './p2.ts';
import { CONSTANT_FIELDS, refuse, refuseBodyMethods, refuseField, type OwnedField } from './refusals.ts';
import { RigidBody } from './rigid-body.ts';

export class CoreBody extends RigidBody {
  private shownMass = 0;
  private shownInertia = 0;

  protected showMass(mass: number, inertia: number): void {
    this.shownMass = mass;
    this.shownInertia = inertia;
  }

  noteTransfer(): void {}

  /** What p2's fields give. A body that has been removed has lost its record. */
  shown(field: Field): number {
    return this.slot < 0 ? NaN : this.read(field);
  }

  /** p2 assigns a force that it has just read, and rules may have applied another since the record was written. */
  override assign(field: Field, value: number): void {
    if (field >= Field.forceX) this.addTo(field, value - this.shown(field));
    else super.assign(field, value);
  }

  /** Its bounds are worked out whenever they are read. */
  override updateAABB(): void {}

  override getAABB(): Bounds {
    const { shapes, angle } = this;
    const probe = { shapes, angle, position: [this.shown(Field.x), this.shown(Field.y)], aabb: new AABB() };
    Body.prototype.updateAABB.call(probe);
    return probe.aabb;
  }

  /** p2's own asks a table that only p2's narrowphase fills. */
  overlaps(): never {
    refuse('body.overlaps', 'Listen to beginContact and endContact, or use engine="p2".');
  }

  static {
    const describe = (
      name: string,
      get: (body: CoreBody) => unknown,
      set: (body: CoreBody, value: never) => void,
    ): void => {
      Object.defineProperty(CoreBody.prototype, name, {
        get(this: CoreBody) {
          return get(this);
        },
        // p2's constructor assigns every field before the body has a record.
        set(this: CoreBody, value: never) {
          if (this.core !== undefined) set(this, value);
        },
      });
    };
    for (const [name, field] of [
      ['position', Field.x],
      ['velocity', Field.vx],
      ['force', Field.forceX],
    ] as const)
      describe(
        name,
        (body) => vectorAt(body, field),
        (body, value: Vector) => Object.assign(vectorAt(body, field), [value[0], value[1]]),
      );
    for (const [name, field] of [
      ['angle', Field.angle],
      ['angularVelocity', Field.spin],
      ['angularForce', Field.torque],
    ] as const)
      describe(
        name,
        (body) => body.shown(field),
        (body, value: number) => body.assign(field, value),
      );

    const readOnly = (name: OwnedField, get: (body: CoreBody) => unknown): void =>
      describe(name, get, () => refuseField(name));
    readOnly('mass', (body) => body.shownMass);
    readOnly('invMass', (body) => body.shown(Field.invMass));
    readOnly('inertia', (body) => body.shownInertia);
    readOnly('invInertia', (body) => body.shown(Field.invInertia));
    readOnly('type', (body) => body.p2Type);
    readOnly('fixedRotation', (body) => body.isMovable && body.shown(Field.invInertia) === 0);
    readOnly('collisionResponse', (body) => body.is(Flag.solid) && !body.is(Flag.sensor));
    for (const [name, value] of Object.entries(CONSTANT_FIELDS)) readOnly(name as OwnedField, () => value);
    describe(
      'aabb',
      (body) => body.getAABB(),
      () => {},
    );
    for (const [name, value] of Object.entries(unusedFields()))
      describe(
        name,
        () => value,
        () => {},
      );
    refuseBodyMethods(CoreBody.prototype);
  }
}

/** A true array, whose two items are fields of the body's record. */
function vectorAt(body: CoreBody, first: Field): Vector {
  const fieldOf = (key: string | symbol): Field | null => (key === '0' ? first : key === '1' ? first + 1 : null);
  return new Proxy([body.shown(first), body.shown(first + 1)], {
    get: (array, key): unknown => (fieldOf(key) === null ? Reflect.get(array, key) : body.shown(fieldOf(key)!)),
    set(array, key, value: number): boolean {
      if (fieldOf(key) !== null) body.assign(fieldOf(key)!, value);
      return Reflect.set(array, key, value);
    },
  });
}

/** Of p2's integrator, solver and sleep. All bodies share one value for each, which spares most of their memory. */
function unusedFields(): Record<string, unknown> {
  const zeros = Object.freeze([0, 0]);
  return {
    ...{ aabbNeedsUpdate: false, massMultiplier: Object.freeze([1, 1]) },
    ...{ invMassSolve: 0, invInertiaSolve: 0, vlambda: zeros, wlambda: 0, concavePath: null },
    ...{ previousPosition: zeros, previousAngle: 0, interpolatedPosition: zeros, interpolatedAngle: 0 },
    ...{ ccdSpeedThreshold: -1, ccdIterations: 0, wantsToSleep: false, sleepState: 0, _wakeUpAfterNarrowphase: false },
    ...{ sleepSpeedLimit: 0, sleepTimeLimit: 0, idleTime: 0, timeLastSleepy: 0 },
  };
}
