// What a run has to put in tables: their columns, and the rows of the present step.
import { SettingError } from '../aor/common/fault.ts';
import type { ModelDefinition } from '../aor/definition.ts';
import { fieldsOf } from '../aor/entities/entity.ts';
import type { AorObject } from '../aor/entities/object.ts';
import { columnFor, plainValue } from '../aor/entities/records.ts';
import type { Property } from '../aor/entities/types.ts';
import type { Run } from '../aor/run.ts';
import { suggest } from '../diagnostics/suggest.ts';
import type { Field } from '../fields/field.ts';

export interface Column {
  readonly name: string;
  readonly kind: 'integer' | 'float' | 'boolean' | 'text';
}

export interface TableSource {
  readonly columns: readonly Column[];
  /** Null stands for no value. */
  rows(run: Run): Iterable<unknown[]>;
}

const MOTION = ['x', 'y', 'vx', 'vy', 'rotZ', 'omegaZ'] as const;
const KINDS: Readonly<Record<string, Column['kind']>> = { Integer: 'integer', Float: 'float', Boolean: 'boolean' };

const columns = (kind: Column['kind'], ...names: readonly string[]): Column[] => names.map((name) => ({ name, kind }));
const WHEN = [...columns('integer', 'step'), ...columns('float', 'time')];
const WHO = [...columns('integer', 'id'), ...columns('text', 'type')];
const whenOf = ({ step, clock }: Run): number[] => [step, step * clock.dt];

function refuse(what: string, name: string, known: readonly string[]): never {
  const hint = suggest(name, known) ?? (known.length > 0 ? `There are: ${known.join(', ')}.` : '');
  throw new SettingError(`There is no ${what} ${name}. ${hint}`.trim());
}

export function statisticsSource({ statistics }: ModelDefinition): TableSource {
  const names = statistics.map(({ name }) => name);
  return {
    columns: [
      ...WHEN,
      ...columns('float', ...names.map((name) => (name === 'step' || name === 'time' ? `statistic.${name}` : name))),
    ],
    rows: (run) => [[...whenOf(run), ...names.map((name) => run.statistics.byName[name].result)]],
  };
}

export const TRACE_SOURCE: TableSource = {
  columns: [...WHEN, ...WHO, ...columns('float', ...MOTION)],
  rows(run) {
    const when = whenOf(run);
    return run.population
      .bodies()
      .map(({ owner, type, x, y, vx, vy, rotZ, omegaZ }) => [
        ...when,
        owner.$id,
        type.name,
        x,
        y,
        vx,
        vy,
        rotZ,
        omegaZ,
      ]);
  },
};

/** A reference is the id that it points to. Subtypes that disagree about a name make it text. */
function kindOf(declarations: readonly Property[], { objectTypeNames }: ModelDefinition): Column['kind'] {
  const kinds = new Set(
    declarations.map(({ type, isList }) =>
      isList ? 'text' : objectTypeNames.includes(type) ? 'integer' : (KINDS[type] ?? 'text'),
    ),
  );
  return kinds.size === 1 ? [...kinds][0] : 'text';
}

/** Lists and structured data are JSON. */
function cellOf(object: AorObject, { name, kind }: Column): unknown {
  const property = object.$type.properties.find((each) => each.name === name);
  const value = property ? plainValue(fieldsOf(object)[property.field ?? name]) : null;
  return kind !== 'text' || value === null || typeof value === 'string' ? value : JSON.stringify(value);
}

/** With the properties of its subtypes. Throws a `SettingError`. */
export function objectsSource(definition: ModelDefinition, typeName: string): TableSource {
  const { objectTypes, objectTypeNames } = definition;
  if (!objectTypeNames.includes(typeName)) refuse('object type', typeName, objectTypeNames);
  const types = objectTypes.filter(({ lineage }) => lineage.includes(typeName));
  const declarations = types.flatMap(({ properties }) => properties);
  const declared = [...new Set(declarations.map(({ name }) => name))].map((name) => ({
    name,
    kind: kindOf(
      declarations.filter((each) => each.name === name),
      definition,
    ),
  }));
  const first = [...WHEN, ...WHO, ...columns('text', 'name')];
  const motion = types.some(({ isPhysical }) => isPhysical) ? MOTION : [];
  const builtIn = [...first.map(({ name }) => name), ...motion];
  return {
    columns: [
      ...first,
      ...declared.map(({ name, kind }) => ({ name: columnFor(name, builtIn), kind })),
      ...columns('float', ...motion),
    ],
    *rows(run) {
      const when = whenOf(run);
      for (const object of run.population.ofType(typeName)) {
        const { $id, $type, $name, $state } = object;
        yield [
          ...when,
          $id,
          $type.name,
          $name,
          ...declared.map((column) => cellOf(object, column)),
          ...motion.map((name) => $state?.[name] ?? null),
        ];
      }
    },
  };
}

/** The centre of each cell, row by row from below. Throws a `SettingError`. */
export function fieldSource({ shared }: Run, name: string): TableSource {
  const fields = (shared.fields ?? {}) as Record<string, Field>;
  if (!Object.hasOwn(fields, name)) refuse('field', name, Object.keys(fields));
  return {
    columns: columns('float', 'x', 'y', 'value'),
    *rows() {
      const lattice = fields[name].$lattice();
      for (let row = 0; row < lattice.rows; row++)
        for (let column = 0; column < lattice.columns; column++)
          yield [lattice.centreX(column), lattice.centreY(row), fields[name].$values[lattice.cell(column, row)]];
    },
  };
}
