// The messages between a pool, its host process and the host's threads.
import type { Place } from '../../aor/common/warnings.ts';
import type { Job, Order, Outcome } from '../job.ts';

/** To the host. `job` is left out while it is the one last sent. */
export interface Request {
  readonly batch: number;
  readonly job?: Job;
  readonly orders: readonly Order[];
}

/** To the host: ends the thread that has this batch, which is then `lost`. */
export interface Cancellation {
  readonly cancel: number;
}

/** To a thread. */
export interface Task {
  readonly batch: number;
  readonly key: string;
  /** The job as JSON, in shared memory. */
  readonly job: Uint8Array;
  readonly orders: readonly Order[];
  /** Shared memory in which the thread keeps a `Whereabouts` up to date. */
  readonly trail?: Float64Array;
}

/** A step, and indices into the places and rules that the thread has announced; -1 for no rule. */
export type Whereabouts = readonly [step: number, place: number, rule: number];

/** From the host, in arrays. */
export type Notice =
  | { readonly kind: 'ready' }
  | { readonly kind: 'outcome'; readonly batch: number; readonly outcome: Outcome }
  | { readonly kind: 'end'; readonly batch: number }
  | { readonly kind: 'lost'; readonly batch: number; readonly reason: string }
  | { readonly kind: 'places'; readonly places: readonly Place[] }
  | { readonly kind: 'rule'; readonly name: string }
  | { readonly kind: 'at'; readonly whereabouts: Whereabouts };
