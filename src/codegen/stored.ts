// What a snapshot must know of generated code: its classes and what each run has once, under names that follow from
// the scenario alone. Those names are part of the format.
import type { Property } from '../aor/entities/types.ts';
import { declaredCollections } from './rules/collections.ts';
import type { OwnerType } from './types/owner-type.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import type { Program } from './program.ts';
import { declaredOf, propertiesOf } from './types/properties.ts';
import { storesOf } from './types/storage.ts';

const SORTS: Readonly<Record<string, string>> = {
  ...{ AorObject: 'object', PhysicalObject: 'object', Subject: 'subject', Belief: 'belief', Cell: 'cell' },
  ...{ Message: 'message', Activity: 'activity', Entity: 'data' },
};
const PLAIN_CLASSES = 'JavaMap StringBuilder Position ASTAR ContinuousQuantityType ContinuousQuantity DiscreteQuantity';
/** By member of a run's `shared`, the paths to what code can get from it. */
const SERVICES: Readonly<Record<string, readonly string[]>> = {
  ...{ Math: [''], Date: [''], raycast: [''], System: [''], path: [''], nearestPoint: [''] },
  Simulator: ['', '.spaceModel', '.envSim'],
};

const row = (name: string, ...codes: string[]): string => `[${[literal(name), ...codes].join(', ')}]`;

/** By owner type, for those that belong to an agent type, and so may have namesakes in others. */
function qualifiedNames({ scenario, ownerTypes }: Program): Map<OwnerType, string> {
  const names = new Map<OwnerType, string>();
  for (const { name, declared, beliefTypes, internalEventTypes } of scenario.objectTypes.values()) {
    for (const type of [...beliefTypes.values(), ...internalEventTypes.values()])
      if (declared.element.children.includes(type.element)) names.set(ownerTypes.of(type), `${name}.${type.name}`);
  }
  return names;
}

function subjectOperands({ scenario, ownerTypes }: Program, { name }: OwnerType): string {
  const beliefTypes = [...(scenario.objectTypes.get(name)?.beliefTypes.values() ?? [])];
  return `[null, [${beliefTypes.map((type) => ownerTypes.of(type).typeConstant).join(', ')}]]`;
}

/** Those of the type itself, or those of each instance with the fields of a Java class. */
function storedProperties(program: Program, ownerType: OwnerType, isStatic: boolean): Property[] {
  const isWanted = ({ name }: Property): boolean =>
    (declaredOf(ownerType).property(name)?.isStatic ?? false) === isStatic;
  const extras = isStatic ? [] : ownerType.lineage().flatMap((owner) => [...owner.extras.fields.keys()]);
  return [...propertiesOf(program, ownerType).filter(isWanted), ...extras.map((name) => ({ name, type: 'Object' }))];
}

export function storedParts(program: Program): Lines {
  const { ownerTypes, shared, imports } = program;
  const qualified = qualifiedNames(program);
  const [classes, singletons, variables, services]: string[][] = [[], [], [], []];
  const properties: Record<string, Property[]> = {
    Global: propertiesOf(program, ownerTypes.globals),
    SimParameter: propertiesOf(program, ownerTypes.parameters),
  };
  for (const ownerType of ownerTypes.all) {
    const { base, className } = ownerType;
    const typeName = qualified.get(ownerType) ?? ownerType.name;
    const name = base === 'Cell' ? 'cell' : `${SORTS[base] ?? 'event'} ${typeName}`;
    const stores = literal(storesOf(program, ownerType));
    if (program.staticSides.has(ownerType)) {
      singletons.push(row(`static ${name}`, `$.shared.${className}static`, stores));
      properties[`static ${name}`] = storedProperties(program, ownerType, true);
    }
    if (ownerType === ownerTypes.globals) singletons.push(row('Global', '$.globals', stores));
    else if (ownerType === ownerTypes.parameters) singletons.push(row('SimParameter', '$.parameters', stores));
    else {
      const Class = base === 'Entity' ? `$.shared.dataTypes.${className}` : className;
      const Base = program.use(base, base === 'Activity' ? 'activities' : 'kernel');
      classes.push(
        row(name, Class, Base, stores, ...(base === 'Subject' ? [subjectOperands(program, ownerType)] : [])),
      );
      properties[name] = storedProperties(program, ownerType, false);
      if (base !== 'Entity') continue;
      variables.push(row(`class ${typeName}`, Class), row(`prototype ${typeName}`, `${Class}.prototype`));
      if (ownerType.isOpen) variables.push(row(`script ${typeName}`, `$.shared.${className}script`));
    }
  }
  for (const name of imports.has('Activity') ? ['ActivityStartEvent', 'ActivityEndEvent'] : [])
    classes.push(row(`event ${name}`, program.use(name, 'activities'), program.use('AorEvent'), '{}'));
  if (shared.has('strays')) variables.push(row('undeclared variables', '$.shared.strays'));
  if (shared.has('System')) variables.push(row('System.out', '$.shared.System.out', '["unfinished"]'));
  declaredCollections(program).forEach((_, index) =>
    variables.push(row(`collection ${index}`, `$.shared.collections[${index}]`, '["objects"]')),
  );
  for (const [name, paths] of Object.entries(SERVICES))
    if (shared.has(name)) services.push(...paths.map((path) => row(name + path, `$.shared.${name}${path}`)));
  services.push(...program.services);
  const plain = PLAIN_CLASSES.split(' ').filter((name) => imports.has(name));
  const plainClasses = plain.map((name) => row(name, `$${name}`));
  const functions = [...program.remakable].map(([place, code]) => `[${place}, ($at) => ${code}]`);
  const unreachable = program.unreachable.map(literal);
  const lists = { classes, plainClasses, singletons, variables, services, functions, unreachable };
  const parts = Object.fromEntries(Object.entries(lists).map(([name, rows]) => [name, list(rows)]));
  return block('($) => (', entries({ ...parts, properties: `() => (${literal(properties)})` }), ')');
}
