// Something that goes wrong in a run, on its way to becoming a diagnostic.
import { lackOfMemory } from '../diagnostics/memory.ts';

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

/** What generated code throws in place of `error`, having been at `place`. */
export function locate(error: unknown, place: number, rule?: string): Fault {
  const fault = error instanceof Fault ? error : new Fault('snippet-failed', messageOf(error), { cause: error });
  fault.place ??= place;
  fault.rule ??= rule;
  return fault;
}
