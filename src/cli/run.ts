// `aorsim run`.
import { extname } from 'node:path';
import type { Simulation, SimulationOptions } from '../aor/api.ts';
import { runOf } from '../aor/simulation.ts';
import { demandSavableEngine } from '../aor/snapshot/save.ts';
import { link, translate } from '../compiler/compile.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { readSource } from '../node/files.ts';
import { timeLimit, type TimeLimit } from '../node/time-limit.ts';
import { Checkpoints, resumeFrom } from './checkpoints.ts';
import { UsageError } from './errors.ts';
import { Interruptions } from './interruption.ts';
import { demandDistinct, isSameFile } from './paths.ts';
import { Progress } from './progress.ts';
import { reportOf } from './report.ts';
import { RunOutputs, type OutputFlags } from './run-outputs.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

export interface RunFlags
  extends OutputFlags, Pick<SimulationOptions, 'seed' | 'steps' | 'set' | 'maxObjects' | 'maxEvents'> {
  readonly json?: boolean;
  readonly objects?: boolean;
  readonly checkpointEvery?: number;
  readonly resume?: string;
  readonly timeout?: number;
}

interface Session {
  readonly simulation: Simulation;
  readonly flags: RunFlags;
  readonly progress: Progress;
  readonly inTime: TimeLimit;
  readonly checkpoints: Checkpoints | null;
  readonly startedAt: number;
}

/** How often a run with a checkpoint pauses between two steps, to hear of SIGTERM. */
const PAUSE_MS = 1000;

const pathsOf = ({ events, stats, trace, checkpoint }: RunFlags): Record<string, string | undefined> => ({
  'Event log': events,
  Statistics: stats,
  Trace: trace,
  Checkpoint: checkpoint,
});

function checkFlags(flags: RunFlags): void {
  const { json, objects, events, eventTypes, stats, trace, every, checkpoint, checkpointEvery, resume } = flags;
  if (objects && !json) throw new UsageError('--objects needs --json.');
  if (eventTypes && events === undefined) throw new UsageError('--event-types needs --events.');
  if (every !== undefined && (stats ?? trace) === undefined) throw new UsageError('--every needs --stats or --trace.');
  if (events !== undefined && events !== '-' && !/^\.(jsonl|ndjson|csv)$/i.test(extname(events))) {
    throw new UsageError('--events needs a file that ends in .jsonl or .csv, or - for standard output.');
  }
  for (const table of [stats, trace])
    if (/\.(xlsx?|ods|json|png|html?)$/i.test(table ?? ''))
      printNote(`warning: ${table} will hold CSV, despite its name.`);
  if (checkpointEvery && checkpoint === undefined) throw new UsageError('--checkpoint-every needs --checkpoint.');
  if (checkpoint === '-' || resume === '-') throw new UsageError('A checkpoint must be a file.');
  if (resume !== undefined && [events, stats, trace].some((path) => path !== undefined && isSameFile(path, resume)))
    throw new UsageError(`${resume} is the checkpoint to resume, so it cannot be a log or a table.`);
}

/** True at the end of the run, and false when it is time for a pause. */
function stepOn({ simulation, progress, checkpoints }: Session, outputs: RunOutputs): boolean {
  const [run, pauseAt] = [runOf(simulation), performance.now() + PAUSE_MS];
  while (simulation.step()) {
    outputs.afterStep(run.step);
    checkpoints?.afterStep(run.step);
    progress.update(run.step);
    if (checkpoints && !run.isOver && performance.now() >= pauseAt) return false;
  }
  return true;
}

/** Resolves to the exit status if a signal stopped it. A table appears only if the run gets to its end. */
async function runToEnd(session: Session): Promise<number | undefined> {
  const { simulation, flags, progress, inTime, checkpoints } = session;
  const outputs = new RunOutputs(flags);
  try {
    outputs.open(simulation);
    // With nothing to save, SIGTERM is left to kill, which it does in an endless loop too.
    const interruptions = new Interruptions(checkpoints ? ['SIGINT', 'SIGTERM'] : ['SIGINT']);
    while (!inTime(() => interruptions.during(() => stepOn(session, outputs)))) {
      await interruptions.pause();
      if (interruptions.status !== undefined) return interruptions.status;
    }
    outputs.finish();
    return undefined;
  } finally {
    progress.hide();
    printDiagnostics(simulation.warnings);
    outputs.abandon();
  }
}

function saveBrokenOff({ checkpoints, flags }: Session): void {
  if (checkpoints === null) return;
  const step = checkpoints.writeLastWholeStep();
  if (step === null) printNote('No checkpoint is written, since no step could be saved.');
  else printNote(`Step ${step} is saved. To go on, add: --resume ${flags.checkpoint}`);
}

function printSummary({ simulation, flags, startedAt }: Session): void {
  const summary = simulation.summary();
  if (flags.json)
    return printResult(
      JSON.stringify(flags.objects ? { ...summary, objects: simulation.objects() } : summary, null, 2),
    );
  const paths = Object.entries(pathsOf(flags)).filter(([, path]) => path !== undefined);
  const written = paths.filter(([, path]) => path !== '-').map(([what, path]) => `${what}: ${path}`);
  const report = reportOf(summary, runOf(simulation).definition.title, (performance.now() - startedAt) / 1000);
  const print = written.length < paths.length ? printNote : printResult;
  print([report, ...(written.length > 0 ? ['', ...written] : [])].join('\n'));
}

function openSession(file: string, flags: RunFlags): Session {
  const { maxObjects, timeout, resume, checkpoint, checkpointEvery } = flags;
  const translation = translate({ ...readSource(file), maxObjects, guardLoops: timeout !== undefined });
  demandDistinct(translation.inputs, [...Object.values(pathsOf(flags)), flags.json ? '-' : undefined]);
  printDiagnostics(translation.warnings);

  const model = link(translation);
  if (checkpoint !== undefined) demandSavableEngine(model.definition);
  const [inTime, startedAt] = [timeLimit(model.definition, timeout), performance.now()];
  let progress: Progress | null = null;
  const onLog = (text: string): void => {
    progress?.hide();
    printNote(text);
  };
  const options = { ...flags, onLog };
  const simulation = inTime(() =>
    resume === undefined ? model.createSimulation(options) : resumeFrom(resume, model, options),
  );
  const { step, lastStep, isOver, isStopping } = runOf(simulation);
  const cause = isStopping ? 'where the scenario stopped it' : 'which is its last unless --steps names a later one';
  if (resume !== undefined && isOver) printNote(`The saved run is at step ${step}, ${cause}.`);
  progress = new Progress(lastStep);
  const checkpoints = checkpoint === undefined ? null : new Checkpoints(checkpoint, checkpointEvery, model, simulation);
  return { simulation, flags, progress, inTime, checkpoints, startedAt };
}

export async function runCommand(file: string, flags: RunFlags): Promise<number> {
  checkFlags(flags);
  const session = openSession(file, flags);
  try {
    const interruption = await runToEnd(session);
    if (interruption !== undefined) {
      printNote(`Stopped in step ${runOf(session.simulation).step}.`);
      saveBrokenOff(session);
      return interruption;
    }
  } catch (error) {
    if (error instanceof ScenarioError && error.diagnostics[0].code === 'timeout') saveBrokenOff(session);
    throw error;
  }
  session.checkpoints?.write();
  printSummary(session);
  return 0;
}
