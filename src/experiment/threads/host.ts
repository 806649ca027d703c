// The process that holds the threads. Some ways of running out of memory, such as an array that grows for ever, abort
// the whole process and not just the thread, so it must not be the sweep's own. It is built as a file of its own.
import { fileURLToPath } from 'node:url';
import { Piscina } from 'piscina';
import type { Cancellation, Notice, Request, Task } from './protocol.ts';

const TRAIL_MS = 2;
/** About what the main thread has, so that recursion which is too deep for `aorsim run` is too deep here. */
const STACK_MB = 1.2;

const threads = Number(process.argv[2]);
const trail = process.argv[3] === 'traced' ? new Float64Array(new SharedArrayBuffer(24)).fill(-1, 2) : undefined;

// Ctrl-C reaches the whole group, but it is for the parent to act on.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
const quit = (): boolean => process.kill(process.pid, 'SIGKILL');
process.on('disconnect', quit);

const outbox: Notice[] = [];
function tell(notice: Notice): void {
  if (outbox.push(notice) === 1) setImmediate(() => process.send?.(outbox.splice(0), (error) => error && quit()));
}

let lastTold = '';
function tellWhereabouts(): void {
  if (!trail || trail.join() === lastTold) return;
  lastTold = trail.join();
  tell({ kind: 'at', whereabouts: [trail[0], trail[1], trail[2]] });
}

const pool = new Piscina<Task | null, void>({
  filename: fileURLToPath(new URL('thread.js', import.meta.url)),
  minThreads: threads,
  maxThreads: threads,
  recordTiming: false,
  resourceLimits: { stackSizeMb: STACK_MB },
});
pool.on('message', tell);

let current: Pick<Task, 'key' | 'job'>;
const cancellers = new Map<number, AbortController>();

function start({ batch, job, orders }: Request): void {
  if (job) {
    const bytes = Buffer.from(JSON.stringify(job));
    current = { key: job.key, job: new Uint8Array(new SharedArrayBuffer(bytes.length)) };
    current.job.set(bytes);
  }
  const canceller = new AbortController();
  cancellers.set(batch, canceller);
  pool
    .run({ ...current, batch, orders, trail }, { signal: canceller.signal })
    .catch((error: unknown) => {
      tellWhereabouts();
      tell({ kind: 'lost', batch, reason: String(error) });
    })
    .finally(() => cancellers.delete(batch));
}

process.on('message', (message: Request | Cancellation) =>
  'cancel' in message ? cancellers.get(message.cancel)?.abort() : start(message),
);

if (trail) setInterval(tellWhereabouts, TRAIL_MS);
void pool.run(null).then(() => tell({ kind: 'ready' }));
