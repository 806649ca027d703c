// What a snapshot must know of generated code: its classes and what each run has once, under names that follow from
// the scenario alone. Those names are part of the format.
import { declaredCollections } from './collections.ts';
import type { Holder } from './holder.ts';
import { block, entries, list, literal, type Lines } from './lines.ts';
import type { Program } from './program.ts';
import { storesOf } from './storage.ts';

const SORTS: Readonly<Record<string, string>> = {
  ...{ AorObject: 'object', PhysicalObject: 'object', Subject: 'subject', Belief: 'belief', Cell: 'cell' },
  ...{ Message: 'message', Activity: 'activity', Entity: 'data' },
};
const PLAIN_CLASSES = 'JavaMap StringBuilder Position ASTAR ContinuousQuantityType ContinuousQuantity DiscreteQuantity';
/** By member of a run's `shared`, the paths to what code can get from it. */
const SERVICES: Readonly<Record<string, readonly string[]>> = {
  ...{ Math: [''], Date: [''], raycast: [''], System: [''] },
  Simulator: ['', '.spaceModel', '.envSim'],
};

const row = (name: string, ...codes: string[]): string => `[${[literal(name), ...codes].join(', ')}]`;

/** By holder, for those that belong to an agent type, and so may have namesakes in others. */
function qualifiedNames({ scenario, holders }: Program): Map<Holder, string> {
  const names = new Map<Holder, string>();
  for (const { name, declared, beliefTypes, internalEventTypes } of scenario.objectTypes.values()) {
    for (const type of [...beliefTypes.values(), ...internalEventTypes.values()])
      if (declared.element.children.includes(type.element)) names.set(holders.of(type), `${name}.${type.name}`);
  }
  return names;
}

function subjectOperands({ scenario, holders }: Program, { name }: Holder): string {
  const beliefTypes = [...(scenario.objectTypes.get(name)?.beliefTypes.values() ?? [])];
  return `[null, [${beliefTypes.map((type) => holders.of(type).typeConstant).join(', ')}]]`;
}

export function storedParts(program: Program): Lines {
  const { holders, shared, imports } = program;
  const qualified = qualifiedNames(program);
  const [classes, singletons, variables, services]: string[][] = [[], [], [], []];
  for (const holder of holders.all) {
    const { base, className } = holder;
    const typeName = qualified.get(holder) ?? holder.name;
    const name = base === 'Cell' ? 'cell' : `${SORTS[base] ?? 'event'} ${typeName}`;
    const stores = literal(storesOf(program, holder));
    if (program.staticSides.has(holder)) singletons.push(row(`static ${name}`, `$.shared.${className}static`, stores));
    if (holder === holders.globals) singletons.push(row('Global', '$.globals', stores));
    else if (holder === holders.parameters) singletons.push(row('SimParameter', '$.parameters', stores));
    else {
      const Class = base === 'Entity' ? `$.shared.dataTypes.${className}` : className;
      const Base = program.use(base, base === 'Activity' ? 'activities' : 'kernel');
      classes.push(row(name, Class, Base, stores, ...(base === 'Subject' ? [subjectOperands(program, holder)] : [])));
      if (base !== 'Entity') continue;
      variables.push(row(`class ${typeName}`, Class), row(`prototype ${typeName}`, `${Class}.prototype`));
      if (holder.isOpen) variables.push(row(`script ${typeName}`, `$.shared.${className}script`));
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
  const plain = PLAIN_CLASSES.split(' ').filter((name) => imports.has(name));
  const plainClasses = plain.map((name) => row(name, `$${name}`));
  const functions = [...program.remakable].map(([place, code]) => `[${place}, ($at) => ${code}]`);
  const unreachable = program.unreachable.map(literal);
  const lists = { classes, plainClasses, singletons, variables, services, functions, unreachable };
  return block('($) => (', entries(Object.fromEntries(Object.entries(lists).map(([n, rows]) => [n, list(rows)]))), ')');
}
