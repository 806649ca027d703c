// A function for each environment rule, and one for each event type that calls its rules in order.
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import { ACTIVITY_EVENTS, COLLISION_EVENTS } from '../../scenario/types.ts';
import { addTo, block, list, literal, type Lines } from '../lines.ts';
import { hasBorderEvents } from '../mechanics/bodies.ts';
import type { Program } from '../program.ts';
import { Scope } from '../scope.ts';
import { kindOfEvent } from './new-events.ts';
import { checkFilters, declareTrigger, ruleBody, warnNeverFires, whenOf } from './rules.ts';

export interface CompiledEnvironment {
  readonly functions: Lines;
  /** Code for the definition's fields. */
  readonly byEventType: string;
  readonly eachStep: Lines | undefined;
}

function rulesOf({ scenario }: Program): Element<'EnvironmentRule'>[] {
  return childrenOf(childOf(scenario.model, 'EnvironmentRules'), 'EnvironmentRule');
}

/** Whether an environment rule takes messages of this type, so that they are not delivered by themselves. */
export function isIntercepted(program: Program, messageType: string): boolean {
  const whens = rulesOf(program).map((rule) => childOf(rule, 'WHEN')?.attributes);
  return whens.some((when) => when?.eventType === 'OutMessageEvent' && when.messageType === messageType);
}

function warnIfIdle(program: Program, when: Element<'WHEN'>): void {
  const { eventType, messageType } = when.attributes;
  const ownerType = program.ownerTypes.event(eventType);
  const idle = (reason: string, hint: string): void => warnNeverFires(program, when, reason, hint);
  if (ownerType && ['perception', 'time'].includes(kindOfEvent(ownerType))) {
    idle(`a ${eventType} goes to agents only`, 'Make it a <ReactionRule> of the agent type.');
  } else if (eventType === 'OutMessageEvent' && messageType === undefined) {
    idle('it names no type of message', 'Give <WHEN> a messageType.');
  } else if (eventType === 'BorderEvent' && !ownerType?.declared && !hasBorderEvents(program)) {
    idle('no body can strike a border', 'It needs a plane with physics="true", and a border that is not open.');
  } else if (COLLISION_EVENTS.includes(eventType) && !program.scenario.space.model.autoCollisionDetection) {
    idle('collisions are not detected', 'Give the space physics="true" or autoCollisionDetection="true".');
  }
}

/** The statement that calls the rule if `$event` passes its filters. */
function callOn(program: Program, when: Element<'WHEN'>, name: string): string {
  const { eventType, messageType, activityType, typeA, typeB } = when.attributes;
  const allow = (...filters: string[]): void => checkFilters(program, when, filters);
  warnIfIdle(program, when);
  if (eventType === 'OutMessageEvent') {
    allow('messageType', 'messageVariable');
    return `if ($event.message.$type.name === ${literal(messageType)}) ${name}($, $event);`;
  }
  if (ACTIVITY_EVENTS.includes(eventType) && activityType !== undefined) {
    allow('activityType');
    return `if ($event.activityType === ${literal(activityType)}) ${name}($, $event);`;
  }
  if (COLLISION_EVENTS.includes(eventType) && (typeA ?? typeB) !== undefined) {
    allow('typeA', 'typeB');
    const pair = `const $pair = $event.$between(${literal(typeA)}, ${literal(typeB)});`;
    return block('', [pair, `if ($pair !== null) ${name}($, $pair);`]).join('\n');
  }
  allow();
  return `${name}($, $event);`;
}

export function environmentRules(program: Program): CompiledEnvironment {
  const functions: string[] = [];
  const eachStep: string[] = [];
  const calls = new Map<string, Lines>();
  for (const rule of rulesOf(program)) {
    const scope = new Scope(program, { at: rule.at, rule: rule.attributes.name });
    const name = program.names.fresh(`${rule.attributes.name}$rule`);
    const when = whenOf(program, rule) as Element<'WHEN'> | null | undefined;
    if (when === undefined) continue;
    const { trigger = null, lines = [] } = when ? declareTrigger(scope, when) : {};
    const head = `function ${name}(${trigger ? `$, ${trigger.event.code}` : '$'})`;
    functions.push(...block(head, scope.body([...lines, ...ruleBody(scope, rule, trigger)])), '');
    if (when) addTo(calls, when.attributes.eventType, callOn(program, when, name));
    else eachStep.push(`${name}($);`);
  }
  const dispatchers = [...calls].map(([type, lines]) =>
    block(`[${literal(type)}, ($, $event) =>`, lines, ']').join('\n'),
  );
  return {
    functions,
    byEventType: `new Map(${list(dispatchers)})`,
    eachStep: eachStep.length > 0 ? block('($) =>', eachStep) : undefined,
  };
}
