// `Model.restore`: a run made from a snapshot, in place of the initial state.
import { seededGenerator } from '../../math/random.ts';
import type { SimulationOptions } from '../api.ts';
import { Fault } from '../fault.ts';
import { Grid } from '../grid.ts';
import type { Run } from '../run.ts';
import { setLive } from '../settings.ts';
import { Catalog } from './catalog.ts';
import { checkpointError, type Heading } from './file.ts';
import { readGraph } from './graph.ts';
import { loadState, type State } from './state.ts';

/** Classes and functions cannot be saved, so they are made again. All else that this code does is undone. */
function remakeGlobals(run: Run): void {
  const { print } = run;
  run.print = () => {};
  run.buildGlobals();
  run.print = print;
  for (const object of run.population.objects().slice()) run.destroy(object);
}

function readState(run: Run, bytes: Uint8Array, catalog: Catalog): State {
  try {
    return readGraph(bytes, catalog) as State;
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw checkpointError(run.definition, 'damaged', `This checkpoint is damaged: ${(error as Error).message}`);
  }
}

/** The streams differ from those that the same seed gives at step 0, which the run may have used already. */
function reseed(run: Run): void {
  run.random.generator = seededGenerator(run.seed, `run after ${run.step}`);
  run.observersGenerator = seededGenerator(run.seed, `observers after ${run.step}`);
}

/** `run` is new, and has the seed and the last step that it is to go on with. */
export function resume(run: Run, heading: Heading, bytes: Uint8Array, set: SimulationOptions['set'] = {}): void {
  const { definition, spaceModel, statistics } = run;
  remakeGlobals(run);
  run.step = heading.step;
  run.setSize(heading.size);
  if (definition.space.buildCell) run.grid = new Grid(run, spaceModel, definition.space.buildCell);
  run.activities = definition.createActivities?.(run) ?? null;
  const catalog = new Catalog(run);
  const state = readState(run, bytes, catalog);
  loadState(run, state, catalog);
  run.parameters.SIMULATION_STEPS = run.lastStep;
  run.parameters.RANDOM_SEED = run.seed;

  const isOver = run.isStopping || run.step >= run.lastStep;
  if (!isOver && statistics.beforeEnd) statistics.load(statistics.beforeEnd);
  if (run.seed !== heading.seed) reseed(run);
  const tables = Object.entries(state.physics).map(([name, { rows }]) => [name, rows] as const);
  run.startModules(Object.fromEntries(tables), () => {
    for (const [name, value] of Object.entries(set)) setLive(run, name, value);
  });
  if (isOver && !statistics.beforeEnd) statistics.sample(true);
  if (isOver) run.end();
}
