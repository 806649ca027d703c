// A body of our engine. p2's fields for its motion are views on its record, so they are never out of date.
import { cos, sin } from '../math/portable.ts';
import { Field, Flag } from './core/layout.ts';
import { AABB, type Vector } from './p2.ts';
import { refuse, refuseBodyMethods } from './refusals.ts';
import { RigidBody } from './rigid-body.ts';

/** What a body needs of its world. */
export interface WriteListener {
  /** Does `write`, which changes `field` of the body's record on behalf of a library module. */
  writeFromOutside(body: RigidBody, field: Field, write: () => void): void;
}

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

  assign(field: Field, value: number): void {
    if (this.slot < 0) refuse('Writing to a removed body', 'Its object has been destroyed.');
    if (!Number.isFinite(value)) throw new RangeError(`The motion of a body must be finite, but got ${value}`);
    (this.world as unknown as WriteListener).writeFromOutside(this, field, () => {
      if (field === Field.angle) this.setAngle(value, cos(value), sin(value));
      else this.write(field, value);
    });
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

    const readOnly = (name: string, get: (body: CoreBody) => unknown, way: string): void =>
      describe(name, get, () => refuse(`Writing body.${name}`, way));
    readOnly('mass', (body) => body.shownMass, 'Set m on the object.');
    readOnly('invMass', (body) => body.shown(Field.invMass), 'Set m on the object.');
    readOnly('inertia', (body) => body.shownInertia, 'It follows from m, the shape and inertia on the object.');
    readOnly('invInertia', (body) => body.shown(Field.invInertia), 'It follows from m and the shape of the object.');
    readOnly('type', (body) => body.p2Type, 'Set physicsType on the object.');
    readOnly('fixedRotation', (body) => body.isMovable && body.shown(Field.invInertia) === 0, 'Set it on the object.');
    readOnly('collisionResponse', (body) => body.is(Flag.solid) && !body.is(Flag.sensor), 'Set sensor on the object.');
    for (const name of ['damping', 'angularDamping']) readOnly(name, () => 0, 'Add a <Drag> to the <Forces>.');
    for (const name of ['fixedX', 'fixedY']) readOnly(name, () => false, 'Give the object a minValue and a maxValue.');
    readOnly('gravityScale', () => 1, 'Set ay on the object.');
    readOnly('allowSleep', () => false, 'Nothing sleeps.');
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
    // p2's queries use bounds as soon as they have worked them out.
    ...{ aabb: new AABB(), aabbNeedsUpdate: true, massMultiplier: Object.freeze([1, 1]) },
    ...{ invMassSolve: 0, invInertiaSolve: 0, vlambda: zeros, wlambda: 0, concavePath: null },
    ...{ previousPosition: zeros, previousAngle: 0, interpolatedPosition: zeros, interpolatedAngle: 0 },
    ...{ ccdSpeedThreshold: -1, ccdIterations: 0, wantsToSleep: false, sleepState: 0, _wakeUpAfterNarrowphase: false },
    ...{ sleepSpeedLimit: 0, sleepTimeLimit: 0, idleTime: 0, timeLastSleepy: 0 },
  };
}
