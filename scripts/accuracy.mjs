// Runs the textbook cases on the built package, and prints their errors as the table of docs/physics.md.
// With an argument, only the cases whose names contain it.
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const builtPackage = {
  name: 'built package',
  setup: ({ onResolve }) =>
    onResolve({ filter: /src\/index\.ts$/ }, () => ({ path: pathToFileURL('dist/index.js').href, external: true })),
};
const entryPoints = ['test/mechanics/textbook/index.ts'];
const { outputFiles } = await build({
  entryPoints,
  bundle: true,
  format: 'esm',
  write: false,
  plugins: [builtPackage],
});
const { TEXTBOOK, errorOf } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const wanted = (process.argv[2] ?? '').toLowerCase();
console.log('| Case | Textbook | Relative error |\n| --- | --- | --- |');
for (const each of TEXTBOOK.filter(({ name }) => name.toLowerCase().includes(wanted))) {
  const error = await errorOf(each);
  console.log(`| ${each.name} | ${each.formula} | ${error < 1e-12 ? '< 1e-12' : error.toExponential(0)} |`);
  if (!(error < each.tolerance)) process.exitCode = 1;
}
