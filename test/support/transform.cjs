// Lets jest load the source through the compiler that the package is built with.
const { pathToFileURL } = require('node:url');
const { buildSync, transformSync } = require('esbuild');
const p2Options = require('../../scripts/p2-options.cjs');

// p2 is only right when bundled, and the portable maths is slow to load as hundreds of small files. So are
// Student's t and the scales.
const BUNDLED = /src[\\/](engine[\\/]p2|math[\\/]portable|experiment[\\/](student|report[\\/]scales))\.ts$/;
const COMMON = { format: 'cjs', target: 'node20', sourcemap: 'inline', jsx: 'automatic', jsxImportSource: 'preact' };

module.exports = {
  process(source, path) {
    if (path.endsWith('.wasm'))
      return { code: `module.exports = new Uint8Array(require('node:fs').readFileSync(${JSON.stringify(path)}));` };
    if (BUNDLED.test(path)) {
      const options = { ...COMMON, ...p2Options, entryPoints: [path], bundle: true, write: false, sourcemap: false };
      return { code: buildSync(options).outputFiles[0].text };
    }
    return transformSync(source, {
      ...COMMON,
      sourcefile: path,
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
      loader: { ts: 'ts', tsx: 'tsx', css: 'text' }[path.split('.').pop()] ?? 'js',
      define: { 'import.meta.url': JSON.stringify(pathToFileURL(path).href) },
      supported: { 'dynamic-import': false },
    });
  },
};
