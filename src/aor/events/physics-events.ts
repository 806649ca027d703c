// The events that come back from the physics: collisions, and perceptions of bodies.
import { directionDeg, wrap } from '../../math/angles.ts';
import type { Sighting, SpaceModel } from '../common/space-model.ts';
import { addAccessors, reserveFields, type Fields } from '../entities/entity.ts';
import type { PhysicalObject } from '../entities/physical-object.ts';
import type { PhysicalState } from '../entities/physical-state.ts';
import { AorEvent, PerceptionEvent, declareBuiltIn, type EventHost } from './events.ts';

/** Two bodies that touch; `a` was created first. */
export interface Contact {
  readonly a: PhysicalState;
  readonly b: PhysicalState;
  /** The point of contact, in space units. */
  readonly x: number;
  readonly y: number;
  /** The unit normal from `a` to `b`. */
  readonly nx: number;
  readonly ny: number;
  /** Along the normal, over the whole step, in kg m/s. */
  readonly impulse: number;
  /** They did not touch in the step before. */
  readonly isNew: boolean;
}

/** An impact of a body on a border of the plane, with its impulse in kg m/s. */
export interface BorderHit extends Pick<Contact, 'x' | 'y' | 'impulse'> {
  readonly body: PhysicalState;
  readonly side: 'left' | 'right' | 'bottom' | 'top';
}

/** What the module that moves bodies tells of a step. Its answers hold until the next one starts. */
export interface PhysicsReport {
  /** Pairs that touched in this step; 0 without `autoCollisionDetection`. */
  readonly contactCount: number;
  /** Those pairs, ordered by the serials of `a`, then `b`. Asked only if somebody hears collisions. */
  contacts(): Contact[];
  /** Pairs that touched in the step before and do not now, destroyed ones too, in that order and with no impulse. */
  endedContacts(): Contact[];
  /** In the order of time. */
  borderHits?(): BorderHit[];
  /** Describes one of this step's percepts as it was when sensed, whatever rules have done since. */
  measure(agent: PhysicalState, perceived: PhysicalState, result: Sighting): void;
}

export interface PhysicsEventHost extends EventHost {
  readonly spaceModel: SpaceModel;
  readonly physics: PhysicsReport | null;
  readonly space: { sightCentre(agent: PhysicalState, other: PhysicalState, result: Sighting): void };
}

export class CollisionEvent extends AorEvent {
  declare readonly $run: PhysicsEventHost;
  a: PhysicalObject;
  b: PhysicalObject;
  x = 0;
  y = 0;
  nx = 0;
  ny = 0;
  impulse = 0;

  constructor(run: PhysicsEventHost, contact: Contact) {
    super(run);
    this.$step = run.clock.step;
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

export class BorderEvent extends AorEvent {
  body: PhysicalObject;
  side: string;
  x: number;
  y: number;
  impulse: number;

  constructor(run: EventHost, hit: BorderHit) {
    super(run);
    this.$step = run.clock.step;
    this.body = hit.body.owner;
    this.side = hit.side;
    this.x = hit.x;
    this.y = hit.y;
    this.impulse = hit.impulse;
  }

  override $facts(): Fields {
    const { body, side, x, y, impulse } = this;
    return { body: body.$id, side, x, y, impulse };
  }
}

export class PhysicalObjectPerceptionEvent extends PerceptionEvent implements Sighting {
  declare readonly $run: PhysicsEventHost;
  readonly perceived: PhysicalObject;
  distance = 0;
  ahead = 0;
  left = 0;
  dx = 0;
  dy = 0;

  constructor(run: PhysicsEventHost, agent: PhysicalState, perceived: PhysicalState) {
    super(run);
    this.$step = run.clock.step;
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

const CONTACT_FIELDS = ['a', 'b', 'x', 'y', 'nx', 'ny', 'impulse'];
reserveFields(CollisionEvent.prototype, CONTACT_FIELDS);
reserveFields(PhysicalObjectPerceptionEvent.prototype, ['perceived', 'distance', 'ahead', 'left', 'dx', 'dy']);
addAccessors(CollisionEvent.prototype, [...CONTACT_FIELDS, 'physicalObject1', 'physicalObject2']);
addAccessors(PhysicalObjectPerceptionEvent.prototype, [
  ...['perceived', 'distance', 'dx', 'dy', 'bearing', 'perceptionAngle'],
  ...['perceivedPhysicalObject', 'perceivedPhysicalObjectIdRef', 'perceivedPhysicalObjectType'],
]);
const BORDER_FIELDS = ['body', 'side', 'x', 'y', 'impulse'];
reserveFields(BorderEvent.prototype, BORDER_FIELDS);
addAccessors(BorderEvent.prototype, BORDER_FIELDS);
declareBuiltIn(BorderEvent, 'BorderEvent', 'caused');
declareBuiltIn(CollisionEvent, 'CollisionEvent', 'caused');
declareBuiltIn(CollisionStartEvent, 'CollisionStartEvent', 'caused');
declareBuiltIn(CollisionEndEvent, 'CollisionEndEvent', 'caused');
declareBuiltIn(PhysicalObjectPerceptionEvent, 'PhysicalObjectPerceptionEvent', 'perception');
declareBuiltIn(PerceptionStartEvent, 'PerceptionStartEvent', 'perception');
declareBuiltIn(PerceptionEndEvent, 'PerceptionEndEvent', 'perception');
