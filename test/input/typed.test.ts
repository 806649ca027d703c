import { scratchFolder } from '../support/command.ts';
import { scenario } from '../support/scenario.ts';

const folder = scratchFolder();
const globals = '<GlobalVariable name="g" dataType="Float" initialValue="−9.8"/>';
const run = (...flags) => {
  folder.write('a.xml', scenario({ globals, statistics: '<Variable name="g" expr="Global.g"/>' }));
  return folder.run('run', 'a.xml', '--json', ...flags);
};

test.each([
  [[], -9.8],
  [['--set', 'g = −1.5'], -1.5],
  [['--set', "'g=2'"], 2],
  [['--set', '“g=3”'], 3],
  [['--set', 'g=4\r'], 4],
])('values are read as they were pasted: %j', (flags, g) => {
  expect(JSON.parse(run(...flags).stdout).statistics).toEqual({ g });
});

test.each([
  [['–seed', '1'], 'Type two hyphens: --seed'],
  [['--set', 'g=1,5'], 'write 1.5'],
])('what cannot be guessed is refused with its cause: %j', (flags, cause) => {
  expect(run(...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
