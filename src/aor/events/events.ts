// Events and messages. A declared event type is a generated subclass of one of these.
import type { EventRecord } from '../api/values.ts';
import type { Clock } from '../common/clock.ts';
import { Entity, addAccessors, declareType, reserveFields, type EntityHost, type Fields } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import type { Population } from '../entities/population.ts';
import { withProperties } from '../entities/records.ts';
import type { EntityType } from '../entities/types.ts';

export interface MessageType extends EntityType {
  /** Its own name, then those of its supertypes. */
  readonly lineage: readonly string[];
  /** An environment rule takes such messages, so they are not delivered by themselves. */
  readonly isIntercepted: boolean;
}

export interface EventType extends EntityType {
  /** `time` is for every event that stays within an agent. */
  readonly kind: 'exogenous' | 'caused' | 'action' | 'perception' | 'time';
  /** Whether the scenario declares it; the others are built in. */
  readonly isDeclared: boolean;
  /** Of its declaration. */
  readonly place?: number;
  readonly build?: (run: EventHost) => AorEvent;
}

export interface EventHost extends EntityHost {
  readonly clock: Clock;
  readonly population: Population;
}

export class AorEvent extends Entity {
  declare readonly $run: EventHost;
  declare readonly $type: EventType;
  /** The step in which it occurs. */
  declare $step: number;
  /** Its place among the events of a step. Negative for those of an initial state, which precede each-step rules. */
  declare $order: number;

  constructor(run: EventHost) {
    super(run);
    this.$step = 0;
    this.$order = 0;
  }

  get occurrenceTime(): number {
    return this.$step;
  }

  override $record(): EventRecord {
    const [{ step, dt }, payload] = [this.$run.clock, this.$payload];
    return withProperties(
      { step, time: step * dt, type: this.$type.name, ...this.$facts() },
      payload,
      payload.$type.properties,
    );
  }

  /** The built-in fields of its record. */
  $facts(): Fields {
    return {};
  }

  /** What holds the declared properties of its record. */
  get $payload(): Entity {
    return this;
  }
}

/** An event that may come again. Generated subclasses override what their type states. */
export class RecurringEvent extends AorEvent {
  /** Steps to the next occurrence; 0 for none. */
  $interval = 0;

  $periodicity(): number {
    return 0;
  }

  $isStopped(): boolean {
    return false;
  }

  get nextOccurrenceTime(): number {
    return this.$step + this.$interval;
  }
}

/** An event that an agent keeps to itself. */
export class InternalEvent extends RecurringEvent {
  $agent: AorObject | null = null;

  /** For the next occurrence, where this one must stay as it is. */
  $copy(): this {
    return Object.create(Object.getPrototypeOf(this) as object, Object.getOwnPropertyDescriptors(this)) as this;
  }

  override $facts(): Fields {
    return { agent: this.$agent?.$id ?? null };
  }
}

export const isInternalEvent = (event: AorEvent): event is InternalEvent => event.$type.kind === 'time';

export class ReminderEvent extends InternalEvent {
  reminderMsg = '';

  override $facts(): Fields {
    return { ...super.$facts(), reminderMsg: this.reminderMsg };
  }
}

export class ActionEvent extends AorEvent {
  $actor: AorObject | null = null;

  get actor(): AorObject | null {
    return this.$actor;
  }

  get actorIdRef(): number {
    return this.$actor?.$id ?? 0;
  }

  override $facts(): Fields {
    return { actor: this.$actor?.$id ?? null };
  }
}

export class PerceptionEvent extends AorEvent {
  $perceiverId = 0;

  get perceiverIdRef(): number {
    return this.$perceiverId;
  }

  get perceiver(): AorObject | null {
    return this.$run.population.withId(this.$perceiverId);
  }

  override $facts(): Fields {
    return { perceiver: this.$perceiverId };
  }
}

export class Message extends Entity {
  declare readonly $type: MessageType;
}

export class OutMessageEvent extends ActionEvent {
  readonly message: Message;
  readonly receiverIdRef: number;

  constructor(run: EventHost, message: Message, sender: AorObject, receiverId: number) {
    super(run);
    this.message = message;
    this.$actor = sender;
    this.receiverIdRef = receiverId;
  }

  get senderIdRef(): number {
    return this.actorIdRef;
  }

  override get $payload(): Entity {
    return this.message;
  }

  override $facts(): Fields {
    return { sender: this.actorIdRef, receiver: this.receiverIdRef, messageType: this.message.$type.name };
  }
}

export class InMessageEvent extends PerceptionEvent {
  readonly message: Message;
  readonly senderIdRef: number;

  constructor(run: EventHost, message: Message, senderId: number, receiverId: number) {
    super(run);
    this.message = message;
    this.senderIdRef = senderId;
    this.$perceiverId = receiverId;
  }

  get receiverIdRef(): number {
    return this.$perceiverId;
  }

  override get $payload(): Entity {
    return this.message;
  }

  override $facts(): Fields {
    return { sender: this.senderIdRef, receiver: this.$perceiverId, messageType: this.message.$type.name };
  }
}

export class StopSimulationEvent extends AorEvent {}

export function declareBuiltIn(Class: { prototype: object }, name: string, kind: EventType['kind']): EventType {
  return declareType<EventType>(Class, { name, kind, properties: [], isDeclared: false });
}

reserveFields(AorEvent.prototype, ['$step', '$order']);
reserveFields(RecurringEvent.prototype, ['$interval']);
reserveFields(InternalEvent.prototype, ['$agent']);
reserveFields(ReminderEvent.prototype, ['reminderMsg']);
reserveFields(ActionEvent.prototype, ['$actor']);
reserveFields(PerceptionEvent.prototype, ['$perceiverId']);
reserveFields(OutMessageEvent.prototype, ['message', 'receiverIdRef']);
reserveFields(InMessageEvent.prototype, ['message', 'senderIdRef']);
addAccessors(AorEvent.prototype, ['occurrenceTime']);
addAccessors(RecurringEvent.prototype, ['nextOccurrenceTime']);
addAccessors(ReminderEvent.prototype, ['reminderMsg']);
addAccessors(ActionEvent.prototype, ['actor', 'actorIdRef']);
addAccessors(PerceptionEvent.prototype, ['perceiver', 'perceiverIdRef']);
for (const { prototype } of [OutMessageEvent, InMessageEvent]) {
  addAccessors(prototype, ['message', 'senderIdRef', 'receiverIdRef']);
}
declareBuiltIn(ReminderEvent, 'ReminderEvent', 'time');
declareBuiltIn(OutMessageEvent, 'OutMessageEvent', 'action');
declareBuiltIn(InMessageEvent, 'InMessageEvent', 'perception');
declareBuiltIn(StopSimulationEvent, 'StopSimulationEvent', 'caused');
