// Keeps what few runs need out of the command's bundle. Node scans a whole file before it runs any of it, and that is a
// quarter of a short run. Each such library is a file of its own, which is loaded when one of its members is first read.
import { createRequire, isBuiltin } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

/** By the name of its file in dist/libraries. */
const LIBRARIES = {
  encodings: './node_modules/@exodus/bytes/fallback/multi-byte.encodings.cjs',
  'code-frame': '@babel/code-frame',
  csv: 'papaparse',
  'csv-writer': 'csv-stringify/sync',
  deflate: 'fflate',
  java: '@lezer/java',
  layout: 'd3-force',
  parquet: 'hyparquet-writer',
  progress: 'cli-progress',
  scales: 'd3-scale',
  'source-maps': '@jridgewell/gen-mapping',
  student: '@stdlib/stats-base-dists-t-quantile',
  typescript: 'sucrase',
};
/** Node's own modules that are slow to load. */
const BUILT_IN = ['node:child_process', 'node:crypto', 'node:http', 'node:net', 'node:worker_threads'];

const require = createRequire(import.meta.url);

/** A module with the same members as the one at `path`, which is one of Node's or relative to dist. */
function standInFor(path) {
  const library = require(isBuiltin(path) ? path : resolve('dist', path));
  const getters = Object.keys(library).map(
    (name) => `get ${JSON.stringify(name)}() { return load()[${JSON.stringify(name)}]; }`,
  );
  const members = typeof library === 'function' ? '(...values) => load()(...values)' : `{ ${getters.join(', ')} }`;
  return `let library; const load = () => (library ??= require('${path}')); module.exports = ${members};`;
}

/** Bundles the libraries with esbuild's `options`. Returns its metafile, and the plugin that defers them. */
export async function deferLibraries(options) {
  const { metafile } = await build({ ...options, entryPoints: LIBRARIES, outdir: 'dist/libraries' });
  const paths = new Map([
    ...Object.entries(LIBRARIES).map(([file, name]) => [name.replace(/^\.\/.*\//, './'), `./libraries/${file}.js`]),
    ...BUILT_IN.map((name) => [name, name]),
  ]);
  const setup = (plugin) => {
    plugin.onResolve({ filter: /./, namespace: 'deferred' }, ({ path }) => ({ path, external: true }));
    plugin.onResolve({ filter: new RegExp(`^(${[...paths.keys()].join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'deferred',
    }));
    plugin.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({ contents: standInFor(paths.get(path)) }));
  };
  return { metafile, plugin: { name: 'deferred-libraries', setup } };
}
