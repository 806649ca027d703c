// `--timeout`. The model's watchdog stops steps, loops and recursion; what passes no guard, such as a regular
// expression that backtracks for ever, is terminated a moment later.
import { Script, createContext, type Context } from 'node:vm';
import type { ModelDefinition } from '../aor/definition.ts';
import type { Watchdog } from '../aor/common/watchdog.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';

const GRACE_MS = 500;
/** What node:vm accepts: 49 days. */
const LONGEST_MS = 2 ** 32 - 1;

/** Runs `work`, and throws a `ScenarioError` with the code `timeout` if time runs out in it. */
export type TimeLimit = <T>(work: () => T) => T;

/** A context takes longer to make than a small run takes. It holds nothing between calls. */
let caller: { readonly script: Script; readonly context: Context } | undefined;

function terminating<T>(ms: number, work: () => T): T {
  const { script, context } = (caller ??= { script: new Script('work()'), context: createContext() });
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.min(Math.ceil(ms), LONGEST_MS), displayErrors: false }) as T;
  } finally {
    context.work = undefined;
  }
}

function terminated({ places }: ModelDefinition, watchdog: Watchdog): ScenarioError {
  const { code, message, rule } = watchdog.fault();
  const [file, line, column] = places[watchdog.place];
  const circumstances = { step: watchdog.step, ...(rule ? { rule } : {}) };
  return new ScenarioError([{ severity: 'error', code, message, file, line, column, ...circumstances }]);
}

/**
 * Starts the clock of one run, whose model must have been compiled with `guardLoops`. Creating the simulation and
 * stepping it may be separate calls of the result; each starts a thread, so do not make one for every step.
 */
export function timeLimit(definition: ModelDefinition, seconds: number | undefined): TimeLimit {
  if (seconds === undefined) return (work) => work();
  const { watchdog } = definition;
  if (!watchdog) throw new Error('A time limit needs a model that was compiled with guardLoops.');
  const startedAt = performance.now();
  return (work) => {
    const msLeft = Math.max(0, startedAt + 1000 * seconds - performance.now());
    const guarded = (): ReturnType<typeof work> => {
      try {
        return terminating(msLeft + GRACE_MS, work);
      } catch (error) {
        const isTerminated = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
        throw isTerminated ? terminated(definition, watchdog) : error;
      }
    };
    return watchdog.within(seconds, guarded, startedAt);
  };
}
