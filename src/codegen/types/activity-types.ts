// The class of an activity type, whose methods run when an instance starts and ends.
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import type { DeclaredType } from '../../scenario/types.ts';
import { Bindings } from '../rules/bindings.ts';
import { classOf, typeConstant } from './classes.ts';
import { assign, slots } from '../rules/edits.ts';
import { readableFieldIn } from '../values/fields.ts';
import type { OwnerType } from './owner-type.ts';
import { block, entries, literal, type Lines } from '../lines.ts';
import { kindOfEvent, newEvent } from '../rules/new-events.ts';
import type { Program } from '../program.ts';
import { activityEvent, actorIn, enqueue } from '../rules/schedule.ts';
import { Scope } from '../scope.ts';
import { expression } from '../snippets/index.ts';
import { environmentUpdates, isActorOf } from '../rules/updates.ts';
import { numberIn, stepsIn } from '../values/values.ts';

type Activity = Element<'ActivityType'>;

/** The scope of one of the two methods, and the statements that bind its events. */
function activityScope(program: Program, ownerType: OwnerType, element: Activity, endEvent: string): [Scope, Lines] {
  const { startEventVariable, startEventType, endEventVariable, endEventType = [] } = element.attributes;
  const scope = new Scope(program, {
    at: element.at,
    rule: element.attributes.name,
    owners: [{ code: 'this', ownerType }],
  });
  const bind = (name: string | undefined, type: string | undefined, code: string): Lines =>
    name === undefined
      ? []
      : [`let ${scope.declare(name, { ownerType: program.ownerTypes.event(type) }).code} = ${code};`];
  const endType = endEventType.length === 1 ? endEventType[0] : undefined;
  const bindStart = (): Lines => bind(startEventVariable, startEventType, 'this.$startEvent');
  const bindEnd = (): Lines => bind(endEventVariable, endType, endEvent);
  // Both events may go by one name, which then means the latest.
  if (startEventVariable === endEventVariable) return [scope, endEvent === 'null' ? bindStart() : bindEnd()];
  return [scope, [...bindStart(), ...bindEnd()]];
}

function bindActor(scope: Scope, { attributes: { actorVariable, actorType } }: Activity): Lines {
  if (actorVariable === undefined) return [];
  const { code } = scope.declare(actorVariable, { ownerType: scope.program.ownerTypes.object(actorType) });
  const actor = actorType ? `${isActorOf(actorType)} ? this.actor : null` : 'this.actor';
  return [`let ${code} = ${actor};`];
}

/** At the end, a resource's variable holds what was taken at the start. */
function resources(scope: Scope, element: Activity, isStart: boolean): Lines {
  return childrenOf(element, 'ResourceRef', 'ResourceIdRef').flatMap((resource, index) => {
    const { resourceVariable, type } = resource.attributes;
    const value = isStart ? expression(scope, resource) : null;
    const object =
      resource.kind === 'ResourceRef' ? `(${value?.code})?.$object ?? null` : `$.population.withId(${value?.code})`;
    const variable =
      resourceVariable && scope.hoist(resourceVariable, { ownerType: scope.program.ownerTypes.object(type) });
    const held = `this.$resources[${index}]`;
    return [
      ...(value ? [assign(scope, held, { ...value, code: object })] : []),
      ...(variable ? [`${variable.code} = ${held};`] : []),
    ];
  });
}

function start(program: Program, ownerType: OwnerType, element: Activity): Lines {
  const [scope, events] = activityScope(program, ownerType, element, 'null');
  const actor = actorIn(scope, element);
  const head = [...events, ...(actor ? [assign(scope, 'this.actor', actor)] : []), ...bindActor(scope, element)];
  const bindings = new Bindings(scope, element);
  const effect = [
    ...resources(scope, element, true),
    ...environmentUpdates(scope, childOf(element, 'ActivityStartEffect')),
  ];
  const duration = numberIn(scope, element, 'duration') ?? stepsIn(scope, element, 'Duration');
  const result = duration
    ? [`${program.mark(duration.at)} return $.scheduler.rounding.steps(this.$type, ${duration.code});`]
    : ['return;'];
  return block('$start()', scope.methodBody([...head, ...bindings.around([...effect, ...result])]));
}

function successor(scope: Scope, element: Element<'SuccessorActivityType'>): Lines {
  const { program } = scope;
  const { activityName } = element.attributes;
  const name = program.scenario.activityTypes.get(activityName)?.element.attributes.startEventType;
  const ownerType = program.ownerTypes.event(name);
  if (name === undefined || !ownerType?.declared || kindOfEvent(ownerType) === 'action') {
    for (const { at } of childrenOf(element, 'Slot')) {
      program.warn(at, 'no-effect', `${activityName} starts by an ActivityStartEvent, which takes no slots`);
    }
    return activityEvent(scope, element, 'ActivityStartEvent', activityName, 'this.correlationValue');
  }
  const made = newEvent(scope, element, { name }, ['caused', 'exogenous']);
  return made ? [made.creation, ...slots(scope, element, made.event), enqueue(scope, element, made.event.code)] : [];
}

function end(program: Program, ownerType: OwnerType, element: Activity): Lines {
  const [scope, events] = activityScope(program, ownerType, element, '$end');
  const head = [...events, ...bindActor(scope, element)];
  const bindings = new Bindings(scope, element);
  const effect = [
    ...resources(scope, element, false),
    ...environmentUpdates(scope, childOf(element, 'ActivityEndEffect')),
  ];
  const successors = childrenOf(element, 'SuccessorActivityType').flatMap((each) => successor(scope, each));
  return block('$end($end)', scope.methodBody([...head, ...bindings.around([...effect, ...successors, 'return;'])]));
}

/** Code for the name of the field that pairs an end with its start. Each of those event types must have it. */
function correlation(
  program: Program,
  element: Activity,
  side: 'start' | 'end',
  eventTypes: readonly string[],
): string | undefined {
  const attribute = `${side}EventCorrelationProperty` as const;
  const property = element.attributes[attribute];
  if (property === undefined || property === 'actor') return property && literal(property);
  const scope = new Scope(program, { at: element.at });
  const ownerTypes = eventTypes.flatMap((name) => program.ownerTypes.event(name) ?? []);
  const fields = ownerTypes.map((ownerType) => readableFieldIn(scope, ownerType, element, attribute));
  return literal(fields[0]?.field ?? property);
}

export function activityType(program: Program, type: DeclaredType<Activity>): Lines {
  const ownerType = program.ownerTypes.of(type);
  const { element } = type;
  const { startEventType, endEventType = [] } = element.attributes;
  const fields = entries({
    place: String(program.place(element.at)),
    startEventType: startEventType && literal(startEventType),
    endEventTypes: literal(endEventType),
    startCorrelation: correlation(program, element, 'start', startEventType ? [startEventType] : []),
    endCorrelation: correlation(program, element, 'end', endEventType),
    build: `($) => new ${ownerType.className}($)`,
    start: '($, $activity) => $activity.$start()',
    end: '($, $activity, $event) => $activity.$end($event)',
  });
  const members = [...start(program, ownerType, element), ...end(program, ownerType, element)];
  return [...classOf(program, ownerType, { members }), ...typeConstant(program, ownerType, fields)];
}
