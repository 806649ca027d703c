// `aorsim sweep`.
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { counted, grouped } from '../diagnostics/counts.ts';
import { FILES, checkFolder, claimFolder, noteTables } from '../experiment/folder.ts';
import type { Executor, Order, Outcome } from '../experiment/job.ts';
import { Journal, readJournal } from '../experiment/journal.ts';
import { checkInitialSettings, planSweep, type Plan, type Request } from '../experiment/plan.ts';
import { onQueue } from '../experiment/redis/executor.ts';
import { Server, readAddress } from '../experiment/redis/server.ts';
import { reportPage } from '../experiment/report/page.ts';
import { Results, troublesOf, type Trouble } from '../experiment/results.ts';
import { writeTables } from '../experiment/tables.ts';
import { onThreads } from '../experiment/threads/executor.ts';
import { designText } from '../experiment/wording.ts';
import { readSource } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import type { Shard } from './arguments.ts';
import { UsageError } from './errors.ts';
import { interruptible } from './interruption.ts';
import { commentator, printTroubles } from './sweep-messages.ts';
import { SweepProgress, duration } from './sweep-progress.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

export interface SweepFlags extends Request {
  readonly output: string;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly redis?: string;
  readonly retry?: boolean;
}

const NAMED_RUNS = 3;

class Sweep {
  private readonly file: string;
  private readonly flags: SweepFlags;
  private readonly plan: Plan;
  private readonly results: Results;
  private readonly startedAt = performance.now();
  private progress: SweepProgress | undefined;

  constructor(file: string, flags: SweepFlags, plan: Plan) {
    this.file = file;
    this.flags = flags;
    this.plan = plan;
    this.results = new Results(plan.design, plan.statistics.length);
  }

  readonly say = (text: string): void => {
    this.progress?.hide();
    printNote(text);
  };

  /** Does the runs that the folder lacks. */
  async complete(server: Server | undefined, signal: AbortSignal): Promise<void> {
    const { plan, flags, results } = this;
    claimFolder(flags.output, plan);
    for (const note of await readJournal(flags.output, plan, (outcome) => results.add(outcome))) printNote(note);
    const [total, wanted] = [this.count(() => true), this.count((run) => this.isWanted(run))];
    if (flags.shard) printNote(`Shard ${flags.shard.index} of ${flags.shard.count} has ${grouped(total)} of them.`);
    if (wanted < total) printNote(`${grouped(total - wanted)} already done, ${grouped(wanted)} to do.`);
    if (wanted === 0) return;

    const journal = new Journal(flags.output, plan);
    const progress = (this.progress = new SweepProgress(total, total - wanted));
    const comment = commentator(plan.design, this.say);
    const deliver = (outcomes: readonly Outcome[]): void => {
      journal.append(outcomes);
      for (const outcome of outcomes) {
        results.add(outcome);
        progress.count(outcome.result.status === 'ok');
        comment(outcome);
      }
    };
    try {
      await this.executor(server, wanted)(plan.job, this.orders(), deliver, signal);
    } finally {
      progress.stop();
      journal.close();
    }
  }

  /** Returns the exit status. */
  conclude(): number {
    const { file, plan, flags, results } = this;
    const troubles = troublesOf(results, this.runs(), NAMED_RUNS);
    printTroubles(file, plan, troubles);
    if (troubles.length > 0) printNote('These runs are not done again, unless with --retry or a longer --timeout.');
    const written = flags.shard
      ? ['When all shards are done, the same command without --shard writes the tables.']
      : this.write(troubles);
    const ended = (status: string): number =>
      troubles.reduce((sum, trouble) => sum + (trouble.status === status ? trouble.count : 0), 0);
    const counts = {
      ok: this.count((run) => results.isOk(run)),
      failed: ended('failed'),
      'timed out': ended('timeout'),
    };
    const parts = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? [`, ${grouped(count)} ${word}`] : []));
    const time = duration((performance.now() - this.startedAt) / 1000);
    const tally = `${counted(counts.ok + counts.failed + counts['timed out'], 'run')}${parts.join('')}, in ${time}`;
    printResult([plan.model.definition.title, tally, '', ...written].join('\n'));
    return troubles.length > 0 ? 1 : 0;
  }

  private write(troubles: readonly Trouble[]): string[] {
    const { file, plan, results } = this;
    const { output } = this.flags;
    noteTables(output, plan);
    writeTables(output, plan, results, troubles.length > 0);
    writeWhole(join(output, FILES.report), reportPage(file, plan, results, troubles));
    const failures: Record<string, string> = troubles.length > 0 ? { Failures: FILES.failures } : {};
    const files = { Runs: FILES.runs, Summary: FILES.summary, ...failures, Report: FILES.report };
    return Object.entries(files).map(([what, name]) => `${what}: ${join(output, name)}`);
  }

  private executor(server: Server | undefined, wanted: number): Executor {
    const { jobs = availableParallelism(), output, shard } = this.flags;
    if (!server) return onThreads(Math.min(jobs, wanted));
    return onQueue(server, JSON.stringify([resolve(output), this.plan.identity, shard]), this.say);
  }

  /** Shards take the runs in turn, so that each gets its part of the slow ones. */
  private *runs(): Generator<number> {
    const { index, count } = this.flags.shard ?? { index: 1, count: 1 };
    for (let run = index - 1; run < this.plan.design.runs; run += count) yield run;
  }

  private count(isCounted: (run: number) => boolean): number {
    let count = 0;
    for (const run of this.runs()) if (isCounted(run)) count++;
    return count;
  }

  private isWanted(run: number): boolean {
    const { retry = false, timeout = 0 } = this.flags;
    const failure = this.results.failureOf(run);
    return failure ? retry || timeout > (failure.timeout ?? Infinity) : this.results.isMissing(run);
  }

  private *orders(): Generator<Order, void> {
    const { design } = this.plan;
    let order: Order | undefined;
    for (const run of this.runs()) {
      if (!this.isWanted(run)) continue;
      const point = design.pointOf(run);
      order = { point, seed: design.seedOf(run), set: order?.point === point ? order.set : design.settingsAt(point) };
      yield order;
    }
  }
}

export async function sweepCommand(file: string, flags: SweepFlags): Promise<number> {
  if (flags.output === '' || flags.output === '-') throw new UsageError('-o needs a folder.');
  const address = flags.redis === undefined ? undefined : readAddress(flags.redis);
  const plan = planSweep(readSource(file), flags);
  checkFolder(flags.output, plan);
  printNote(`${counted(plan.design.runs, 'run')}: ${designText(plan.design)}`);
  // A sweep shows and sounds nothing, so its parcel has no media.
  printDiagnostics(plan.model.warnings.filter(({ code }) => code !== 'missing-media'));
  if (address && flags.jobs !== undefined)
    printNote('With --redis, --jobs has no effect here: give it to each worker.');

  const sweep = new Sweep(file, flags, plan);
  const interruption = await interruptible(async (signal) => {
    await checkInitialSettings(plan, signal);
    const server = address && (await Server.reach(address, sweep.say));
    await sweep.complete(server, signal).finally(() => server?.close());
    return signal.reason as number | undefined;
  });
  if (interruption === undefined) return sweep.conclude();
  printNote('Stopped. The finished runs are kept, and the same command goes on from here.');
  return interruption;
}
