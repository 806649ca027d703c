// Something that goes wrong in a run, on its way to becoming a diagnostic.
import { lackOfMemory } from '../../diagnostics/memory.ts';

export class Fault extends Error {
  readonly code: string;
  readonly hint: string | undefined;
  /** An index into the model's places. If it is not given, the innermost generated function fills it in. */
  place: number | undefined;
  rule: string | undefined;

  constructor(code: string, message: string, details: { hint?: string; place?: number; cause?: unknown } = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.hint = details.hint;
    this.place = details.place;
  }
}

/** For whatever a run can make without end: looks at the heap once in 4096 values of a rising `count`. */
export function mindMemory(count: number, what: string, place?: number): void {
  if ((count & 4095) !== 4095) return;
  const problem = lackOfMemory(what);
  if (problem) throw new Fault(problem.code, problem.message, { hint: problem.hint, place });
}

/** Code may throw anything, even what cannot be turned into text. */
function messageOf(error: unknown): string {
  const unexplained = 'The code threw something with no message';
  try {
    return String(error instanceof Error ? error.message : error) || unexplained;
  } catch {
    return unexplained;
  }
}

/** Where errors left the functions of scripts. What is no object has no identity, so only the last is known. */
const origins = new WeakMap<object, number>();
let lastPrimitive: readonly [value: unknown, place: number] | null = null;

function originOf(error: unknown): number | undefined {
  if (Object(error) === error) return origins.get(error as object);
  return lastPrimitive !== null && Object.is(lastPrimitive[0], error) ? lastPrimitive[1] : undefined;
}

/** What a script's function throws on: the error itself, which its caller may want to catch. */
export function thrownAt(error: unknown, place: number): unknown {
  if (originOf(error) !== undefined) return error;
  if (Object(error) === error) origins.set(error as object, place);
  else lastPrimitive = [error, place];
  return error;
}

/** What generated code throws in place of `error`, having been at `place`. */
export function locate(error: unknown, place: number, rule?: string): Fault {
  const fault = error instanceof Fault ? error : new Fault('snippet-failed', messageOf(error), { cause: error });
  fault.place ??= originOf(error) ?? place;
  lastPrimitive = null;
  fault.rule ??= rule;
  return fault;
}

/** The caller's mistake, not the scenario's. */
export class SettingError extends RangeError {}
