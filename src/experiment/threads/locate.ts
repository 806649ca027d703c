// Finds where a run is. Runs carry no guards, for speed; but they repeat exactly, so a traced copy goes the same way.
import type { Job, Order } from '../job.ts';
import { HostProcess, type Position } from './host-process.ts';

/** Where a copy of the run is after `seconds`. Undefined if it ends before, or cannot be started. */
export async function locate(
  job: Job,
  order: Order,
  seconds: number,
  signal: AbortSignal,
): Promise<Position | undefined> {
  const host = new HostProcess('traced');
  const end = (): void => host.close();
  let timer: NodeJS.Timeout | undefined;
  host.onBegin = () => (timer = setTimeout(end, 1000 * seconds));
  signal.addEventListener('abort', end);
  try {
    const { done } = await host.run({ ...job, timeout: undefined }, [order], () => {});
    return done === 0 && timer ? host.positionIn(job) : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', end);
    end();
  }
}
