// What could run can be saved and reopened. This is a grid of 2,000 by 2,000 under a heap of 1 GB, at a tenth the size.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI, scratchFolder } from '../support/command.ts';
import { eachStep, scenario } from '../support/scenario.ts';

const folder = scratchFolder();

/** It is sent Ctrl-C when it says `stuck`. */
async function run(...flags) {
  const command = ['--max-old-space-size=100', CLI, 'run', 'grid.xml', ...flags];
  const child = spawn(process.execPath, command, { cwd: folder.path('.'), stdio: ['ignore', 'ignore', 'pipe'] });
  child.stderr.on('data', (text) => String(text).includes('stuck') && child.kill('SIGINT'));
  return (await once(child, 'close'))[0];
}

test('a grid that fills over half of the heap is saved from within a step, and resumed', async () => {
  const cells = ['a', 'b', 'c'].map((name) => `<GridCellProperty name="${name}" type="Float" initialValue="0.5"/>`);
  const parts = {
    steps: 4,
    space: `<TwoDimensionalGrid xMax="650" yMax="650">${cells.join('')}</TwoDimensionalGrid>`,
    globals: '<GlobalVariable name="trap" initialValue="3"/>',
    statistics: '<Variable name="a" expr="Space.cell(600, 600).a"/>',
    rules: eachStep('Space.cell(600, 600).a++; if (Sim.step === Global.trap) { Sim.log("stuck"); for (;;); }'),
  };
  folder.write('grid.xml', scenario(parts));
  expect(await run('--checkpoint', 'a.bin', '--stats', 'a.csv')).toBe(130);
  expect(await run('--resume', 'a.bin', '--stats', 'a.csv', '--set', 'trap=0')).toBe(0);
  expect(folder.read('a.csv')).toBe('step,time,a\r\n1,1,1.5\r\n2,2,2.5\r\n3,3,3.5\r\n4,4,4.5\r\n');
});
