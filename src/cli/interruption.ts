// Ctrl-C, and the signal with which a scheduler ends a job, for commands that have something to put away first.

/** The signal's `reason` is the exit status. After the first interruption, or after `work`, signals kill as usual. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const release = (): unknown => process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  const interrupt = (name: string): void => {
    release();
    controller.abort(name === 'SIGINT' ? 130 : 143);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return work(controller.signal).finally(release);
}
