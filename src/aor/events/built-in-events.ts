// The event types that every model has.
import { InMessageEvent, OutMessageEvent, ReminderEvent, StopSimulationEvent, type EventType } from './events.ts';
import {
  BorderEvent,
  CollisionEndEvent,
  CollisionEvent,
  CollisionStartEvent,
  PerceptionEndEvent,
  PerceptionStartEvent,
  PhysicalObjectPerceptionEvent,
} from './physics-events.ts';

export const BUILT_IN_EVENT_CLASSES = [
  ...[CollisionEvent, CollisionStartEvent, CollisionEndEvent, BorderEvent],
  ...[PhysicalObjectPerceptionEvent, PerceptionStartEvent, PerceptionEndEvent],
  ...[InMessageEvent, OutMessageEvent, ReminderEvent, StopSimulationEvent],
];

export const BUILT_IN_EVENT_TYPES: readonly EventType[] = BUILT_IN_EVENT_CLASSES.map(
  ({ prototype }) => prototype.$type,
);
