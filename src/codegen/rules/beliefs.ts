// The statements and variables that concern an agent's belief entities.
import { suggest } from '../../diagnostics/suggest.ts';
import { positionOf, type Element } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import { assign, edits } from './edits.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { block, literal, type Lines } from '../lines.ts';
import type { Scope, Variable } from '../scope.ts';
import { expressionIn } from '../snippets/index.ts';
import { childOrNumber } from '../values/values.ts';

/** The belief entity type that an attribute names, if it names one. */
export function beliefOwnerType(
  { program, context }: Scope,
  element: Element,
  attribute: string,
  agent: ObjectType | undefined = context.agent?.type,
): OwnerType | undefined {
  const name = element.xml.get(attribute)?.trim();
  const type = agent?.beliefTypes.get(name ?? '');
  if (type || name === undefined) return type && program.ownerTypes.of(type);
  const hint = suggest(name, agent?.beliefTypes.keys() ?? []);
  program.refuse(positionOf(element, attribute), 'unknown-type', `There is no belief entity type ${name} here`, hint);
  return undefined;
}

export function beliefId(scope: Scope, element: Element): string | undefined {
  return childOrNumber(scope, element, 'BeliefEntityIdRef', 'beliefEntityIdRef')?.code;
}

/** Code for the name of the type, which a child may compute. */
export function beliefTypeName(scope: Scope, element: Element, ownerType: OwnerType | undefined): string {
  const name = expressionIn(scope, element, 'BeliefEntityType/code')?.code ?? (ownerType && literal(ownerType.name));
  if (!name && !element.xml.attributes.has('beliefEntityType')) {
    scope.program.refuse(element.at, 'missing-attribute', `<${element.xml.name}> needs the attribute beliefEntityType`);
  }
  return name ?? 'null';
}

export function createBelief(scope: Scope, element: Element<'CreateBeliefEntity'>, self: Variable): Lines {
  const ownerType = beliefOwnerType(scope, element, 'beliefEntityType');
  const operands = [beliefTypeName(scope, element, ownerType), beliefId(scope, element) ?? 'undefined'];
  const belief = scope.declare(undefined, { ownerType }, 'belief');
  const creation = { code: `${self.code}.$believe(${operands.join(', ')})`, at: element.at };
  return [assign(scope, `const ${belief.code}`, creation), ...edits(scope, element, belief)];
}

export function updateBelief(scope: Scope, element: Element<'UpdateBeliefEntity'>, self: Variable): Lines {
  const id = beliefId(scope, element);
  if (id === undefined) return edits(scope, element, scope.named(element, 'beliefEntityVariable'));
  const inner = scope.inner();
  const ownerType = beliefOwnerType(scope, element, 'beliefEntityType');
  const belief = inner.declare(element.attributes.beliefEntityVariable, { ownerType }, 'belief');
  return [
    `${scope.program.mark(element.at)} let ${belief.code} = ${self.code}.getBeliefEntityById(${id});`,
    ...block(`if (${belief.code} !== null)`, edits(inner, element, belief)),
  ];
}

export function destroyBelief(scope: Scope, element: Element<'DestroyBeliefEntity'>, self: Variable): Lines {
  const id = beliefId(scope, element) ?? `${scope.named(element, 'beliefEntityVariable').code}.id`;
  return [`${scope.program.mark(element.at)} ${self.code}.$forget(${id});`];
}

/** The properties that the element lists, as the belief's type spells them. */
function describedProperties(
  { program }: Scope,
  element: Element<'CreateDescription'>,
  { ownerType }: Variable,
): string[] | undefined {
  return element.attributes.properties?.map((name) => {
    const field = ownerType?.field(name);
    if (ownerType && !field && !ownerType.members('fields').includes(name)) {
      const [message, hint] = [`${ownerType.name} has no property ${name}`, suggest(name, ownerType.members('fields'))];
      program.refuse(positionOf(element, 'properties'), 'unknown-property', message, hint);
    }
    return field?.name ?? name;
  });
}

export function createDescription(scope: Scope, element: Element<'CreateDescription'>): Lines {
  const belief = scope.named(element, 'beliefEntityVariable');
  const properties = literal(describedProperties(scope, element, belief) ?? null);
  const code = `${scope.program.use('describeBelief', 'legacy')}(${belief.code}, ${properties})`;
  return [assign(scope, scope.hoist(element.attributes.descriptionVariable).code, { code, at: element.at })];
}
