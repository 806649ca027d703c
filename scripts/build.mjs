// Bundles src/ into dist/.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { deferLibraries } from './deferred-libraries.mjs';
import { noticesFor } from './notices.mjs';
import p2Options from './p2-options.cjs';
import { pageLoaders } from './page-loaders.mjs';
import prepareSources from './prepare-sources.mjs';

const COMMON = {
  ...p2Options,
  bundle: true,
  target: 'es2022',
  loader: { '.css': 'text', '.wasm': 'binary' },
  logLevel: 'warning',
  metafile: true,
};

await prepareSources();
rmSync('dist', { recursive: true, force: true });

// CommonJS, because V8 takes the classes and constants of a function for constant, and not those that a bundler leaves at
// the top of an ES module.
const FOR_NODE = {
  ...COMMON,
  outdir: 'dist',
  platform: 'node',
  format: 'cjs',
  external: ['@napi-rs/canvas', 'bullmq', 'esbuild', 'ioredis', 'piscina'],
  define: { ...p2Options.define, 'import.meta.url': '$url' },
  banner: { js: '"use strict";const $url = require("node:url").pathToFileURL(__filename).href;' },
  minifyWhitespace: true,
  lineLimit: 400,
  legalComments: 'none',
};
// The library, and the process and the threads that a sweep starts.
const entryPoints = {
  index: 'src/index.ts',
  'sweep/host': 'src/experiment/threads/host.ts',
  'sweep/thread': 'src/experiment/threads/thread.ts',
};
await build({ ...FOR_NODE, entryPoints });
await build({ ...FOR_NODE, entryPoints: { cli: 'src/cli/launch.ts' }, inject: [] });
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const libraries = await deferLibraries({ ...FOR_NODE, minify: true });
writeFileSync('dist/libraries/NOTICES.txt', noticesFor(libraries.metafile));
const command = await build({
  ...FOR_NODE,
  entryPoints: { command: 'src/cli/main.ts' },
  minify: process.env.AORSIM_PROFILE !== '1',
  plugins: [libraries.plugin],
  // Node's loader of ES modules is slow to start.
  supported: { 'dynamic-import': false },
  sourcemap: true,
  sourcesContent: false,
});
writeFileSync('dist/NOTICES.txt', noticesFor(command.metafile));

// What `aorsim build` links a scenario with. Each module is an entry, so that a page carries only those that it uses.
const modules = readdirSync('src/runtime').map((file) => ({ in: `src/runtime/${file}`, out: file.replace('.ts', '') }));
const forPages = await build({
  ...COMMON,
  entryPoints: [...modules.filter(({ out }) => out !== 'index'), { in: 'src/player/index.ts', out: 'player' }],
  outdir: 'dist/runtime',
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  plugins: [pageLoaders],
});
writeFileSync('dist/runtime/NOTICES.txt', noticesFor(forPages.metafile));
await build({ ...COMMON, entryPoints: ['src/player/unpack.ts'], outdir: 'dist/runtime', format: 'iife', minify: true });

// The editor's scripts. Each ends up inside a page, so each carries its own notices.
async function bundleForEditor(name, entry, options) {
  const { metafile, outputFiles } = await build({
    ...COMMON,
    ...options,
    entryPoints: [`src/editor/${entry}`],
    format: 'iife',
    minify: true,
    legalComments: 'none',
    write: false,
  });
  const notices = noticesFor(Object.values(metafile.outputs)[0]).replaceAll('*/', '* /');
  writeFileSync(`dist/editor/${name}.js`, `/*!\n${notices}*/\n"use strict";${outputFiles[0].text}`);
}

// The editor's compiler only translates, but esbuild cannot see that loading p2 has no effect.
const withoutRuntime = {
  name: 'without-runtime',
  setup: (plugin) =>
    plugin.onResolve({ filter: /\/runtime\/index\.ts$/ }, () => ({
      path: resolve('src/runtime/index.ts'),
      sideEffects: false,
    })),
};

mkdirSync('dist/editor');
await Promise.all([
  bundleForEditor('main', 'main.tsx'),
  bundleForEditor('compiler', 'compiler/worker.ts', { plugins: [withoutRuntime] }),
  bundleForEditor('kit', 'sandbox/kit.ts', { globalName: 'aorsimKit', plugins: [pageLoaders] }),
]);

// The public types stand in a few files that need no others, so the package carries no declarations of its insides.
for (const file of ['index', 'aor/api/modules', 'aor/api/simulation', 'aor/api/values', 'diagnostics/diagnostic']) {
  const options = { compilerOptions: { stripInternal: true } };
  const { outputText } = ts.transpileDeclaration(readFileSync(`src/${file}.ts`, 'utf8'), options);
  mkdirSync(dirname(`dist/types/${file}`), { recursive: true });
  writeFileSync(`dist/types/${file}.d.ts`, outputText.replaceAll(".ts';", ".js';"));
}
