// Links a generated module with the runtime and the player, as one page or one ES module.
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { build } from 'esbuild';
import type { Place } from '../aor/definition.ts';
import { list, literal } from '../codegen/lines.ts';
import type { Translation } from '../compiler/compile.ts';
import { NO_SCRIPT, htmlPage, inlineMedia, inlineScript, usesStockP2, withQuotes } from '../compiler/page.ts';
import { decode } from '../scenario/xml/decode.ts';
import { packagePath } from './files.ts';
import { withSourceMap } from './source-map.ts';

export interface BundleOptions {
  readonly minify: boolean;
}

const ENDINGS = {
  page: ["import { startPage as $startPage } from './player.js';", '$startPage(model);'],
  module: [
    "import { mountPlayer as $mountPlayer } from './player.js';",
    'const mount = (element, options) => $mountPlayer(model, element, options);',
    'export { model, mount };',
  ],
};

/** A bundle is passed on, so it names files only from the scenario's folder, and not by the author's paths. */
function entryOf(
  { imports, code, places, warnings, media }: Translation,
  form: keyof typeof ENDINGS,
  minify: boolean,
): string {
  const local = (file: string): string => relative(dirname(places[0][0]), file).replaceAll('\\', '/');
  const localPlaces = places.map(([file, line, column]): Place => [local(file), line, column]);
  const files = new Set(places.map(([file]) => file));
  const sources = new Map([...files].map((file) => [local(file), decode(readFileSync(file))]));
  const entry = [
    ...[...imports, ['createModel', 'kernel']].map(
      ([name, room]) => `import { ${name} as $${name} } from './${room}.js';`,
    ),
    `const $places = ${list(withQuotes(localPlaces, sources).map(literal))};`,
    code,
    ...inlineMedia(media),
    `const model = $createModel($definition, ${literal(warnings.map((warning) => ({ ...warning, file: local(warning.file) })))});`,
    ...ENDINGS[form],
  ].join('\n');
  return minify ? entry : withSourceMap(entry, localPlaces, sources);
}

async function script(
  translation: Translation,
  form: keyof typeof ENDINGS,
  { minify }: BundleOptions,
): Promise<string> {
  // The user of an ES module can give the model modules, which get all of p2.
  const runtime = form === 'module' || usesStockP2(translation) ? 'runtime-p2' : 'runtime';
  const folder = packagePath('dist', runtime);
  const notices = readFileSync(packagePath('dist', runtime, 'NOTICES.txt'), 'utf8');
  const { outputFiles } = await build({
    stdin: { contents: entryOf(translation, form, minify), resolveDir: folder, sourcefile: 'scenario.js' },
    absWorkingDir: folder,
    bundle: true,
    format: 'esm',
    define: { AORSIM_WITHOUT_PLAY: translation.hasPlay ? 'undefined' : 'true' },
    minify,
    sourcemap: minify ? false : 'inline',
    legalComments: 'none',
    banner: { js: `/*!\n${notices.replaceAll('*/', '* /')}*/` },
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}

export function bundleModule(translation: Translation, options: BundleOptions): Promise<string> {
  return script(translation, 'module', options);
}

/** `extra` is HTML for the end of the body. */
export async function bundlePage(translation: Translation, options: BundleOptions, extra = ''): Promise<string> {
  const program = inlineScript(await script(translation, 'page', options), 'type="module"');
  return htmlPage(translation.title, `${NO_SCRIPT}\n${program}${extra}`);
}
