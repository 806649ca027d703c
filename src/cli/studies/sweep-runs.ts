// Does the runs that a sweep's folder lacks, and keeps the user informed.
import { counted, grouped } from '../../diagnostics/counts.ts';
import { Contents } from '../../experiment/contents.ts';
import { anotherSweep, misfitOf } from '../../experiment/folder.ts';
import type { Order } from '../../experiment/job.ts';
import { commonOrigin } from '../../experiment/origin.ts';
import type { Plan, Request } from '../../experiment/plan.ts';
import { recheckOf } from '../../experiment/recheck.ts';
import { printNote } from '../terminal.ts';
import type { Runner, RunnerFlags, Work } from './runner.ts';
import { commentator } from './sweep-messages.ts';

export interface SweepFlags extends Request, RunnerFlags {
  readonly retry?: boolean;
}

type RunFilter = (run: number) => boolean;

export class SweepRuns {
  private readonly flags: SweepFlags;
  private readonly plan: Plan;
  private readonly runner: Runner;

  constructor(flags: SweepFlags, plan: Plan, runner: Runner) {
    this.flags = flags;
    this.plan = plan;
    this.runner = runner;
  }

  /** Does what is missing, and the failures that deserve another try. */
  async complete(signal: AbortSignal): Promise<Contents> {
    const { output, shard, retry = false, timeout = 0 } = this.flags;
    const contents = await Contents.read(output, this.plan);
    const { results } = contents;
    for (const note of contents.notes) printNote(note);
    const isAskedFor: RunFilter = (run) => {
      const failure = results.failureOf(run);
      return failure ? retry || timeout > (failure.timeout ?? Infinity) : results.isMissing(run);
    };
    const mayAdd = await this.admit(contents, isAskedFor, signal);
    if (signal.aborted) return contents;

    const isWanted: RunFilter = (run) => mayAdd && (isAskedFor(run) || results.failureOf(run)?.isOutdated === true);
    const [total, wanted] = [this.count(contents, () => true), this.count(contents, isWanted)];
    if (shard) printNote(`Shard ${shard.index} of ${shard.count} has ${grouped(total)} of them.`);
    if (wanted < total) printNote(`${grouped(total - wanted)} already done, ${grouped(wanted)} to do.`);
    return this.add(contents, isWanted, signal);
  }

  /** Reads the folder again, for what another process has added. */
  async catchUp(signal: AbortSignal): Promise<Contents> {
    const contents = await Contents.read(this.flags.output, this.plan);
    const isMissing: RunFilter = (run) => contents.results.isMissing(run);
    await this.admit(contents, isMissing, signal);
    return this.add(contents, isMissing, signal);
  }

  /** Shards take the runs in turn, so that each gets its part of the slow ones. */
  *runsOf({ plan }: Contents): Generator<number> {
    const { index, count } = this.flags.shard ?? { index: 1, count: 1 };
    for (let run = index - 1; run < plan.design.runs; run += count) yield run;
  }

  count(contents: Contents, isCounted: RunFilter): number {
    let count = 0;
    for (const run of this.runsOf(contents)) if (isCounted(run)) count++;
    return count;
  }

  /**
   * True if new runs may join the stored ones, and false if the folder is only opened. Throws if neither is right.
   * Only an upgrade excuses stored runs from the check: after any other edit, the user expects results of the new text.
   */
  private async admit(contents: Contents, isWanted: RunFilter, signal: AbortSignal): Promise<boolean> {
    const { folder, manifest, unchecked, files } = contents;
    const { origin, request } = this.plan;
    const misfit = misfitOf(manifest, this.plan);
    if (unchecked.length === 0 && !misfit) return true;
    const maker = commonOrigin(files);
    const isShipped = request.shipped !== undefined && request.shipped === manifest.shipped;
    if (maker && (maker.aorsim !== origin.aorsim || isShipped) && this.count(contents, isWanted) === 0) return false;
    if (misfit) throw anotherSweep(folder, misfit);

    const { orders, compare } = await recheckOf(contents);
    const total = orders.length;
    if (total > 0)
      printNote(`${folder} holds runs of another release or text. Checking ${counted(total, 'stored run')} first.`);
    await this.execute({ purpose: 'check', orders: orders.values(), wanted: total, take: compare }, total, signal);
    if (!signal.aborted) contents.markChecked();
    return true;
  }

  private async add(contents: Contents, isWanted: RunFilter, signal: AbortSignal): Promise<Contents> {
    const comment = commentator((point) => contents.plan.design.settingsAt(point), this.runner.say);
    const take: Work['take'] = (outcomes) => {
      contents.add(outcomes);
      outcomes.forEach(comment);
    };
    const [total, wanted] = [this.count(contents, () => true), this.count(contents, isWanted)];
    const orders = this.orders(contents, isWanted);
    await this.execute({ purpose: 'add', orders, wanted, take }, total, signal).finally(() => contents.close());
    return contents;
  }

  private execute(work: Work, total: number, signal: AbortSignal): Promise<void> {
    const { runner, plan } = this;
    return runner.showing(total, total - work.wanted, () => runner.execute(plan, work, signal));
  }

  private *orders(contents: Contents, isWanted: RunFilter): Generator<Order, void> {
    const { design } = contents.plan;
    let order: Order | undefined;
    for (const run of this.runsOf(contents)) {
      if (!isWanted(run)) continue;
      const point = design.pointOf(run);
      order = { point, seed: design.seedOf(run), set: order?.point === point ? order.set : design.settingsAt(point) };
      yield order;
    }
  }
}
