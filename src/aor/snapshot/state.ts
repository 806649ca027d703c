// The root of a snapshot: what each part of a run saves of itself between two steps. Indexes and caches are left out.
import { generatorFrom } from '../../math/random.ts';
import type { SavedPercepts } from '../agents/percepts.ts';
import type { SavedWarning } from '../common/warnings.ts';
import { fieldsOf } from '../entities/entity.ts';
import type { SavedPopulation } from '../entities/population.ts';
import type { SavedActivities } from '../events/activities.ts';
import type { SavedQueue } from '../events/queue.ts';
import type { UserState } from '../input/user-state.ts';
import type { Tables } from '../modules.ts';
import type { Run } from '../run.ts';
import type { Cell } from '../space/grid.ts';
import type { SavedStatistics } from '../statistics/statistics.ts';
import type { Catalog } from './catalog.ts';
import { Table } from './data.ts';

type SavedTables = Readonly<Record<string, Table>>;

/** It also has the tables of each module that saves any, under the module's name. */
export interface State extends SavedPopulation, SavedQueue {
  /** The globals, parameters, static properties and the like. Reading them fills them in. */
  readonly holders: readonly object[];
  readonly cells: readonly Cell[];
  readonly isStopping: boolean;
  readonly gravity: number;
  readonly random: readonly number[];
  readonly statistics: SavedStatistics;
  /** Once the run has ended: the statistics before the samples that only an end takes. */
  readonly statisticsBeforeEnd: SavedStatistics | null;
  readonly activities: SavedActivities | null;
  readonly eventCounts: ReadonlyMap<string, number>;
  readonly warnings: readonly SavedWarning<string>[];
  readonly percepts: SavedPercepts | null;
  readonly physics: SavedTables;
  readonly user: UserState;
}

function mapValues<T, U>(record: Readonly<Record<string, T>>, change: (value: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** `modules` is what they have saved. */
export function stateOf(run: Run, modules: Readonly<Record<string, Tables>>, { holders, places }: Catalog): State {
  const { objects, lastAutomaticId, lastSerial } = run.population.save();
  const { cells, gravity } = run.space.save();
  const { queue, lastOrder } = run.queue.save();
  return {
    ...{ holders, objects, cells, queue, lastAutomaticId, lastSerial, lastOrder },
    isStopping: run.clock.isStopping,
    gravity,
    random: [...run.random.generator.getState()],
    statistics: run.statistics.save(),
    statisticsBeforeEnd: run.statistics.beforeEnd,
    activities: run.activities?.save() ?? null,
    eventCounts: run.log.counts,
    warnings: run.warnings.save((place) => places.nameOf(place)),
    percepts: run.percepts.save(),
    physics: {},
    ...mapValues(modules, (tables) => mapValues(tables, (rows) => new Table(rows))),
    user: run.user.save(),
  };
}

/** Before the modules start. */
export function loadState(run: Run, state: State, { places }: Catalog): void {
  run.lifecycle.load(state);
  run.space.load(state);
  run.queue.load(state);
  run.clock.isStopping = state.isStopping;
  run.random.generator = generatorFrom(state.random);
  run.statistics.load(state.statistics);
  run.statistics.beforeEnd = state.statisticsBeforeEnd;
  if (state.activities) run.activities?.load(state.activities);
  run.log.load(state.eventCounts);
  run.warnings.load(state.warnings, (name) => places.numberOf(name));
  if (state.percepts) run.percepts.load(state.percepts);
  run.user.load(state.user);
}

/** None for a module that the run had not. */
export function tablesOf(state: State, module: string): Tables {
  return mapValues((fieldsOf(state)[module] ?? {}) as SavedTables, ({ rows }) => rows);
}
