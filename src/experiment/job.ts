// What passes between a sweep and whatever does its runs. All of it survives JSON.
import type { SettingValue } from '../aor/api.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Parcel } from './parcel.ts';

/** What all runs of a sweep share. */
export interface Job {
  /** Differs between any two jobs that differ. */
  readonly key: string;
  readonly parcel: Parcel;
  readonly steps: number;
  readonly set: Readonly<Record<string, SettingValue>>;
  readonly timeout?: number;
  readonly maxObjects?: number;
  readonly maxEvents?: number;
}

export interface Order {
  readonly point: number;
  readonly seed: number;
  readonly set: Readonly<Record<string, SettingValue>>;
}

export interface Success {
  readonly status: 'ok';
  readonly steps: number;
  readonly stateHash: string;
  /** In the order of their declaration. NaN and the infinities are text. */
  readonly statistics: readonly (number | string)[];
}

export interface Failure {
  readonly status: 'failed' | 'timeout';
  readonly fault: Diagnostic;
  /** The time limit that it had, in seconds. */
  readonly timeout?: number;
}

export interface Outcome {
  readonly point: number;
  readonly seed: number;
  readonly result: Success | Failure;
  /** These two are shown, and not stored. */
  readonly printed?: readonly string[];
  readonly warnings?: readonly Diagnostic[];
}

/** Does every order, unless `signal` ends it. Outcomes come in any order, each once. */
export type Executor = (
  job: Job,
  orders: Iterator<Order, void>,
  deliver: (outcomes: readonly Outcome[]) => void,
  signal: AbortSignal,
) => Promise<void>;

/** A sweep or a worker cannot go on, through no fault of the scenario or the command line. */
export class SweepError extends Error {}
