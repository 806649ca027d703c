// Writes V8's code cache for the command. V8 compiles a function at its first call, so the command first runs a scenario.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';

const { outputFiles } = buildSync({ entryPoints: ['src/cli/code-cache.ts'], format: 'cjs', write: false });
const loader = {};
new Function('module', 'require', outputFiles[0].text)(loader, createRequire(import.meta.url));

const bundle = resolve('dist/command.js');
process.argv.splice(1, Infinity, resolve('dist/cli.js'), 'run', 'piston', '--steps', '10');
const script = loader.exports.runBundle(bundle);
process.on('exit', () => writeFileSync(loader.exports.cachePathOf(bundle), script.createCachedData()));
