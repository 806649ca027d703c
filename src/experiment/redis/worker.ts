// Takes runs from the queue, and does them on this machine's threads.
import type { Job as QueueEntry } from 'bullmq';
import type { Job, Order, Outcome } from '../job.ts';
import { Pool } from '../threads/pool.ts';
import type { Entry } from './dispatcher.ts';
import { within, type Server } from './server.ts';

/** A dead worker's run is back on the queue once its lock has lapsed and two checks have passed: within 10 s. */
const TIMING = { lockDuration: 6000, lockRenewTime: 1500, stalledInterval: 1000, runRetryDelay: 1000 };
const MOST_JOBS = 4;
const FAREWELL_MS = 3000;
const LEASE_CHECK_MS = 1000;
/** A worker ends when Redis has refused for so long, with no longer pause than that. */
const [REFUSED_MS, PAUSE_MS] = [60_000, 10_000];

export interface WorkerListener {
  say(text: string): void;
  /** With no outcome if the run was dropped. */
  finished(job: Job, order: Order, outcome?: Outcome): void;
}

/** Fetches the job of each sweep once. Null if Redis does not hold it. */
function jobsOn(server: Server): (sweep: string) => Promise<Job | null> {
  const known = new Map<string, Job>();
  return async (sweep) => {
    const job =
      known.get(sweep) ?? (JSON.parse((await server.client.get(server.keysOf(sweep).job)) ?? 'null') as Job | null);
    if (job) known.set(sweep, job);
    if (known.size > MOST_JOBS) known.delete([...known.keys()][0]);
    return job;
  };
}

/** Whether nobody waits for a run that has taken `seconds`: its sweep was stopped, or killed and the run is overdue. */
async function isAbandoned(server: Server, sweep: string, seconds: number): Promise<boolean> {
  const keys = server.keysOf(sweep);
  const [lease, patience] = await server.client.mget(keys.lease, keys.patience);
  return lease === null && seconds >= Number(patience ?? 0);
}

/** Gives `work` a signal that comes when its run is abandoned. */
async function whileWanted<T>(server: Server, sweep: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const dropping = new AbortController();
  const startedAt = performance.now();
  const check = async (): Promise<void> => {
    if (server.client.status !== 'ready') return;
    if (await isAbandoned(server, sweep, (performance.now() - startedAt) / 1000)) dropping.abort();
  };
  // BullMQ's own requests meet the same trouble, and report it.
  const timer = setInterval(() => void check().catch(() => {}), LEASE_CHECK_MS);
  return work(dropping.signal).finally(() => clearInterval(timer));
}

/** Takes the worker's errors, and calls `stop` once it is plain that it cannot work. */
export function errorHandler(
  server: Server,
  say: (text: string) => void,
  stop: (error: Error) => void,
): (error: Error) => void {
  let [firstAt, lastAt] = [0, -Infinity];
  return (error) => {
    const kind = server.kindOf(error);
    if (kind === 'final') return stop(server.unusable(error));
    if (kind === 'outage') return server.noteAway();
    // Redis has forgotten a run, which its sweep will queue again.
    if (/\block\b|Missing key|not in the \w+ state/i.test(error.message)) return;
    const now = performance.now();
    if (now - lastAt > PAUSE_MS) {
      say(`Redis at ${server.shown} refuses: ${server.reasonFor(error)}.`);
      firstAt = now;
    }
    lastAt = now;
    if (now - firstAt > REFUSED_MS) stop(server.unusable(error));
  };
}

/** Works until `signal` ends it, and then hands back the runs that it has begun. Throws if it cannot work. */
export async function serveQueue(
  server: Server,
  threads: number,
  listener: WorkerListener,
  signal: AbortSignal,
): Promise<void> {
  const { Worker, WaitingError } = server.bullmq;
  const pool = new Pool(threads);
  const jobOf = jobsOn(server);
  let stop: (error?: unknown) => void = () => {};
  const stopped = new Promise<unknown>((resolve) => (stop = resolve));
  signal.addEventListener('abort', () => stop());
  if (signal.aborted) return;

  /** Null drops the entry. */
  const work = async (entry: QueueEntry<Partial<Entry>>, token?: string): Promise<Outcome | null> => {
    const { sweep, order } = entry.data;
    // Redis has evicted the entry's data.
    if (!sweep || !order) return null;
    const job = await jobOf(sweep);
    if (!job && (await isAbandoned(server, sweep, Infinity))) return null;
    if (!job) throw new Error('Redis does not hold its scenario.');
    return whileWanted(server, sweep, async (dropping) => {
      const outcomes: Outcome[] = [];
      // A worker whose threads do not start would spoil every run on the queue, so it stops.
      await pool.run(job, [order], (outcome) => outcomes.push(outcome), dropping).catch(stop);
      if (outcomes.length === 0 && !dropping.aborted) {
        await entry.moveToWait(token);
        throw new WaitingError();
      }
      listener.finished(job, order, outcomes.at(0));
      return outcomes.at(0) ?? null;
    });
  };
  // A run cannot kill its worker, so however often it is cut short, that is not held against it.
  const options = { ...TIMING, ...server.queueOptions, concurrency: threads, maxStalledCount: 2 ** 31 - 1 };
  const worker = new Worker<Partial<Entry>, Outcome | null>(server.queueName, work, { ...options, autorun: false });
  worker.on(
    'error',
    errorHandler(server, (text) => listener.say(text), stop),
  );
  worker.on('active', () => server.noteBack());
  worker.on('completed', (entry, outcome) => outcome ?? void entry.remove().catch(() => {}));
  worker.run().catch((error: unknown) => stop(server.unusable(error)));

  const error = await stopped;
  const closed = worker.close();
  pool.close();
  await within(FAREWELL_MS, closed).catch(() => {});
  if (error instanceof Error) throw error;
}
