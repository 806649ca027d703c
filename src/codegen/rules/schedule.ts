// The children of `SCHEDULE-EVT`.
import { childrenOf, type Element, type Kind } from '../../scenario/element.ts';
import { LANGUAGE } from '../../scenario/language/index.ts';
import { block, literal, onlyIf, type Lines } from '../lines.ts';
import type { Scope, Variable } from '../scope.ts';
import { expression, expressionIn, placed } from '../snippets/index.ts';
import { guessedLiteral } from '../values/literals.ts';
import type { Value } from '../values/value.ts';
import { checkedId, childOrNumber, numberIn, objectById, stepsIn } from '../values/values.ts';
import { createDescription } from './beliefs.ts';
import { assign, slots } from './edits.ts';
import { newEvent } from './new-events.ts';

/** The event that fired the rule. */
export interface Trigger {
  readonly event: Variable;
  readonly eventType?: string;
  readonly messageType?: string;
}

export function enqueue(scope: Scope, element: Element, event: string, usualDelay = 1): string {
  const delay = stepsIn(scope, element, 'Delay') ??
    numberIn(scope, element, 'delay') ?? { code: String(usualDelay), at: element.at };
  return `${scope.program.mark(delay.at)} $.scheduler.schedule(${event}, ${delay.code});`;
}

/** Code for the ids in an attribute, then those that children compute. */
function addressees(scope: Scope, element: Element, ids: readonly number[] | undefined, child: Kind): string[] {
  return [
    ...(ids ?? []).map(String),
    ...childrenOf(element, child).map((each) => placed(scope, checkedId(scope, expression(scope, each)))),
  ];
}

function forEachId(scope: Scope, element: Element, ids: readonly string[], body: (id: string) => Lines): Lines {
  if (ids.length === 0) scope.program.warn(element.at, 'no-effect', `<${element.kind}> names nobody to receive it`);
  const id = scope.temporary('id');
  return block(`for (const ${id} of [${ids.join(', ')}])`, body(id));
}

function plainEvent(
  scope: Scope,
  element: Element,
  attribute: string,
  kinds: Parameters<typeof newEvent>[3],
  address?: string,
): Lines {
  const made = newEvent(scope, element, { attribute }, kinds);
  if (!made) return [];
  const { event, creation } = made;
  return [
    creation,
    ...(address ? [`${event.code}.${address};`] : []),
    ...slots(scope, element, event),
    enqueue(scope, element, event.code),
  ];
}

/** Null if its type is unknown, which has been reported. */
export function newMessage(scope: Scope, element: Element): { message: Variable; lines: Lines } | null {
  const ownerType = scope.program.ownerTypes.message(element.xml.get('messageType')?.trim());
  if (!ownerType) return null;
  const message = scope.declare(undefined, { ownerType }, 'message');
  const creation = `${scope.program.mark(element.at)} const ${message.code} = new ${ownerType.className}($);`;
  return { message, lines: [creation, ...slots(scope, element, message)] };
}

function inMessage(scope: Scope, element: Element<'InMessageEventExpr'>, trigger: Trigger | null): Lines {
  const made = newMessage(scope, element);
  if (!made) return [];
  const sender = childOrNumber(scope, element, 'SenderIdRef', 'senderIdRef');
  const receivers = addressees(scope, element, element.attributes.receiverIdRefs, 'ReceiverIdRef');
  const isSameMessage =
    trigger?.eventType === 'OutMessageEvent' && trigger.messageType === element.attributes.messageType;
  const forwarded = isSameMessage && !sender && receivers.length === 0 ? trigger.event.code : null;
  const senderId = forwarded ? `${forwarded}.actorIdRef` : sender ? placed(scope, checkedId(scope, sender)) : '0';
  const send = (id: string): Lines => {
    const event = `new ${scope.program.use('InMessageEvent')}($, ${made.message.code}, ${senderId}, ${id})`;
    return [enqueue(scope, element, event, forwarded ? 0 : 1)];
  };
  return [
    ...made.lines,
    ...(forwarded ? send(`${forwarded}.receiverIdRef`) : forEachId(scope, element, receivers, send)),
  ];
}

function outMessage(scope: Scope, element: Element<'OutMessageEventExpr'>, sender: string): Lines {
  const made = newMessage(scope, element);
  if (!made) return [];
  const receivers = addressees(scope, element, element.attributes.receiverIdRefs, 'ReceiverIdRef');
  const event = (id: string): string =>
    `new ${scope.program.use('OutMessageEvent')}($, ${made.message.code}, ${sender}, ${id})`;
  return [...made.lines, ...forEachId(scope, element, receivers, (id) => [enqueue(scope, element, event(id))])];
}

/** The actor that an element names, by code or by id. */
export function actorIn(scope: Scope, element: Element): Value | undefined {
  const actor = expressionIn(scope, element, 'ActorRef');
  if (actor) return { ...actor, code: `(${actor.code})?.$object ?? null` };
  return objectById(scope, element, 'ActorIdRef', 'actorIdRef');
}

export function activityEvent(
  scope: Scope,
  element: Element,
  Class: string,
  activityType: string,
  inherited?: string,
): Lines {
  const { program } = scope;
  const event = scope.temporary('event');
  const stated = element.xml.get('correlationValue');
  const fallback = stated === undefined ? inherited : guessedLiteral(stated);
  const correlation =
    expressionIn(scope, element, 'CorrelationValue') ?? (fallback && { code: fallback, at: element.at });
  const actor = actorIn(scope, element);
  return [
    `const ${event} = new ${program.use(Class, 'activities')}($, ${literal(activityType)});`,
    ...(actor ? [assign(scope, `${event}.$actor`, actor)] : []),
    ...(correlation ? [assign(scope, `${event}.correlationValue`, correlation)] : []),
    enqueue(scope, element, event),
  ];
}

function reminder(scope: Scope, element: Element<'ReminderEventExpr'>, agent: string): Lines {
  const event = scope.temporary('event');
  const text = expressionIn(scope, element, 'ReminderMsg') ?? {
    code: literal(element.attributes.reminderMsg ?? ''),
    at: element.at,
  };
  return [
    `const ${event} = new ${scope.program.use('ReminderEvent')}($);`,
    `${event}.$agent = ${agent};`,
    assign(scope, `${event}.reminderMsg`, text),
    enqueue(scope, element, event),
  ];
}

function eventExpression(scope: Scope, element: Element, trigger: Trigger | null): Lines {
  const agent = `${scope.context.agent?.variable.code}.$object`;
  switch (element.kind) {
    case 'CausedEventExpr':
      return plainEvent(scope, element, 'eventType', ['caused', 'exogenous', 'action']);
    case 'ActionEventExpr':
      return plainEvent(scope, element, 'actionEventType', ['action'], `$actor = ${agent}`);
    case 'PerceptionEventExpr': {
      const perceivers = addressees(scope, element, element.attributes.perceiverIdRefs, 'PerceiverIdRef');
      return forEachId(scope, element, perceivers, (id) =>
        plainEvent(scope, element, 'eventType', ['perception'], `$perceiverId = ${id}`),
      );
    }
    case 'InMessageEventExpr':
      return inMessage(scope, element, trigger);
    case 'OutMessageEventExpr':
      return outMessage(scope, element, agent);
    case 'ReminderEventExpr':
      return reminder(scope, element, agent);
    case 'ActivityStartEventExpr':
    case 'ActivityEndEventExpr':
      return activityEvent(scope, element, element.kind.replace('Expr', ''), element.attributes.activityType);
    case 'CreateDescription':
      return createDescription(scope, element);
    default:
      return [];
  }
}

/** Kind by kind, in the order of the declaration. */
export function schedule(
  scope: Scope,
  element: Element<'SCHEDULE-EVT' | 'SCHEDULE-EVT/agent'>,
  trigger: Trigger | null,
): Lines {
  const kinds = Object.keys(LANGUAGE[element.kind].children) as Kind[];
  return kinds
    .flatMap((kind) => childrenOf(element, kind))
    .flatMap((child) => {
      const condition = expressionIn(scope, child, 'Condition');
      return onlyIf(condition ? placed(scope, condition) : null, eventExpression(scope, child, trigger));
    });
}
