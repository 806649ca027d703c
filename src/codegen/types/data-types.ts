// Complex datatypes. Their classes are made anew for each run, so that `new T()` needs no run handed to it.
import { dialectOf } from '../../analysis/dialect.ts';
import { childOf, childrenOf, type Element } from '../../scenario/element.ts';
import { capitalised, type DeclaredType } from '../../scenario/types.ts';
import { UNKNOWN } from '../../syntax/value-types.ts';
import { classOf, overloadOf, typeConstant } from './classes.ts';
import type { OwnerType } from './owner-type.ts';
import { declareJavaClass, translateJavaClass } from '../java/classes.ts';
import { block, member, type Lines } from '../lines.ts';
import { dispatch, inline, type Overload } from './methods.ts';
import type { Program } from '../program.ts';
import { propertiesOf } from './properties.ts';
import { Scope } from '../scope.ts';
import { classScript } from '../snippets/index.ts';
import { vetted } from '../values/vetting.ts';

const classDefOf = (type: DeclaredType): Element | undefined => childOf(type.element, 'ClassDef');

/** Makes the members of class bodies known, before any code that uses them is translated. */
export function declareDataTypes(program: Program): void {
  for (const type of program.scenario.dataTypes.values()) {
    const classDef = classDefOf(type);
    const ownerType = program.ownerTypes.of(type);
    if (classDef && dialectOf(classDef) === 'Java') declareJavaClass(program, ownerType, classDef.xml.text);
    else if (classDef) ownerType.isOpen = true;
  }
}

function accessorOverloads(program: Program, ownerType: OwnerType, element: Element): Overload[] {
  return childrenOf(element, 'Getter', 'Setter').map((each) => {
    const { property } = each.attributes;
    const parameters = each.kind === 'Setter' ? [{ name: property, type: ownerType.ownField(property)?.type }] : [];
    return overloadOf(
      program,
      ownerType,
      each,
      `${each.kind === 'Setter' ? 'set' : 'get'}${capitalised(property)}`,
      parameters,
    );
  });
}

/** Statements that run the constructor which fits the arguments. */
function construction(program: Program, ownerType: OwnerType, element: Element, java: readonly Overload[]): Lines {
  const constructors = childrenOf(element, 'DefaultConstructor', 'Constructor');
  const overloadFor = (each: Element): Overload => overloadOf(program, ownerType, each, 'constructor');
  const first = childOf(element, 'Constructor');
  const body = childOf(first, 'Body');
  if (first && body && dialectOf(body) === 'JavaScript') {
    // The older JavaScript has one constructor, which takes any number of arguments.
    return [
      ...dispatch(childrenOf(element, 'DefaultConstructor').map(overloadFor)),
      ...block('', inline(overloadFor(first))),
    ];
  }
  const known = program.scenario.hasVersion ? undefined : UNKNOWN;
  const given = (field: string, index: number): string =>
    vetted(program, 'this', field, { code: `$arguments[${index}]`, known });
  // With no constructor for them, arguments are the properties in order.
  const byPosition = propertiesOf(program, ownerType).map(
    ({ name, field = name }, index) =>
      `if ($arguments.length > ${index}) ${member('this', field)} = ${given(field, index)};`,
  );
  return [...dispatch([...constructors.map(overloadFor), ...java]), ...byPosition];
}

function dataType(program: Program, type: DeclaredType): Lines {
  const ownerType = program.ownerTypes.of(type);
  const classDef = classDefOf(type);
  const java =
    classDef && dialectOf(classDef) === 'Java' ? translateJavaClass(program, ownerType, classDef.xml.text) : null;
  const script = new Scope(program, { at: type.element.at });
  return [
    ...classOf(program, ownerType, {
      members: java?.fields,
      overloads: [...accessorOverloads(program, ownerType, type.element), ...(java?.methods ?? [])],
      construction: {
        superArguments: ownerType.supertype ? '' : '$',
        lines: construction(program, ownerType, type.element, java?.constructors ?? []),
      },
    }),
    ...typeConstant(program, ownerType),
    `$.shared.dataTypes.${ownerType.className} = ${ownerType.className};`,
    ...(classDef && !java
      ? block('(() =>', script.body(classScript(script, classDef, `$.shared.${ownerType.className}script`)), ')();')
      : []),
  ];
}

/** The function that gives a run its datatypes, or nothing if there are none. */
export function dataTypes(program: Program): Lines {
  const classes = [...program.scenario.dataTypes.values()].flatMap((type) => dataType(program, type));
  return classes.length === 0
    ? []
    : [...block('function $defineDataTypes($)', ['$.shared.dataTypes = {};', ...classes]), ''];
}
