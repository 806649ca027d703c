// A function for each rule of an agent type, and the type's behaviour, which calls them directly.
import { childOf, childrenOf, type Element } from '../scenario/element.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import { SIGHT_EVENTS } from '../scenario/types.ts';
import { slots } from './edits.ts';
import { block, entries, indent, key, literal, onlyIf, type Lines } from './lines.ts';
import { kindOfEvent, newEvent } from './new-events.ts';
import type { Program } from './program.ts';
import { checkFilters, conditionOf, declareTrigger, ruleBody, whenOf } from './rules.ts';
import { newMessage } from './schedule.ts';
import { Scope, type Variable } from './scope.ts';
import { sensesOf } from './senses.ts';
import { childOrNumber } from './values.ts';

type AgentRule = Element<'ReactionRule' | 'ActionRule' | 'ActualPerceptionRule'>;

interface CompiledRule {
  readonly element: AgentRule;
  readonly name: string;
  /** For a reaction rule; null if it fires in each step. */
  readonly when?: Element<'WHEN/agent'> | null;
}

const EACH_SIGHT = 'PhysicalObjectPerceptionEvent';

export class AgentRules {
  readonly functions: string[] = [];
  private readonly program: Program;
  /** Own and inherited. A rule is compiled once, for the type that declares it. */
  private readonly byType = new Map<ObjectType, readonly CompiledRule[]>();

  constructor(program: Program) {
    this.program = program;
    for (const type of program.scenario.objectTypes.values()) {
      const own = childrenOf(type.declared.element, 'ReactionRule', 'ActionRule', 'ActualPerceptionRule');
      const inherited = (type.supertype && this.byType.get(type.supertype)) ?? [];
      this.byType.set(type, [...inherited, ...own.flatMap((rule) => this.compile(type, rule))]);
    }
  }

  /** Code for the type's `Behaviour`. */
  behaviour(type: ObjectType): Lines {
    const { program } = this;
    const rules = this.byType.get(type) ?? [];
    const ofKind = (kind: AgentRule['kind']): CompiledRule[] => rules.filter(({ element }) => element.kind === kind);
    const eachStep = rules.filter(({ when }) => when === null).map(({ name }) => `${name}($, $agent);`);
    const distortions = ofKind('ActualPerceptionRule').map(({ name }) => `${name}($, $agent, $event, $actual)`);
    const actions = ofKind('ActionRule').map(({ element, name }) => `${key(element.attributes.name)}: ${name},`);
    const beliefTypes = [...type.beliefTypes.values()].map((each) => program.holders.of(each).typeConstant);
    const fields = entries({
      react: this.react(type, rules),
      perceive: this.perceive(
        type,
        rules.filter(({ when }) => when?.attributes.eventType === EACH_SIGHT),
      ),
      eachStep: eachStep.length > 0 && block('($, $agent) =>', eachStep),
      distort: distortions.length > 0 && `($, $agent, $event, $actual) => [${distortions.join(', ')}].includes(true)`,
      actions: actions.length > 0 && block('', actions),
      hearsSightChanges:
        rules.some(({ when }) => /^Perception(Start|End)Event$/.test(when?.attributes.eventType ?? '')) && 'true',
      memorySize: type.stated.memorySize ? String(type.stated.memorySize) : undefined,
      buildSubject:
        type.subject !== null &&
        `($object) => new ${program.holders.self(type).className}($object, [${beliefTypes.join(', ')}])`,
    });
    return block('', fields);
  }

  private react(type: ObjectType, rules: readonly CompiledRule[]): Lines | undefined {
    const calls = new Map<string, string[]>();
    if (type.isTrustful)
      calls.set('InMessageEvent', [`${this.program.use('believeMessage', 'legacy')}($agent, $event.message);`]);
    for (const { when, name } of rules) {
      if (!when) continue;
      const { eventType } = when.attributes;
      const call = `${name}($, $agent, $event${SIGHT_EVENTS.includes(eventType) ? ', $event.perceived' : ''});`;
      const filter = this.filterOf(when);
      calls.set(eventType, [...(calls.get(eventType) ?? []), filter ? `if (${filter}) ${call}` : call]);
    }
    const cases = [...calls].flatMap(([eventType, lines]) => [
      `case ${literal(eventType)}:`,
      ...indent([...lines, 'break;']),
    ]);
    return cases.length > 0 ? block('($, $agent, $event) =>', block('switch ($event.$type.name)', cases)) : undefined;
  }

  /** Makes an event only for a rule that names it, and looks at a body only if a rule must: it is seldom in the cache. */
  private perceive(type: ObjectType, rules: readonly CompiledRule[]): Lines | undefined {
    const perceives = sensesOf(this.program, type)?.perceives;
    const perceivable = [...this.program.scenario.objectTypes.values()].filter(
      (other, index) => other.isPhysical && (perceives?.[index] ?? true),
    );
    const calls = rules.map(({ when, name }) => {
      const { eventVariable, physicalObjectType, perceivedObjectVariable } = (when as Element<'WHEN/agent'>).attributes;
      const event = eventVariable ? `new ${this.program.use(EACH_SIGHT)}($, $agent.$state, $other)` : 'null';
      const call = `${name}($, $agent, ${event}${perceivedObjectVariable ? ', $other.owner' : ''});`;
      const isFiltered = physicalObjectType && perceivable.some(({ lineage }) => !lineage.includes(physicalObjectType));
      return isFiltered ? `if (${this.isOfType('$other.type', physicalObjectType)}) ${call}` : call;
    });
    const loop = block('for (let $next = $from; $next < $to; $next++)', [
      'const $other = $seen.bodyAt($next);',
      ...calls,
    ]);
    return calls.length > 0 ? block('($, $agent, $seen, $from, $to) =>', loop) : undefined;
  }

  private isOfType(typeCode: string, name: string): string {
    const { scenario, holders } = this.program;
    const kin = [...scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(name));
    return kin.map(({ declared }) => `${typeCode} === ${holders.of(declared).typeConstant}`).join(' || ') || 'false';
  }

  private filterOf(when: Element<'WHEN/agent'>): string | null {
    const { eventType, messageType, reminderMsg, physicalObjectType } = when.attributes;
    const allow = (...filters: string[]): void => checkFilters({ program: this.program }, when, filters);
    if (eventType === 'InMessageEvent') {
      allow('messageType', 'messageVariable');
      return messageType === undefined ? null : `$event.message.$type.name === ${literal(messageType)}`;
    }
    if (eventType === 'ReminderEvent') {
      allow('reminderMsg');
      return reminderMsg === undefined ? null : `$event.reminderMsg === ${literal(reminderMsg)}`;
    }
    const isSight = SIGHT_EVENTS.includes(eventType);
    allow(...(isSight ? ['physicalObjectType', 'perceivedObjectVariable'] : []));
    return isSight && physicalObjectType ? this.isOfType('$event.perceived.$type', physicalObjectType) : null;
  }

  private compile(type: ObjectType, element: AgentRule): CompiledRule[] {
    const { program } = this;
    const scope = new Scope(program, { at: element.at });
    const variable = scope.declare(element.attributes.agentVariable, { holder: program.holders.self(type) }, 'agent');
    scope.context = { at: element.at, rule: element.attributes.name, owners: [variable], agent: { type, variable } };
    const name = program.names.fresh(`${element.attributes.name}$rule`);
    const when =
      element.kind === 'ReactionRule'
        ? (whenOf(scope, element) as Element<'WHEN/agent'> | null | undefined)
        : undefined;
    if (element.kind === 'ReactionRule' && when === undefined) return [];
    const [parameters, body] =
      element.kind === 'ActualPerceptionRule'
        ? distortion(scope, element, variable)
        : element.kind === 'ActionRule'
          ? action(scope, element)
          : reaction(scope, element, when ?? null);
    // An agent that is destroyed in its own turn does no more.
    const guard = `if (!${variable.code}.$isAlive) return;`;
    this.functions.push(
      ...block(`function ${name}(${['$', variable.code, ...parameters].join(', ')})`, [guard, ...scope.body(body)]),
      '',
    );
    return [{ element, name, when }];
  }
}

/** A rule's further parameters, and its statements. */
type Parts = [parameters: string[], body: Lines];

function warnIfIdle({ program, context }: Scope, when: Element<'WHEN/agent'>): void {
  const { eventType } = when.attributes;
  const type = context.agent?.type as ObjectType;
  const holder = program.holders.event(eventType, type);
  const kin = [...program.scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(type.name));
  const idle = (reason: string, hint: string): void =>
    program.warn(when.at, 'never-fires', `This rule never fires: ${reason}`, hint);
  if (holder && !['perception', 'time'].includes(kindOfEvent(holder))) {
    idle(`a ${eventType} goes to environment rules only`, 'Make it an <EnvironmentRule>.');
  } else if (SIGHT_EVENTS.includes(eventType) && !kin.some((each) => sensesOf(program, each))) {
    idle(`${type.name} perceives no bodies`, 'It must be a PhysicalAgentType with autoPerception="true".');
  }
}

function reaction(scope: Scope, rule: Element, when: Element<'WHEN/agent'> | null): Parts {
  if (!when) return [[], ruleBody(scope, rule, null)];
  const { eventType, physicalObjectType = 'Physical', perceivedObjectVariable } = when.attributes;
  const { trigger, lines } = declareTrigger(scope, when);
  const isBound = SIGHT_EVENTS.includes(eventType) && perceivedObjectVariable !== undefined;
  const perceived = isBound
    ? [scope.declare(perceivedObjectVariable, { holder: scope.program.holders.object(physicalObjectType) }).code]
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
  const event = scope.declare(eventVariable, { holder: program.holders.event(perceptionEventType) }, 'trigger').code;
  const misses = [
    `${event}.$type.name !== ${literal(perceptionEventType)}`,
    ...(messageType ? [`${event}.message?.$type.name !== ${literal(messageType)}`] : []),
  ];
  const test = condition ? conditionOf(scope, condition) : null;
  return [
    [event, '$actual'],
    [
      `if (${misses.join(' || ')}) return false;`,
      ...onlyIf(test, actualEvent(scope, creation, agent, event)),
      'return true;',
    ],
  ];
}

function actualEvent(scope: Scope, element: Element<'CREATE-EVT'>, agent: Variable, trigger: string): Lines {
  const { program } = scope;
  const { actualPercEvtType, messageType } = element.attributes;
  if (actualPercEvtType !== undefined) {
    const made = newEvent(scope, element, { attribute: 'actualPercEvtType' }, ['time']);
    return made
      ? [
          made.creation,
          `${made.event.code}.$agent = ${agent.code}.$object;`,
          ...slots(scope, element, made.event),
          `$actual.push(${made.event.code});`,
        ]
      : [];
  }
  if (messageType === undefined)
    return program.refuse(element.at, 'missing-attribute', '<CREATE-EVT> needs actualPercEvtType or messageType');
  const made = newMessage(scope, element);
  const sender = childOrNumber(scope, element, 'SenderIdRef', 'senderIdRef')?.code ?? `${trigger}.senderIdRef ?? 0`;
  return made
    ? [
        ...made.lines,
        `$actual.push(new ${program.use('InMessageEvent')}($, ${made.message.code}, ${sender}, ${agent.code}.$id));`,
      ]
    : [];
}
