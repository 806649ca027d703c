// `aorsim build`.
import { translate } from '../compiler/compile.ts';
import { bundleModule, bundlePage } from '../node/bundle.ts';
import { readSource } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import { UsageError, demandDistinct } from './arguments.ts';
import { printDiagnostics, printResult } from './terminal.ts';

export interface BuildFlags {
  readonly output: string;
  readonly minify: boolean;
}

export async function buildCommand(file: string, { output, minify }: BuildFlags): Promise<number> {
  const isPage = /\.html?$/i.test(output);
  if (!isPage && !/\.m?js$/i.test(output))
    throw new UsageError('-o needs a file that ends in .html for a page, or in .js for a module.');
  const translation = translate(readSource(file));
  demandDistinct(translation.inputs, [output]);
  printDiagnostics(translation.warnings);
  const text = await (isPage ? bundlePage : bundleModule)(translation, { minify });
  writeWhole(output, text);
  printResult(
    `${isPage ? 'Page' : 'Module'}: ${output} (${Math.round(Buffer.byteLength(text) / 1000)} kB)${isPage ? '. Open it in a browser.' : ''}`,
  );
  return 0;
}
