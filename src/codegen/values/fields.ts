// The property that an attribute names, and the code that reaches it.
import { suggest } from '../../diagnostics/suggest.ts';
import { positionOf, type Element } from '../../scenario/element.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { member } from '../lines.ts';
import type { Field } from '../types/members.ts';
import type { Program } from '../program.ts';
import type { Scope, Variable } from '../scope.ts';

export interface FieldSearch {
  readonly severity?: 'error' | 'warning';
  /** The owner type is the very type, so the properties of its subtypes do not count. */
  readonly isExact?: boolean;
}

/** The property `name` of the value that `outer` holds. */
function fieldWithin({ ownerTypes }: Program, outer: Field, name: string): Field {
  const inner = ownerTypes.named(outer.type)?.field(name) ?? { name, field: name, type: '', isList: false };
  return { ...inner, field: `${outer.field}.${inner.field}` };
}

/** The property that an attribute names. For an object of unknown type, any of that name in the model will do. */
export function fieldIn(
  { program }: Scope,
  ownerType: OwnerType | undefined,
  element: Element,
  attribute: string,
  { severity = 'error', isExact }: FieldSearch = {},
): Field | undefined {
  const [name, ...deeper] = (element.xml.get(attribute) ?? '').trim().split('.');
  const candidates = ownerType
    ? [ownerType]
    : [...program.ownerTypes.all, program.ownerTypes.object('Physical') as OwnerType];
  const field = candidates.map((each) => each.field(name, isExact)).find(Boolean);
  if (field) return deeper.reduce((outer, part) => fieldWithin(program, outer, part), field);
  const outcome = severity === 'warning' ? '; this is left out' : '';
  const message = `${ownerType?.name ?? 'The model'} has no property ${name}${outcome}`;
  const known = candidates.flatMap((each) => each.members('fields'));
  const problem = { code: 'unknown-property', message, hint: suggest(name, known) };
  program.report.add(severity, positionOf(element, attribute), problem);
  return undefined;
}

/** The same for a property that is only read, which may also be a derived one such as `id` or `speed`. */
export function readableFieldIn(
  scope: Scope,
  ownerType: OwnerType | undefined,
  element: Element,
  attribute: string,
): Field | undefined {
  const name = element.xml.get(attribute)?.trim() ?? '';
  const candidates = ownerType ? [ownerType] : scope.program.ownerTypes.allWithBuiltIn;
  const isDerived =
    !candidates.some((each) => each.field(name)) && candidates.some((each) => each.members('fields').includes(name));
  return isDerived ? { name, field: name, type: '', isList: false } : fieldIn(scope, ownerType, element, attribute);
}

export function access(object: string, field: Field): string {
  return field.field.split('.').reduce(member, object);
}

export function globalField({ ownerTypes }: Program, name: string): Field {
  return ownerTypes.globals.ownField(name) ?? { name, field: name, type: 'Float', isList: false };
}

export const globalsOf = ({ ownerTypes }: Program): Variable => ({ code: '$.globals', ownerType: ownerTypes.globals });
