// The statements that change one thing: slots, increments, list edits and calls.
import { suggest } from '../../diagnostics/suggest.ts';
import { childrenOf, positionOf, textOf, type Element } from '../../scenario/element.ts';
import { LIST_EDITS } from '../../scenario/language/updates.ts';
import { member, type Lines } from '../lines.ts';
import type { Scope, Variable } from '../scope.ts';
import { expressionIn, placed, statements } from '../snippets/index.ts';
import type { Field } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { access, fieldIn, globalsOf, type FieldSearch } from '../values/fields.ts';
import { literalFor } from '../values/literals.ts';
import type { Value } from '../values/value.ts';
import { numberIn, slotValue, valueFor } from '../values/values.ts';
import { checkWrite, vetted } from '../values/vetting.ts';

type ListEdit = Element<(typeof LIST_EDITS)[number]>;

export function assign({ program }: Scope, place: string, value: Value, operator = '='): string {
  return `${program.mark(value.at)} ${place} ${operator} ${value.code};`;
}

/** The value for a property of `target`, checked if modern code computes it. */
export function valueForField({ program }: Scope, target: Variable, field: Field, value: Value): Value {
  const path = field.field.split('.');
  const name = path.pop() as string;
  const declaration = target.ownerType && program.members.declarationOf(field);
  if (declaration && value.known) checkWrite(program, [declaration], value.known, value.at);
  return field.valueType ? value : { ...value, code: vetted(program, path.reduce(member, target.code), name, value) };
}

export function assignField(scope: Scope, target: Variable, field: Field, value: Value, operator = '='): string {
  return assign(scope, access(target.code, field), valueForField(scope, target, field, value), operator);
}

function slot(scope: Scope, element: Element, target: Variable, search?: FieldSearch): Lines {
  const field = fieldIn(scope, target.ownerType, element, 'property', search);
  return field ? [assignField(scope, target, field, slotValue(scope, element, field))] : [];
}

/** A slot of something that is being made, and whose type is therefore known exactly. */
export function firstSlot(scope: Scope, element: Element, target: Variable, severity?: FieldSearch['severity']): Lines {
  return slot(scope, element, target, { severity, isExact: true });
}

export function slots(scope: Scope, parent: Element, target: Variable, severity?: FieldSearch['severity']): Lines {
  return childrenOf(parent, 'Slot', 'BeliefSlot').flatMap((each) => firstSlot(scope, each, target, severity));
}

function itemOf(scope: Scope, edit: ListEdit, list: Field): string {
  const text = textOf(edit, 'itemValue');
  const value = expressionIn(scope, edit, 'ItemExpr') ?? (text && literalFor(scope, list, text));
  if (value) return value.code;
  if (edit.xml.attributes.has('itemVariable')) return scope.named(edit, 'itemVariable').code;
  scope.program.refuse(edit.at, 'missing-value', `<${edit.kind}> needs itemVariable, itemValue or an <ItemExpr>`);
  return 'null';
}

function listEdit(scope: Scope, edit: ListEdit, list: string, field: Field): string {
  const method = edit.kind[0].toLowerCase() + edit.kind.slice(1);
  switch (edit.kind) {
    case 'AddAll':
      return `${list}.addAll(${(expressionIn(scope, edit, 'ListExpr') ?? scope.named(edit, 'listVariable')).code});`;
    case 'RemoveFirst':
    case 'RemoveLast': {
      const { itemVariable } = edit.attributes;
      const about = { type: field.type, ownerType: scope.program.ownerTypes.named(field.type) };
      return `${itemVariable ? `${scope.hoist(itemVariable, about).code} = ` : ''}${list}.${method}();`;
    }
    case 'Set':
    case 'Insert':
      return `${list}.${method}(${numberIn(scope, edit, 'indexValue')?.code}, ${itemOf(scope, edit, field)});`;
    default:
      return `${list}.${edit.kind === 'Remove' ? 'removeObject' : method}(${itemOf(scope, edit, field)});`;
  }
}

export function listEdits(scope: Scope, element: Element, owner: string, field: Field): Lines {
  const { program } = scope;
  const list = `${program.use('asList')}(${access(owner, field)})`;
  return childrenOf(element, ...LIST_EDITS).map(
    (edit) => `${program.mark(edit.at)} ${listEdit(scope, edit, list, field)}`,
  );
}

/** Of several functions with that name, the one that takes as many arguments as `call` has. */
function calledFunction(ownerTypes: readonly OwnerType[], name: string, call: Element): Element | undefined {
  const candidates = ownerTypes.flatMap((ownerType) => ownerType.functions(name));
  const arity = childrenOf(call, 'Argument').length;
  return candidates.find((each) => childrenOf(each, 'Parameter').length === arity) ?? candidates.at(0);
}

/** In the order of the function's parameters. An argument that names none goes by its position. */
function argumentsFor(scope: Scope, call: Element, procedure: string, ownerType: OwnerType | undefined): string[] {
  const { program } = scope;
  const declaration = calledFunction(ownerType ? [ownerType] : program.ownerTypes.all, procedure, call);
  const parameters = childrenOf(declaration, 'Parameter').map(({ attributes }) => attributes);
  const names = parameters.map(({ name }) => name);
  const operands: string[] = [];
  childrenOf(call, 'Argument').forEach((argument, position) => {
    const name = argument.attributes.parameter?.trim();
    const index = name === undefined || !declaration ? position : names.indexOf(name);
    if (index < 0) {
      const message = `${procedure} has no parameter ${name}`;
      program.refuse(positionOf(argument, 'parameter'), 'unknown-name', message, suggest(name ?? '', names));
    } else {
      const parameter = { name: names[index] ?? 'value', type: parameters[index]?.type ?? '' };
      operands[index] = placed(scope, valueFor(scope, argument, parameter));
    }
  });
  return Array.from(operands, (operand: string | undefined) => operand ?? 'undefined');
}

function invoke(scope: Scope, call: Element<'Call' | 'UpdateComplexDataPropertyValue'>, target: Variable): Lines {
  const { program } = scope;
  const { procedure } = call.attributes;
  const { ownerType } = target;
  if (ownerType && !ownerType.isOpen && !ownerType.possibleMembers().includes(procedure)) {
    const message = `${ownerType.name} has no function ${procedure}`;
    const hint = suggest(procedure, ownerType.members('functions'));
    return program.refuse(positionOf(call, 'procedure'), 'unknown-member', message, hint);
  }
  const operands = argumentsFor(scope, call, procedure, ownerType);
  return [`${program.mark(call.at)} ${member(target.code, procedure)}(${operands.join(', ')});`];
}

export function call(scope: Scope, element: Element<'Call'>, target: Variable | null): Lines {
  const name = element.attributes.contextObjectVariable;
  if (name === 'Global' && !scope.lookUp(name)) return invoke(scope, element, globalsOf(scope.program));
  if (name !== undefined) return invoke(scope, element, scope.named(element, 'contextObjectVariable'));
  if (target) return invoke(scope, element, target);
  return scope.program.refuse(element.at, 'missing-attribute', '<Call> needs the attribute contextObjectVariable here');
}

/** One child of an element that updates `target`. Children that say what to update give no code. */
export function edit(scope: Scope, element: Element, target: Variable): Lines {
  const onField = (attribute: string, code: (field: Field) => Lines): Lines => {
    const field = fieldIn(scope, target.ownerType, element, attribute);
    return field ? code(field) : [];
  };
  switch (element.kind) {
    case 'Slot':
    case 'BeliefSlot':
    case 'SelfBeliefSlot':
      return slot(scope, element, target);
    case 'Increment':
    case 'Decrement':
      return onField('property', (field) => {
        const amount = numberIn(scope, element, 'value') as Value;
        return [assignField(scope, target, field, amount, element.kind === 'Increment' ? '+=' : '-=')];
      });
    case 'MultiValuedSlot':
      return onField('property', (field) => listEdits(scope, element, target.code, field));
    case 'Call':
      return call(scope, element, target);
    case 'UpdateComplexDataPropertyValue':
      return onField('complexDataProperty', (field) => {
        const ownerType = field.isList ? undefined : scope.program.ownerTypes.named(field.type);
        return invoke(scope, element, { code: access(target.code, field), ownerType });
      });
    case 'Code':
      return statements(scope, element);
    default:
      return [];
  }
}

export function edits(scope: Scope, parent: Element, target: Variable): Lines {
  return parent.children.flatMap((child) => edit(scope, child, target));
}
