// `aorsim serve`.
import { existsSync } from 'node:fs';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { collectionIn } from '../node/collection.ts';
import { editorPage } from '../node/editor-page.ts';
import { LOCAL_FILES, filesForPage, filesWithin, isFolder, readSource, scenarioPath } from '../node/files.ts';
import { livePage } from '../node/live-page.ts';
import { serve, type PageMaker } from '../node/server.ts';
import { UsageError } from './errors.ts';
import { rootsOf } from './paths.ts';
import { printDiagnostics, printNote, printResult } from './terminal.ts';

export interface ServeFlags {
  readonly port?: number;
  readonly root?: string;
}

const USUAL_PORT = 4700;

function onBuild(diagnostics: readonly Diagnostic[]): void {
  printDiagnostics(diagnostics);
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error');
  printNote(`${new Date().toLocaleTimeString()} ${hasErrors ? 'The scenario has errors.' : 'Built.'}`);
}

function listen(page: PageMaker, port: number | undefined): Promise<string> {
  return serve(page, port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall !== 'listen' || (error.code !== 'EADDRINUSE' && error.code !== 'EACCES')) throw error;
    if (port === undefined) return serve(page, 0);
    throw new UsageError(
      `Port ${port} is ${error.code === 'EACCES' ? 'not open to this user' : 'in use'}. Choose another, or 0 for any.`,
    );
  });
}

export async function serveCommand(given: string | undefined, { port, root }: ServeFlags): Promise<number> {
  const isEditor = given === undefined || (isFolder(given) && !existsSync(scenarioPath(given)));
  const roots = rootsOf(root, isEditor);
  if (isEditor) {
    const address = await listen((extra, watch) => editorPage(collectionIn(given, watch), given && extra), port);
    printResult(`The gallery and editor are at ${address} until you press Ctrl-C.`);
  } else {
    const files = filesForPage(isFolder(given) ? filesWithin(given, ...roots) : LOCAL_FILES, roots);
    // A file that is not there is a mistake in the command, and not something to wait for.
    const address = await listen(livePage(readSource(given, files).fileName, files, onBuild), port);
    printResult(`Playing at ${address} and reloading when you save. Ctrl-C ends it.`);
  }
  return 0;
}
