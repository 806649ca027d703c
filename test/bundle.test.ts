// The command is a minified bundle, and other tests run the source. The two must give the same runs.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { compileFile } from '../src/index.ts';
import { aorsim } from './support/command.ts';

const STEPS = 40;

test.each(readdirSync('scenarios').filter((name) => !name.includes('.')))('%s', async (name) => {
  const simulation = (await compileFile(name)).createSimulation({ seed: 1, steps: STEPS, onLog() {} });
  simulation.run();
  const built = JSON.parse(aorsim('run', name, '--json', '--seed', '1', '--steps', String(STEPS)));
  expect(built.stateHash).toBe(simulation.summary().stateHash);
});

// How the bundler writes a class field decides where V8 puts a function, and one in old memory holds its whole run.
test('a run that has ended is freed by the next small collection', () => {
  const program = `
    const oldBytes = () => require('v8').getHeapSpaceStatistics().find((each) => each.space_name === 'old_space').space_used_size;
    require('./dist/index.js').compileFile('schelling').then((model) => {
      const grown = Array.from({ length: 21 }, () => {
        const before = oldBytes();
        model.createSimulation({ steps: 1 }).run();
        for (const round of [1, 2]) gc({ type: 'minor' });
        return oldBytes() - before;
      });
      console.log(grown.sort((a, b) => a - b)[10]);
    });`;
  // Its residents alone take more than 200 kB.
  expect(Number(execFileSync(process.execPath, ['--expose-gc', '-e', program], { encoding: 'utf8' }))).toBeLessThan(
    1e5,
  );
});
