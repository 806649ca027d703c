// `aorsim run`.
import { extname } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Simulation, SimulationOptions } from '../aor/api.ts';
import { runOf } from '../aor/simulation.ts';
import { link, translate } from '../compiler/compile.ts';
import { readSource } from '../node/files.ts';
import { Output } from '../node/output.ts';
import { logEvents } from '../record/event-log.ts';
import { statisticsSeries, traceSeries } from '../record/series.ts';
import { UsageError, demandDistinct } from './arguments.ts';
import { Progress } from './progress.ts';
import { reportOf } from './report.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

export interface RunFlags extends Pick<SimulationOptions, 'seed' | 'steps' | 'set' | 'maxObjects' | 'maxEvents'> {
  readonly json?: boolean;
  readonly objects?: boolean;
  readonly events?: string;
  readonly eventTypes?: string[];
  readonly stats?: string;
  readonly trace?: string;
  readonly every?: number;
}

const INTERRUPTED = 130;
const FLUSH_MS = 500;

function checkFlags({ json, objects, events, eventTypes, stats, trace, every }: RunFlags): void {
  if (objects && !json) throw new UsageError('--objects needs --json.');
  if (eventTypes && events === undefined) throw new UsageError('--event-types needs --events.');
  if (every !== undefined && (stats ?? trace) === undefined) throw new UsageError('--every needs --stats or --trace.');
  if (events !== undefined && events !== '-' && !/^\.(jsonl|ndjson|csv)$/i.test(extname(events))) {
    throw new UsageError('--events needs a file that ends in .jsonl or .csv, or - for standard output.');
  }
}

/** Opens each output into `outputs`. Returns what must be called after each step. */
function record(simulation: Simulation, flags: RunFlags, outputs: Output[]): () => void {
  const run = runOf(simulation);
  const open = (path: string, mode: 'streamed' | 'whole'): Output => outputs[outputs.push(new Output(path, mode)) - 1];
  // A misspelt type must be refused before an earlier log is replaced.
  simulation.onEvent(() => {}, { types: flags.eventTypes })();
  const writers = [
    ...(flags.stats === undefined ? [] : [statisticsSeries(run, open(flags.stats, 'whole').write)]),
    ...(flags.trace === undefined ? [] : [traceSeries(run, open(flags.trace, 'whole').write)]),
  ];
  if (flags.events !== undefined) {
    logEvents(
      simulation,
      /\.csv$/i.test(flags.events) ? 'csv' : 'jsonl',
      open(flags.events, 'streamed').write,
      flags.eventTypes,
    );
  }
  let flushAt = 0;
  return () => {
    if (run.step % (flags.every ?? 1) === 0) for (const write of writers) write();
    if (outputs.length === 0 || performance.now() < flushAt) return;
    for (const output of outputs) output.flush();
    flushAt = performance.now() + FLUSH_MS;
  };
}

/** False if Ctrl-C stopped it. Unlike a signal handler, this also gets through an endless loop in a snippet. */
function interruptibly(work: () => void): boolean {
  try {
    runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') return false;
    throw error;
  }
}

/** A table appears only if the run gets to its end; the event log keeps what led up to a fault. */
function runToEnd(simulation: Simulation, flags: RunFlags, progress: Progress): boolean {
  const outputs: Output[] = [];
  try {
    const afterStep = record(simulation, flags, outputs);
    const isComplete = interruptibly(() => {
      while (simulation.step()) {
        afterStep();
        progress.update(runOf(simulation).step);
      }
    });
    if (isComplete) for (const output of outputs) output.finish();
    return isComplete;
  } finally {
    progress.hide();
    for (const output of outputs) output.abandon();
    printDiagnostics(simulation.warnings);
  }
}

export function runCommand(file: string, flags: RunFlags): number {
  checkFlags(flags);
  const translation = translate({ ...readSource(file), maxObjects: flags.maxObjects });
  const paths = { 'Event log': flags.events, Statistics: flags.stats, Trace: flags.trace };
  demandDistinct(new Set(translation.places.map(([name]) => name)), [
    ...Object.values(paths),
    flags.json ? '-' : undefined,
  ]);
  printDiagnostics(translation.warnings);

  const model = link(translation);
  const progress = new Progress(flags.steps ?? model.definition.steps);
  const onLog = (text: string): void => {
    progress.hide();
    printNote(text);
  };
  const startedAt = performance.now();
  const simulation = model.createSimulation({ ...flags, onLog });
  if (!runToEnd(simulation, flags, progress)) {
    printNote(`Stopped in step ${runOf(simulation).step}.`);
    return INTERRUPTED;
  }

  const summary = simulation.summary();
  if (flags.json)
    printResult(JSON.stringify(flags.objects ? { ...summary, objects: simulation.objects() } : summary, null, 2));
  else {
    const written = Object.entries(paths).flatMap(([what, path]) =>
      path === undefined || path === '-' ? [] : [`${what}: ${path}`],
    );
    const report = reportOf(summary, model.definition.title, (performance.now() - startedAt) / 1000);
    (Object.values(paths).includes('-') ? printNote : printResult)(
      [report, ...(written.length > 0 ? ['', ...written] : [])].join('\n'),
    );
  }
  return 0;
}
