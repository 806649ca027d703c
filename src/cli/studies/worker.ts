// `aorsim worker`.
import { availableParallelism } from 'node:os';
import { counted } from '../../diagnostics/counts.ts';
import { RELEASE } from '../../diagnostics/release.ts';
import type { Job, Order, Outcome } from '../../experiment/job.ts';
import { Server, readAddress } from '../../experiment/redis/server.ts';
import { serveQueue } from '../../experiment/redis/worker.ts';
import { runName } from '../../experiment/wording.ts';
import { interruptible } from '../interruption.ts';
import { printNote } from '../terminal.ts';

export interface WorkerFlags {
  readonly redis: string;
  readonly jobs?: number;
}

function finished({ parcel }: Job, { seed, set }: Order, outcome?: Outcome): void {
  const status = outcome?.result.status ?? 'dropped, since its sweep has stopped';
  printNote(`${parcel.files[0][0]} [${runName(set, seed)}] ${status}`);
}

export async function workerCommand({ redis, jobs = availableParallelism() }: WorkerFlags): Promise<number> {
  const server = await Server.reach(readAddress(redis), printNote);
  try {
    await interruptible((signal) => {
      printNote(`aorsim ${RELEASE} takes ${counted(jobs, 'run')} at a time from ${server.shown}. Ctrl-C stops it.`);
      return serveQueue(server, jobs, { say: printNote, finished }, signal);
    });
  } finally {
    server.close();
  }
  return 0;
}
