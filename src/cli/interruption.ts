// Ctrl-C, and the signal with which a scheduler ends a job, for commands that have something to put away first.
import { runInNewContext } from 'node:vm';

/** The exit status that each signal gives. */
const STATUS = { SIGINT: 130, SIGTERM: 143 };
type Signal = keyof typeof STATUS;

/** The signal's `reason` is the exit status. After the first interruption, or after `work`, signals kill as usual. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const release = (): unknown => process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  const interrupt = (name: Signal): void => {
    release();
    controller.abort(STATUS[name]);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return work(controller.signal).finally(release);
}

/**
 * Interruptions of synchronous work. Ctrl-C breaks into it, even into an endless loop; Node can hand over SIGTERM only
 * while it pauses. From here on neither kills, so that files are written whole even if a signal comes twice.
 */
export class Interruptions {
  /** The exit status, once a signal has come. */
  status: number | undefined;

  constructor(signals: readonly Signal[]) {
    for (const signal of signals) process.on(signal, () => (this.status ??= STATUS[signal]));
  }

  /** Undefined if Ctrl-C broke into it. */
  during<T>(work: () => T): T | undefined {
    try {
      return runInNewContext('work()', { work }, { breakOnSigint: true, displayErrors: false }) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
      this.status ??= STATUS.SIGINT;
      return undefined;
    }
  }

  pause(): Promise<void> {
    return new Promise((resolve) => setImmediate(resolve));
  }
}
