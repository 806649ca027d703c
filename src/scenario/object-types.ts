// Object and agent types, with what each takes from its supertypes.
import type { Report } from '../diagnostics/report.ts';
import { childrenOf, positionOf, type Element } from './element.ts';
import {
  DeclaredType,
  INTERNAL_EVENT_KINDS,
  OBJECT_TYPE_KINDS,
  TRUSTFUL,
  checkMembers,
  typeTable,
  type TypeTable,
} from './types.ts';

type ObjectTypeElement = Element<(typeof OBJECT_TYPE_KINDS)[number]>;
type Attributes = Element<'PhysicalAgentType'>['attributes'];

export interface ObjectType {
  readonly name: string;
  readonly declared: DeclaredType<ObjectTypeElement>;
  readonly supertype: ObjectType | null;
  readonly isPhysical: boolean;
  readonly isAgent: boolean;
  /** Its own name, those of its supertypes, then the built-in ones that it falls under. */
  readonly lineage: readonly string[];
  /** The attributes of its element over those of its supertypes'. */
  readonly stated: Partial<Attributes>;
  /** Its self-beliefs and subjective functions; null if its rules see the object itself. */
  readonly subject: DeclaredType<ObjectTypeElement> | null;
  readonly beliefTypes: TypeTable<Element<'BeliefEntityType'>>;
  readonly internalEventTypes: TypeTable<Element<(typeof INTERNAL_EVENT_KINDS)[number]>>;
  readonly isTrustful: boolean;
}

function builtInNames(isPhysical: boolean, isAgent: boolean): string[] {
  if (isAgent) return [...(isPhysical ? ['PhysicalAgent', 'Physical'] : []), 'Agent', 'Objekt'];
  return [...(isPhysical ? ['PhysicalObject', 'Physical'] : []), 'Objekt'];
}

function subjectOf(
  element: ObjectTypeElement,
  supertype: ObjectType | null,
  hasBeliefs: boolean,
): ObjectType['subject'] {
  const subject = new DeclaredType(element.attributes.name, element, 'subjective');
  subject.supertype = supertype?.subject ?? null;
  return hasBeliefs || subject.supertype || subject.properties.length + subject.functions.length > 0 ? subject : null;
}

export function resolveObjectTypes(entityTypes: Element | undefined, report: Report): ReadonlyMap<string, ObjectType> {
  const table = typeTable(childrenOf(entityTypes, ...OBJECT_TYPE_KINDS), report);
  const types = new Map<string, ObjectType>();
  for (const declared of table.values()) {
    const { name, element } = declared;
    const supertype = (declared.supertype && types.get(declared.supertype.name)) ?? null;
    const [isPhysical, isAgent] = [element.kind.startsWith('Physical'), element.kind.endsWith('AgentType')];
    if (supertype && (supertype.isPhysical !== isPhysical || (supertype.isAgent && !isAgent))) {
      const message = `A ${element.kind} cannot inherit from the ${supertype.declared.element.kind} ${supertype.name}`;
      report.error(positionOf(element, 'superType'), { code: 'wrong-kind', message });
    }
    if (name === 'Physical') {
      const [message, hint] = ['An object type cannot be named Physical', 'That name stands for every body.'];
      report.error(positionOf(element, 'name'), { code: 'reserved-name', message, hint });
    }
    const beliefTypes = typeTable(childrenOf(element, 'BeliefEntityType'), report, supertype?.beliefTypes);
    const isTrustful = supertype?.isTrustful ?? element.attributes.superType === TRUSTFUL;
    const subject = subjectOf(element, supertype, beliefTypes.size > 0 || isTrustful);
    if (subject) checkMembers(subject, report);
    const builtIn = builtInNames(isPhysical, isAgent).filter((each) => !table.has(each));
    types.set(name, {
      ...{ name, declared, supertype, isPhysical, isAgent, subject, beliefTypes, isTrustful },
      lineage: [...declared.lineage.map((type) => type.name), ...builtIn],
      stated: { ...supertype?.stated, ...element.attributes },
      internalEventTypes: typeTable(
        childrenOf(element, ...INTERNAL_EVENT_KINDS),
        report,
        supertype?.internalEventTypes,
      ),
    });
  }
  return types;
}
