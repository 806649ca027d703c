// One run of a sweep, with whatever goes wrong in it as data.
import type { Model, Simulation } from '../../aor/api/simulation.ts';
import { SettingError } from '../../aor/common/fault.ts';
import { ScenarioError, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { timeLimit } from '../../node/time-limit.ts';
import { runOf } from '../../aor/simulation.ts';
import { objectsSource } from '../../record/sources.ts';
import {
  figureOf,
  type Details,
  type Failure,
  type Figure,
  type Job,
  type Order,
  type Outcome,
  type Success,
} from '../job.ts';

/** Of one run. An endless loop may print. */
const MOST_PRINTED_CHARACTERS = 100_000;

function faultOf(error: unknown, { definition }: Model): Diagnostic {
  if (error instanceof ScenarioError) return error.diagnostics[0];
  const [file, line, column] = definition.places[0];
  const code = error instanceof SettingError ? 'setting' : 'run-failed';
  const message = error instanceof Error ? error.message : String(error);
  return { severity: 'error', code, message, file, line, column };
}

function figuresOf(simulation: Simulation): Figure[] {
  const { definition, statistics } = runOf(simulation);
  return definition.statistics.map(({ name }) => figureOf(statistics.byName[name].result));
}

/** At listed steps, a run that has stopped keeps its last values. */
function runKeeping(simulation: Simulation, series: Job['series']): Details['series'] {
  if (series === undefined) return void simulation.run();
  const [{ clock }, rows] = [runOf(simulation), [] as Figure[][]];
  const keep = (step: number): number => rows.push([step, ...figuresOf(simulation)]);
  if (typeof series === 'number') {
    while (simulation.step()) if (clock.step % series === 0) keep(clock.step);
    return rows;
  }
  for (const step of series) {
    simulation.run(step - clock.step);
    keep(step);
  }
  return rows;
}

function finalObjects(simulation: Simulation, typeName: string): unknown[][] {
  const run = runOf(simulation);
  const rows = objectsSource(run.definition, typeName).rows(run);
  return Array.from(rows, (row) => row.map((cell) => (typeof cell === 'number' ? figureOf(cell) : cell)));
}

function complete(simulation: Simulation, job: Job): Success {
  const series = runKeeping(simulation, job.series);
  const tables = job.tables?.map((typeName) => finalObjects(simulation, typeName));
  const { steps, stateHash } = simulation.summary();
  return {
    status: 'ok',
    steps,
    stateHash,
    statistics: figuresOf(simulation),
    ...((series ?? tables) ? { details: { series, tables } } : {}),
  };
}

export function perform(model: Model, job: Job, { point, seed, set }: Order): Outcome {
  const { steps, timeout, maxObjects, maxEvents } = job;
  const printed: string[] = [];
  let room = MOST_PRINTED_CHARACTERS;
  const onLog = (text: string): void => {
    if (room < 0) return;
    room -= text.length + 1;
    printed.push(room < 0 ? 'The rest of what this run prints is left out; "aorsim run" shows it all.' : text);
  };
  const startedAt = performance.now();
  let simulation: Simulation | undefined;
  let result: Success | Failure;
  try {
    const limited = timeLimit(model.definition, timeout);
    result = limited(() => {
      simulation = model.createSimulation({ seed, steps, set: { ...job.set, ...set }, onLog, maxObjects, maxEvents });
      return complete(simulation, job);
    });
  } catch (error) {
    const fault = faultOf(error, model);
    result = fault.code === 'timeout' ? { status: 'timeout', fault, timeout } : { status: 'failed', fault };
  }
  const warnings = simulation?.warnings ?? [];
  const seconds = (performance.now() - startedAt) / 1000;
  return { point, seed, result, seconds, ...(printed.length + warnings.length > 0 ? { printed, warnings } : {}) };
}
