// Something that goes wrong in a run, on its way to becoming a diagnostic.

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

/** What generated code throws in place of `error`, having been at `place`. */
export function locate(error: unknown, place: number, rule?: string): Fault {
  const message = error instanceof Error ? error.message : String(error);
  const fault = error instanceof Fault ? error : new Fault('snippet-failed', message, { cause: error });
  fault.place ??= place;
  fault.rule ??= rule;
  return fault;
}
