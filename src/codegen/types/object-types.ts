// The classes of object and agent types, and the constants that describe them to the kernel.
import { DEFAULT_TRAITS } from '../../aor/entities/physical-state.ts';
import { positionOf } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { TypeTable } from '../../scenario/types.ts';
import { entries, literal, type Lines } from '../lines.ts';
import { checkBody } from '../mechanics/bodies.ts';
import { traitsOfParts } from '../mechanics/parts.ts';
import { robotFields, robotMembers } from '../mechanics/robots.ts';
import type { Program } from '../program.ts';
import type { AgentRules } from '../rules/behaviour.ts';
import { methodScope } from '../scope.ts';
import { classOf, typeConstant } from './classes.ts';
import { eventType } from './event-types.ts';
import { MEMORY_FUNCTIONS } from './members.ts';
import type { OwnerType } from './owner-type.ts';
import { boundsOf, initialValuesOf, propertiesOf, type InitialValue } from './properties.ts';
import { sensesOf, warnIfBlind } from './senses.ts';
import { learnerField, learnerMethods } from './learners.ts';

const isTrait = ({ field }: InitialValue): boolean =>
  field.valueType !== undefined && (field.name in DEFAULT_TRAITS || field.name === 'radius');
const isConstant = ({ value }: InitialValue): boolean => 'constant' in value;

/** The initial values of traits, those of supertypes first. */
function traitValues(program: Program, ownerType: OwnerType | null): InitialValue[] {
  if (!ownerType?.declared) return [];
  const own = initialValuesOf(methodScope(program, ownerType, ownerType.declared.element.at), ownerType).filter(
    isTrait,
  );
  return [...traitValues(program, ownerType.supertype), ...own];
}

/** The traits that are the same for every instance, which instances then share with the type. */
function sharedTraits(program: Program, ownerType: OwnerType): Record<string, unknown> {
  const traits: Record<string, unknown> = {};
  for (const { field, value } of traitValues(program, ownerType).filter(isConstant)) {
    if (field.name === 'shape2D') traits.shapeIsStated = true;
    if (field.name !== 'radius') traits[field.name] = value.constant;
    else
      Object.assign(traits, { width: 2 * Number(value.constant) }, traits.shapeIsStated ? {} : { shape2D: 'circle' });
  }
  return program.ownerTypes.cell ? { ...traits, width: 1, height: 1 } : traits;
}

function objectClass(program: Program, ownerType: OwnerType, members: Lines): Lines {
  // A constant must still be assigned where it overrides a supertype's expression.
  const overridesExpression = !traitValues(program, ownerType.supertype).every(isConstant);
  return classOf(program, ownerType, {
    members,
    isSetElsewhere: (initial) => isTrait(initial) && isConstant(initial) && !overridesExpression,
  });
}

function subjectClass(program: Program, subject: OwnerType): Lines {
  const selfBeliefs = literal(propertiesOf(program, subject));
  return [...classOf(program, subject), `${program.use('declareSubject')}(${subject.className}, ${selfBeliefs});`, ''];
}

function beliefClass(program: Program, belief: OwnerType): Lines {
  return [...classOf(program, belief), ...typeConstant(program, belief, [`build: ($) => new ${belief.className}($),`])];
}

function agentClasses(program: Program, type: ObjectType): Lines {
  const { subject, className } = program.ownerTypes.of(type.declared);
  const ownIn = (table: TypeTable): OwnerType[] =>
    [...table.values()]
      .filter(({ element }) => type.declared.element.children.includes(element))
      .map((each) => program.ownerTypes.of(each));
  return [
    ...(subject ? subjectClass(program, subject) : []),
    ...ownIn(type.beliefTypes).flatMap((belief) => beliefClass(program, belief)),
    ...ownIn(type.internalEventTypes).flatMap((event) => eventType(program, event, type)),
    ...(program.analysis.effects.mayCall(...MEMORY_FUNCTIONS)
      ? [`${program.use('addMemorySearch', 'legacy')}(${className}.prototype);`]
      : []),
  ];
}

export function objectType(program: Program, type: ObjectType, index: number, rules: AgentRules): Lines {
  const ownerType = program.ownerTypes.of(type.declared);
  const { element } = type.declared;
  const bounds = [...boundsOf(ownerType)].filter(([name]) => ownerType.ownField(name)?.valueType);
  const traits = type.isPhysical ? literal({ ...sharedTraits(program, ownerType), ...traitsOfParts(type) }) : '{}';
  if (type.isPhysical) checkBody(program, element, type);
  if ('perceptionRadius' in element.attributes) warnIfBlind(program, type, positionOf(element, 'perceptionRadius'));
  const fields = entries({
    index: String(index),
    place: String(program.place(element.at)),
    lineage: literal(type.lineage),
    isPhysical: String(type.isPhysical),

    traits:
      traits === '{}' ? program.use('DEFAULT_TRAITS') : `{ ...${program.use('DEFAULT_TRAITS')},${traits.slice(1)}`,
    hasBounds: String(bounds.length > 0),
    bounds: bounds.length > 0 && literal(Object.fromEntries(bounds)),
    senses: literal(sensesOf(program, type)),
    ...robotFields(program, type),
    learner: learnerField(program, type),
    behaviour: type.isAgent ? rules.behaviour(type) : 'null',
    instantiate: `($, $id) => new ${ownerType.className}($, $id)`,
  });
  return [
    ...objectClass(program, ownerType, [...robotMembers(program, type), ...learnerMethods(program, type)]),
    ...(type.isAgent ? agentClasses(program, type) : []),
    ...typeConstant(program, ownerType, fields),
  ];
}
