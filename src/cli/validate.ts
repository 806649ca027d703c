// `aorsim validate`.
import { diagnose } from '../compiler/compile.ts';
import { counted } from '../diagnostics/counts.ts';
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { scenarioPath } from '../node/files.ts';
import { sourceOf } from './paths.ts';
import { printDiagnostics, printResult } from './terminal.ts';

function diagnosticsOf(file: string, root: string | undefined): Diagnostic[] {
  try {
    return diagnose(sourceOf(file, root));
  } catch (error) {
    if (error instanceof ScenarioError) return error.diagnostics;
    throw error;
  }
}

export function validateCommand(files: readonly string[], { json, root }: { json?: boolean; root?: string }): number {
  const all = files.flatMap((file) => {
    const diagnostics = diagnosticsOf(file, root);
    if (json) return diagnostics;
    const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
    const verdict =
      diagnostics.length === 0
        ? 'no problems'
        : `${counted(errors, 'error')}, ${counted(diagnostics.length - errors, 'warning')}`;
    printDiagnostics(diagnostics);
    printResult(`${scenarioPath(file)}: ${verdict}`);
    return diagnostics;
  });
  if (json) printResult(JSON.stringify(all, null, 2));
  return all.some(({ severity }) => severity === 'error') ? 1 : 0;
}
