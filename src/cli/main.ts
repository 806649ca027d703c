// Starts the command line, and decides how each kind of failure ends.
import { CommanderError } from 'commander';
import { SettingError } from '../aor/common/fault.ts';
import { ScenarioError } from '../diagnostics/diagnostic.ts';
import { SweepError } from '../experiment/job.ts';
import { OutputError } from '../node/output.ts';
import { InputError, UsageError } from './errors.ts';
import { commandLine } from './grammar.ts';
import { printDiagnostics, printNote } from './terminal.ts';
import { Interrupted } from './studies/runner.ts';

/** Says what went wrong, and returns the exit status. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof OutputError && error.isClosedPipe) return 0;
  if (error instanceof Interrupted) {
    printNote(error.message);
    return error.status;
  }
  const isUsage = error instanceof UsageError || error instanceof SettingError;
  if (error instanceof ScenarioError) printDiagnostics(error.diagnostics);
  else if (isUsage || error instanceof OutputError || error instanceof InputError || error instanceof SweepError)
    printNote(`error: ${error.message}`);
  else printNote(`error: aorsim itself failed: ${String(error)}\nRun it again with --debug to see where.`);
  if (process.argv.includes('--debug')) console.error(error);
  return isUsage ? 2 : 1;
}

// If nobody reads our messages any more, there is nobody to tell.
process.stderr.on('error', () => {});
commandLine()
  .parseAsync()
  .catch((error: unknown) => (process.exitCode = explain(error)));
