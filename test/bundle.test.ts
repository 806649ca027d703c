// The command is a minified bundle, and other tests run the source. The two must give the same runs.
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
