// `aorsim run`.
import { extname } from 'node:path';
import type { Model, Simulation, SimulationOptions } from '../aor/api/simulation.ts';
import { runOf } from '../aor/simulation.ts';
import { demandSavableEngine } from '../aor/snapshot/save.ts';
import { translate } from '../compiler/compile.ts';
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { linkForNode } from '../node/debugging.ts';
import { isShippedName } from '../node/files.ts';
import { attemptAll } from '../node/output.ts';
import { markShipped, modelOfSnapshot } from '../node/shipped.ts';
import { timeLimit, type TimeLimit } from '../node/time-limit.ts';
import { Checkpoints, opening, readCheckpoint, resumeFrom } from './checkpoints.ts';
import { UsageError } from './errors.ts';
import { Interruptions } from './interruption.ts';
import { demandDistinct, isSameFile, sourceOf } from './paths.ts';
import { Progress } from './progress.ts';
import { reportOf } from './report.ts';
import { RunOutputs, type Marks, type OutputFlags } from './run-outputs.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';
import { isParquet, wishesOf } from './run-tables.ts';

export interface RunFlags
  extends OutputFlags, Pick<SimulationOptions, 'seed' | 'steps' | 'set' | 'maxObjects' | 'maxEvents'> {
  readonly json?: boolean;
  readonly objects?: boolean;
  readonly checkpointEvery?: number;
  readonly resume?: string;
  readonly edited?: boolean;
  readonly timeout?: number;
  readonly root?: string;
}

/** All but the simulation, whose memory must be free again before a run that was broken off is replayed. */
interface Session {
  readonly flags: RunFlags;
  readonly model: Model;
  /** The bytes of the checkpoint to resume. */
  readonly saved: Uint8Array | undefined;
  readonly outputs: RunOutputs;
  readonly checkpoints: Checkpoints | null;
  readonly progress: Progress;
  readonly inTime: TimeLimit;
  readonly startedAt: number;
}

/** What has broken a run off: a signal, by its exit status, or the time limit. */
type Stop = number | Diagnostic[];

/** How often a run with a checkpoint pauses between two steps, to hear of SIGTERM. */
const PAUSE_MS = 1000;

function pathsOf(flags: RunFlags): [what: string, path: string][] {
  const tables = wishesOf(flags).map(({ title, path }) => [title, path]);
  const all = [['Event log', flags.events], ...tables, ['Checkpoint', flags.checkpoint]];
  return all.filter((pair): pair is [string, string] => pair[1] !== undefined);
}

function checkFlags(flags: RunFlags): void {
  const { json, objects, events, eventTypes, stats, trace, table, every, checkpoint, checkpointEvery, resume } = flags;
  const wishes = wishesOf(flags);
  if (objects && !json) throw new UsageError('--objects needs --json.');
  if (eventTypes && events === undefined) throw new UsageError('--event-types needs --events.');
  if (every !== undefined && (stats ?? trace ?? table) === undefined)
    throw new UsageError('--every needs --stats, --trace or --table.');
  if (events !== undefined && events !== '-' && !/^\.(jsonl|ndjson|csv)$/i.test(extname(events))) {
    throw new UsageError('--events needs a file that ends in .jsonl or .csv, or - for standard output.');
  }
  for (const wish of wishes) {
    if (/\.(xlsx?|ods|json|png|html?)$/i.test(wish.path))
      printNote(`warning: ${wish.path} will hold CSV, despite its name.`);
    if (isParquet(wish) && wish.every !== null && (checkpoint ?? resume) !== undefined)
      throw new UsageError(
        `${wish.path} could not go on after a checkpoint, as Parquet cannot be added to. Write CSV.`,
      );
  }
  if (checkpointEvery && checkpoint === undefined) throw new UsageError('--checkpoint-every needs --checkpoint.');
  if (flags.edited && resume === undefined) throw new UsageError('--edited needs --resume.');
  if (checkpoint === '-' || resume === '-') throw new UsageError('A checkpoint must be a file.');
  if (
    resume !== undefined &&
    [events, ...wishes.map(({ path }) => path)].some((path) => path !== undefined && isSameFile(path, resume))
  )
    throw new UsageError(`${resume} is the checkpoint to resume, so it cannot be a log or a table.`);
}

/** True at the end of the run, and false when it is time for a pause. */
function stepOn({ outputs, checkpoints, progress }: Session, simulation: Simulation): boolean {
  const [run, pauseAt] = [runOf(simulation), performance.now() + PAUSE_MS];
  while (simulation.step()) {
    outputs.afterStep(run);
    checkpoints?.afterStep(run);
    progress.update(run.step, run.clock.lastStep);
    if (checkpoints && !run.clock.isOver && performance.now() >= pauseAt) return false;
  }
  return true;
}

/** Resolves to null if the run has got to its end. */
async function stepToEnd(session: Session, simulation: Simulation): Promise<Stop | null> {
  const { progress, inTime, checkpoints } = session;
  // With nothing to save, SIGTERM is left to kill, which it does in an endless loop too.
  const interruptions = new Interruptions(checkpoints ? ['SIGINT', 'SIGTERM'] : ['SIGINT']);
  try {
    checkpoints?.takeSpare(runOf(simulation));
    for (;;) {
      const isAtEnd = inTime(() => interruptions.during(() => stepOn(session, simulation)));
      if (isAtEnd) return null;
      await interruptions.pause();
      if (interruptions.status === undefined) continue;
      // Between two steps, nothing need be replayed.
      if (isAtEnd === false) checkpoints?.takeSpare(runOf(simulation));
      return interruptions.status;
    }
  } catch (error) {
    // The error itself would keep the run alive, through its stack.
    if (error instanceof ScenarioError && error.diagnostics[0].code === 'timeout') return error.diagnostics;
    throw error;
  } finally {
    progress.hide();
    printDiagnostics(runOf(simulation).warnings.list());
  }
}

function saveBrokenOff({ checkpoints, model, flags }: Session): void {
  if (checkpoints === null) return;
  const step = checkpoints.writeLastWholeStep(model);
  if (step === null) printNote('No checkpoint is written, since no step could be saved.');
  else printNote(`Step ${step} is saved. To go on, add: --resume ${flags.checkpoint}`);
}

function printSummary({ flags, startedAt }: Session, simulation: Simulation): void {
  const summary = simulation.summary();
  if (flags.json)
    return printResult(
      JSON.stringify(flags.objects ? { ...summary, objects: simulation.objects() } : summary, null, 2),
    );
  const paths = pathsOf(flags);
  const written = paths.filter(([, path]) => path !== '-').map(([what, path]) => `${what}: ${path}`);
  const report = reportOf(summary, runOf(simulation).definition, (performance.now() - startedAt) / 1000);
  const print = written.length < paths.length ? printNote : printResult;
  print([report, ...(written.length > 0 ? ['', ...written] : [])].join('\n'));
}

function openSession(file: string, flags: RunFlags): Session {
  const { maxObjects, timeout, resume, edited, checkpoint, checkpointEvery } = flags;
  const compiling = { maxObjects, guardLoops: timeout !== undefined };
  const translation = translate({ ...sourceOf(file, flags.root), ...compiling });
  demandDistinct(translation.inputs, [...pathsOf(flags).map(([, path]) => path), flags.json ? '-' : undefined]);
  printDiagnostics(translation.warnings);

  const stated = isShippedName(file) ? markShipped(linkForNode(translation), file) : linkForNode(translation);
  const saved = resume === undefined ? undefined : readCheckpoint(resume);
  const model = resume && saved && !edited ? opening(resume, () => modelOfSnapshot(stated, saved, compiling)) : stated;
  if (checkpoint !== undefined) demandSavableEngine(model.definition);
  const outputs = new RunOutputs(flags);
  const checkpoints = checkpoint === undefined ? null : new Checkpoints(checkpoint, checkpointEvery, outputs);
  const [inTime, startedAt] = [timeLimit(model.definition, timeout), performance.now()];
  return { flags, model, saved, outputs, checkpoints, progress: new Progress(), inTime, startedAt };
}

/** The simulation before its first step, and for a resumed one where its checkpoint stands in the outputs. */
function begin({ flags, model, saved, progress, inTime }: Session): { simulation: Simulation; marks?: Marks } {
  const onLog = (text: string): void => {
    progress.hide();
    printNote(text);
  };
  const options = { ...flags, onLog };
  if (!flags.resume || !saved) return { simulation: inTime(() => model.createSimulation(options)) };
  const resumed = opening(flags.resume, () => inTime(() => resumeFrom(saved, model, options)));
  const { clock, warnings } = runOf(resumed.simulation);
  const { step, isOver, isStopping } = clock;
  for (const { message, hint } of warnings.notices) printNote(`warning: ${message}.${hint ? ` ${hint}` : ''}`);
  const cause = isStopping ? 'where the scenario stopped it' : 'which is its last unless --steps names a later one';
  if (isOver) printNote(`The saved run is at step ${step}, ${cause}.`);
  return resumed;
}

/** Resolves to null once a run that has got to its end is written and reported. */
async function simulate(session: Session): Promise<Stop | null> {
  const { outputs, checkpoints } = session;
  const { simulation, marks } = begin(session);
  outputs.open(simulation, marks);
  const stop = await stepToEnd(session, simulation);
  if (typeof stop === 'number') printNote(`Stopped in step ${runOf(simulation).step}.`);
  if (stop !== null) return stop;
  outputs.flush();
  attemptAll([() => outputs.finish(), () => checkpoints?.write(runOf(simulation))]);
  printSummary(session, simulation);
  return null;
}

export async function runCommand(file: string, flags: RunFlags): Promise<number> {
  checkFlags(flags);
  const session = openSession(file, flags);
  try {
    const stop = await simulate(session);
    if (stop === null) return 0;
    saveBrokenOff(session);
    if (typeof stop === 'number') return stop;
    throw new ScenarioError(stop);
  } finally {
    session.outputs.abandon();
  }
}
