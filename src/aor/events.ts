// Events and messages. A declared event type is a generated subclass of one of these.
import type { EventType, MessageType } from './definition.ts';
import { Entity, addAccessors, declareType, reserveFields, type Fields } from './entity.ts';
import type { AorObject } from './object.ts';
import type { Run } from './run.ts';

export class AorEvent extends Entity {
  declare readonly $type: EventType;
  /** The step in which it occurs. */
  declare $step: number;
  /** Its place among the events of a step. Negative for those of an initial state, which precede each-step rules. */
  declare $order: number;

  constructor(run: Run) {
    super(run);
    this.$step = 0;
    this.$order = 0;
  }

  get occurrenceTime(): number {
    return this.$step;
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

  constructor(run: Run, message: Message, sender: AorObject, receiverId: number) {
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

  constructor(run: Run, message: Message, senderId: number, receiverId: number) {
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
