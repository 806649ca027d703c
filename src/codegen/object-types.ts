// The classes of object and agent types, and the constants that describe them to the kernel.
import { DEFAULT_TRAITS } from '../aor/physical-state.ts';
import { positionOf, textsWithin } from '../scenario/element.ts';
import type { ObjectType } from '../scenario/object-types.ts';
import type { TypeTable } from '../scenario/types.ts';
import type { AgentRules } from './behaviour.ts';
import { classOf, typeConstant } from './classes.ts';
import { eventType } from './event-types.ts';
import type { Holder } from './holder.ts';
import { entries, literal, type Lines } from './lines.ts';
import { checkBody } from './mechanics.ts';
import { MEMORY_FUNCTIONS } from './members.ts';
import type { Program } from './program.ts';
import { boundsOf, initialValuesOf, type InitialValue } from './properties.ts';
import { methodScope } from './scope.ts';
import { sensesOf, warnIfBlind } from './senses.ts';

const isTrait = ({ field }: InitialValue): boolean =>
  field.valueType !== undefined && (field.name in DEFAULT_TRAITS || field.name === 'radius');
const isConstant = ({ value }: InitialValue): boolean => 'constant' in value;

/** The initial values of traits, those of supertypes first. */
function traitValues(program: Program, holder: Holder | null): InitialValue[] {
  if (!holder?.declared) return [];
  const own = initialValuesOf(methodScope(program, holder, holder.declared.element.at), holder).filter(isTrait);
  return [...traitValues(program, holder.supertype), ...own];
}

/** The traits that are the same for every instance, which instances then share with the type. */
function sharedTraits(program: Program, holder: Holder): Record<string, unknown> {
  const traits: Record<string, unknown> = {};
  for (const { field, value } of traitValues(program, holder).filter(isConstant)) {
    if (field.name === 'shape2D') traits.shapeIsStated = true;
    if (field.name !== 'radius') traits[field.name] = value.constant;
    else
      Object.assign(traits, { width: 2 * Number(value.constant) }, traits.shapeIsStated ? {} : { shape2D: 'circle' });
  }
  return program.holders.cell ? { ...traits, width: 1, height: 1 } : traits;
}

function objectClass(program: Program, holder: Holder): Lines {
  // A constant must still be assigned where it overrides a supertype's expression.
  const overridesExpression = !traitValues(program, holder.supertype).every(isConstant);
  return classOf(program, holder, {
    isSetElsewhere: (initial) => isTrait(initial) && isConstant(initial) && !overridesExpression,
  });
}

/** Whether any code names the search of the memory, which only then becomes part of the module. */
function searchesMemory({ scenario }: Program): boolean {
  return textsWithin(scenario.root).some((text) => MEMORY_FUNCTIONS.some((name) => text.includes(name)));
}

function subjectClass(program: Program, subject: Holder): Lines {
  const properties = subject.declared?.ownProperties.map(({ name, isList }) => ({
    name,
    isList,
    field: subject.ownField(name)?.field,
  }));
  const accessors = `${program.use('addAccessors')}(${subject.className}.prototype, ${literal(properties)});`;
  return [...classOf(program, subject), accessors, ''];
}

function beliefClass(program: Program, belief: Holder): Lines {
  return [...classOf(program, belief), ...typeConstant(program, belief, [`build: ($) => new ${belief.className}($),`])];
}

function agentClasses(program: Program, type: ObjectType): Lines {
  const { subject, className } = program.holders.of(type.declared);
  const ownIn = (table: TypeTable): Holder[] =>
    [...table.values()]
      .filter(({ element }) => type.declared.element.children.includes(element))
      .map((each) => program.holders.of(each));
  return [
    ...(subject ? subjectClass(program, subject) : []),
    ...ownIn(type.beliefTypes).flatMap((belief) => beliefClass(program, belief)),
    ...ownIn(type.internalEventTypes).flatMap((event) => eventType(program, event, type)),
    ...(searchesMemory(program) ? [`${program.use('addMemorySearch', 'legacy')}(${className}.prototype);`] : []),
  ];
}

export function objectType(program: Program, type: ObjectType, index: number, rules: AgentRules): Lines {
  const holder = program.holders.of(type.declared);
  const { element } = type.declared;
  const bounds = [...boundsOf(holder)].filter(([name]) => holder.ownField(name)?.valueType);
  const traits = type.isPhysical ? literal(sharedTraits(program, holder)) : '{}';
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
    behaviour: type.isAgent ? rules.behaviour(type) : 'null',
    instantiate: `($, $id) => new ${holder.className}($, $id)`,
  });
  return [
    ...objectClass(program, holder),
    ...(type.isAgent ? agentClasses(program, type) : []),
    ...typeConstant(program, holder, fields),
  ];
}
