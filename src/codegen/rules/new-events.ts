// Makes an event of the type that an element names.
import type { EventType } from '../../aor/events/events.ts';
import { positionOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { COLLISION_EVENTS, SIGHT_EVENTS } from '../../scenario/types.ts';
import type { OwnerType } from '../types/owner-type.ts';
import type { Scope, Variable } from '../scope.ts';

type EventKind = EventType['kind'];

const KIND_BY_BASE: Readonly<Record<string, EventKind>> = {
  RecurringEvent: 'exogenous',
  ActionEvent: 'action',
  OutMessageEvent: 'action',
  PerceptionEvent: 'perception',
  InMessageEvent: 'perception',
  InternalEvent: 'time',
  ReminderEvent: 'time',
};
const DESCRIPTIONS: Readonly<Record<EventKind, string>> = {
  exogenous: 'an exogenous event',
  caused: 'a caused event',
  action: 'an action',
  perception: 'a perception',
  time: "an agent's internal event",
};

export function kindOfEvent({ base }: OwnerType): EventKind {
  return KIND_BY_BASE[base] ?? (SIGHT_EVENTS.includes(base) ? 'perception' : 'caused');
}

/** Null after a mistake. `kinds` are those that may be made here. */
export function newEvent(
  scope: Scope,
  element: Element,
  which: { readonly attribute: string } | { readonly name: string },
  kinds: readonly EventKind[],
  agent: ObjectType | undefined = scope.context.agent?.type,
): { event: Variable; creation: string } | null {
  const { program } = scope;
  const name = 'name' in which ? which.name : (element.xml.get(which.attribute)?.trim() ?? '');
  const at = 'name' in which ? element.at : positionOf(element, which.attribute);
  const ownerType = program.ownerTypes.event(name, agent);
  if (!ownerType) {
    // An unknown name has been reported, but not that of another agent's event.
    const isForeign = program.ownerTypes.all.some((each) => each.base === 'InternalEvent' && each.name === name);
    if (isForeign) program.refuse(at, 'wrong-kind', `${name} belongs to another agent type`);
    return null;
  }
  const isOurs = !ownerType.declared && name !== 'StopSimulationEvent' && name !== 'ReminderEvent';
  if (isOurs || !kinds.includes(kindOfEvent(ownerType))) {
    const maker = [...COLLISION_EVENTS, ...SIGHT_EVENTS, 'BorderEvent'].includes(name)
      ? 'the physics'
      : 'an element of its own';
    const reason = isOurs ? `only ${maker} makes it` : `it is ${DESCRIPTIONS[kindOfEvent(ownerType)]}`;
    program.refuse(at, 'wrong-kind', `<${element.xml.name}> cannot make a ${name}: ${reason}`);
    return null;
  }
  const event = scope.declare(undefined, { ownerType }, 'event');
  const Class = ownerType.declared ? ownerType.className : program.use(name);
  return { event, creation: `${program.mark(element.at)} const ${event.code} = new ${Class}($);` };
}
