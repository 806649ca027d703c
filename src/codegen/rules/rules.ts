// What all rules share: a trigger's variables, `FOR`, `DO`, and the branches.
import { dialectOf } from '../../analysis/dialect.ts';
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import { Bindings } from './bindings.ts';
import { block, indent, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { schedule, type Trigger } from './schedule.ts';
import type { Scope } from '../scope.ts';
import { expression, placed, statements } from '../snippets/index.ts';
import { Deferred, agentUpdates, environmentUpdates } from './updates.ts';

function branch(scope: Scope, element: Element | undefined, trigger: Trigger | null): Lines {
  const deferred = new Deferred(scope);
  const agent = scope.context.agent?.variable;
  const updates = childrenOf(element, 'Code', 'UPDATE-ENV', 'UPDATE-AGT').flatMap((child) => {
    if (child.kind === 'Code') return statements(scope, child);
    return agent ? agentUpdates(scope, child, agent) : environmentUpdates(scope, child, deferred);
  });
  const events = childrenOf(element, 'SCHEDULE-EVT', 'SCHEDULE-EVT/agent').flatMap((child) =>
    schedule(scope, child, trigger),
  );
  return deferred.around([...updates, ...events]);
}

/** In old code, a reaction rule's condition that fails counts as false. */
export function conditionOf(scope: Scope, snippet: Element, nullChecks: readonly string[] = []): string {
  const value = expression(scope, snippet);
  const isForgiven = scope.context.agent !== undefined && dialectOf(snippet) !== 'modern';
  const { program } = scope;
  const test = isForgiven
    ? `${program.use('holdsUnlessFaulty', 'legacy')}($, ${program.place(value.at)}, () => ${value.code})`
    : placed(scope, value);
  return [...nullChecks, test].join(' && ');
}

function branches(scope: Scope, rule: Element, trigger: Trigger | null, nullChecks: readonly string[]): Lines {
  const conditions = childrenOf(rule, 'IF', 'ELSE-IF');
  const thens = childrenOf(rule, 'THEN', 'THEN/agent');
  const otherwise = childOf(rule, 'ELSE', 'ELSE/agent');
  if (thens.length > Math.max(1, conditions.length))
    scope.program.refuse(thens[thens.length - 1].at, 'repeated-element', 'This <THEN> has no condition');
  if (conditions.length > 0 && thens.length === 0 && !otherwise) {
    scope.program.warn(
      conditions[0].at,
      'no-effect',
      '<IF> has no <THEN> or <ELSE>',
      '<DO> runs whether or not it holds.',
    );
  }
  if (conditions.length === 0 && nullChecks.length === 0) return branch(scope, thens[0], trigger);
  const lines = (conditions.length === 0 ? [undefined] : conditions).flatMap((condition, index) => {
    const test = condition ? conditionOf(scope, condition, nullChecks) : nullChecks.join(' && ');
    return [`${index > 0 ? '} else ' : ''}if (${test}) {`, ...indent(branch(scope, thens[index], trigger))];
  });
  return [...lines, ...(otherwise ? block('} else', branch(scope, otherwise, trigger)) : ['}'])];
}

export function ruleBody(scope: Scope, rule: Element, trigger: Trigger | null): Lines {
  const bindings = new Bindings(scope, rule);
  const first = branch(scope, childOf(rule, 'DO', 'DO/agent'), trigger);
  return bindings.around([...first, ...branches(scope, rule, trigger, bindings.nullChecks)]);
}

type When = Element<'WHEN' | 'WHEN/agent'>;

/** The attributes of `WHEN` that only some event types have a use for. */
const FILTERS = [
  ...['messageType', 'messageVariable', 'activityType', 'typeA', 'typeB'],
  ...['reminderMsg', 'physicalObjectType', 'perceivedObjectVariable'],
];

/** The rule's `WHEN`; null for a rule of each step; undefined after a mistake. */
export function whenOf(program: Program, rule: Element): When | null | undefined {
  const when = childOf(rule, 'WHEN', 'WHEN/agent');
  const isEachStep = childOf(rule, 'ON-EACH-SIMULATION-STEP') !== undefined;
  if (when && isEachStep)
    program.refuse(when.at, 'said-twice', 'A rule has either <WHEN> or <ON-EACH-SIMULATION-STEP>');
  if (!when && !isEachStep && !rule.xml.child('WHEN')) {
    program.refuse(rule.at, 'missing-element', `<${rule.xml.name}> needs <WHEN> or <ON-EACH-SIMULATION-STEP>`);
  }
  return when ?? (isEachStep ? null : undefined);
}

/** Declares the event and its message. Returns the trigger, and the statements that bind the message. */
export function declareTrigger(scope: Scope, when: When): { trigger: Trigger; lines: Lines } {
  const { ownerTypes } = scope.program;
  const { eventType, eventVariable, messageType, messageVariable } = when.attributes;
  const event = scope.declare(
    eventVariable,
    { ownerType: ownerTypes.event(eventType, scope.context.agent?.type) },
    'trigger',
  );
  const message =
    messageVariable === undefined
      ? null
      : scope.declare(messageVariable, { ownerType: ownerTypes.message(messageType) });
  return {
    trigger: { event, eventType, messageType },
    lines: message ? [`let ${message.code} = ${event.code}.message;`] : [],
  };
}

export function warnNeverFires(program: Program, when: When, reason: string, hint: string): void {
  program.warn(when.at, 'never-fires', `This rule never fires: ${reason}`, hint);
}

/** Warns of each filter that the rule's event type has no use for. */
export function checkFilters(program: Program, when: When, applicable: readonly string[]): void {
  for (const [name, { at }] of when.xml.attributes) {
    if (FILTERS.includes(name) && !applicable.includes(name))
      program.warn(at, 'no-effect', `${name} has no effect on a ${when.attributes.eventType}`);
  }
}
