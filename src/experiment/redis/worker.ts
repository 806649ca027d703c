// Takes runs from the queue, and does them on this machine's threads.
import type { Job as QueueEntry } from 'bullmq';
import type { Job, Order, Outcome } from '../job.ts';
import { Pool } from '../threads/pool.ts';
import type { Entry } from './executor.ts';
import { within, type Server } from './server.ts';

/** A dead worker's run is back on the queue once its lock has lapsed and two checks have passed: within 10 s. */
const TIMING = { lockDuration: 6000, lockRenewTime: 1500, stalledInterval: 1000, runRetryDelay: 1000 };
const MOST_JOBS = 4;
const FAREWELL_MS = 3000;
/** How seldom the same complaint is made. */
const REPEAT_MS = 600_000;

export interface WorkerListener {
  say(text: string): void;
  finished(job: Job, order: Order, outcome: Outcome): void;
}

/** Fetches the job of each sweep once. */
function jobsOn(server: Server): (sweep: string) => Promise<Job> {
  const known = new Map<string, Job>();
  return async (sweep) => {
    const job =
      known.get(sweep) ?? (JSON.parse((await server.client.get(server.keyOf(sweep))) ?? 'null') as Job | null);
    if (!job) throw new Error('Redis does not hold its scenario.');
    known.set(sweep, job);
    if (known.size > MOST_JOBS) known.delete([...known.keys()][0]);
    return job;
  };
}

/** Works until `signal` ends it, and then hands back the runs that it has begun. */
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

  const work = async (entry: QueueEntry<Entry>, token?: string): Promise<Outcome> => {
    const { sweep, order } = entry.data;
    const job = await jobOf(sweep);
    const outcomes: Outcome[] = [];
    // A worker whose threads do not start would spoil every run on the queue, so it stops.
    await pool.run(job, [order], (outcome) => outcomes.push(outcome)).catch(stop);
    if (outcomes.length === 0) {
      await entry.moveToWait(token);
      throw new WaitingError();
    }
    listener.finished(job, order, outcomes[0]);
    return outcomes[0];
  };
  // A run cannot kill its worker, so however often it is cut short, that is not held against it.
  const options = { ...TIMING, connection: server.client, concurrency: threads, maxStalledCount: 2 ** 31 - 1 };
  const worker = new Worker<Entry, Outcome>(server.queueName, work, options);
  const complaintTimes = new Map<string, number>();
  worker.on('error', (error) => {
    // An outage has been reported, and so has what follows from it: a run whose lock is lost is done again.
    const isKnown = server.client.status !== 'ready' || /lock|Missing key|ECONN|EPIPE|is closed/i.test(error.message);
    const complaint = `Redis at ${server.shown} refuses: ${server.reasonFor(error)}.`;
    if (isKnown || performance.now() < (complaintTimes.get(complaint) ?? -Infinity) + REPEAT_MS) return;
    complaintTimes.set(complaint, performance.now());
    listener.say(complaint);
  });

  const error = await stopped;
  const closed = worker.close();
  pool.close();
  await within(FAREWELL_MS, closed).catch(() => {});
  if (error instanceof Error) throw error;
}
