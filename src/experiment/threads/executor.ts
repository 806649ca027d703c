// Does a sweep's runs on this machine.
import type { Executor, Order, Outcome } from '../job.ts';
import { Pool } from './pool.ts';

/** A batch grows while it takes less than this, so that tiny runs do not wait for messages. */
const SHORT_MS = 40;
const LARGEST_BATCH = 1024;
const RUNNING_MS = 500;

export function onThreads(threads: number): Executor {
  return async (job, orders, listener, signal) => {
    const pool = new Pool(threads);
    const handedBack: Order[] = [];
    const arrived: Outcome[] = [];
    const errors: unknown[] = [];
    const fail = (error: unknown): void => {
      errors.push(error);
      pool.close();
    };
    const flush = (): void => {
      try {
        if (arrived.length > 0) listener.finished(arrived.splice(0));
      } catch (error) {
        fail(error);
      }
    };
    const collect = (outcome: Outcome): void => {
      if (arrived.push(outcome) === 1) queueMicrotask(flush);
    };
    const take = (size: number): Order[] => {
      const batch = handedBack.splice(0, size);
      for (let next; batch.length < size && !(next = orders.next()).done;) batch.push(next.value);
      return batch;
    };
    // A thread with nothing to do stays until the others are done, since they may hand orders back.
    const busy = new Map<Promise<unknown>, () => Order | undefined>();
    const keepBusy = async (): Promise<void> => {
      for (let size = 1; !signal.aborted && errors.length === 0;) {
        const batch = take(size);
        if (batch.length === 0 && busy.size === 0) return;
        if (batch.length === 0) {
          await Promise.race(busy.keys());
          continue;
        }
        const startedAt = performance.now();
        let current = 0;
        const work: Promise<unknown> = pool
          .run(job, batch, (outcome) => {
            current++;
            collect(outcome);
          })
          .then((done) => {
            handedBack.unshift(...batch.slice(done));
            size =
              performance.now() - startedAt < SHORT_MS ? Math.min(2 * size, LARGEST_BATCH) : Math.ceil(done / 2) || 1;
          }, fail)
          .finally(() => busy.delete(work));
        busy.set(work, () => batch.at(current));
        await work;
      }
    };

    signal.addEventListener('abort', () => pool.close());
    const tellRunning = (): void => listener.running?.([...busy.values()].flatMap((orderOf) => orderOf() ?? []));
    const timer = setInterval(tellRunning, RUNNING_MS);
    try {
      await Promise.all(Array.from({ length: threads }, keepBusy));
    } finally {
      clearInterval(timer);
      pool.close();
    }
    if (errors.length > 0) throw errors[0];
  };
}
