// Links a generated module with the runtime and the player, as one page or one ES module.
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { build } from 'esbuild';
import type { Place } from '../aor/definition.ts';
import { list, literal } from '../codegen/lines.ts';
import type { Translation } from '../compiler/compile.ts';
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

function inlined(media: Translation['media']): string[] {
  const addresses = [...media].map(([name, { type, bytes }]) => [
    name,
    `data:${type};base64,${Buffer.from(bytes).toString('base64')}`,
  ]);
  return media.size > 0
    ? [`$definition.userInterface.presentation.media = Object.fromEntries(${literal(addresses)});`]
    : [];
}

/** In characters: of one line that a page can quote at a fault, and of all. Rules come before the initial state. */
const [LONGEST_QUOTE, ALL_QUOTES] = [240, 50_000];

function withQuotes(places: readonly Place[], sources: ReadonlyMap<string, string>): Place[] {
  const lines = new Map([...sources].map(([file, text]) => [file, text.split(/\r\n?|\n/)]));
  let room = ALL_QUOTES;
  return places.map(([file, line, column]) => {
    const unquoted = lines.get(file) ?? [];
    const whole = unquoted[line - 1] ?? '';
    const start = whole.length > LONGEST_QUOTE ? column - 1 : 0;
    const text = whole.slice(start, start + LONGEST_QUOTE).trim();
    unquoted[line - 1] = '';
    return text && (room -= text.length) >= 0 ? [file, line, column, text] : [file, line, column];
  });
}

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
    ...inlined(media),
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
  const folder = packagePath('dist', 'runtime');
  const notices = readFileSync(packagePath('dist', 'runtime', 'NOTICES.txt'), 'utf8');
  const { outputFiles } = await build({
    stdin: { contents: entryOf(translation, form, minify), resolveDir: folder, sourcefile: 'scenario.js' },
    absWorkingDir: folder,
    bundle: true,
    format: 'esm',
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

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function htmlPage(title: string, body: string): string {
  const head = [
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<link rel="icon" href="data:,">',
    `<title>${escapeHtml(title)}</title>`,
  ];
  return `<!doctype html>\n<html lang="en">\n<head>\n${head.join('\n')}\n</head>\n<body>\n${body}\n</body>\n</html>\n`;
}

/** `extra` is HTML for the end of the body. */
export async function bundlePage(translation: Translation, options: BundleOptions, extra = ''): Promise<string> {
  // Either sequence would make the browser end the script in the wrong place.
  const code = (await script(translation, 'page', options)).replace(/<(?=!--|\/script)/gi, '\\x3C');
  const fallback = '<noscript>This simulation needs JavaScript.</noscript>';
  return htmlPage(translation.title, `${fallback}\n<script type="module">\n${code}</script>${extra}`);
}
