// Our engine: a p2 World whose step runs in the core.
import { CONTACT_EVENTS, emitContactEvents } from './contact-events.ts';
import { CoreBody } from './core-body.ts';
import { Field, Reserved } from './core/layout.ts';
import { Broadphase, type Bounds, type WorldEvent } from './p2.ts';
import { refuse } from './refusals.ts';
import type { RigidBody } from './rigid-body.ts';
import { BridgedWorld, type WorldOptions } from './world.ts';

/** p2's `raycast` asks it for candidates, and tests the bounds of each itself. */
class EveryBody extends Broadphase {
  override aabbQuery({ bodies }: BridgedWorld, _bounds: Bounds, result: RigidBody[] = []): RigidBody[] {
    for (const body of bodies) result.push(body);
    return result;
  }
}

export class CoreWorld extends BridgedWorld {
  readonly copiesRecords = false;
  private isOfferingPairs = false;

  constructor(options: WorldOptions) {
    super(options, new EveryBody());
  }

  override internalStep(dt: number): void {
    const substeps = this.options.moves ? this.options.substeps : 1;
    this.stepping = true;
    this.lastTimeStep = dt;
    for (let substep = 0; substep < substeps; substep++) {
      this.findPairsAndIslands(substep, dt / substeps);
      if (this.isWatched) this.offerPairs();
      this.moveBodies(substep, dt / substeps);
    }
    this.clearForces();
    if (this.isWatched) {
      emitContactEvents(this);
      this.emit({ type: 'postStep' });
    }
    this.stepping = false;
  }

  override on(type: string, listener: (event: WorldEvent) => void, context?: unknown): this {
    if (type === 'preSolve')
      refuse('A preSolve listener', 'Set friction, restitution, layer or sensor on the objects, or use engine="p2".');
    if (CONTACT_EVENTS.includes(type)) this.core.exports.recordTouches();
    return super.on(type, listener, context);
  }

  /** As in p2, a force that is applied in `postBroadphase` acts in that substep. Its load has been worked out by then. */
  override writeFromOutside(body: RigidBody, field: Field, write: () => void): void {
    if (!this.isOfferingPairs || field < Field.forceX) return super.writeFromOutside(body, field, write);
    const [before, load] = [body.read(field), Field.loadX + field - Field.forceX];
    write();
    const inverse = body.read(field === Field.torque ? Field.invInertia : Field.invMass);
    body.write(load, body.read(load) + (body.read(field) - before) * inverse);
    body.write(field, before);
  }

  runUntil(time: number): void {
    this.core.exports.runUntil(time);
  }

  /** Its bodies write to their records at once. */
  collectOutsideWrites(): void {}

  protected createBody(slot: number, owner: { readonly serial: number }): RigidBody {
    return new CoreBody(this.core, slot, owner.serial, owner);
  }

  protected takeSteps(dt: number): void {
    this.step(dt);
  }

  private findPairsAndIslands(substep: number, duration: number): void {
    const gravity = this.gravityVector;
    this.core.exports.beginStep(this.options.moves ? duration : 0, gravity[0], gravity[1], substep === 0);
  }

  private offerPairs(): void {
    this.isOfferingPairs = true;
    this.emitPostBroadphase(() => this.listPairs(), false);
    this.isOfferingPairs = false;
  }

  private moveBodies(substep: number, duration: number): void {
    if (this.options.moves && this.loads !== null) this.loads.drive(substep, duration);
    else if (this.options.moves) this.runUntil(duration);
    this.core.exports.endStep(this.options.moves);
  }

  /** Two bodies for each pair whose boxes overlap, once. */
  private listPairs(): RigidBody[] {
    const { exports } = this.core;
    const pairs = new Map<number, RigidBody[]>();
    for (let contact = 0; contact < exports.contactCount(); contact++) {
      const [a, b] = [false, true].map((isSecond) => exports.contactBody(contact, isSecond) - Reserved.bodies);
      if (a >= 0 && b >= 0)
        pairs.set(Math.min(a, b) * this.bodies.length + Math.max(a, b), [this.bodies[a], this.bodies[b]]);
    }
    return [...pairs.values()].flat();
  }
}
