// An esbuild plugin that keeps out of a page what it never uses.
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import ts from 'typescript';
import { STAND_INS, UNUSED_METHODS, UPLOT_EDITS } from './unused-code.mjs';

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

/** Undefined for a module that stays as it is. */
function lightened(path) {
  const name = path.replaceAll('\\', '/').split('node_modules/').at(-1);
  const text = () => readFileSync(path, 'utf8');
  if (name.endsWith('/uPlot.esm.js')) return edited(text(), UPLOT_EDITS);
  if (name in UNUSED_METHODS) return withoutMethods(text(), UNUSED_METHODS[name].trim().split(/\s+/));
  return STAND_INS.find(([pattern]) => pattern.test(name))?.[1];
}

export const lightPage = {
  name: 'light-page',
  setup(build) {
    build.onLoad({ filter: /node_modules.*\.js(on)?$/ }, ({ path }) => {
      const contents = lightened(path);
      return contents === undefined ? undefined : { contents };
    });
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};
