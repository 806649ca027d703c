// The function of one rule of an agent type: a reaction rule, an action rule or an actual-perception rule.
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { SIGHT_EVENTS } from '../../scenario/types.ts';
import { canBeSuspended } from '../../scenario/user-interface/agent-control.ts';
import { slots } from './edits.ts';
import { block, key, literal, onlyIf, type Lines } from '../lines.ts';
import { kindOfEvent, newEvent } from './new-events.ts';
import { lacksRadius } from '../omissions.ts';
import type { Program } from '../program.ts';
import { conditionOf, declareTrigger, ruleBody, warnNeverFires, whenOf } from './rules.ts';
import { newMessage } from './schedule.ts';
import { Scope, type Variable } from '../scope.ts';
import { canPerceive } from '../types/senses.ts';
import { childOrNumber } from '../values/values.ts';

export type AgentRule = Element<'ReactionRule' | 'ActionRule' | 'ActualPerceptionRule'>;

export interface CompiledRule {
  readonly element: AgentRule;
  /** Of its function. */
  readonly name: string;
  readonly declaration: Lines;
  /** For a reaction rule; null if it fires in each step. */
  readonly when?: Element<'WHEN/agent'> | null;
}

/** A rule's further parameters, and its statements. */
type Parts = [parameters: string[], body: Lines];

function warnIfIdle({ program, context }: Scope, when: Element<'WHEN/agent'>): void {
  const { eventType } = when.attributes;
  const type = context.agent?.type as ObjectType;
  const ownerType = program.ownerTypes.event(eventType, type);
  const idle = (reason: string, hint: string): void => warnNeverFires(program, when, reason, hint);
  if (ownerType && !['perception', 'time'].includes(kindOfEvent(ownerType))) {
    idle(`a ${eventType} goes to environment rules only`, 'Make it an <EnvironmentRule>.');
  } else if (SIGHT_EVENTS.includes(eventType) && !canPerceive(program, type)) {
    idle(`${type.name} perceives no bodies`, 'It must be a PhysicalAgentType with autoPerception="true".');
  } else if (SIGHT_EVENTS.includes(eventType) && lacksRadius(program)) {
    program.warn(when.at, 'no-effect', `${type.name} sees nothing around it`, 'Give the type a perceptionRadius.');
  }
}

function reaction(scope: Scope, rule: Element, when: Element<'WHEN/agent'> | null): Parts {
  if (!when) return [[], ruleBody(scope, rule, null)];
  const { eventType, physicalObjectType = 'Physical', perceivedObjectVariable } = when.attributes;
  const { trigger, lines } = declareTrigger(scope, when);
  const isBound = SIGHT_EVENTS.includes(eventType) && perceivedObjectVariable !== undefined;
  const perceived = isBound
    ? [scope.declare(perceivedObjectVariable, { ownerType: scope.program.ownerTypes.object(physicalObjectType) }).code]
    : [];
  warnIfIdle(scope, when);
  return [
    [trigger.event.code, ...perceived],
    [...lines, ...ruleBody(scope, rule, trigger)],
  ];
}

function action(scope: Scope, rule: Element): Parts {
  const bindings = childrenOf(rule, 'RuleParameter').map(
    ({ attributes: { name, type } }) => `${key(name)}: ${scope.declare(name, { type }).code}`,
  );
  return [[`{ ${bindings.join(', ')} }`], ruleBody(scope, rule, null)];
}

/** Returns true for a perception that it swallows. */
function distortion(scope: Scope, rule: Element, agent: Variable): Parts {
  const { program } = scope;
  const [when, creation, condition] = [childOf(rule, 'WHEN/actual'), childOf(rule, 'CREATE-EVT'), childOf(rule, 'IF')];
  if (!when || !creation) return [[], []];
  const { perceptionEventType = 'InMessageEvent', eventVariable, messageType } = when.attributes;
  const event = scope.declare(
    eventVariable,
    { ownerType: program.ownerTypes.event(perceptionEventType) },
    'trigger',
  ).code;
  const misses = [
    `${event}.$type.name !== ${literal(perceptionEventType)}`,
    ...(messageType ? [`${event}.message?.$type.name !== ${literal(messageType)}`] : []),
  ];
  const test = condition ? conditionOf(scope, condition) : null;
  const isMessage = creation.attributes.actualPercEvtType === undefined;
  const actual = isMessage ? actualMessage(scope, creation, agent, event) : actualEvent(scope, creation, agent);
  return [
    [event, '$actual'],
    [`if (${misses.join(' || ')}) return false;`, ...onlyIf(test, actual), 'return true;'],
  ];
}

function actualEvent(scope: Scope, element: Element<'CREATE-EVT'>, agent: Variable): Lines {
  const made = newEvent(scope, element, { attribute: 'actualPercEvtType' }, ['time']);
  if (!made) return [];
  const { event, creation } = made;
  return [
    creation,
    `${event.code}.$agent = ${agent.code}.$object;`,
    ...slots(scope, element, event),
    `$actual.push(${event.code});`,
  ];
}

function actualMessage(scope: Scope, element: Element<'CREATE-EVT'>, agent: Variable, trigger: string): Lines {
  const { program } = scope;
  if (element.attributes.messageType === undefined) {
    return program.refuse(element.at, 'missing-attribute', '<CREATE-EVT> needs actualPercEvtType or messageType');
  }
  const made = newMessage(scope, element);
  if (!made) return [];
  const sender = childOrNumber(scope, element, 'SenderIdRef', 'senderIdRef')?.code ?? `${trigger}.senderIdRef ?? 0`;
  const event = `new ${program.use('InMessageEvent')}($, ${made.message.code}, ${sender}, ${agent.code}.$id)`;
  return [...made.lines, `$actual.push(${event});`];
}

/** A rule that a person's play may suspend asks first. */
function restIfPlayed({ scenario }: Program, { kind, attributes: { name } }: AgentRule, agent: Variable): Lines {
  if (kind !== 'ReactionRule' || !canBeSuspended(scenario, name)) return [];
  return [`if ($.user.played?.id === ${agent.code}.$id && $.user.played.suspended.includes(${literal(name)})) return;`];
}

/** Null after a mistake. */
export function compileAgentRule(program: Program, type: ObjectType, element: AgentRule): CompiledRule | null {
  const scope = new Scope(program, { at: element.at });
  const variable = scope.declare(
    element.attributes.agentVariable,
    { ownerType: program.ownerTypes.self(type) },
    'agent',
  );
  scope.context = { at: element.at, rule: element.attributes.name, owners: [variable], agent: { type, variable } };
  const compiled = ([parameters, body]: Parts): CompiledRule => {
    const name = program.names.fresh(`${element.attributes.name}$rule`);
    const head = `function ${name}(${['$', variable.code, ...parameters].join(', ')})`;
    // An agent that is destroyed in its own turn does no more.
    const guard = `if (${variable.code}.$isAlive !== true) return;`;
    return {
      element,
      name,
      declaration: block(head, [guard, ...restIfPlayed(program, element, variable), ...scope.body(body)]),
    };
  };
  if (element.kind === 'ActionRule') return compiled(action(scope, element));
  if (element.kind === 'ActualPerceptionRule') return compiled(distortion(scope, element, variable));
  const when = whenOf(program, element) as CompiledRule['when'];
  return when === undefined ? null : { ...compiled(reaction(scope, element, when)), when };
}
