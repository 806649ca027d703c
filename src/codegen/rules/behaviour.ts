// The behaviour of an agent type: the functions by which the kernel calls its rules, own and inherited.
import { Effects } from '../../analysis/effects.ts';
import { MOTION } from '../../analysis/phases.ts';
import type { Use } from '../../analysis/uses.ts';
import { childrenOf, walk, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { SIGHT_EVENTS } from '../../scenario/types.ts';
import { compileAgentRule, type AgentRule, type CompiledRule } from './agent-rules.ts';
import { addTo, block, entries, indent, key, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { checkFilters } from './rules.ts';
import { sensesOf } from '../types/senses.ts';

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
      const compiled = own.flatMap((rule) => compileAgentRule(program, type, rule) ?? []);
      this.functions.push(...compiled.flatMap(({ declaration }) => [...declaration, '']));
      this.byType.set(type, [...inherited, ...compiled]);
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
    const beliefTypes = [...type.beliefTypes.values()].map((each) => program.ownerTypes.of(each).typeConstant);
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
      ignoresBody: type.isPhysical && !rules.some(({ element }) => this.mayUseBody(element)) && 'true',
      memorySize: type.stated.memorySize ? String(type.stated.memorySize) : undefined,
      buildSubject:
        type.subject !== null &&
        `($object) => new ${program.ownerTypes.self(type).className}($object, [${beliefTypes.join(', ')}])`,
    });
    return block('', fields);
  }

  /** Any call but of a function of numbers may. */
  private mayUseBody(rule: Element): boolean {
    const uses: Use[] = [];
    walk(rule, (element) => uses.push(...this.program.analysis.usesAt(element)));
    const effects = new Effects(uses);
    const hasCall = uses.some(({ kind, owner }) => kind === 'call' && owner !== 'Math' && owner !== 'Random');
    return hasCall || effects.mayRead(...MOTION) || effects.mayWrite(...MOTION);
  }

  private react(type: ObjectType, rules: readonly CompiledRule[]): Lines | undefined {
    const calls = new Map<string, Lines>();
    if (type.isTrustful)
      calls.set('InMessageEvent', [`${this.program.use('believeMessage', 'legacy')}($agent, $event.message);`]);
    for (const { when, name } of rules) {
      if (!when) continue;
      const { eventType } = when.attributes;
      const call = `${name}($, $agent, $event${SIGHT_EVENTS.includes(eventType) ? ', $event.perceived' : ''});`;
      const filter = this.filterOf(when);
      addTo(calls, eventType, filter ? `if (${filter}) ${call}` : call);
    }
    const cases = [...calls].flatMap(([eventType, lines]) => [
      `case ${literal(eventType)}:`,
      ...indent([...lines, 'break;']),
    ]);
    return cases.length > 0 ? block('($, $agent, $event) =>', block('switch ($event.$type.name)', cases)) : undefined;
  }

  /** Makes an event only for a rule that names it, and looks at a body only if it must: few are in the cache. */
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
      ...(calls.some((call) => call.includes('$other')) ? ['const $other = $seen.bodyAt($next);'] : []),
      ...calls,
    ]);
    return calls.length > 0 ? block('($, $agent, $seen, $from, $to) =>', loop) : undefined;
  }

  private isOfType(typeCode: string, name: string): string {
    const { program } = this;
    const constants = program.kinOf(name).map(({ declared }) => program.ownerTypes.of(declared).typeConstant);
    return constants.map((constant) => `${typeCode} === ${constant}`).join(' || ') || 'false';
  }

  private filterOf(when: Element<'WHEN/agent'>): string | null {
    const { eventType, messageType, reminderMsg, physicalObjectType } = when.attributes;
    const allow = (...filters: string[]): void => checkFilters(this.program, when, filters);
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
}
