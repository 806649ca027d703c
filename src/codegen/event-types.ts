// The classes of event and message types.
import { childOf } from '../scenario/element.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import type { DeclaredType } from '../scenario/types.ts';
import { classOf, typeConstant } from './classes.ts';
import { isIntercepted } from './environment-rules.ts';
import type { Holder } from './holder.ts';
import { block, entries, literal, type Lines } from './lines.ts';
import { kindOfEvent } from './new-events.ts';
import type { Program } from './program.ts';
import { methodScope, type Scope } from './scope.ts';
import { expressionIn, type Value } from './snippets/index.ts';
import { numberIn, stepsIn } from './values.ts';

/** `$periodicity` and `$isStopped`. A subtype inherits neither, only properties and functions. */
function recurrence(program: Program, holder: Holder, agent: ObjectType | null): Lines {
  const { element } = holder.declared as DeclaredType;
  const owners = agent ? [{ code: 'this.$agent.$mind.self', holder: program.holders.self(agent) }] : [];
  const method = (name: string, fallback: string, valueOf: (scope: Scope) => Value | undefined): Lines => {
    const scope = methodScope(program, holder, element.at, ...owners);
    const value = valueOf(scope);
    if (!value) return holder.supertype ? [`${name}() { return ${fallback}; }`] : [];
    return block(`${name}()`, scope.methodBody([`${program.mark(value.at)} return ${value.code};`]));
  };
  const periodicity = (scope: Scope): Value | undefined => {
    const value = numberIn(scope, element, 'periodicity') ?? stepsIn(scope, element, 'Periodicity');
    return value && Number(value.code) !== 0
      ? { ...value, code: `${program.use('wholeSteps')}(${value.code})` }
      : undefined;
  };
  if (element.xml.attributes.has('periodicity') && childOf(element, 'Periodicity')) {
    program.warn(element.at, 'no-effect', '<Periodicity> has no effect beside the attribute periodicity');
  }
  return [
    ...method('$periodicity', '0', periodicity),
    ...method('$isStopped', 'false', (scope) => expressionIn(scope, element, 'StopCondition')),
  ];
}

export function eventType(program: Program, holder: Holder, agent: ObjectType | null = null): Lines {
  const kind = kindOfEvent(holder);
  const members = kind === 'exogenous' || kind === 'time' ? recurrence(program, holder, agent) : [];
  const fields = entries({ kind: literal(kind), isDeclared: 'true', build: `($) => new ${holder.className}($)` });
  return [...classOf(program, holder, { members }), ...typeConstant(program, holder, fields)];
}

export function messageType(program: Program, holder: Holder): Lines {
  const lineage = literal(holder.declared?.lineage.map(({ name }) => name));
  const fields = entries({ lineage, isIntercepted: String(isIntercepted(program, holder.name)) });
  return [...classOf(program, holder), ...typeConstant(program, holder, fields)];
}
