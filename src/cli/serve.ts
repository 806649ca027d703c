// `aorsim serve`.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { serve } from '../node/server.ts';
import { UsageError } from './arguments.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

const USUAL_PORT = 4700;

function onBuild(diagnostics: readonly Diagnostic[]): void {
  printDiagnostics(diagnostics);
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error');
  printNote(`${new Date().toLocaleTimeString()} ${hasErrors ? 'The scenario has errors.' : 'Built.'}`);
}

export async function serveCommand(file: string, { port }: { port?: number }): Promise<number> {
  const address = await serve(file, { port: port ?? USUAL_PORT, onBuild }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE' && error.code !== 'EACCES') throw error;
    if (port === undefined) return serve(file, { port: 0, onBuild });
    throw new UsageError(
      `Port ${port} is ${error.code === 'EACCES' ? 'not open to this user' : 'in use'}. Choose another, or 0 for any.`,
    );
  });
  printResult(`Playing at ${address} and reloading when you save. Ctrl-C ends it.`);
  return 0;
}
