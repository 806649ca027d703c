// TypeScript declarations of a scenario's types, globals and API, as scripts import them.
import { Report } from '../../diagnostics/report.ts';
import { childOf, childrenOf } from '../../scenario/element.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { API_MODULE } from '../../scenario/scripts/module-syntax.ts';
import type { Table } from '../../scenario/tables/read.ts';
import { readerByContent, valuesOf } from '../../scenario/tables/values.ts';
import type { DeclaredType } from '../../scenario/types.ts';
import { block, identifier, key, literal, type Lines } from '../lines.ts';
import { Program } from '../program.ts';
import { API_FUNCTIONS } from '../snippets/free-names.ts';
import { BASES, builtInField, membersOf, type Base } from '../types/members.ts';
import type { OwnerType } from '../types/owner-type.ts';
import { API_DECLARATIONS } from './api-declarations.ts';

export const DECLARATIONS_HEADING = '// Written by `aorsim types`. Run that again when the scenario changes.';

const PRIMITIVES = new Map(
  Object.entries({ Integer: 'number', Float: 'number', Boolean: 'boolean', String: 'string' }),
);
const CHOICES = ['bernoulli', 'uniformBoolean', 'pick', 'shuffle'];
/** Of the kernel's members that are no attributes of the language. */
const DERIVED = new Map(Object.entries({ speed: 'number', kineticEnergy: 'number' }));
const OBJECT_MEMBERS = [
  'readonly id: number;',
  'readonly type: string;',
  'name: string;',
  'is<Name extends keyof ObjectTypes>(type: Name): this is ObjectTypes[Name];',
];

const constant = (name: string, members: Lines): Lines => block(`export const ${name}:`, members, ';');
const property = (name: string, type: string): string => `${key(name)}: ${type};`;

function typeFor({ scenario, ownerTypes }: Program, name = ''): string {
  const ownerType = ownerTypes.named(name);
  if (ownerType?.declared) return ownerType.base === 'Belief' ? 'any' : `${ownerType.name} | null`;
  return PRIMITIVES.get(name) ?? (scenario.enumerations.has(name) ? name : 'any');
}

function declaredMembers(program: Program, type: DeclaredType | null): Lines {
  const properties = (type?.properties ?? []).map(({ name, type: typeName, isList }) => {
    const item = typeFor(program, typeName);
    return property(name, isList ? `${item.replace(' | null', '')}[]` : item);
  });
  const functions = (type?.functions ?? []).map((element) => {
    const parameters = childrenOf(element, 'Parameter').map(
      ({ attributes }) => `${identifier(attributes.name)}: ${typeFor(program, attributes.type)}`,
    );
    return `${key(element.attributes.name)}(${parameters.join(', ')}): ${typeFor(program, element.xml.get('resultType'))};`;
  });
  return [...properties, ...functions];
}

/** Those that `base` adds to an object, without the accessors of old code. */
function kernelMembers(base: Base): Lines {
  const [own, inherited] = [membersOf(BASES[base]), membersOf(BASES.AorObject)];
  const isOwn = (name: string): boolean => ![...inherited.fields, ...inherited.functions].includes(name);
  const fields = [...new Set(own.fields)].filter(isOwn).map((name) => {
    const field = builtInField(base, name);
    const isPlain = field && field.valueType?.schema.type !== 'array' && name !== 'curve';
    return property(name, (isPlain ? PRIMITIVES.get(field.type) : DERIVED.get(name)) ?? 'any');
  });
  const functions = own.functions.filter((name) => isOwn(name) && !/^(get|set|is)[A-Z_]/.test(name));
  return [...fields, ...[...new Set(functions)].map((name) => `${name}(...operands: any[]): any;`)];
}

/** A declared member hides a built-in one of its name. */
function typeDeclaration(program: Program, { name, base, declared, subject }: OwnerType): Lines {
  const members = [...declaredMembers(program, declared), ...declaredMembers(program, subject?.declared ?? null)];
  const hidden = [...(declared?.properties ?? []), ...(declared?.functions.map(({ attributes }) => attributes) ?? [])]
    .map((each) => each.name)
    .filter((each) => [...Object.values(membersOf(BASES[base])).flat()].includes(each));
  const parent = hidden.length > 0 ? `Omit<${base}, ${hidden.map(literal).join(' | ')}>` : base;
  return block(`export interface ${name}${base.endsWith('Object') ? ` extends ${parent}` : ''}`, [...new Set(members)]);
}

function rowType(table: Table | null): string {
  const columns = table?.columns.map((column) => {
    const values = valuesOf(table, column, readerByContent(table, column), new Report());
    const types = new Set(values.map((value) => (value === null ? 'null' : typeof value)));
    return `readonly ${property(column.name, [...types].sort().join(' | ') || 'any')}`;
  });
  return columns ? `readonly { ${columns.join(' ')} }[]` : 'readonly any[]';
}

function constants(program: Program): Lines {
  const { scenario, ownerTypes } = program;
  const inSpace = (tag: string, type: string): Lines =>
    (childOf(scenario.model, 'SpaceModel')?.xml.children ?? [])
      .filter(({ name }) => name === tag)
      .map((element) => property(element.get('name')?.trim() ?? '', type));
  const draws = [...(API_FUNCTIONS.get('Random') ?? [])].filter(([name]) => !CHOICES.includes(name));
  const operands = (count: number): string =>
    [...'abcdef'.slice(0, count)].map((each) => `${each}?: number`).join(', ');
  const linked = (of: string): string => `NetworkOf<ObjectTypes[${literal(of)}]>`;
  return [
    ...block(
      'export const Random: RandomChoices &',
      draws.map(([name, n]) => `${name}(${operands(n)}): number;`),
      ';',
    ),
    ...constant('Global', declaredMembers(program, scenario.globals)),
    ...constant(
      'SimParameter',
      declaredMembers(program, scenario.parameters).map((each) => `readonly ${each}`),
    ),
    ...constant(
      'SimStatistics',
      scenario.statistics.map(({ attributes }) => property(attributes.name, '{ value: number }')),
    ),
    ...constant(
      'Table',
      Array.from(scenario.tables, ([name, table]) => property(name, rowType(table))),
    ),
    ...constant(
      'Network',
      scenario.networks.map(({ attributes: { name, of } }) => property(name, linked(of))),
    ),
    ...constant('Field', inSpace('Field', 'ScalarField')),
    ...constant('Route', inSpace('Route', 'RouteTo')),
    ...block('export interface Cell', declaredMembers(program, ownerTypes.cell?.declared ?? null)),
  ];
}

export function declarationsOf(scenario: Scenario): string {
  const program = new Program(scenario, new Report(), 0, false);
  const { objectTypes, eventTypes, messageTypes, dataTypes, enumerations } = scenario;
  const declared = [...objectTypes.values()].map((type) => type.declared);
  const types = [...declared, ...eventTypes.values(), ...messageTypes.values(), ...dataTypes.values()];
  const builtIn = program.ownerTypes.allWithBuiltIn.filter(
    (each) => !each.declared && program.ownerTypes.object(each.name),
  );
  const body = [
    API_DECLARATIONS,
    ...block('export interface AorObject', OBJECT_MEMBERS),
    ...block('export interface PhysicalObject extends AorObject', kernelMembers('PhysicalObject')),
    ...[...enumerations].flatMap(([name, literals]) => [
      `export type ${name} = ${literals.map(literal).join(' | ') || 'never'};`,
      ...constant(
        name,
        literals.map((each) => `readonly ${property(each, literal(each))}`),
      ),
    ]),
    ...types.flatMap((type) => typeDeclaration(program, program.ownerTypes.of(type))),
    ...block('export interface ObjectTypes', [
      ...declared.map(({ name }) => property(name, name)),
      ...builtIn.map(({ name, base }) =>
        property(name, base.endsWith('Object') ? base : 'AorObject & Record<string, any>'),
      ),
    ]),
    ...block('export interface EventTypes', [
      ...Array.from(eventTypes.keys(), (name) => property(name, name)),
      'StopSimulationEvent: {};',
      'ReminderEvent: { reminderMsg: string };',
    ]),
    ...constants(program),
  ];
  return [DECLARATIONS_HEADING, ...block(`declare module '${API_MODULE}'`, body), ''].join('\n');
}
