// A worker thread: compiles a job once, and does batches of its runs. It is built as a file of its own.
import { parentPort } from 'node:worker_threads';
import type { Model } from '../../aor/api/simulation.ts';
import { link, translate } from '../../compiler/compile.ts';
import type { Job } from '../job.ts';
import { unpack } from '../parcel.ts';
import { perform } from './perform.ts';
import type { Notice, Task } from './protocol.ts';

/** After this a batch ends early, so that runs which turn out slow are shared among the threads. */
const BATCH_MS = 200;
/** A worker on a queue may serve several sweeps in turn. */
const MOST_MODELS = 4;

const compiled = new Map<string, { job: Job; model: Model }>();

const tell = (notice: Notice): void => parentPort?.postMessage(notice);

/** Leaves the run's whereabouts where the host can read them, even if this thread dies. */
function leaveTrail({ definition: { watchdog, places } }: Model, trail: Float64Array): void {
  if (!watchdog) return;
  const rules = new Map<string | undefined, number>([[undefined, -1]]);
  let lastRule: string | undefined | null = null;
  tell({ kind: 'places', places });
  watchdog.observer = () => {
    const { step, place, rule } = watchdog;
    trail[0] = step;
    trail[1] = place;
    if (rule === lastRule) return;
    if (rule !== undefined && !rules.has(rule)) {
      rules.set(rule, rules.size - 1);
      tell({ kind: 'rule', name: rule });
    }
    trail[2] = rules.get(rule) ?? -1;
    lastRule = rule;
  };
}

function compile({ key, job: bytes, trail }: Task): { job: Job; model: Model } {
  const job = JSON.parse(Buffer.from(bytes).toString()) as Job;
  const guardLoops = job.timeout !== undefined || trail !== undefined;
  const model = link(translate({ ...unpack(job.parcel), maxObjects: job.maxObjects, guardLoops }));
  if (trail) leaveTrail(model, trail);
  if (compiled.size >= MOST_MODELS) compiled.delete([...compiled.keys()][0]);
  compiled.set(key, { job, model });
  return { job, model };
}

/** Null only tries whether the thread starts. Each outcome leaves at once, since the next run may never end. */
export default function work(task: Task | null): void {
  if (task === null) return;
  const { job, model } = compiled.get(task.key) ?? compile(task);
  const endAt = performance.now() + BATCH_MS;
  for (const order of task.orders) {
    tell({ kind: 'outcome', batch: task.batch, outcome: perform(model, job, order) });
    if (performance.now() > endAt) break;
  }
  tell({ kind: 'end', batch: task.batch });
}
