// The events that come back from the physics: collisions, and perceptions of bodies.
import { directionDeg, wrap } from '../math/angles.ts';
import { addAccessors, type Fields } from './entity.ts';
import { AorEvent, PerceptionEvent, declareBuiltIn } from './events.ts';
import type { Contact, Sighting } from './modules.ts';
import type { PhysicalObject } from './physical-object.ts';
import type { PhysicalState } from './physical-state.ts';
import type { Run } from './run.ts';

export class CollisionEvent extends AorEvent {
  a: PhysicalObject;
  b: PhysicalObject;
  x = 0;
  y = 0;
  nx = 0;
  ny = 0;
  impulse = 0;

  constructor(run: Run, contact: Contact) {
    super(run);
    this.$step = run.step;
    this.a = contact.a.owner;
    this.b = contact.b.owner;
    this.x = contact.x;
    this.y = contact.y;
    this.nx = contact.nx;
    this.ny = contact.ny;
    this.impulse = contact.impulse;
  }

  get physicalObject1(): PhysicalObject {
    return this.$isReversed() ? this.b : this.a;
  }

  get physicalObject2(): PhysicalObject {
    return this.$isReversed() ? this.a : this.b;
  }

  /** On a lane, AORSL puts first the body that ran into the other, which is the one behind it. */
  private $isReversed(): boolean {
    return this.$run.spaceModel.kind === 'lanes' && this.nx < 0;
  }

  /** This collision with the pair in the order of the types, or null if they do not fit. Null fits any type. */
  $between(typeA: string | null, typeB: string | null): CollisionEvent | null {
    const fits = (a: PhysicalObject, b: PhysicalObject): boolean =>
      (typeA === null || a.$type.lineage.includes(typeA)) && (typeB === null || b.$type.lineage.includes(typeB));
    if (fits(this.a, this.b)) return this;
    if (!fits(this.b, this.a)) return null;
    const { a, b, x, y, nx, ny, impulse } = this;
    const mirrored = { a: b.$state, b: a.$state, x, y, nx: 0 - nx, ny: 0 - ny, impulse, isNew: false };
    return new (this.constructor as typeof CollisionEvent)(this.$run, mirrored);
  }

  override $facts(): Fields {
    const { a, b, x, y, nx, ny, impulse } = this;
    return { a: a.$id, b: b.$id, x, y, nx, ny, impulse };
  }
}

export class CollisionStartEvent extends CollisionEvent {}
export class CollisionEndEvent extends CollisionEvent {}

export class PhysicalObjectPerceptionEvent extends PerceptionEvent implements Sighting {
  readonly perceived: PhysicalObject;
  distance = 0;
  ahead = 0;
  left = 0;
  dx = 0;
  dy = 0;

  constructor(run: Run, agent: PhysicalState, perceived: PhysicalState) {
    super(run);
    this.$step = run.step;
    this.$perceiverId = agent.owner.$id;
    this.perceived = perceived.owner;
    this.$measure(agent, perceived);
  }

  protected $measure(agent: PhysicalState, perceived: PhysicalState): void {
    this.$run.physics?.measure(agent, perceived, this);
  }

  /** Degrees in (-180, 180], left positive. Worked out only when read, since few rules do. */
  get bearing(): number {
    return directionDeg(this.ahead, this.left);
  }

  /** Degrees in [0, 360). */
  get perceptionAngle(): number {
    return wrap(this.bearing, 360);
  }

  get angle(): number {
    return this.perceptionAngle;
  }

  get perceivedPhysicalObject(): PhysicalObject {
    return this.perceived;
  }

  get perceivedPhysicalObjectIdRef(): number {
    return this.perceived.$id;
  }

  get perceivedPhysicalObjectType(): string {
    return this.perceived.$type.name;
  }

  get perceivedType(): string {
    return this.perceived.$type.name;
  }

  override $facts(): Fields {
    const { perceived, perceivedType, distance, angle } = this;
    return { perceiver: this.$perceiverId, perceived: perceived.$id, perceivedType, distance, angle };
  }
}

export class PerceptionStartEvent extends PhysicalObjectPerceptionEvent {}

export class PerceptionEndEvent extends PhysicalObjectPerceptionEvent {
  /** No part of the body is in sight, and it may be gone, so its centre stands for it. */
  protected override $measure(agent: PhysicalState, perceived: PhysicalState): void {
    this.$run.space.sightCentre(agent, perceived, this);
  }
}

addAccessors(CollisionEvent.prototype, [
  'a',
  'b',
  'x',
  'y',
  'nx',
  'ny',
  'impulse',
  'physicalObject1',
  'physicalObject2',
]);
addAccessors(PhysicalObjectPerceptionEvent.prototype, [
  ...['perceived', 'distance', 'dx', 'dy', 'bearing', 'perceptionAngle'],
  ...['perceivedPhysicalObject', 'perceivedPhysicalObjectIdRef', 'perceivedPhysicalObjectType'],
]);
declareBuiltIn(CollisionEvent, 'CollisionEvent', 'caused');
declareBuiltIn(CollisionStartEvent, 'CollisionStartEvent', 'caused');
declareBuiltIn(CollisionEndEvent, 'CollisionEndEvent', 'caused');
declareBuiltIn(PhysicalObjectPerceptionEvent, 'PhysicalObjectPerceptionEvent', 'perception');
declareBuiltIn(PerceptionStartEvent, 'PerceptionStartEvent', 'perception');
declareBuiltIn(PerceptionEndEvent, 'PerceptionEndEvent', 'perception');
