// `Model.restore`: a run made from a snapshot, in place of the initial state.
import { ScenarioError } from '../../diagnostics/diagnostic.ts';
import { RELEASE } from '../../diagnostics/release.ts';
import { seededGenerator } from '../../math/random.ts';
import type { SimulationOptions } from '../api/simulation.ts';
import { Fault } from '../common/fault.ts';
import type { Run } from '../run.ts';
import { Catalog } from './catalog.ts';
import { Migration } from './edited/migration.ts';
import { checkpointError, type Heading } from './file.ts';
import { readGraph } from './graph.ts';
import { loadState, tablesOf, type State } from './state.ts';

/** Classes and functions cannot be saved, so they are made again. All else that this code does is undone. */
function remakeGlobals(run: Run): void {
  const { print } = run;
  run.print = () => {};
  run.buildGlobals();
  run.print = print;
  for (const object of run.population.objects().slice()) run.lifecycle.destroy(object);
}

function readState(run: Run, read: () => unknown): State {
  try {
    return read() as State;
  } catch (error) {
    if (error instanceof Fault || error instanceof ScenarioError) throw error;
    throw checkpointError(run.definition, 'damaged', `This checkpoint is damaged: ${(error as Error).message}`);
  }
}

/** Format 1 names no release, and only one wrote it. */
function noteRelease(run: Run, { release = '0.1.0' }: Heading): void {
  if (release === RELEASE) return;
  const message = `This checkpoint was made by aorsim ${release}, and goes on with the defaults and numerics of ${RELEASE}`;
  run.warnings.notice(
    'checkpoint-release',
    message,
    'CHANGELOG.md says what differs, and how to keep what a default was.',
  );
}

/** The streams differ from those that the same seed gives at step 0, which the run may have used already. */
function reseed(run: Run): void {
  run.random.generator = seededGenerator(run.seed, `run after ${run.step}`);
  run.statistics.reseed(seededGenerator(run.seed, `observers after ${run.step}`));
}

/** `run` is new, and has the seed and the last step that it is to go on with. */
export function resume(run: Run, heading: Heading, bytes: Uint8Array, set: SimulationOptions['set'] = {}): void {
  const { definition, clock, statistics, modules } = run;
  remakeGlobals(run);
  clock.step = heading.step;
  noteRelease(run, heading);
  run.space.setSize(heading.size);
  const catalog = new Catalog(run);
  const migration = heading.identity === definition.identity ? null : new Migration(run, heading, catalog);
  const state = readState(run, () => migration?.read(bytes) ?? readGraph(bytes, (name) => catalog.named(name)));
  loadState(run, state, catalog);
  migration?.complete();
  run.parameters.SIMULATION_STEPS = run.clock.lastStep;
  run.parameters.RANDOM_SEED = run.seed;

  const isOver = clock.isLastStep;
  if (!isOver && statistics.beforeEnd) statistics.load(statistics.beforeEnd);
  if (run.seed !== heading.seed) reseed(run);
  modules.create(definition.modules);
  const loaded = modules.load((name) => tablesOf(state, name));
  for (const [name, value] of Object.entries(set)) run.settings.setLive(run, name, value);
  modules.initialize(loaded);
  if (isOver && !statistics.beforeEnd) statistics.sample(true, run.step);
  if (isOver) run.end();
}
