// Has runs done on this machine or by the workers of a queue, and shows how far they have come.
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Executor, Listener, Order } from '../../experiment/job.ts';
import { OverdueWatch } from '../../experiment/overdue.ts';
import type { Plan } from '../../experiment/plan.ts';
import { onQueue } from '../../experiment/redis/executor.ts';
import { Server, readAddress } from '../../experiment/redis/server.ts';
import { onThreads } from '../../experiment/threads/executor.ts';
import { locate } from '../../experiment/threads/locate.ts';
import type { Shard } from '../arguments.ts';
import { UsageError } from '../errors.ts';
import { interruptible } from '../interruption.ts';
import { printNote } from '../terminal.ts';
import { overdueText } from './sweep-messages.ts';
import { SweepProgress } from './sweep-progress.ts';

export interface RunnerFlags {
  readonly output: string;
  readonly root?: string;
  readonly jobs?: number;
  readonly shard?: Shard;
  readonly redis?: string;
}

export interface Work {
  /** Keeps the kinds of work of one folder apart on a queue. */
  readonly purpose: string;
  readonly orders: Iterator<Order, void>;
  readonly wanted: number;
  readonly take: Listener['finished'];
}

export class Interrupted extends Error {
  readonly status: number;

  constructor(status: number) {
    super('Stopped. The finished runs are kept, and the same command goes on from here.');
    this.status = status;
  }
}

export function unlessInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return interruptible(async (signal) => {
    const result = await work(signal);
    if (signal.aborted) throw new Interrupted(signal.reason as number);
    return result;
  });
}

export class Runner {
  private readonly flags: RunnerFlags;
  private readonly address: ReturnType<typeof readAddress> | undefined;
  /** If there is one, its workers do the runs. */
  private server: Server | undefined;
  private progress: SweepProgress | undefined;

  constructor(flags: RunnerFlags) {
    if (flags.output === '' || flags.output === '-') throw new UsageError('-o needs a folder.');
    this.flags = flags;
    this.address = flags.redis === undefined ? undefined : readAddress(flags.redis);
  }

  readonly say = (text: string): void => {
    this.progress?.hide();
    printNote(text);
  };

  /** Before any work. */
  async reach(): Promise<void> {
    if (!this.address) return;
    if (this.flags.jobs !== undefined) printNote('With --redis, --jobs has no effect here: give it to each worker.');
    this.server = await Server.reach(this.address, this.say);
  }

  close(): void {
    this.server?.close();
  }

  /** Shows the progress of all that `work` executes. */
  async showing<T>(total: number, done: number, work: () => Promise<T>): Promise<T> {
    const progress = (this.progress = new SweepProgress(total, done));
    return work().finally(() => progress.stop());
  }

  async execute(plan: Plan, work: Work, signal: AbortSignal): Promise<void> {
    if (work.wanted === 0 || signal.aborted) return;
    const { progress } = this;
    const watch = new OverdueWatch(locate.bind(null, plan.job), (overdue) => this.say(overdueText(overdue)));
    const listener: Listener = {
      finished(outcomes) {
        work.take(outcomes);
        watch.finished(outcomes);
        for (const { result } of outcomes) progress?.count(result.status === 'ok');
      },
      running(orders) {
        watch.running(orders);
        if (progress) progress.overdue = watch.count;
      },
    };
    await this.executor(plan, work)(plan.job, work.orders, listener, signal).finally(() => watch.close());
  }

  private executor({ identity }: Plan, { purpose, wanted }: Work): Executor {
    const { jobs = availableParallelism(), output, shard } = this.flags;
    if (!this.server) return onThreads(Math.min(jobs, wanted));
    return onQueue(this.server, JSON.stringify([resolve(output), identity, shard, purpose]), this.say);
  }
}
