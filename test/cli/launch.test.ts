import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, truncateSync } from 'node:fs';
import { scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

test('a run is the same with no code cache, with the one that it leaves, and with a damaged one', () => {
  for (const name of ['package.json', 'dist/cli.js', 'dist/command.js']) cpSync(name, folder.path(name));
  folder.write('a.xml', scenario({ steps: 3, rules: eachStep('Math.random()') }));
  const caches = () => readdirSync(folder.path('dist')).filter((name) => name.endsWith('.cache'));
  const run = () => {
    const options = { cwd: folder.path(''), encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli.js', 'run', 'a.xml', '--json'], options);
    return { status, stderr, summary: JSON.parse(stdout) };
  };
  const first = run();
  expect(first).toMatchObject({ status: 0, stderr: '', summary: { steps: 3 } });
  expect(caches()).toHaveLength(1);
  expect(run()).toEqual(first);
  truncateSync(folder.path(`dist/${caches()[0]}`), 1000);
  expect(run()).toEqual(first);
});
