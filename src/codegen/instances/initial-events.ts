// What is there from the start besides objects: initial events, and an agent's self-beliefs, beliefs and time events.
import type { Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { beliefOwnerType } from '../rules/beliefs.ts';
import { firstSlot, slots } from '../rules/edits.ts';
import { literal, type Lines } from '../lines.ts';
import { newEvent } from '../rules/new-events.ts';
import type { Scope, Variable } from '../scope.ts';
import { expressionIn } from '../snippets/index.ts';
import { childOrNumber } from '../values/values.ts';

/** Where an element stands: in the initial state, or in `Create`. */
export type Occasion = 'initial' | 'rule';

interface NewAgent {
  readonly type: ObjectType;
  readonly object: Variable;
}

/** An undeclared slot is a warning only in a file for the original simulator, which let it pass. */
export function slotSeverity({ program }: Scope): 'warning' | 'error' {
  return program.scenario.hasVersion ? 'warning' : 'error';
}

function initialBelief(scope: Scope, element: Element<'BeliefEntity'>, agent: NewAgent): Lines {
  const { type, name } = element.attributes;
  const belief = scope.declare(undefined, { ownerType: beliefOwnerType(scope, element, 'type', agent.type) }, 'belief');
  const id = childOrNumber(scope, element, 'IdRef', 'idRef')?.code ?? 'undefined';
  const creation = `${agent.object.code}.$mind.self.$believe(${literal(type)}, ${id})`;
  return [
    `${scope.program.mark(element.at)} const ${belief.code} = ${creation};`,
    ...(name === undefined ? [] : [`${belief.code}.name = ${literal(name)};`]),
    ...slots(scope, element, belief, slotSeverity(scope)),
  ];
}

/** An event of the initial state or, with `agent`, one that an agent starts with. */
export function initialEvent(scope: Scope, element: Element, occasion: Occasion, agent?: NewAgent): Lines {
  const { program } = scope;
  const isReminder = element.kind === 'ReminderEvent';
  const which = isReminder ? { name: 'ReminderEvent' } : { attribute: 'type' };
  const made = newEvent(scope, element, which, agent ? ['time'] : ['exogenous', 'caused', 'action'], agent?.type);
  if (!made) return [];
  const { event, creation } = made;
  const text =
    isReminder && (expressionIn(scope, element, 'ReminderMsg')?.code ?? literal(element.attributes.reminderMsg ?? ''));
  const time = childOrNumber(scope, element, 'OccurrenceTime', 'occurrenceTime') ?? { code: '1', at: element.at };
  if (occasion === 'initial' && Number(time.code) <= 0) {
    program.warn(time.at, 'no-effect', 'Steps count from 1, so this event never occurs');
  }
  return [
    creation,
    ...(agent ? [`${event.code}.$agent = ${agent.object.code};`] : []),
    ...(text ? [`${event.code}.reminderMsg = ${text};`] : []),
    ...slots(scope, element, event, slotSeverity(scope)),
    `${program.mark(time.at)} $.scheduler.scheduleInitial(${event.code}, ${time.code});`,
  ];
}

export function subjectiveSide(scope: Scope, element: Element, agent: NewAgent, occasion: Occasion): Lines {
  const self = { code: `${agent.object.code}.$mind.self`, ownerType: scope.program.ownerTypes.self(agent.type) };
  return element.children.flatMap((child) => {
    if (child.kind === 'SelfBeliefSlot') return firstSlot(scope, child, self, slotSeverity(scope));
    if (child.kind === 'BeliefEntity') return initialBelief(scope, child, agent);
    const isEvent = ['PeriodicTimeEvent', 'TimeEvent', 'ReminderEvent'].includes(child.kind);
    return isEvent ? initialEvent(scope, child, occasion, agent) : [];
  });
}
