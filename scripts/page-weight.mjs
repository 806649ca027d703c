// esbuild plugins that keep out of a page what it never uses.
import { readFileSync } from 'node:fs';
import { constants, deflateRawSync } from 'node:zlib';
import { transform } from 'esbuild';
import ts from 'typescript';
import { P2_STAND_INS, STAND_INS, UNUSED_METHODS, UPLOT_EDITS } from './unused-code.mjs';

function edited(text, edits) {
  return edits.reduce((result, [pattern, replacement]) => {
    if (result.search(pattern) < 0) throw new Error(`${pattern} is no longer found`);
    return result.replace(pattern, replacement);
  }, text);
}

/** `c` for the statement `A[key] = A.prototype.c = function () {}`. */
function methodOf({ expression }) {
  let name;
  for (let link = expression; link && ts.isBinaryExpression(link); link = link.right) name = link.left.name?.text;
  return name;
}

function withoutMethods(text, names) {
  const { statements } = ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest);
  const missing = names.filter((name) => !statements.map(methodOf).includes(name));
  if (missing.length > 0) throw new Error(`${missing.join(', ')} is no longer found`);
  const kept = statements.filter((statement) => !names.includes(methodOf(statement)));
  return kept.map(({ pos, end }) => text.slice(pos, end)).join('');
}

const standInFor = (name, standIns) => standIns.find(([pattern]) => pattern.test(name))?.[1];

/** `lighten` gets a module's path under node_modules and a reader of its text. It gives undefined for one that stays. */
function onLibraries(build, lighten) {
  build.onLoad({ filter: /node_modules.*\.js(on)?$/ }, ({ path }) => {
    const name = path.replaceAll('\\', '/').split('node_modules/').at(-1);
    const contents = lighten(name, () => readFileSync(path, 'utf8'));
    return contents === undefined ? undefined : { contents };
  });
}

/** A module that gives the bytes of a file, which it holds in the form that src/math/inflate.ts reads. */
function packed(path) {
  const bytes = readFileSync(path);
  const deflated = deflateRawSync(bytes, { level: 9, memLevel: 9, strategy: constants.Z_FIXED });
  const contents = `import { inflateBase64 } from './src/math/inflate.ts';
    export default /* @__PURE__ */ inflateBase64('${deflated.toString('base64')}', ${bytes.length});`;
  return { contents, resolveDir: '.' };
}

export const lightPage = {
  name: 'light-page',
  setup(build) {
    onLibraries(build, (name, text) =>
      name.endsWith('/uPlot.esm.js') ? edited(text(), UPLOT_EDITS) : standInFor(name, STAND_INS),
    );
    build.onLoad({ filter: /\.wasm$/ }, ({ path }) => packed(path));
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};

/** For a page that has neither engine="p2" nor a way to be given modules. */
export const lightP2 = {
  name: 'light-p2',
  setup(build) {
    onLibraries(build, (name, text) =>
      name in UNUSED_METHODS
        ? withoutMethods(text(), UNUSED_METHODS[name].trim().split(/\s+/))
        : standInFor(name, P2_STAND_INS),
    );
    build.onLoad({ filter: /src[\\/]runtime[\\/]stock\.ts$/ }, () => ({ contents: 'export {};' }));
  },
};
