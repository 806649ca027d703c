// Links a generated module with the runtime and the player, as one page or one ES module.
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { BuildOptions } from 'esbuild';
import type { Place } from '../aor/common/warnings.ts';
import { list, literal } from '../codegen/lines.ts';
import type { Translation } from '../compiler/compile.ts';
import { NO_SCRIPT, htmlPage, inlineMedia, inlineScript, packedScript, withQuotes } from '../compiler/page.ts';
import { PLAYER_POLICY, SERVED_POLICY } from '../compiler/policy.ts';
import { packagePath } from './files.ts';
import { withSourceMap } from './source-map.ts';

export interface BundleOptions {
  readonly minify: boolean;
  /** They stand in place of the scenario's own values. */
  readonly set?: Readonly<Record<string, string>>;
}

/** By name, the file of dist/runtime that has it. The generated code knows each as `$name`. */
type Imports = readonly (readonly [name: string, file: string])[];

const importsOf = ({ imports }: Translation, player: string): Imports => [
  ...imports,
  ['createModel', 'kernel'],
  [player, 'player'],
];
const linked = (imports: Imports, verb = 'import'): string[] =>
  imports.map(([name, file]) => `${verb} { ${name} as $${name} } from './${file}.js';`);
const built = (name: string): string => readFileSync(packagePath('dist', 'runtime', name), 'utf8');

/** A bundle is passed on, so it names files only from the scenario's folder, and not by the author's paths. */
function entryOf(
  { code, places, sources: texts, warnings, media }: Translation,
  start: string[],
  end: string[],
  { minify, set }: BundleOptions,
): string {
  const local = (file: string): string => relative(dirname(places[0][0]), file).replaceAll('\\', '/');
  const localPlaces = places.map(([file, line, column]): Place => [local(file), line, column]);
  const sources = new Map([...texts].map(([file, text]) => [local(file), text]));
  const localWarnings = warnings.map((warning) => ({ ...warning, file: local(warning.file) }));
  const entry = [
    ...start,
    `const $places = ${list(withQuotes(localPlaces, sources).map(literal))};`,
    code,
    ...inlineMedia(media),
    `const model = $createModel($definition, ${literal(localWarnings)}${set ? `, ${literal(set)}` : ''});`,
    ...end,
  ].join('\n');
  return minify ? entry : withSourceMap(entry, localPlaces, sources);
}

async function bundle(contents: string, translation: Translation, options: BuildOptions): Promise<string> {
  const folder = packagePath('dist', 'runtime');
  // Loading it would slow the start of every other command.
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder, sourcefile: 'scenario.js' },
    absWorkingDir: folder,
    bundle: true,
    define: { AORSIM_WITHOUT_PLAY: translation.hasPlay ? 'undefined' : 'true' },
    sourcemap: options.minify ? false : 'inline',
    legalComments: 'none',
    banner: {
      js: `/*!\n${built('NOTICES.txt').replaceAll('*/', '* /')}*/${options.format === 'iife' ? '"use strict";' : ''}`,
    },
    logLevel: 'silent',
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

export function bundleModule(translation: Translation, wishes: BundleOptions): Promise<string> {
  const end = [
    'const mount = (element, options) => $mountPlayer(model, element, options);',
    'export { model, mount };',
  ];
  const entry = entryOf(translation, linked(importsOf(translation, 'mountPlayer')), end, wishes);
  return bundle(entry, translation, { format: 'esm', minify: wishes.minify });
}

/** Minified, the runtime and the player are packed, and the scenario's own code follows as it is. */
async function pageScripts(translation: Translation, wishes: BundleOptions): Promise<string> {
  const { minify } = wishes;
  const imports = importsOf(translation, 'startPage');
  // V8 takes the classes and constants of a function for constant, and not those at the top of a bundled module.
  const options = { format: 'iife', minify } as const;
  const start = minify ? [`const { ${imports.map(([name]) => `$${name}`).join()} } = aorsimKit;`] : linked(imports);
  const entry = entryOf(translation, start, ['$startPage(model);'], wishes);
  if (!minify) return inlineScript(await bundle(entry, translation, options));
  const kit = await bundle(linked(imports, 'export').join(''), translation, { ...options, globalName: 'aorsimKit' });
  const own = await bundle(entry, translation, { ...options, banner: { js: '"use strict";' } });
  return `${packedScript(kit, built('unpack.js'))}\n${inlineScript(own)}`;
}

/** `reloader` is the HTML with which a served page listens for changes. */
export async function bundlePage(translation: Translation, wishes: BundleOptions, reloader = ''): Promise<string> {
  const body = `${NO_SCRIPT}\n${await pageScripts(translation, wishes)}${reloader}`;
  return htmlPage(translation.title, body, reloader ? SERVED_POLICY : PLAYER_POLICY);
}
