// Bundles src/ into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { buildCore } from './build-core.mjs';
import { noticesFor } from './notices.mjs';
import { optimizable } from './optimizable.mjs';
import p2Options from './p2-options.cjs';
import { lightPage, lightP2 } from './page-weight.mjs';

const COMMON = {
  ...p2Options,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.css': 'text', '.wasm': 'binary' },
  chunkNames: 'chunks/[name]-[hash]',
  logLevel: 'warning',
};

async function bundle(options) {
  const { metafile } = await build({ ...COMMON, ...options, metafile: true });
  for (const file of Object.keys(metafile.outputs)) writeFileSync(file, optimizable(readFileSync(file, 'utf8')));
  writeFileSync(`${options.outdir}/NOTICES.txt`, noticesFor(metafile));
}

await buildCore();
rmSync('dist', { recursive: true, force: true });

const FOR_NODE = {
  platform: 'node',
  external: ['@napi-rs/canvas', 'bullmq', 'esbuild', 'ioredis', 'piscina'],
  // Parsing is a large part of a short run. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 400,
  legalComments: 'none',
  // Bundled CommonJS packages load Node's own modules with `require`.
  banner: { js: "import { createRequire as $require } from 'node:module'; const require = $require(import.meta.url);" },
};
await bundle({ ...FOR_NODE, entryPoints: ['src/index.ts'], outdir: 'dist' });

// The command line is one function in a plain script, which is what V8 can cache. Its libraries include the library's.
await bundle({
  ...FOR_NODE,
  entryPoints: { command: 'src/cli/main.ts' },
  outdir: 'dist',
  format: 'cjs',
  splitting: false,
  supported: { 'dynamic-import': false },
  define: { ...p2Options.define, 'import.meta.url': '$url' },
  banner: { js: '(function (require, $url) { "use strict";' },
  footer: { js: '})' },
});
await build({ entryPoints: { cli: 'src/cli/launch.ts' }, outdir: 'dist', platform: 'node' });
chmodSync('dist/cli.js', 0o755);
execFileSync(process.execPath, ['dist/cli.js', 'run', 'galton', '--steps', '10'], {
  stdio: ['ignore', 'ignore', 'inherit'],
});

// What a sweep starts: a process, and the threads in it.
await bundle({
  ...FOR_NODE,
  entryPoints: ['src/experiment/threads/host.ts', 'src/experiment/threads/thread.ts'],
  outdir: 'dist/sweep',
});

// What `aorsim build` links a scenario with. An entry a room, so that a page carries only the rooms it uses.
const ROOMS = [
  ...readdirSync('src/runtime').map((file) => ({ in: `src/runtime/${file}`, out: file.replace('.ts', '') })),
  { in: 'src/player/index.ts', out: 'player' },
].filter(({ out }) => out !== 'index');
await bundle({
  platform: 'browser',
  entryPoints: ROOMS.filter(({ out }) => out !== 'stock'),
  outdir: 'dist/runtime',
  plugins: [lightP2, lightPage],
});
// The same with all of p2: for engine="p2", and for an ES module, whose user can give the model modules.
await bundle({ platform: 'browser', entryPoints: ROOMS, outdir: 'dist/runtime-p2', plugins: [lightPage] });

// The editor's scripts. Each ends up inside a page, so each carries its own notices.
async function bundleForEditor(name, entry, options) {
  const { metafile, outputFiles } = await build({
    ...COMMON,
    ...options,
    entryPoints: [`src/editor/${entry}`],
    splitting: false,
    format: 'iife',
    minify: true,
    legalComments: 'none',
    metafile: true,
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
  bundleForEditor('light-kit', 'sandbox/kit.ts', { globalName: 'aorsimKit', plugins: [lightP2, lightPage] }),
  bundleForEditor('kit', 'sandbox/kit.ts', { globalName: 'aorsimKit', plugins: [lightPage] }),
]);

// The public types stand in three files that need no others, so the package carries no declarations of its insides.
for (const file of ['index', 'aor/api', 'diagnostics/diagnostic']) {
  const options = { compilerOptions: { stripInternal: true } };
  const { outputText } = ts.transpileDeclaration(readFileSync(`src/${file}.ts`, 'utf8'), options);
  mkdirSync(dirname(`dist/types/${file}`), { recursive: true });
  writeFileSync(`dist/types/${file}.d.ts`, outputText.replaceAll(".ts';", ".js';"));
}
