// One sweep's entries on the BullMQ queue. The folder is the record and Redis only carries: an entry leaves the queue
// once its outcome is in the journal, and whatever Redis forgets is put there again.
import type { Queue } from 'bullmq';
import { SweepError, runKey, type Job, type Order, type Outcome } from '../job.ts';
import { Pace } from '../overdue.ts';
import type { Server } from './server.ts';

/** The most runs on the queue at once, which bounds the memory of Redis. */
const WINDOW = 2000;
/** A Redis that loses runs may have no room for so many. The window is halved then, and grows back with each outcome. */
const [LEAST_WINDOW, WINDOW_GROWTH] = [32, 0.1];
/** How long Redis keeps what a killed sweep has left. */
const KEEP_SECONDS = 7 * 86_400;
const LEASE_SECONDS = 10;
/** What a killed sweep's runs may take if none had finished. */
const BLIND_PATIENCE_SECONDS = 3600;
/** Of one run, by the workers. */
const MOST_REFUSALS = 10;
/** Nobody reads BullMQ's stream of events, which would hold 10,000 outcomes. */
const STREAMS = { events: { maxLen: 10 } };

export interface Entry {
  /** Under this name Redis holds the job. */
  readonly sweep: string;
  readonly order: Order;
}

type State = 'waiting' | 'active' | 'completed' | 'failed';

export class Dispatcher {
  private readonly server: Server;
  /** The result is null if a worker has dropped the run. */
  private readonly queue: Queue<Entry, Outcome | null>;
  private readonly job: Job;
  private readonly sweep: string;
  private readonly pace = new Pace();
  /** The orders that are out, by the ids of their entries. */
  private readonly open = new Map<string, { readonly order: Order; isPosted: boolean; refusals: number }>();
  /** Orders that were out until the window shrank. */
  private readonly deferred: Order[] = [];
  private window = WINDOW;

  constructor(server: Server, job: Job, sweep: string) {
    this.server = server;
    this.job = job;
    this.sweep = sweep;
    this.queue = new server.bullmq.Queue(server.queueName, { ...server.queueOptions, streams: STREAMS });
    // The server reports outages, and a request that fails rejects.
    this.queue.on('error', () => {});
  }

  get isDone(): boolean {
    return this.open.size === 0;
  }

  /** Returns the ids of the orders that it has taken. */
  take(orders: Iterator<Order, void>): string[] {
    const ids: string[] = [];
    while (this.open.size < this.window) {
      const order = this.deferred.pop() ?? orders.next().value;
      if (!order) break;
      const id = `${this.sweep}-${runKey(order)}`;
      this.open.set(id, { order, isPosted: false, refusals: 0 });
      ids.push(id);
    }
    return ids;
  }

  /** BullMQ ignores an id that it has, whether that is waiting, running or finished. */
  async post(ids: readonly string[]): Promise<void> {
    const keep = { age: KEEP_SECONDS };
    const posted = ids.flatMap((jobId) => {
      const wanted = this.open.get(jobId);
      return wanted ? [{ wanted, opts: { jobId, removeOnComplete: keep, removeOnFail: keep } }] : [];
    });
    if (posted.length === 0) return;
    const { sweep } = this;
    await this.queue.addBulk(
      posted.map(({ wanted, opts }) => ({ name: 'run', data: { sweep, order: wanted.order }, opts })),
    );
    for (const { wanted } of posted) wanted.isPosted = true;
  }

  /** Tells the workers that the runs are still wanted. */
  async renewLease(): Promise<void> {
    const { client } = this.server;
    const { lease, patience } = this.server.keysOf(this.sweep);
    await client.set(lease, 1, 'EX', LEASE_SECONDS);
    await client.set(patience, this.pace.patience ?? BLIND_PATIENCE_SECONDS, 'EX', KEEP_SECONDS);
    await this.keepJob();
  }

  /** Puts there the entries that Redis lacks. Returns whether it had been given any of them. */
  async restock(): Promise<boolean> {
    const present = new Set(await this.idsIn('waiting', 'active', 'completed', 'failed'));
    const missing = [...this.open.keys()].filter((id) => !present.has(id));
    const hasLost = missing.some((id) => this.open.get(id)?.isPosted);
    // Redis may have evicted a list and kept the hashes of its entries, for which BullMQ would ignore their ids.
    await this.remove(missing);
    if (hasLost) this.shrinkWindow(missing);
    await this.post(missing);
    return hasLost;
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
      if (!entry.failedReason) return [];
      wanted.isPosted = false;
      if (++wanted.refusals < MOST_REFUSALS) return [];
      throw new SweepError(`The workers cannot do this sweep's runs: ${entry.failedReason}`);
    });
    this.pace.note(outcomes);
    this.window = Math.min(WINDOW, this.window + WINDOW_GROWTH * outcomes.length);
    return { outcomes, ids };
  }

  async running(): Promise<Order[]> {
    return (await this.idsIn('active')).flatMap((id) => this.open.get(id)?.order ?? []);
  }

  /** BullMQ leaves an entry that is running. */
  async remove(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map((id) => this.queue.remove(id)));
  }

  /** Takes back what has not finished. Workers drop what they have begun, once they miss the sweep's keys. */
  async withdraw(): Promise<void> {
    await this.server.client.del(Object.values(this.server.keysOf(this.sweep)));
    await this.remove(await this.idsIn('waiting', 'active', 'failed'));
  }

  async isUnattended(): Promise<boolean> {
    return (await this.queue.getActiveCount()) === 0;
  }

  private shrinkWindow(missing: readonly string[]): void {
    this.window = Math.max(LEAST_WINDOW, this.window / 2);
    for (const id of missing.toReversed()) {
      const order = this.open.get(id)?.order;
      if (!order || this.open.size <= this.window) return;
      this.deferred.push(order);
      this.open.delete(id);
    }
  }

  private async keepJob(): Promise<void> {
    const { client } = this.server;
    const { job } = this.server.keysOf(this.sweep);
    if ((await client.expire(job, KEEP_SECONDS)) === 0)
      await client.set(job, JSON.stringify(this.job), 'EX', KEEP_SECONDS);
  }

  private async idsIn(...states: State[]): Promise<string[]> {
    return (await this.queue.getRanges(states, 0, -1)).filter((id) => id.startsWith(`${this.sweep}-`));
  }
}
