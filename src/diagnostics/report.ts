// Collects the problems that the phases of one compilation find.
import type { Diagnostic } from './diagnostic.ts';
import type { Position } from './source.ts';

/** A message in the author's terms, with a way forward where there is one. */
export interface Problem {
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
}

/** What has a misspelt name is left out, and then seems to be missing wherever it is needed. */
function causesAmong(all: readonly Diagnostic[]): Diagnostic[] {
  const lacksAttribute = all.some(({ code }) => code === 'missing-attribute');
  const isMisspelt = (code: string): boolean =>
    code === 'unknown-element' || (code === 'unknown-attribute' && lacksAttribute);
  return all.filter(({ severity, code }) => severity === 'error' && isMisspelt(code));
}

export class Report {
  /** Keyed by place and text, since a rule is compiled once for each type that inherits it. */
  private readonly found = new Map<string, Diagnostic>();
  hasErrors = false;

  error(at: Position, problem: Problem): void {
    this.add('error', at, problem);
  }

  warning(at: Position, problem: Problem): void {
    this.add('warning', at, problem);
  }

  add(severity: Diagnostic['severity'], at: Position, { code, message, hint }: Problem): void {
    const place = { file: at.file.name, ...at.file.lineAndColumn(at.offset) };
    this.hasErrors ||= severity === 'error';
    const key = `${severity} ${place.file} ${at.offset} ${message}`;
    this.found.set(key, { severity, code, message, ...place, ...(hint ? { hint } : {}) });
  }

  /** File by file, in reading order, but first the errors from which others may follow. */
  diagnostics(): Diagnostic[] {
    const all = [...this.found.values()];
    const files = [...new Set(all.map(({ file }) => file))];
    all.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column);
    return [...new Set([...causesAmong(all), ...all])];
  }
}
