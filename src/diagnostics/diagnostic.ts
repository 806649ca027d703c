// A message about a scenario, and the error that carries such messages.

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** A stable name for the kind of problem, such as `unknown-type`. */
  code: string;
  message: string;
  file: string;
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
  hint?: string;
  /** At run time: the step, 0 while the initial state is built. */
  step?: number;
  /** At run time: the rule that was running. */
  rule?: string;
}

/** One line, as compilers print it: `file:line:column: severity: message`. */
export function headline(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, rule, step } = diagnostic;
  const circumstances = [rule === undefined ? '' : `in rule ${rule}`, step === undefined ? '' : `at step ${step}`];
  const when = circumstances.filter((part) => part !== '').join(', ');
  return `${file}:${line}:${column}: ${severity}: ${message}${when === '' ? '' : ` (${when})`}`;
}

/** A scenario could not be compiled, or its run failed. The errors come first in `diagnostics`. */
export class ScenarioError extends Error {
  override readonly name: string = 'ScenarioError';
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: { cause?: unknown }) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    super(errors.map((error) => `${headline(error)}${error.hint ? `. ${error.hint}` : ''}`).join('\n'), options);
    this.diagnostics = [...errors, ...diagnostics.filter(({ severity }) => severity !== 'error')];
  }
}
