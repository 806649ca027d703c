// The classes of event and message types.
import { childOf } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { DeclaredType } from '../../scenario/types.ts';
import { block, entries, literal, type Lines } from '../lines.ts';
import type { Program } from '../program.ts';
import { isIntercepted } from '../rules/environment-rules.ts';
import { kindOfEvent } from '../rules/new-events.ts';
import { methodScope, type Scope } from '../scope.ts';
import { expressionIn } from '../snippets/index.ts';
import type { Value } from '../values/value.ts';
import { numberIn, stepsIn } from '../values/values.ts';
import { classOf, typeConstant } from './classes.ts';
import type { OwnerType } from './owner-type.ts';

/** `$periodicity` and `$isStopped`. A subtype inherits neither, only properties and functions. */
function recurrence(program: Program, ownerType: OwnerType, agent: ObjectType | null): Lines {
  const { element } = ownerType.declared as DeclaredType;
  const owners = agent ? [{ code: 'this.$agent.$mind.self', ownerType: program.ownerTypes.self(agent) }] : [];
  const method = (name: string, fallback: string, valueOf: (scope: Scope) => Value | undefined): Lines => {
    const scope = methodScope(program, ownerType, element.at, ...owners);
    const value = valueOf(scope);
    if (!value) return ownerType.supertype ? [`${name}() { return ${fallback}; }`] : [];
    return block(`${name}()`, scope.methodBody([`${program.mark(value.at)} return ${value.code};`]));
  };
  const periodicity = (scope: Scope): Value | undefined => {
    const value = numberIn(scope, element, 'periodicity') ?? stepsIn(scope, element, 'Periodicity');
    return value && Number(value.code) !== 0
      ? { ...value, code: `$.scheduler.rounding.steps(this.$type, ${value.code})` }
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

export function eventType(program: Program, ownerType: OwnerType, agent: ObjectType | null = null): Lines {
  const kind = kindOfEvent(ownerType);
  const members = kind === 'exogenous' || kind === 'time' ? recurrence(program, ownerType, agent) : [];
  const fields = entries({
    kind: literal(kind),
    isDeclared: 'true',
    place: String(program.place((ownerType.declared as DeclaredType).element.at)),
    build: `($) => new ${ownerType.className}($)`,
  });
  return [...classOf(program, ownerType, { members }), ...typeConstant(program, ownerType, fields)];
}

export function messageType(program: Program, ownerType: OwnerType): Lines {
  const lineage = literal(ownerType.declared?.lineage.map(({ name }) => name));
  const fields = entries({ lineage, isIntercepted: String(isIntercepted(program, ownerType.name)) });
  return [...classOf(program, ownerType), ...typeConstant(program, ownerType, fields)];
}
