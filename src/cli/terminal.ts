// What commands say to their user. Results go to standard output, and all else to standard error.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { formatDiagnostics } from '../node/format.ts';
import { OutputError, writeNote, writeWhole } from '../node/output.ts';

/** Beyond these, more would only push the first ones off the screen. */
const MOST_DIAGNOSTICS = 100;

/** A reader that has stopped reading changes nothing, least of all the exit status. */
export function printResult(text: string): void {
  try {
    writeWhole('-', `${text}\n`);
  } catch (error) {
    if (!(error instanceof OutputError && error.isClosedPipe)) throw error;
  }
}

export function printNote(text: string): void {
  writeNote(`${text}\n`);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) printNote(formatDiagnostics(diagnostics.slice(0, MOST_DIAGNOSTICS)));
  const more = diagnostics.length - MOST_DIAGNOSTICS;
  if (more > 0) printNote(`${more} more are not shown; "aorsim validate --json" lists them all.`);
}
