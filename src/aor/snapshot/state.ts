// The root of a snapshot: all that a run is between two steps. Indexes and caches are left out, and rebuilt.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { generatorFrom } from '../../math/random.ts';
import type { SavedActivities } from '../activities.ts';
import type { Connector } from '../connectors.ts';
import type { AorEvent } from '../events.ts';
import type { Cell } from '../grid.ts';
import type { PhysicsTables } from '../modules.ts';
import type { AorObject } from '../object.ts';
import type { PerceptTable } from '../percepts.ts';
import type { PhysicalObject } from '../physical-object.ts';
import type { Run } from '../run.ts';
import type { SavedStatistics } from '../statistics.ts';
import type { UserState } from '../user-state.ts';
import type { Catalog } from './catalog.ts';
import { Table } from './data.ts';

/** By position in `bodies`: how many each perceives, and then whom, one body after another. */
interface SavedPercepts {
  readonly bodies: readonly PhysicalObject[];
  readonly counts: Int32Array;
  readonly perceived: Int32Array;
}

type SavedWarning = Omit<Diagnostic, 'file' | 'line' | 'column'> & { readonly place: string };

export interface State {
  /** The globals, parameters, static properties and the like. Reading them fills them in. */
  readonly holders: readonly object[];
  readonly objects: readonly AorObject[];
  readonly cells: readonly Cell[];
  readonly queue: readonly AorEvent[];
  readonly lastAutomaticId: number;
  readonly lastSerial: number;
  readonly lastOrder: number;
  readonly isStopping: boolean;
  readonly gravity: number;
  readonly random: readonly number[];
  readonly statistics: SavedStatistics;
  /** Once the run has ended: the statistics before the samples that only an end takes. */
  readonly statisticsBeforeEnd: SavedStatistics | null;
  readonly activities: SavedActivities | null;
  readonly eventCounts: ReadonlyMap<string, number>;
  readonly warnings: readonly SavedWarning[];
  readonly percepts: SavedPercepts | null;
  readonly physics: Readonly<Record<string, Table>>;
  readonly user: UserState;
}

function savePercepts({ roster, starts, slots }: PerceptTable): SavedPercepts | null {
  if (slots.length === 0) return null;
  return {
    bodies: roster.map(({ owner }) => owner),
    counts: Int32Array.from(roster, (_, slot) => starts.items[slot + 1] - starts.items[slot]),
    perceived: slots.items.slice(0, slots.length),
  };
}

function loadPercepts({ percepts }: Run, { bodies, counts, perceived }: SavedPercepts): void {
  const { starts, slots } = percepts.open(bodies.map(({ $state }) => $state));
  for (const slot of perceived) slots.push(slot);
  counts.forEach((count, slot) => starts.push(starts.items[slot] + count));
}

function saveWarnings({ warnings }: Run, { places }: Catalog): SavedWarning[] {
  return Array.from(warnings, ([place, { severity, code, message, step }]) => {
    return { severity, code, message, step, place: places.nameOf(place) };
  });
}

export function stateOf(run: Run, physics: PhysicsTables, catalog: Catalog): State {
  const { population, queue, statistics, definition } = run;
  const cellsHoldData = definition.space.cellProperties.length > 0 || definition.allowsUndeclaredWrites;
  const tables = Object.entries(physics);
  return {
    holders: catalog.holders,
    objects: [...population.objects()],
    cells: (cellsHoldData && run.grid?.built()) || [],
    queue: queue.list(),
    lastAutomaticId: population.lastAutomaticId,
    lastSerial: population.lastSerial,
    lastOrder: queue.queued,
    isStopping: run.isStopping,
    gravity: run.spaceModel.gravity,
    random: [...run.random.generator.getState()],
    statistics: statistics.save(),
    statisticsBeforeEnd: statistics.beforeEnd,
    activities: run.activities?.save() ?? null,
    eventCounts: run.log.counts,
    warnings: saveWarnings(run, catalog),
    percepts: savePercepts(run.percepts.present),
    physics: Object.fromEntries(tables.map(([name, rows]) => [name, new Table(rows)])),
    user: run.user,
  };
}

/** As `Run.admit` does, but they keep their serials and ranks. */
function loadPopulation(run: Run, { objects, lastAutomaticId, lastSerial }: State): void {
  const { population, agents } = run;
  for (const object of objects) {
    const { $state: body, $mind: mind } = object;
    const [serial, rank] = [body?.serial ?? 0, mind?.rank ?? 0];
    population.add(object);
    if (body) body.serial = serial;
    if (mind) agents.add(mind);
    if (mind) mind.rank = rank;
    (object as Partial<Connector>).$attach?.();
  }
  population.lastAutomaticId = lastAutomaticId;
  population.lastSerial = lastSerial;
  // Automatic ids must go round a negative id that the scenario has stated, and a look-up makes them do so.
  if (objects.some(({ $id }) => $id < lastAutomaticId)) population.withId(-1);
}

/** Before the modules start. */
export function loadState(run: Run, state: State, { places }: Catalog): void {
  loadPopulation(run, state);
  run.queue.load(state.queue, state.lastOrder);
  run.isStopping = state.isStopping;
  run.spaceModel.gravity = state.gravity;
  run.random.generator = generatorFrom(state.random);
  run.statistics.load(state.statistics);
  run.statistics.beforeEnd = state.statisticsBeforeEnd;
  if (state.activities) run.activities?.load(state.activities);
  for (const [type, count] of state.eventCounts) run.log.count(type, count);
  run.warnings.clear();
  for (const { place, code, message, step } of state.warnings) {
    run.warn(places.numberOf(place), code, message);
    Object.assign(run.warnings.get(places.numberOf(place)) as Diagnostic, { step });
  }
  if (state.percepts) loadPercepts(run, state.percepts);
  Object.assign(run.user, state.user);
}
