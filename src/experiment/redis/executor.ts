// Has a sweep's runs done by workers, through a BullMQ queue. The folder is the record and Redis only carries: an entry
// leaves the queue once its outcome is in the journal, and whatever Redis forgets is put there again.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { RELEASE } from '../../diagnostics/release.ts';
import { SweepError, type Executor, type Job, type Order, type Outcome } from '../job.ts';
import { sha256 } from '../parcel.ts';
import { within, type Server } from './server.ts';

/** The most runs on the queue at once, which bounds the memory of Redis. */
const WINDOW = 2000;
const POLL_MS = 100;
const RESTOCK_MS = 3000;
/** How long Redis keeps what a killed sweep has left. */
const KEEP_SECONDS = 7 * 86_400;
/** Of one run by the workers, and of requests by Redis with no sound round between. */
const MOST_REFUSALS = 10;

export interface Entry {
  /** Under this name Redis holds the job. */
  readonly sweep: string;
  readonly order: Order;
}

class Dispatcher {
  private readonly server: Server;
  private readonly queue: Queue<Entry, Outcome>;
  private readonly job: Job;
  private readonly sweep: string;
  /** The orders that are out, by the ids of their entries. */
  private readonly open = new Map<string, { readonly order: Order; refusals: number }>();

  constructor(server: Server, job: Job, sweep: string) {
    this.server = server;
    this.job = job;
    this.sweep = sweep;
    this.queue = new server.bullmq.Queue(server.queueName, { connection: server.client });
    // The server reports outages, and a request that fails rejects.
    this.queue.on('error', () => {});
  }

  get isDone(): boolean {
    return this.open.size === 0;
  }

  /** Returns the ids of the orders that it has taken. */
  take(orders: Iterator<Order, void>): string[] {
    const ids: string[] = [];
    for (let next; this.open.size < WINDOW && !(next = orders.next()).done;) {
      const id = `${this.sweep}-${next.value.point}-${next.value.seed}`;
      this.open.set(id, { order: next.value, refusals: 0 });
      ids.push(id);
    }
    return ids;
  }

  /** BullMQ ignores an id that it has, whether that is waiting, running or finished. */
  async post(ids: readonly string[]): Promise<void> {
    const keep = { age: KEEP_SECONDS };
    const entries = ids.flatMap((jobId) => {
      const order = this.open.get(jobId)?.order;
      const opts = { jobId, removeOnComplete: keep, removeOnFail: keep };
      return order ? [{ name: 'run', data: { sweep: this.sweep, order }, opts }] : [];
    });
    if (entries.length > 0) await this.queue.addBulk(entries);
  }

  /** Puts there whatever Redis lacks. */
  async restock(): Promise<void> {
    const { client } = this.server;
    const key = this.server.keyOf(this.sweep);
    if ((await client.expire(key, KEEP_SECONDS)) === 0)
      await client.set(key, JSON.stringify(this.job), 'EX', KEEP_SECONDS);
    const present = new Set(await this.idsIn('waiting', 'active', 'completed', 'failed'));
    await this.post([...this.open.keys()].filter((id) => !present.has(id)));
  }

  /** The outcomes that have come and are still wanted, and the ids of all finished entries. */
  async finished(): Promise<{ outcomes: Outcome[]; ids: string[] }> {
    const ids = await this.idsIn('completed', 'failed');
    const entries = await Promise.all(ids.map((id) => this.queue.getJob(id)));
    const outcomes = entries.flatMap((entry, index) => {
      const wanted = this.open.get(ids[index]);
      if (!entry || !wanted) return [];
      if (entry.returnvalue) {
        this.open.delete(ids[index]);
        return [entry.returnvalue];
      }
      if (++wanted.refusals < MOST_REFUSALS) return [];
      throw new SweepError(`The workers cannot do this sweep's runs: ${entry.failedReason}`);
    });
    return { outcomes, ids };
  }

  /** BullMQ leaves an entry that is running. */
  async remove(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.queue.remove(id)));
  }

  /** Takes back what no worker has begun. What is running is left for the same command to collect. */
  async withdraw(): Promise<void> {
    await this.remove(await this.idsIn('waiting'));
    if (this.isDone) await this.server.client.del(this.server.keyOf(this.sweep));
  }

  async isUnattended(): Promise<boolean> {
    return (await this.queue.getActiveCount()) === 0;
  }

  private async idsIn(...states: ('waiting' | 'active' | 'completed' | 'failed')[]): Promise<string[]> {
    return (await this.queue.getRanges(states, 0, -1)).filter((id) => id.startsWith(`${this.sweep}-`));
  }
}

/** `owner` is the same whenever the same command is given again, so that it finds its entries. */
export function onQueue(server: Server, owner: string, say: (text: string) => void): Executor {
  return async (job, orders, deliver, signal) => {
    const dispatcher = new Dispatcher(server, job, sha256([job.key, owner]).slice(0, 24));
    let restockAt = 0;
    let refusals = 0;
    let hasSeenWorkers = false;
    /** Undefined if Redis refused. It may be loading its data, so that is tried again. */
    const ask = async <T>(request: () => Promise<T>): Promise<T | undefined> => {
      try {
        return await request();
      } catch (error) {
        if (error instanceof SweepError || signal.aborted) throw error;
        if (++refusals >= MOST_REFUSALS)
          throw new SweepError(`Redis at ${server.shown} cannot be used: ${server.reasonFor(error)}.`);
        restockAt = 0;
        return sleep(5 * POLL_MS, undefined);
      }
    };
    const restock = async (): Promise<void> => {
      await dispatcher.restock();
      if (!hasSeenWorkers && restockAt > 0 && (await dispatcher.isUnattended()))
        say(`No worker has taken a run yet. Start "aorsim worker --redis URL", of release ${RELEASE}.`);
      hasSeenWorkers ||= restockAt > 0;
      restockAt = performance.now() + RESTOCK_MS;
    };
    const dispatch = async (): Promise<void> => {
      for (let fresh = dispatcher.take(orders); !dispatcher.isDone; fresh = dispatcher.take(orders)) {
        const refusalsBefore = refusals;
        await ask(() => (performance.now() >= restockAt ? restock() : dispatcher.post(fresh)));
        const { outcomes = [], ids = [] } = (await ask(() => dispatcher.finished())) ?? {};
        if (signal.aborted) return;
        if (outcomes.length > 0) deliver(outcomes);
        hasSeenWorkers ||= outcomes.length > 0;
        await ask(() => dispatcher.remove(ids));
        if (refusals === refusalsBefore) refusals = 0;
        await sleep(POLL_MS);
        if (signal.aborted) return;
      }
    };

    // While Redis is away a request waits, which Ctrl-C must not.
    const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
    try {
      if (!signal.aborted) await Promise.race([dispatch(), aborted]);
    } finally {
      await within(RESTOCK_MS, dispatcher.withdraw()).catch(() => {});
    }
  };
}
