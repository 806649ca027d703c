// What passes between a sweep and whatever does its runs. All of it survives JSON.
import type { SettingValue } from '../aor/api/values.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Parcel } from './parcel.ts';

/** What all runs of a sweep share. */
export interface Job {
  /** Differs between any two jobs that differ. */
  readonly key: string;
  readonly parcel: Parcel;
  readonly steps: number;
  readonly set: Readonly<Record<string, SettingValue>>;
  /** The steps whose statistics are kept: every nth, or those of a rising list, after which the run ends. */
  readonly series?: number | readonly number[];
  /** The types whose final objects are kept. */
  readonly tables?: readonly string[];
  readonly timeout?: number;
  readonly maxObjects?: number;
  readonly maxEvents?: number;
}

export interface Order {
  readonly point: number;
  readonly seed: number;
  readonly set: Readonly<Record<string, SettingValue>>;
}

/** NaN and the infinities are text. */
export type Figure = number | string;

export const figureOf = (value: number): Figure => (Number.isFinite(value) ? value : String(value));

/** What only the journal keeps, since it may be large. */
export interface Details {
  /** Rows of a step and its statistics. */
  readonly series?: readonly (readonly Figure[])[];
  /** For each type, its rows as `objectsSource` has them, with figures for numbers. */
  readonly tables?: readonly (readonly (readonly unknown[])[])[];
}

export interface Success {
  readonly status: 'ok';
  readonly steps: number;
  readonly stateHash: string;
  /** In the order of their declaration. */
  readonly statistics: readonly Figure[];
  readonly details?: Details;
}

export interface Failure {
  readonly status: 'failed' | 'timeout';
  readonly fault: Diagnostic;
  /** The time limit that it had, in seconds. */
  readonly timeout?: number;
  /** It was read from the journal, and is about a text that has been changed since. */
  readonly isOutdated?: boolean;
}

export interface Outcome {
  readonly point: number;
  readonly seed: number;
  readonly result: Success | Failure;
  /** These three are not stored. */
  readonly seconds?: number;
  readonly printed?: readonly string[];
  readonly warnings?: readonly Diagnostic[];
}

export interface Listener {
  /** Outcomes come in any order, each once. */
  finished(outcomes: readonly Outcome[]): void;
  /** The orders that are being done right now. It is told about once a second. */
  running?(orders: readonly Order[]): void;
}

/** Does every order, unless `signal` ends it. */
export type Executor = (
  job: Job,
  orders: Iterator<Order, void>,
  listener: Listener,
  signal: AbortSignal,
) => Promise<void>;

/** Tells the runs of a sweep apart. */
export const runKey = ({ point, seed }: Pick<Order, 'point' | 'seed'>): string => `${point}-${seed}`;

/** A sweep or a worker cannot go on, through no fault of the scenario or the command line. */
export class SweepError extends Error {}
