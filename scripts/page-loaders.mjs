// esbuild plugins for what goes into a page: the engine's core, style sheets, and two libraries that assume their host.
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { transform } from 'esbuild';

/** The browser's own `DecompressionStream` would make the start of a simulation asynchronous. */
function packed(path) {
  const deflated = deflateRawSync(readFileSync(path), { level: 9, memLevel: 9 }).toString('base64');
  const contents = `import { inflateSync } from 'fflate';
    const unpack = (text) => inflateSync(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    export default /* @__PURE__ */ unpack('${deflated}');`;
  return { contents, resolveDir: '.' };
}

async function minified(path) {
  const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
  return { contents: code, loader: 'text' };
}

const withPrelude = (prelude, path) => ({ contents: prelude + readFileSync(path, 'utf8') });

/** uPlot throws on loading where the browser names its language as `en-US@posix`. Our charts format their own numbers. */
const ENGLISH = "const navigator = { language: 'en-US' };";
/** csv-stringify names Node's `Buffer` for options that we do not use. Its browser build adds 25 kB to imitate that. */
const NO_BUFFER = 'const Buffer = { from() {}, isBuffer: () => false };';

export const pageLoaders = {
  name: 'page-loaders',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => packed(path));
    build.onLoad({ filter: /\.css$/ }, ({ path }) => minified(path));
    build.onLoad({ filter: /uPlot\.esm\.js$/ }, ({ path }) => withPrelude(ENGLISH, path));
    build.onLoad({ filter: /csv-stringify.*\.js$/ }, ({ path }) => withPrelude(NO_BUFFER, path));
  },
};
