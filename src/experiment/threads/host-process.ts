// A host process, as its parent sees it.
import { fork, type ChildProcess } from 'node:child_process';
import type { Place } from '../../aor/common/warnings.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { packagePath } from '../../node/files.ts';
import { SweepError, type Job, type Order, type Outcome } from '../job.ts';
import type { Cancellation, Notice, Request, Whereabouts } from './protocol.ts';

const MOST_LAST_WORDS = 20_000;
const OUT_OF_MEMORY = /out.of.memory|invalid (table )?size|allocation failed|bad_alloc/i;

/** How many of a batch's orders were done, from the first on; and why no more, if its thread or process died. */
export interface BatchEnd {
  readonly done: number;
  readonly death?: string;
}

export type Position = Pick<Diagnostic, 'file' | 'line' | 'column' | 'step' | 'rule'>;

interface Batch {
  done: number;
  readonly deliver: (outcome: Outcome) => void;
  readonly resolve: (end: BatchEnd) => void;
  readonly reject: (error: Error) => void;
}

export class HostProcess {
  isAlive = true;
  /** Called when a traced host has compiled its job, and its run begins. */
  onBegin: (() => void) | undefined;
  private readonly child: ChildProcess;
  private readonly batches = new Map<number, Batch>();
  private batchCount = 0;
  private jobKey: string | undefined;
  private isReady = false;
  private lastWords = '';
  private places: readonly Place[] = [];
  private readonly rules: string[] = [];
  private whereabouts: Whereabouts = [0, 0, -1];

  /** A traced host has one thread and one job, and reports where its run is. */
  constructor(threads: number | 'traced') {
    const args = threads === 'traced' ? ['1', threads] : [String(threads)];
    this.child = fork(packagePath('dist', 'sweep', 'host.js'), args, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    this.child.stderr?.on('data', (text) => (this.lastWords = `${this.lastWords}${text}`.slice(-MOST_LAST_WORDS)));
    this.child.on('message', (notices: Notice[]) => notices.forEach((notice) => this.hear(notice)));
    this.child.on('error', (error) => this.bury(error.message, false));
    this.child.on('close', (status, signal) => this.bury(signal ?? `status ${status}`, signal !== null));
  }

  /** `signal` ends the batch's thread, and no other. */
  run(job: Job, orders: readonly Order[], deliver: Batch['deliver'], signal?: AbortSignal): Promise<BatchEnd> {
    const batch = this.batchCount++;
    const cancel = (): void => this.send({ cancel: batch });
    signal?.addEventListener('abort', cancel);
    return new Promise<BatchEnd>((resolve, reject) => {
      this.batches.set(batch, { done: 0, deliver, resolve, reject });
      this.send({ batch, orders, job: job.key === this.jobKey ? undefined : job });
      this.jobKey = job.key;
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  /** Where a traced run last was. */
  positionIn(job: Job): Position {
    const [step, place, rule] = this.whereabouts;
    const [file, line, column] = this.places.at(place) ?? [job.parcel.files[0][0], 1, 1];
    return { file, line, column, step, rule: this.rules[rule] };
  }

  /** What to record of a traced run that died. */
  faultOf(job: Job, death: string): Diagnostic {
    const hint = death === 'SIGKILL' ? ', which is what a system does when its memory runs out' : '';
    const problem = OUT_OF_MEMORY.test(`${death} ${this.lastWords}`)
      ? { code: 'out-of-memory', message: 'The run ran out of memory' }
      : { code: 'crashed', message: `The run was ended by ${death}${hint}` };
    return { severity: 'error', ...problem, ...this.positionIn(job) };
  }

  close(): void {
    this.isAlive = false;
    this.child.kill('SIGKILL');
  }

  private send(message: Request | Cancellation): void {
    // If this fails, the process has died, which `close` tells.
    this.child.send(message, () => {});
  }

  private hear(notice: Notice): void {
    if (notice.kind === 'ready') this.isReady = true;
    else if (notice.kind === 'places') {
      this.places = notice.places;
      this.onBegin?.();
    } else if (notice.kind === 'rule') this.rules.push(notice.name);
    else if (notice.kind === 'at') this.whereabouts = notice.whereabouts;
    else {
      const batch = this.batches.get(notice.batch);
      if (!batch) return;
      if (notice.kind === 'outcome') {
        batch.done++;
        return batch.deliver(notice.outcome);
      }
      this.batches.delete(notice.batch);
      batch.resolve({ done: batch.done, death: notice.kind === 'lost' ? notice.reason : undefined });
    }
  }

  /** A host that fails before it is ready says nothing about any run. */
  private bury(death: string, isBySignal: boolean): void {
    this.isAlive = false;
    for (const { done, resolve, reject } of this.batches.values()) {
      if (this.isReady || isBySignal) resolve({ done, death });
      else reject(new SweepError(`The worker threads cannot be started (${death}).\n${this.lastWords}`.trim()));
    }
    this.batches.clear();
  }
}
