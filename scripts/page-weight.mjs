// An esbuild plugin that keeps out of a page what it never uses.
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';

/** p2 is CommonJS and loads all of itself. The engine has its own joints, curves and convex pieces. */
const UNUSED_OF_P2 =
  /node_modules[\\/](poly-decomp[\\/]|p2[\\/]src[\\/](constraints[\\/]|.*(Spring|TopDownVehicle|Heightfield|NaiveBroadphase|AngleLockEquation|RotationalVelocityEquation)\.js$))/;

const UPLOT_EDITS = [
  // Styles of line that no chart has.
  [/\(paths\.(stepped|bars|spline) += \w+\);/g, ''],
  // It would throw on loading where the browser names its language as `en-US@posix`. The charts format their own numbers.
  [/domEnv \? nav\.language : 'en-US'/, "'en-US'"],
];

function edited(text, edits) {
  return edits.reduce((result, [pattern, replacement]) => {
    if (result.search(pattern) < 0) throw new Error(`${pattern} is no longer found`);
    return result.replace(pattern, replacement);
  }, text);
}

export const lightPage = {
  name: 'light-page',
  setup(build) {
    build.onLoad({ filter: UNUSED_OF_P2 }, () => ({ contents: 'module.exports = null;' }));
    build.onLoad({ filter: /uPlot\.esm\.js$/ }, ({ path }) => ({
      contents: edited(readFileSync(path, 'utf8'), UPLOT_EDITS),
    }));
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, 'utf8'), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};
