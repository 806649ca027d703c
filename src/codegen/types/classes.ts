// The class of a declared type: its fields, a constructor for their initial values, and a method for each function.
import { childOf, childrenOf, positionOf, type Element } from '../../scenario/element.ts';
import type { FunctionElement } from '../../scenario/types.ts';
import { assignField } from '../rules/edits.ts';
import type { OwnerType } from './owner-type.ts';
import { block, literal, type Lines } from '../lines.ts';
import { methods, type Overload } from './methods.ts';
import type { Program } from '../program.ts';
import {
  UNUSABLE_NAMES,
  checkProperties,
  declaredOf,
  initialValuesOf,
  propertiesOf,
  type InitialValue,
} from './properties.ts';
import { methodScope } from '../scope.ts';
import { functionBody } from '../snippets/index.ts';
import { fields } from './storage.ts';

/** Of what is made in great numbers. V8 inlines neither an implied constructor nor one that spreads its arguments. */
const CONSTRUCTOR_PARAMETERS = new Map([
  ['AorObject', '$run, $id'],
  ['PhysicalObject', '$run, $id'],
  ['Cell', '$run, $x, $y'],
]);

export function overloadOf(
  program: Program,
  ownerType: OwnerType,
  element: Element,
  name: string,
  parameters = childrenOf(element, 'Parameter').map((each) => each.attributes),
): Overload {
  const scope = methodScope(program, ownerType, element.at);
  const typeOf = ({ type, itemType }: { type?: string; itemType?: string }): string | undefined =>
    itemType ? `List<${itemType}>` : type;
  const names = parameters.map(
    (each) => scope.declare(each.name, { type: typeOf(each), ownerType: program.ownerTypes.named(typeOf(each)) }).code,
  );
  if (UNUSABLE_NAMES.includes(name) && element.kind.endsWith('Function')) {
    program.refuse(positionOf(element, 'name'), 'reserved-name', `A function cannot be named ${name}`);
  }
  return { name, parameters: names, body: scope.methodBody(functionBody(scope, childOf(element, 'Body', 'Def'))) };
}

function functions(
  program: Program,
  ownerType: OwnerType,
  elements: readonly FunctionElement[],
  more: readonly Overload[] = [],
): Lines {
  const inherits = (name: string, arity: number): boolean =>
    ownerType.supertype?.declared?.functions.some(
      (each) => each.attributes.name === name && childrenOf(each, 'Parameter').length !== arity,
    ) === true || ownerType.supertype?.lineage().some(({ extras }) => extras.functions.has(name)) === true;
  return methods(
    [...elements.map((each) => overloadOf(program, ownerType, each, each.attributes.name)), ...more],
    inherits,
  );
}

export interface ClassParts {
  /** Whether an initial value is set some other way than by the constructor. */
  readonly isSetElsewhere?: (initial: InitialValue) => boolean;
  readonly members?: Lines;
  readonly overloads?: readonly Overload[];
  /** For a constructor that does more: what it hands up, and what it does last. */
  readonly construction?: { readonly superArguments: string; readonly lines: Lines };
}

/** What belongs to the type itself lives in one object of each run. */
function shareStaticSide(program: Program, ownerType: OwnerType): void {
  const { ownProperties, ownFunctions, element } = declaredOf(ownerType);
  const staticFunctions =
    ownerType === program.ownerTypes.globals ? [] : ownFunctions.filter(({ attributes }) => attributes.isStatic);
  const names = ownProperties.filter(({ isStatic }) => isStatic).map(({ name }) => name);
  if (names.length + staticFunctions.length === 0) return;
  const className = `${ownerType.className}static`;
  const scope = methodScope(program, ownerType, element.at);
  const initial = initialValuesOf(scope, ownerType).filter(({ field }) => names.includes(field.name));
  const assignments = scope.methodBody(
    initial.map(({ field, value }) => assignField(scope, { code: 'this', ownerType }, field, value)),
  );
  const members = [
    ...fields(program, ownerType, true),
    ...block('constructor($run)', ['super($run);', ...assignments]),
    ...functions(program, ownerType, staticFunctions),
  ];
  const type = {
    name: ownerType.name,
    properties: propertiesOf(program, ownerType).filter(({ name }) => names.includes(name)),
  };
  const made = [
    ...block(`class ${className} extends ${program.use('Entity')}`, members),
    `${program.use('declareType')}(${className}, ${literal(type)});`,
  ];
  program.staticSides.add(ownerType);
  program.statics.push(...made, `$.shared.${className} = new ${className}($);`);
}

export function classOf(program: Program, ownerType: OwnerType, parts: ClassParts = {}): Lines {
  const declared = declaredOf(ownerType);
  const scope = methodScope(program, ownerType, declared.element.at);
  const initial = initialValuesOf(scope, ownerType).filter(
    (each) => !declared.property(each.field.name)?.isStatic && !parts.isSetElsewhere?.(each),
  );
  const assignments = scope.methodBody(
    initial.map(({ field, value }) => assignField(scope, { code: 'this', ownerType }, field, value)),
  );
  const parameters = CONSTRUCTOR_PARAMETERS.get(ownerType.base) ?? '...$arguments';
  const { superArguments = parameters, lines = [] } = parts.construction ?? {};
  const constructor = [
    `super(${superArguments});`,
    ...(lines.length > 0 && assignments.length > 0 ? block('', assignments) : assignments),
    ...lines,
  ];
  const parent =
    ownerType.supertype?.className ??
    program.use(ownerType.base, ownerType.base === 'Activity' ? 'activities' : 'kernel');
  const isImplied = constructor.length === 1 && !parts.construction && !CONSTRUCTOR_PARAMETERS.has(ownerType.base);
  checkProperties(program, ownerType);
  shareStaticSide(program, ownerType);
  return block(`class ${ownerType.className} extends ${parent}`, [
    ...fields(program, ownerType, false),
    ...(parts.members ?? []),
    ...(isImplied ? [] : block(`constructor(${parameters})`, constructor)),
    ...functions(program, ownerType, declared.ownFunctions, parts.overloads),
  ]);
}

/** The constant that describes a type to the kernel, with `more` fields as code. */
export function typeConstant(program: Program, ownerType: OwnerType, more: Lines = []): Lines {
  const fields = [
    `name: ${literal(ownerType.name)},`,
    `properties: ${literal(propertiesOf(program, ownerType))},`,
    ...more,
  ];
  return [
    ...block(`const ${ownerType.typeConstant} = ${program.use('declareType')}(${ownerType.className},`, fields, ');'),
    '',
  ];
}
