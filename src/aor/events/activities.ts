// Activities: what events start and end them, and for how long they hold their resources.
import { Entity, addAccessors, fieldsOf, reserveFields, type Fields } from '../entities/entity.ts';
import type { AorObject } from '../entities/object.ts';
import { plainValue } from '../entities/records.ts';
import type { EntityType } from '../entities/types.ts';
import { ActionEvent, declareBuiltIn, type AorEvent, type EventHost } from './events.ts';
import type { Scheduler } from './scheduler.ts';

export interface ActivityType extends EntityType {
  /** Of its declaration. */
  readonly place: number;
  readonly startEventType?: string;
  readonly endEventTypes: readonly string[];
  /** The properties of those events whose values pair an end with its start. */
  readonly startCorrelation?: string;
  readonly endCorrelation?: string;
  readonly build: (run: EventHost) => Activity;
  /** Takes the resources and runs the start effect. Returns the duration in steps, if it has one. */
  readonly start: (run: EventHost, activity: Activity) => number | undefined;
  /** Runs the end effect and schedules the successors. */
  readonly end: (run: EventHost, activity: Activity, event: AorEvent) => void;
}

/** What a `ResourceUtilization` measures. */
export interface UtilizationMeter {
  readonly activityType: string;
  readonly resourceType: string;
  readonly id?: number;
}

export class Activity extends Entity {
  declare readonly $type: ActivityType;
  $startEvent: AorEvent | null = null;
  $startStep = 0;
  $resources: (AorObject | null)[] = [];
  actor: AorObject | null = null;
  correlationValue: unknown = null;
  /** In steps: as planned while it runs, and as it turned out once it has ended. */
  $duration = 0;

  get duration(): number {
    return this.$duration;
  }

  get name(): string {
    return this.$type.name;
  }
}

class ActivityEvent extends ActionEvent {
  readonly activityType: string;
  correlationValue: unknown = null;
  /** The instance that it has started, or that it ends. */
  activity: Activity | null = null;

  constructor(run: EventHost, activityType: string) {
    super(run);
    this.activityType = activityType;
  }

  override $facts(): Fields {
    return { activityType: this.activityType, ...super.$facts(), correlationValue: plainValue(this.correlationValue) };
  }
}

export class ActivityStartEvent extends ActivityEvent {}
export class ActivityEndEvent extends ActivityEvent {}

reserveFields(Activity.prototype, [
  '$startEvent',
  '$startStep',
  '$resources',
  'actor',
  'correlationValue',
  '$duration',
]);
reserveFields(ActivityEvent.prototype, ['activityType', 'correlationValue', 'activity']);
addAccessors(Activity.prototype, ['name', 'actor', 'correlationValue', 'duration']);
addAccessors(ActivityEvent.prototype, ['activityType', 'correlationValue', 'activity']);
export const ACTIVITY_EVENT_TYPES = [
  declareBuiltIn(ActivityStartEvent, 'ActivityStartEvent', 'caused'),
  declareBuiltIn(ActivityEndEvent, 'ActivityEndEvent', 'caused'),
];

const actorOf = (event: AorEvent): AorObject | null => (event instanceof ActionEvent ? event.$actor : null);

function correlationOf(event: AorEvent, property: string | undefined): unknown {
  if (event instanceof ActivityEvent) return event.correlationValue;
  if (property === undefined) return null;
  return property === 'actor' ? actorOf(event) : (fieldsOf(event)[property] ?? null);
}

/** How many of the activity's resources, its actor among them, the meter counts. */
function heldFor(meter: UtilizationMeter, activity: Activity): number {
  if (activity.$type.name !== meter.activityType) return 0;
  const held = [...new Set([activity.actor, ...activity.$resources])];
  const counts = (resource: AorObject | null): boolean =>
    resource !== null &&
    resource.$type.lineage.includes(meter.resourceType) &&
    (meter.id ?? resource.$id) === resource.$id;
  return held.filter(counts).length;
}

export interface SavedActivities {
  /** In the order in which they started. */
  readonly running: readonly Activity[];
  /** By `ResourceUtilization`, in the order of the scenario. */
  readonly stepsUsed: readonly number[];
}

export class Activities {
  private readonly host: EventHost;
  private readonly scheduler: Scheduler;
  private readonly types: readonly ActivityType[];
  private readonly meters: readonly UtilizationMeter[];
  /** By meter, the steps of the activities that have ended. */
  private readonly stepsUsed: number[];
  private readonly running = new Set<Activity>();

  constructor(
    host: EventHost,
    scheduler: Scheduler,
    types: readonly ActivityType[],
    meters: readonly UtilizationMeter[],
  ) {
    this.host = host;
    this.scheduler = scheduler;
    this.types = types;
    this.meters = meters;
    this.stepsUsed = meters.map(() => 0);
  }

  waitsFor(eventType: string): boolean {
    return this.types.some((type) => type.startEventType === eventType || type.endEventTypes.includes(eventType));
  }

  /** Starts, then ends, the activities that `event` concerns. */
  offer(event: AorEvent): void {
    const { name } = event.$type;
    const start = name === 'ActivityStartEvent' && event instanceof ActivityStartEvent ? event : null;
    const end = name === 'ActivityEndEvent' && event instanceof ActivityEndEvent ? event : null;
    for (const type of this.types)
      if (start?.activityType === type.name || type.startEventType === name) this.start(type, event);
    if (end?.activity) return this.end(end.activity, event);
    for (const type of this.types)
      if (end?.activityType === type.name || type.endEventTypes.includes(name)) this.endCorrelated(type, event);
  }

  /** The steps for which the meter's resources have been held, running activities included. */
  utilization(meter: number): number {
    let steps = this.stepsUsed[meter];
    for (const activity of this.running) {
      steps += heldFor(this.meters[meter], activity) * (this.host.clock.step - activity.$startStep);
    }
    return steps;
  }

  save(): SavedActivities {
    return { running: [...this.running], stepsUsed: [...this.stepsUsed] };
  }

  load({ running, stepsUsed }: SavedActivities): void {
    for (const activity of running) this.running.add(activity);
    Object.assign(this.stepsUsed, stepsUsed);
  }

  private start(type: ActivityType, event: AorEvent): void {
    const { host } = this;
    const activity = type.build(host);
    activity.$startEvent = event;
    activity.$startStep = host.clock.step;
    activity.actor = actorOf(event);
    activity.correlationValue = correlationOf(event, type.startCorrelation);
    if (event instanceof ActivityStartEvent) event.activity = activity;
    this.running.add(activity);
    const duration = type.start(host, activity);
    if (duration === undefined) return;
    activity.$duration = duration;
    const end = new ActivityEndEvent(host, type.name);
    this.scheduler.schedule(
      Object.assign(end, { activity, $actor: activity.actor, correlationValue: activity.correlationValue }),
      duration,
    );
  }

  private endCorrelated(type: ActivityType, event: AorEvent): void {
    const value = correlationOf(event, type.endCorrelation);
    for (const activity of [...this.running]) {
      const { correlationValue } = activity;
      if (activity.$type === type && (correlationValue === null || correlationValue === value))
        this.end(activity, event);
    }
  }

  private end(activity: Activity, event: AorEvent): void {
    if (!this.running.delete(activity)) return;
    activity.$duration = this.host.clock.step - activity.$startStep;
    if (event instanceof ActivityEndEvent) event.activity ??= activity;
    activity.$type.end(this.host, activity, event);
    this.meters.forEach((meter, index) => (this.stepsUsed[index] += heldFor(meter, activity) * activity.$duration));
  }
}
