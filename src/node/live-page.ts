// The page of a scenario that is being written: its player, or its errors.
import { translate } from '../compiler/compile.ts';
import { escapeHtml, htmlPage } from '../compiler/page.ts';
import { SERVED_POLICY } from '../compiler/policy.ts';
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Files } from '../scenario/include.ts';
import { bundlePage } from './bundle.ts';
import { readSource } from './files.ts';
import { formatDiagnostics } from './format.ts';
import type { PageMaker } from './server.ts';

function errorPage(diagnostics: readonly Diagnostic[], extra: string): string {
  const style = 'margin:2rem auto;max-width:70rem;padding:0 1rem;font-family:system-ui,sans-serif';
  const report = `<pre style="overflow:auto;line-height:1.45">${escapeHtml(formatDiagnostics(diagnostics))}</pre>`;
  return htmlPage(
    'The scenario has errors',
    `<main style="${style}"><h1>The scenario has errors</h1><p>This page reloads when you save.</p>${report}</main>${extra}`,
    SERVED_POLICY,
  );
}

/** `onBuild` is told after each build. */
export function livePage(path: string, files: Files, onBuild: (diagnostics: readonly Diagnostic[]) => void): PageMaker {
  return async (extra, watch) => {
    const read = (file: string): Uint8Array => {
      watch(file);
      return files.read(file);
    };
    watch(path);
    try {
      const translation = translate({ ...readSource(path, { ...files, read }), guardLoops: true });
      onBuild(translation.warnings);
      return await bundlePage(translation, { minify: true }, extra);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      onBuild(error.diagnostics);
      return errorPage(error.diagnostics, extra);
    }
  };
}
