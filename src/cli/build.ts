// `aorsim build`.
import { Settings } from '../aor/settings.ts';
import { link, translate } from '../compiler/compile.ts';
import { bundleModule, bundlePage } from '../node/bundle.ts';
import { collectionIn } from '../node/collection.ts';
import { editorPage } from '../node/editor-page.ts';
import { LOCAL_FILES, filesForPage, isFolder, readSource } from '../node/files.ts';
import { writeWhole } from '../node/output.ts';
import { UsageError } from './errors.ts';
import { demandDistinct, rootsOf } from './paths.ts';
import { printDiagnostics, printResult } from './terminal.ts';

export interface BuildFlags {
  readonly output: string;
  readonly minify: boolean;
  readonly editor?: boolean;
  readonly root?: string;
  readonly set?: Record<string, string>;
}

const isPageName = (path: string): boolean => /\.html?$/i.test(path);

function deliver(what: string, output: string, text: string): number {
  writeWhole(output, text);
  const size = `${Math.round(Buffer.byteLength(text) / 1000)} kB`;
  printResult(`${what}: ${output} (${size})${isPageName(output) ? '. Open it in a browser.' : ''}`);
  return 0;
}

function buildEditor(folder: string | undefined, output: string): number {
  if (!isPageName(output)) throw new UsageError('With --editor, -o needs a file that ends in .html.');
  if (folder !== undefined && !isFolder(folder))
    throw new UsageError(`With --editor, name a folder of scenarios or nothing. ${folder} is no folder.`);
  return deliver('Editor', output, editorPage(collectionIn(folder)));
}

export async function buildCommand(file: string | undefined, flags: BuildFlags): Promise<number> {
  const { output, minify, editor = false, root, set } = flags;
  if (editor && set) throw new UsageError('--set is for one scenario, and not for --editor.');
  const files = filesForPage(LOCAL_FILES, rootsOf(root, editor));
  if (editor) return buildEditor(file, output);
  if (file === undefined) throw new UsageError('Name a scenario, or ask for the editor with --editor.');
  const isPage = isPageName(output);
  if (!isPage && !/\.m?js$/i.test(output))
    throw new UsageError('-o needs a file that ends in .html for a page, or in .js for a module.');
  const translation = translate({ ...readSource(file, files), guardLoops: isPage });
  demandDistinct(translation.inputs, [output]);
  printDiagnostics(translation.warnings);
  // This checks the variables. Whether an object exists shows only in a run, and none of the scenario's code runs here.
  if (set) new Settings(link(translation).definition, set);
  const text = await (isPage ? bundlePage : bundleModule)(translation, { minify, set });
  return deliver(isPage ? 'Page' : 'Module', output, text);
}
