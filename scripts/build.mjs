// Bundles src/ into dist/. With --types it writes the type declarations too.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';
import p2Options from './p2-options.cjs';

const COMMON = {
  ...p2Options,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.css': 'text' },
  chunkNames: 'chunks/[name]-[hash]',
  logLevel: 'warning',
};

async function bundle(options) {
  const { metafile } = await build({ ...COMMON, ...options, metafile: true });
  writeFileSync(`${options.outdir}/NOTICES.txt`, noticesFor(metafile));
}

for (const entry of existsSync('dist') ? readdirSync('dist') : []) {
  if (entry !== 'types') rmSync(`dist/${entry}`, { recursive: true });
}

await bundle({
  platform: 'node',
  entryPoints: { index: 'src/index.ts', cli: 'src/cli/main.ts' },
  outdir: 'dist',
  external: ['esbuild'],
  // Bundled CommonJS packages load Node's own modules with `require`.
  banner: { js: "import { createRequire as $require } from 'node:module'; const require = $require(import.meta.url);" },
});
chmodSync('dist/cli.js', 0o755);

// What `aorsim build` links a scenario with. An entry a room, so that a page carries only the rooms it uses.
await bundle({
  platform: 'browser',
  entryPoints: [
    ...readdirSync('src/runtime').map((file) => ({ in: `src/runtime/${file}`, out: file.replace('.ts', '') })),
    { in: 'src/player/index.ts', out: 'player' },
  ].filter(({ out }) => out !== 'index'),
  outdir: 'dist/runtime',
});

if (process.argv.includes('--types')) {
  rmSync('dist/types', { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--noCheck'], { stdio: 'inherit' });
}
