// The text of a script's file as a JavaScript module with the same lines, and where an import leads.
import type * as Sucrase from 'sucrase';
import { SourceText, type SourceFile } from '../../diagnostics/source.ts';

export const isTypeScript = (name: string): boolean => /\.[cm]?ts$/i.test(name);

/** Throws a `SyntaxError`, whose `pos` is an offset if it has one. */
export function javaScriptOf({ name, text }: SourceFile): string {
  if (/\.json$/i.test(name)) {
    const compact = JSON.stringify(JSON.parse(text));
    return `export default JSON.parse(${JSON.stringify(compact)});`;
  }
  const code = text.replace(/^#!/, '//');
  if (!isTypeScript(name)) return code;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would load it at the start of every command
  const { transform } = require('sucrase') as typeof Sucrase;
  return transform(code, { transforms: ['typescript'], disableESTransforms: true }).code;
}

/** `code` has the lines of `file`, though not all of its columns. */
export function lineByLine(code: string, file: SourceFile): SourceText {
  const runs: [index: number, offset: number][] = [[0, 0]];
  for (;;) {
    const [index, offset] = runs[runs.length - 1];
    const next: [number, number] = [code.indexOf('\n', index) + 1, file.text.indexOf('\n', offset) + 1];
    if (next.includes(0)) return new SourceText(code, file, runs);
    runs.push(next);
  }
}

export const isPath = (specifier: string): boolean => /^(\.\.?(\/|$)|\/)/.test(specifier);

/** In TypeScript, `./a.js` may mean `./a.ts`, and both the ending and `index` may be left out. */
export function pathsMeantBy(specifier: string): string[] {
  if (/\.([cm]?[jt]s|json)$/i.test(specifier)) return [...new Set([specifier, specifier.replace(/js$/, 'ts')])];
  return ['.ts', '.js', '.mjs', '/index.ts', '/index.js'].map((ending) => specifier + ending);
}
